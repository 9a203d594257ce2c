// The classic method: particles, links restored by moving their ends, and collisions as between two balls
// (after Jakobsen, "Advanced Character Physics", 2001).
//
// It is here to be learnt from and compared with, so it is plain on purpose. It has no friction and no sleep, stacks
// sag and topple, and spin drains away.
#pragma once

#include <sinew/world.hpp>

#include "solver/step_context.hpp"

namespace sinew::classic {

struct PointMass {
    Vec3 rest{0};      ///< m, in the body's frame
    Vec3 position{0};  ///< m
    Vec3 previous{0};  ///< m, a step ago
    Vec3 velocity{0};  ///< m/s
    double inverseMass = 0;
};

/// A body as equal particles, each linked to every other. A static or kinematic body has none.
using Cluster = std::vector<PointMass>;

/// The corners of a shape in its body's frame. A round part gets a few points of its surface.
std::vector<Vec3> cornersOf(const Solid& solid, const Pose& frame);

/// Particles at `corners`, placed and moving as the body is.
Cluster makeCluster(const Body& body, std::span<const Vec3> corners, double stepTime);

/// Moves the particles, restores the links and updates the velocities. There is a cluster for each body.
void advance(const StepContext& context, std::span<Cluster> clusters, const Settings& settings);

void collide(const StepContext& context, std::span<Cluster> clusters);

}  // namespace sinew::classic
