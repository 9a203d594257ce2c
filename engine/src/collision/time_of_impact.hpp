// When two moving convex pieces first touch, by conservative advancement (Mirtich, 1996).
#pragma once

#include "collision/mover.hpp"
#include "collision/separation.hpp"

namespace sinew {

struct Impact {
    double time = 0;  ///< The share of the movers' course.
    Separation separation{};
    double radiusB = 0;  ///< m, around the core of B's piece
};

/// How far the point of B at `arm` from its centre closes on A along the normal over the step, to first order (m).
inline double closingAt(const Mover& a, const Mover& b, const Vec3& offset, const Vec3& arm, const Vec3& normal) {
    return glm::dot(a.travel + glm::cross(a.turn, arm + offset) - b.travel - glm::cross(b.turn, arm), normal);
}

/// The most that the pieces' gap along `normal` can close over the movers' whole course (m).
double closingBound(const Mover& a, const Mover& b, PiecePair pieces, const Vec3& normal);

/// The first time at which the pieces are within `tolerance` (m), if they ever are. It is never late. A fast spin that
/// keeps grazing can make it early, and then the separation says by how much.
std::optional<Impact> timeOfImpact(const Mover& a, const Mover& b, PiecePair pieces, double tolerance);
/// The same, from an `impact` that says how the pieces lie at the start.
std::optional<Impact> timeOfImpact(const Mover& a, const Mover& b, PiecePair pieces, double tolerance, Impact impact,
                                   SearchHint hint);

}  // namespace sinew
