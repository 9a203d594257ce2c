// The distance between two convex cores (Gilbert, Johnson and Keerthi, 1988).
//
// A and B overlap exactly when their Minkowski difference A - B holds the origin, and are otherwise as far apart as it
// is from the origin. GJK never builds that set: it keeps a simplex of up to four of its points, and repeatedly adds
// the one that lies farthest toward the origin.
#pragma once

#include <array>
#include <sinew/debug/trace.hpp>

#include "collision/placed_convex.hpp"

namespace sinew {

/// Where GJK and EPA record their iterations, for the collision inspector. Null in a step.
using Trace = std::vector<debug::TraceStep>;

/// A point of A - B, and where it came from.
struct DifferencePoint {
    Vec3 point;
    Vec3 onA;
    std::uint32_t vertexA;
    std::uint32_t vertexB;
};

/// The point of A - B that lies farthest along `direction`.
inline DifferencePoint support(const PlacedConvex& a, const PlacedConvex& b, const Vec3& direction) {
    const Support onA = support(a, direction);
    const Support onB = support(b, -direction);
    return {.point = onA.point - onB.point, .onA = onA.point, .vertexA = onA.vertex, .vertexB = onB.vertex};
}

struct Simplex {
    std::array<DifferencePoint, 4> corners;
    std::array<double, 4> weights;  ///< Of the nearest point.
    std::size_t count = 0;

    /// Returns the simplex's nearest point to `target`, relative to it, and drops the corners that it does not need.
    /// Four corners remain only if they hold `target`.
    Vec3 reduce(const Vec3& target);
    /// The point of A that goes with the nearest point.
    [[nodiscard]] Vec3 pointOnA() const;
};

struct GjkResult {
    bool overlapping = false;
    Vec3 normal{0};       ///< From A to B.
    double distance = 0;  ///< m; only a lower bound when it is beyond the range
};

/// The distance between the cores if B were moved by `shift`. It starts from `simplex`, which is not empty, leaves its
/// last simplex there, and stops early once the distance is known to be over `range` (m).
GjkResult gjk(const PlacedConvex& a, const PlacedConvex& b, const Vec3& shift, double range, Simplex& simplex,
              Trace* trace = nullptr);

}  // namespace sinew
