// Reads colours from rendered images.
#pragma once

#include <algorithm>
#include <glm/vec3.hpp>

#include "io/text_file.hpp"
#include "media/image.hpp"

namespace sinew::test {

inline viewer::Image readImage(const std::filesystem::path& file) {
    return viewer::decoded({.name = file.string(), .bytes = readFile(file, 1U << 30U)}, 3);
}

inline glm::ivec3 pixel(const viewer::Image& image, int x, int y) {
    const std::size_t first = std::size_t{3} * static_cast<std::size_t>(y * image.width + x);
    return {image.pixels.at(first), image.pixels.at(first + 1), image.pixels.at(first + 2)};
}

/// The index of the colour channel that is far above the others, or -1.
inline int dominantChannel(const glm::ivec3& color) {
    for (int i = 0; i < 3; ++i) {
        if (color[i] > 50 + std::max(color[(i + 1) % 3], color[(i + 2) % 3])) return i;
    }
    return -1;
}

inline int countRed(const viewer::Image& image) {
    int count = 0;
    for (int i = 0; i < image.width * image.height; ++i) {
        count += dominantChannel(pixel(image, i % image.width, i / image.width)) == 0 ? 1 : 0;
    }
    return count;
}

}  // namespace sinew::test
