// Adding, removing and describing joints, across the parts of a world.
#pragma once

#include "world/state.hpp"

namespace sinew {

// These are `JointSet`'s, and also wake the bodies and renew their pairs.
std::uint32_t addJoint(WorldState& state, const Joint& joint);
void removeJoint(WorldState& state, std::uint32_t index);
void attachJoint(WorldState& state, std::uint32_t index, const Joint& joint);
void detachJoint(WorldState& state, std::uint32_t index);
/// Remakes a joint of the public API from a definition that has been checked.
void changeJoint(WorldState& state, std::uint32_t index, const JointDef& def);
/// Before a step, for those that broke in the last.
void deactivateBrokenJoints(WorldState& state);
/// After a step's solves: finds each joint's mean load, and lists those that broke.
void finishJoints(WorldState& state);

/// Draws `anchor`, in the body's frame, toward `target` at `rate` (1/s), with the force to carry `mass` (kg).
Joint dragJoint(std::uint32_t body, const Vec3& anchor, const Vec3& target, double mass, float rate);
/// The solver's joint for a definition that has been checked.
Joint makeJoint(WorldState& state, const JointDef& def);
JointDef describeJoint(const WorldState& state, std::uint32_t index);
JointState jointStateOf(const WorldState& state, std::uint32_t index);

struct DetachedJoint {
    std::uint32_t index = 0;
    JointDef def{};
};

/// Takes the public joints off an entity that is about to be remade, and puts them back afterwards.
std::vector<DetachedJoint> detachJoints(WorldState& state, const Entity& entity);
void reattachJoints(WorldState& state, const std::vector<DetachedJoint>& joints);

}  // namespace sinew
