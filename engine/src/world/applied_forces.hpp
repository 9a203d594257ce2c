// The forces that have been applied to a body for the coming step, held while the body is remade.
#pragma once

#include "world/state.hpp"

namespace sinew {

struct AppliedForces {
    Vec3 force{0};                    ///< N, at the centre of mass
    Vec3 torque{0};                   ///< N m
    std::vector<Vec3> onParticles{};  ///< N more, on each particle of a `Particles` body
};

/// Without its constant ones.
AppliedForces appliedForcesOf(const WorldState& state, const Entity& entity);
/// If the body no longer has as many particles, their forces act on the whole of it.
void applyForces(WorldState& state, const Entity& entity, AppliedForces forces);

}  // namespace sinew
