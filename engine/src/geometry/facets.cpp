#include "geometry/facets.hpp"

#include <numbers>
#include <sinew/error.hpp>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew {
namespace {

/// In the part's own frame.
Polytope inscribedPolytope(const Convex& part, int sides) {
    const double straight = part.kind == ConvexKind::Sphere ? 0 : part.halfSize.y;
    const int rings = part.kind == ConvexKind::Cylinder ? 0 : std::max(sides / 6, 1);
    std::vector<Vec3> points;
    for (int ring = 0; ring <= rings; ++ring) {
        const double latitude = rings == 0 ? 0 : std::numbers::pi / 2 * ring / rings;
        const double across = part.halfSize.x * portable::cos(latitude);
        const double height = straight + part.halfSize.x * portable::sin(latitude);
        for (int side = 0; side < (ring > 0 && ring == rings ? 1 : sides); ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            points.emplace_back(across * portable::cos(angle), height, across * portable::sin(angle));
            if (height > 0) points.push_back(points.back() * Vec3{1, -1, 1});
        }
    }
    std::optional<Polytope> polytope = convexHull(points);
    if (!polytope) throw Error("shape has a part too thin to hold particles");
    return std::move(*polytope);
}

}  // namespace

Polytope facetedPart(const Convex& part, int sides) {
    Polytope polytope = part.polytope.vertices.empty() ? inscribedPolytope(part, sides) : part.polytope;
    for (Vec3& vertex : polytope.vertices) vertex = toWorld(part.pose, vertex);
    for (Face& face : polytope.faces) {
        face.plane.normal = part.pose.orientation * face.plane.normal;
        face.plane.offset += glm::dot(face.plane.normal, part.pose.position);
    }
    return polytope;
}

}  // namespace sinew
