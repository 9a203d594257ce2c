// Editing operations on the bodies of a stage.
#pragma once

#include <sinew/material.hpp>
#include <span>

#include "ui/mouse_joint.hpp"

namespace sinew::viewer::ui {

// The most that a world takes.
inline constexpr double kMaxSoftness = 3;
inline constexpr int kMaxResolution = 32;

/// A rotation about `pivot`, then a translation.
struct RigidTransform {
    Vec3 pivot{0};
    Quat rotation = kNoRotation;
    Vec3 translation{0};

    [[nodiscard]] Vec3 apply(const Vec3& point) const { return pivot + rotation * (point - pivot) + translation; }
};

/// The combined AABB of those of `bodies` that are on the stage; none if none is.
std::optional<Aabb> boundsOf(const Stage& stage, std::span<const BodyId> bodies);
/// Every body but the ground and what has fallen off it.
std::vector<BodyId> foregroundBodies(const Stage& stage);

/// Transforms a body and its pin, and zeroes its velocity.
void move(Stage& stage, BodyId body, const RigidTransform& transform);
/// Makes copies, at rest, on top of the originals.
std::vector<BodyId> duplicate(Stage& stage, std::span<const BodyId> bodies);
/// Changes the type, and resets the properties that the new type does not support.
void setType(BodyDef& def, BodyType type);
/// As `withMaterial`, but it drops what the new type cannot have, and ignores a `Particles` body.
void setMaterial(BodyDef& def, MaterialPreset material);
/// The one whose values it has, if any.
std::optional<MaterialPreset> materialOf(const BodyDef& def);
/// Replaces a body whose shape is a mesh with a cloth of that mesh, in the same place. Others are unchanged.
void makeCloth(BodyDef& def);
/// Sets the softness, making a rigid body a skeleton first. Other types are unchanged.
void setSoftness(Stage& stage, BodyId body, double softness);

/// A pin holds a whole body where it is, or one particle of a `Particles` body.
bool isPinned(const Stage& stage, const BodyPoint& anchor);
void setPinned(Stage& stage, const BodyPoint& anchor, bool pinned);

/// Adds `count` copies of `body`, whose bounds have this `size` and are centred on the origin, above everything at
/// `position`. A single copy stays upright, and several get random rotations.
std::vector<BodyId> dropCopies(Stage& stage, const SceneBody& body, const Vec3& size, int count, const Vec3& position);
/// Replaces a body's shape, keeping the centre of its bounds, and lifts it if it would reach lower than before.
void reshape(Stage& stage, BodyId body, const Shape& shape, const std::optional<Quat>& orientation);

}  // namespace sinew::viewer::ui
