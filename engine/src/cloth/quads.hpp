// Finds the quads of a triangulated mesh.
#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

/// Its corners, in order around it. The diagonal joins the first and the third.
using QuadIndices = std::array<std::uint32_t, 4>;

struct QuadDominantMesh {
    std::vector<QuadIndices> quads{};
    std::vector<TriangleIndices> triangles{};
};

/// Pairs the triangles that make nearly flat, nearly rectangular quads, and keeps the others.
QuadDominantMesh findQuads(const Mesh& mesh);

}  // namespace sinew
