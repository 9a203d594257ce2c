// Images in memory and in files. No OpenGL. Failures throw `Error`.
#pragma once

#include <sinew/internal/shapes.hpp>

namespace sinew::viewer {

/// sRGB, top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels{};
    int channels = 3;  ///< Or 4, with alpha.
};

inline constexpr std::array<std::string_view, 3> kPictureExtensions{".png", ".jpg", ".jpeg"};

std::string pngOf(const Image& image);
/// Writes a JPEG if the name says so, and otherwise a PNG, whole or not at all.
void writePicture(const Image& image, const std::filesystem::path& path);

/// Of a PNG, JPEG, TGA, BMP or GIF file.
Image decoded(const Texture& file, int channels);
/// A material's texture, or else white, with the alpha that its maps give. It has one or both.
Image mapsOf(const Material& material);
bool hasAlpha(const Image& image);

}  // namespace sinew::viewer
