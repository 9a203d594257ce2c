#include "lattice/proximity.hpp"

#include "collision/gjk.hpp"

namespace sinew {
namespace {

PlacedConvex placedHull(const Polytope& polytope) {
    return {.kind = ConvexKind::Hull, .size = longestSide(boxAround(polytope.vertices)), .vertices = polytope.vertices};
}

}  // namespace

Vec3 closestPointIn(const Polytope& polytope, const Vec3& point) {
    Vec3 closest = point;
    double least = kInfinity;
    for (const Face& face : polytope.faces) {
        const double height = signedDistance(face.plane, point);
        if (height <= 0) continue;
        bool overFace = true;
        const auto corners = cornersOf(polytope, face);
        Vec3 from = polytope.vertices[corners.back()];
        for (const std::uint32_t corner : corners) {
            const Vec3 edge = polytope.vertices[corner] - from;
            if (glm::dot(glm::cross(edge, point - from), face.plane.normal) < 0) {
                overFace = false;
                const Vec3 onEdge =
                    from + edge * std::clamp(glm::dot(point - from, edge) / lengthSquared(edge), 0., 1.);
                if (lengthSquared(onEdge - point) < least) {
                    least = lengthSquared(onEdge - point);
                    closest = onEdge;
                }
            }
            from = polytope.vertices[corner];
        }
        if (overFace) return point - height * face.plane.normal;
    }
    return closest;
}

double gapBetween(const Polytope& a, const Polytope& b, double range) {
    const PlacedConvex hullA = placedHull(a);
    const PlacedConvex hullB = placedHull(b);
    Simplex simplex{};
    simplex.corners[0] = support(hullA, hullB, Vec3{1, 0, 0});
    simplex.count = 1;
    const GjkResult result = gjk(hullA, hullB, Vec3{0}, range, simplex);
    return result.overlapping ? 0 : result.distance;
}

}  // namespace sinew
