#include "cloth/quads.hpp"

#include "geometry/topology.hpp"

namespace sinew {
namespace {

constexpr double kMaxCornerCosine = 0.35;  ///< A corner is within 20° of a right angle.
constexpr double kMinFoldCosine = 0.9;     ///< The halves are within 26° of one plane.

bool isRectangular(const Mesh& mesh, const QuadIndices& quad) {
    const auto corner = [&](std::size_t i) { return mesh.vertices[quad[i % 4]]; };
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec3 in = glm::normalize(corner(i + 1) - corner(i));
        const Vec3 out = glm::normalize(corner(i + 2) - corner(i + 1));
        if (!(std::abs(glm::dot(in, out)) <= kMaxCornerCosine)) return false;
    }
    return glm::dot(glm::normalize(areaVector({corner(0), corner(1), corner(2)})),
                    glm::normalize(areaVector({corner(0), corner(2), corner(3)}))) >= kMinFoldCosine;
}

std::uint32_t longestEdgeOf(const Mesh& mesh, std::uint32_t triangle) {
    return std::ranges::max({3 * triangle, 3 * triangle + 1, 3 * triangle + 2}, {}, [&](std::uint32_t edge) {
        return lengthSquared(mesh.vertices[edgeEnd(mesh, edge)] - mesh.vertices[edgeStart(mesh, edge)]);
    });
}

std::uint32_t oppositeVertex(const Mesh& mesh, std::uint32_t edge) { return mesh.triangles[edge / 3][(edge + 2) % 3]; }

}  // namespace

// A diagonal is the longest edge of both its triangles, so no triangle is in two quads.
QuadDominantMesh findQuads(const Mesh& mesh) {
    const std::vector<std::uint32_t> twins = topologyOf(mesh).twins;
    std::vector<bool> paired(mesh.triangles.size());
    QuadDominantMesh found;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (paired[triangle]) continue;
        const std::uint32_t edge = longestEdgeOf(mesh, triangle);
        const std::uint32_t twin = twins[edge];
        if (twin != kNoIndex && twin > edge && twin == longestEdgeOf(mesh, twin / 3)) {
            const QuadIndices quad{edgeEnd(mesh, edge), oppositeVertex(mesh, edge), edgeStart(mesh, edge),
                                   oppositeVertex(mesh, twin)};
            if (isRectangular(mesh, quad)) {
                paired[twin / 3] = true;
                found.quads.push_back(quad);
                continue;
            }
        }
        found.triangles.push_back(mesh.triangles[triangle]);
    }
    return found;
}

}  // namespace sinew
