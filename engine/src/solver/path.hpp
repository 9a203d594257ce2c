// Where a body has been within a step. Sensors are tested along it.
#pragma once

#include <sinew/internal/vectors.hpp>
#include <vector>

namespace sinew {

/// From one to the next, a body moves and turns at a constant rate.
struct Waypoint {
    double time = 0;  ///< s since the step began
    Pose pose{};
};

struct Path {
    std::vector<Waypoint> waypoints{};  ///< In order of time.
    bool traced = false;                ///< The solver is to add one for each substep and impact.

    /// For a path that has begun. It ignores a waypoint that is no later than the last.
    void add(const Waypoint& waypoint) {
        if (waypoint.time > waypoints.back().time) waypoints.push_back(waypoint);
    }
};

/// rad: the shortest rotation from one orientation to another, as a vector in world axes.
inline Vec3 turnBetween(const Quat& from, const Quat& to) {
    const Quat turn = to * glm::conjugate(from);
    const Vec3 sine = Vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
    return unitOr(sine, Vec3{0}) * (2 * std::atan2(glm::length(sine), std::abs(turn.w)));
}

}  // namespace sinew
