// Making deformable bodies from definitions, and describing them again.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// Whether a `Particles` body is a deformable. Otherwise each particle is a rigid ball.
bool isLinked(const Settings& settings, const BodyDef& particles);
/// Its links, each with its length.
std::vector<Link> linksWithLengths(const BodyDef& particles);

/// Gives a soft solid the material of a skeleton of this softness.
void setMaterial(Deformable& solid, const Entity& entity, double softness);
/// For a solid that has been given its deformation: that alone does not tear it.
void takeStretchAsGiven(Deformable& solid, Damage& damage);

/// Where a point of a solid at rest, in the body's frame, is now in the world.
Vec3 deformedPoint(const Deformable& solid, std::uint32_t cell, const Vec3& rest);
/// The inverse of that. A point outside the solid goes with the nearest cell.
Vec3 restPoint(const Deformable& solid, const Vec3& point);
std::uint32_t nearestNode(const Deformable& deformable, const Vec3& point);

}  // namespace sinew
