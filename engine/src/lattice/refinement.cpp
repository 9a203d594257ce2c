#include "lattice/refinement.hpp"

#include <map>

namespace sinew {

void splitLongEdges(Mesh& mesh, const LatticeGrid& grid) {
    // Whether an edge is split depends on that edge alone, so the triangles on its two sides agree.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size();) {
        const TriangleIndices corners = mesh.triangles[triangle];
        std::size_t longest = 0;
        double length = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 edge = mesh.vertices[corners[(i + 1) % 3]] - mesh.vertices[corners[i]];
            if (grid.cellsAlong(edge) <= kMaxShellEdge || lengthSquared(edge / grid.cellSize) <= length) continue;
            longest = i;
            length = lengthSquared(edge / grid.cellSize);
        }
        if (length == 0) {
            ++triangle;
            continue;
        }
        const std::uint32_t a = corners[longest];
        const std::uint32_t b = corners[(longest + 1) % 3];
        const std::uint32_t apex = corners[(longest + 2) % 3];
        const auto [middle, added] =
            middles.emplace(std::minmax(a, b), static_cast<std::uint32_t>(mesh.vertices.size()));
        if (added) mesh.vertices.push_back((mesh.vertices[a] + mesh.vertices[b]) / 2.0);
        mesh.triangles[triangle] = {a, middle->second, apex};
        mesh.triangles.push_back({middle->second, b, apex});
    }
}

}  // namespace sinew
