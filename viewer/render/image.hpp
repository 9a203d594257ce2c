// Images in memory and in files. No OpenGL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace sinew::viewer {

/// sRGB, three bytes a pixel, top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels{};
};

/// Writes the file whole or not at all. Throws `Error`.
void writePng(const Image& image, const std::filesystem::path& path);

/// Reads a PNG, JPEG, TGA, BMP or GIF file. Throws `Error`.
Image readImage(const std::filesystem::path& path);

}  // namespace sinew::viewer
