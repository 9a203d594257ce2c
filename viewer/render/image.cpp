#include "render/image.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>
#include <sinew/error.hpp>
#include <sinew/internal/whole_file.hpp>
#include <string>

namespace sinew::viewer {
namespace {

constexpr int kChannels = 3;
constexpr int kMaxTextureSide = 16384;  // pixels; graphics cards take no more

}  // namespace

void writePng(const Image& image, const std::filesystem::path& path) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (image.pixels.empty() ||
        stbi_write_png_to_func(append, &bytes, image.width, image.height, kChannels, image.pixels.data(), 0) == 0) {
        throw Error(path.string() + ": the picture could not be made into a PNG");
    }
    writeFileWhole(path, bytes);
}

Image readImage(const std::filesystem::path& path) {
    const std::string name = path.string();
    const auto unreadable = [&name] {
        return Error(name + ": cannot be read as a PNG, JPEG, TGA, BMP or GIF picture (" + stbi_failure_reason() + ")");
    };
    Image image;
    if (stbi_info(name.c_str(), &image.width, &image.height, nullptr) == 0) throw unreadable();
    if (image.width > kMaxTextureSide || image.height > kMaxTextureSide) {
        throw Error(name + ": a picture may be at most " + std::to_string(kMaxTextureSide) + " pixels a side");
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load(name.c_str(), &image.width, &image.height, nullptr, kChannels), stbi_image_free);
    if (!pixels) throw unreadable();
    image.pixels.assign(pixels.get(), pixels.get() + std::ptrdiff_t{kChannels} * image.width * image.height);
    return image;
}

}  // namespace sinew::viewer
