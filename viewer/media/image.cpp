#include "media/image.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <sinew/error.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/text.hpp>
#include <sinew/internal/whole_file.hpp>

namespace sinew::viewer {
namespace {

constexpr int kMaxTextureSide = 16384;  // pixels; graphics cards take no more
constexpr int kJpegQuality = 92;

void appendTo(void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

std::string jpegOf(const Image& image) {
    std::string bytes;
    if (stbi_write_jpg_to_func(appendTo, &bytes, image.width, image.height, image.channels, image.pixels.data(),
                               kJpegQuality) == 0)
        throw Error("the picture could not be made into a JPEG");
    return bytes;
}

/// By the nearest texel. A map gives its alpha if it has any, and otherwise its brightness.
void multiplyAlpha(Image& image, const Image& map) {
    const std::size_t channel = hasAlpha(map) ? 3 : 1;
    std::size_t alpha = 3;
    for (std::int64_t y = 0; y < image.height; ++y) {
        for (std::int64_t x = 0; x < image.width; ++x, alpha += 4) {
            const auto texel =
                static_cast<std::size_t>(y * map.height / image.height * map.width + x * map.width / image.width);
            image.pixels[alpha] =
                static_cast<std::uint8_t>(image.pixels[alpha] * map.pixels[4 * texel + channel] / 255);
        }
    }
}

/// By the nearest texel.
Image enlarged(const Image& image, int width, int height) {
    Image large{width, height, {}, 4};
    large.pixels.reserve(std::size_t{4} * static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    for (std::int64_t y = 0; y < height; ++y) {
        for (std::int64_t x = 0; x < width; ++x) {
            const auto texel =
                image.pixels.begin() + 4 * (y * image.height / height * image.width + x * image.width / width);
            large.pixels.insert(large.pixels.end(), texel, texel + 4);
        }
    }
    return large;
}

}  // namespace

std::string pngOf(const Image& image) {
    std::string bytes;
    if (image.pixels.empty() || stbi_write_png_to_func(appendTo, &bytes, image.width, image.height, image.channels,
                                                       image.pixels.data(), 0) == 0)
        throw Error("the picture could not be made into a PNG");
    return bytes;
}

void writePicture(const Image& image, const std::filesystem::path& path) {
    writeFileWhole(path, extensionOf(path).starts_with(".jp") ? jpegOf(image) : pngOf(image));
}

Image decoded(const Texture& file, int channels) {
    const std::string name = excerpt(file.name);
    const auto unreadable = [&name] {
        return Error(name + ": cannot be read as a PNG, JPEG, TGA, BMP or GIF picture (" + stbi_failure_reason() + ")");
    };
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.bytes.data());
    const auto size = static_cast<int>(std::min<std::size_t>(file.bytes.size(), std::numeric_limits<int>::max()));
    Image image{.channels = channels};
    if (stbi_info_from_memory(bytes, size, &image.width, &image.height, nullptr) == 0) throw unreadable();
    if (image.width > kMaxTextureSide || image.height > kMaxTextureSide) {
        throw Error(name + ": a picture may be at most " + std::to_string(kMaxTextureSide) + " pixels a side");
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes, size, &image.width, &image.height, nullptr, channels), stbi_image_free);
    if (!pixels) throw unreadable();
    if (image.width < 1 || image.height < 1) throw Error(name + ": the picture is empty");
    image.pixels.assign(pixels.get(), pixels.get() + std::ptrdiff_t{channels} * image.width * image.height);
    return image;
}

Image mapsOf(const Material& material) {
    Image image = material.texture ? decoded(*material.texture, 4) : Image{1, 1, {255, 255, 255, 255}, 4};
    if (material.alphaMode == AlphaMode::Opaque) {
        for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) image.pixels[alpha] = 255;
    } else if (material.opacityMap && material.opacityMap != material.texture) {
        const Image map = decoded(*material.opacityMap, 4);
        if (map.pixels.size() > image.pixels.size()) image = enlarged(image, map.width, map.height);
        multiplyAlpha(image, map);
    }
    return image;
}

bool hasAlpha(const Image& image) {
    for (std::size_t alpha = 3; image.channels == 4 && alpha < image.pixels.size(); alpha += 4) {
        if (image.pixels[alpha] < 255) return true;
    }
    return false;
}

}  // namespace sinew::viewer
