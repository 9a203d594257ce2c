// GJK and EPA, one iteration at a time. No part of the public API: it may change in any release.
#pragma once

#include <sinew/world.hpp>

namespace sinew::debug {

/// One iteration. Points are in the Minkowski difference A - B, in world axes.
struct TraceStep {
    enum class Phase : std::uint8_t { Gjk, Epa };
    Phase phase = Phase::Gjk;
    std::vector<Vec3> simplex{};                  ///< GJK's 1 to 4 points, or the face that EPA expands.
    std::vector<std::array<Vec3, 3>> polytope{};  ///< EPA's faces.
    Vec3 closest{0};                              ///< The point of `simplex` nearest the origin.
    Vec3 support{0};                              ///< The new point that the search found.
};

struct CollisionTrace {
    /// The Minkowski difference of the cores. A sphere's core is its centre, and a capsule's is its axis.
    Mesh difference{};
    double rounding = 0;  ///< m, the two radii around the cores
    std::vector<TraceStep> steps{};
    Vec3 normal{0};         ///< From A to B.
    double separation = 0;  ///< m; negative is a depth
    Vec3 pointA{0};         ///< In world space.
    Vec3 pointB{0};
};

/// Runs the engine's own GJK and EPA on the nearest convex parts of two bodies.
CollisionTrace traceCollision(const World& world, BodyId a, BodyId b);

}  // namespace sinew::debug
