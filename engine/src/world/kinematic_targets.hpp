// Takes a kinematic body to a pose in one step, by its velocity, so that it carries and pushes what it touches.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// What takes the entity's shape to `target` in a step.
RigidMotion motionToward(const WorldState& state, const Entity& entity, const Pose& target);
/// Gives a kinematic entity that motion.
void setKinematicTarget(WorldState& state, std::uint32_t entity, const Pose& target);
/// After a step: puts each body exactly on its target, and stops it.
void reachKinematicTargets(WorldState& state);

}  // namespace sinew
