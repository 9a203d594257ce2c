#pragma once

#include <sinew/cloth.hpp>

namespace sinew::bench {

/// A level square of `side` x `side` particles, `width` (m) across, at `height` (m) on the y axis.
inline BodyDef squareCloth(std::uint32_t side, double width, double height) {
    const double pitch = width / (side - 1);
    Mesh grid;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint32_t row = i / side;
        grid.vertices.emplace_back(pitch * (i % side) - width / 2, 0, pitch * row - width / 2);
        if (row == 0 || i % side == 0) continue;
        grid.triangles.push_back({i - side - 1, i - 1, i});
        grid.triangles.push_back({i - side - 1, i, i - side});
    }
    return clothFromMesh(mesh(grid), {.position = {0, height, 0}, .maxEdgeLength = 2 * pitch});
}

}  // namespace sinew::bench
