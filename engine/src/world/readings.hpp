// Reading a body of the public API back out of the engine's bodies.
#pragma once

#include "world/state.hpp"

namespace sinew {

BodyState stateOf(const WorldState& state, const Entity& entity);
BodyDef describe(const WorldState& state, const Entity& entity);
ParticleCloud particlesOf(const WorldState& state, const Entity& entity);
/// The body of `entity` whose centre is nearest a world point.
std::uint32_t nearestBody(const WorldState& state, const Entity& entity, const Vec3& point);
/// The joint that draws a particle to its target, or `kNoIndex`.
std::uint32_t targetJointOf(const WorldState& state, std::uint32_t body);

}  // namespace sinew
