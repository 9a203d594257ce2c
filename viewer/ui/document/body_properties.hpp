// Changes to a body's definition that must change several of its values together.
#pragma once

#include <sinew/material.hpp>

namespace sinew::viewer::ui {

// The most that a world takes.
inline constexpr double kMaxSoftness = 3;
inline constexpr int kMaxResolution = 32;

/// Changes the type, and resets the properties that the new type does not support.
void setType(BodyDef& def, BodyType type);
/// As `withMaterial`, but it drops what the new type cannot have, and ignores a `Particles` body.
void setMaterial(BodyDef& def, MaterialPreset material);
/// The one whose values it has, if any.
std::optional<MaterialPreset> materialOf(const BodyDef& def);
/// Replaces a body whose shape is a mesh with a cloth of that mesh, in the same place. Others are unchanged.
void makeCloth(BodyDef& def);
/// Sets the softness, making a rigid body a skeleton first. Other types are unchanged.
void setSoftness(BodyDef& def, double softness);

}  // namespace sinew::viewer::ui
