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

}  // namespace sinew
