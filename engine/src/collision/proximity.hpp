// Closest points and distances of boxes and polytopes.
#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

inline Vec3 closestPointIn(const Aabb& box, const Vec3& point) { return glm::clamp(point, box.low, box.high); }
/// `point` itself if it is inside.
Vec3 closestPointIn(const Polytope& polytope, const Vec3& point);

/// 0 if they overlap.
inline double gapBetween(const Aabb& a, const Aabb& b) {
    return glm::length(glm::max(glm::max(a.low - b.high, b.low - a.high), 0.0));
}
/// 0 if they overlap. Beyond `range` (m) it is only a lower bound.
double gapBetween(const Polytope& a, const Polytope& b, double range);
/// Midway between the hulls of two sets of points, with `a` behind it. None if they overlap.
std::optional<Plane> planeBetween(std::span<const Vec3> a, std::span<const Vec3> b);

}  // namespace sinew
