#include "collision/proximity.hpp"

#include "collision/gjk.hpp"

namespace sinew {
namespace {

PlacedConvex placedHull(std::span<const Vec3> points) {
    return {.kind = ConvexKind::Hull, .size = longestSide(boxAround(points)), .vertices = points};
}

GjkResult distanceBetween(const PlacedConvex& a, const PlacedConvex& b, double range) {
    Simplex simplex{};
    simplex.corners[0] = support(a, b, Vec3{1, 0, 0});
    simplex.count = 1;
    return gjk(a, b, Vec3{0}, range, simplex);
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
    const GjkResult result = distanceBetween(placedHull(a.vertices), placedHull(b.vertices), range);
    return result.overlapping ? 0 : result.distance;
}

std::optional<Plane> planeBetween(std::span<const Vec3> a, std::span<const Vec3> b) {
    const PlacedConvex hullA = placedHull(a);
    const PlacedConvex hullB = placedHull(b);
    const GjkResult result = distanceBetween(hullA, hullB, kInfinity);
    if (result.overlapping) return std::nullopt;
    const Vec3 middle = (support(hullA, result.normal).point + support(hullB, -result.normal).point) / 2.0;
    return Plane{result.normal, glm::dot(result.normal, middle)};
}

}  // namespace sinew
