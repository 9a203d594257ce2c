// Making, unmaking and reading joints.
#pragma once

#include "world/state.hpp"

namespace sinew {

std::uint32_t addJoint(WorldState& state, const Joint& joint);
void removeJoint(WorldState& state, std::uint32_t joint);

/// Draws `anchor`, in the body's frame, toward `target` at `rate` (1/s), with the strength to swing `mass` (kg) about.
Joint dragJoint(std::uint32_t body, const Vec3& anchor, const Vec3& target, double mass, float rate);

/// The solver's joint for a definition that has been checked.
Joint makeJoint(const WorldState& state, const JointDef& def);
/// Puts a joint into a slot that it already has, and takes it out again, keeping the slot.
void attach(WorldState& state, std::uint32_t slot, const Joint& joint);
void detach(WorldState& state, std::uint32_t slot);

JointDef describeJoint(const WorldState& state, std::uint32_t index);

}  // namespace sinew
