// Reading a body of the public API back out of the engine's bodies.
#pragma once

#include "world/state.hpp"

namespace sinew {

BodyState stateOf(const WorldState& state, const Entity& entity);
/// Tight around what collides.
Aabb boundsOf(const WorldState& state, const Entity& entity);
BodyDef describe(const WorldState& state, const Entity& entity);
ParticleCloud particlesOf(const WorldState& state, const Entity& entity);
std::size_t particleCountOf(const WorldState& state, const Entity& particles);
/// The body of `entity` whose centre is nearest a world point.
std::uint32_t nearestBody(const WorldState& state, const Entity& entity, const Vec3& point);
/// The rigid body that a joint on a particle is on. It is `kNoIndex` if that would be an anchor, and there is none.
std::uint32_t bodyOfParticle(const WorldState& state, const Entity& entity, std::uint32_t particle);
/// The joint that draws such a body to its target, or `kNoIndex`.
std::uint32_t targetJointOf(const WorldState& state, std::uint32_t body);

}  // namespace sinew
