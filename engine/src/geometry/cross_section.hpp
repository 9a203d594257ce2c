// Triangulates the region that some edges in a plane enclose.
#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

struct DirectedEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    friend auto operator<=>(const DirectedEdge&, const DirectedEdge&) = default;
};

/// The closed paths that the edges make, as their vertices. A path that ends is closed by one more edge.
std::vector<std::vector<std::uint32_t>> loopsOf(std::vector<DirectedEdge> edges);

/// The edges run anticlockwise about `normal` around the region, and clockwise around its holes. They are the border of
/// the result even if they cross.
std::vector<TriangleIndices> fillCrossSection(std::span<const Vec3> vertices, const std::vector<DirectedEdge>& edges,
                                              const Vec3& normal);

}  // namespace sinew
