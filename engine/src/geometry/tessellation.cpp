// Triangle meshes of convex parts.
#include <glm/vec2.hpp>
#include <numbers>
#include <sinew/internal/portable_math.hpp>

#include "geometry/solid.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

/// Segments around a sphere, a capsule or a cylinder.
constexpr std::uint32_t kRoundSides = 48;

/// The (radius, y) of each ring of a round part, from the bottom up and without the poles.
std::vector<glm::dvec2> ringsOf(const Convex& part) {
    const double radius = part.halfSize.x;
    const double half = part.halfSize.y;
    if (part.kind == ConvexKind::Cylinder) return {{radius, -half}, {radius, half}};
    constexpr int kQuarter = kRoundSides / 4;
    std::vector<glm::dvec2> rings;
    for (int i = 1 - kQuarter; i < kQuarter; ++i) {
        const double latitude = std::numbers::pi / 2 * i / kQuarter;
        const glm::dvec2 onBall = radius * glm::dvec2{portable::cos(latitude), portable::sin(latitude)};
        if (i <= 0) rings.emplace_back(onBall.x, onBall.y - half);
        if (i > 0 || (i == 0 && half > 0)) rings.emplace_back(onBall.x, onBall.y + half);
    }
    return rings;
}

Mesh roundMesh(const Convex& part) {
    const double pole = part.halfSize.y + (part.kind == ConvexKind::Cylinder ? 0 : part.halfSize.x);
    const std::vector<glm::dvec2> rings = ringsOf(part);
    const auto at = [](std::size_t ring, std::uint32_t side) {
        return static_cast<std::uint32_t>(2 + ring * kRoundSides + side % kRoundSides);
    };
    Mesh mesh{.vertices = {{0, -pole, 0}, {0, pole, 0}}};
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        for (std::uint32_t side = 0; side < kRoundSides; ++side) {
            const double angle = 2 * std::numbers::pi * side / kRoundSides;
            mesh.vertices.emplace_back(rings[ring].x * portable::sin(angle), rings[ring].y,
                                       rings[ring].x * portable::cos(angle));
            const bool last = ring + 1 == rings.size();
            mesh.triangles.push_back({at(ring, side), at(ring, side + 1), last ? 1 : at(ring + 1, side + 1)});
            mesh.triangles.push_back({at(ring, side + 1), at(ring, side), ring == 0 ? 0 : at(ring - 1, side)});
        }
    }
    return mesh;
}

}  // namespace

Mesh polytopeMesh(const Polytope& polytope) {
    Mesh mesh{.vertices = polytope.vertices};
    for (const Face& face : polytope.faces) {
        const auto corners = cornersOf(polytope, face);
        for (std::size_t i = 2; i < corners.size(); ++i)
            mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    }
    return mesh;
}

Mesh meshOf(const Convex& part) {
    Mesh placed;
    append(placed, part.polytope.faces.empty() ? roundMesh(part) : polytopeMesh(part.polytope), part.pose);
    return placed;
}

}  // namespace sinew
