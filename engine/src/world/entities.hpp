// Making, unmaking and reading the bodies of the public API.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// Checks `def`, and does all that can fail in making a body from it.
std::shared_ptr<const Model> modelFor(const WorldState& state, ModelCache& models, const BodyDef& def);

/// Fills an empty entity. It cannot fail.
void build(WorldState& state, std::uint32_t entity, const BodyDef& def, std::shared_ptr<const Model> model);
/// Empties an entity whose public joints are gone.
void dismantle(WorldState& state, std::uint32_t entity);

/// To be called when a body's pose or velocity has been set from outside.
void resettle(WorldState& state, std::uint32_t index);
void setSoftness(WorldState& state, std::uint32_t entity, double softness);
void setParticle(WorldState& state, std::uint32_t index, const Particle& particle);

BodyState stateOf(const WorldState& state, const Entity& entity);
BodyDef describe(const WorldState& state, const Entity& entity);
ParticleCloud particlesOf(const WorldState& state, const Entity& entity);
/// The member of `entity` whose centre is nearest a world point.
std::uint32_t nearestMember(const WorldState& state, const Entity& entity, const Vec3& point);

}  // namespace sinew
