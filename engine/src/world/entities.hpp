// Building, editing and removing the bodies of the public API, across the parts of a world. Nothing here can fail.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// Fills an empty entity from a definition that has been checked.
void buildEntity(WorldState& state, std::uint32_t entity, const BodyDef& def, std::shared_ptr<const CookedShape> shape);
/// Empties an entity, and removes the joints on it.
void clearEntity(WorldState& state, std::uint32_t entity);
/// For one that has no joints.
void removeBody(WorldState& state, std::uint32_t body);
/// The bodies of an entity that joints can be on.
std::vector<std::uint32_t> jointedBodies(const WorldState& state, const Entity& entity);

void setParticle(WorldState& state, std::uint32_t entity, std::uint32_t index, const Particle& particle);

/// Whether a skeleton with this softness is a deformable. The classic solver has its own particles, and no softness.
inline bool isSoftSolid(const Settings& settings, BodyType type, double softness) {
    return type == BodyType::Skeleton && softness > 0 && settings.solver != Solver::Classic;
}

/// To be called when a body's pose or velocity, or a deformable's nodes, have been set from outside.
void onMotionSet(WorldState& state, std::uint32_t body);
/// Wakes the body and what is joined to it. What it touches wakes in the next step.
void noteEdit(WorldState& state, std::uint32_t body, BodyEdit edit);

/// kg
inline double massOf(const BodyDef& def, const Collider& collider) {
    return def.mass.value_or(def.density * collider.volume);
}
inline bool isDynamicSolid(BodyType type) { return type == BodyType::Rigid || type == BodyType::Skeleton; }

}  // namespace sinew
