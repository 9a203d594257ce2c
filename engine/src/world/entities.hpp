// Building, editing and removing the bodies of the public API, across the parts of a world. Nothing here can fail.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// Fills an empty entity from a definition that has been checked. A skeleton is left rigid.
void buildEntity(WorldState& state, std::uint32_t entity, const BodyDef& def, std::shared_ptr<const CookedShape> shape);
/// Empties an entity, and removes the joints on it.
void clearEntity(WorldState& state, std::uint32_t entity);

/// Makes a skeleton soft, or rigid at 0. The `deformation`, if any, is in the shape's frame.
void setDeformable(WorldState& state, std::uint32_t entity, double softness,
                   std::span<const DeformationSample> deformation = {});
void setParticle(WorldState& state, std::uint32_t body, const Particle& particle);

/// To be called when a body's pose or velocity has been set from outside.
void onMotionSet(WorldState& state, std::uint32_t body);
/// Wakes the body and what is joined to it. What it touches wakes in the next step.
void noteEdit(WorldState& state, std::uint32_t body, BodyEdit edit);

/// kg
inline double massOf(const BodyDef& def, const Collider& collider) {
    return def.mass.value_or(def.density * collider.volume);
}
inline bool isDynamicSolid(BodyType type) { return type == BodyType::Rigid || type == BodyType::Skeleton; }

}  // namespace sinew
