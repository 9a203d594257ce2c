// What the user can do to the bodies of a stage.
#pragma once

#include "ui/hand.hpp"

namespace sinew::viewer::ui {

/// A turn about `pivot`, then a move.
struct Motion {
    Vec3 pivot{0};
    Quat turn = kNoRotation;
    Vec3 offset{0};

    [[nodiscard]] Vec3 of(const Vec3& point) const { return pivot + turn * (point - pivot) + offset; }
};

/// Around those of the bodies that the stage has; none if it has none.
std::optional<Aabb> boundsOf(const Stage& stage, std::span<const BodyId> bodies);
/// Every body but the ground and what has fallen off it.
std::vector<BodyId> subjects(const Stage& stage);

/// Stops the body, and takes its pin along.
void move(Stage& stage, BodyId body, const Motion& motion);
/// Makes copies, at rest, on top of the originals.
std::vector<BodyId> duplicate(Stage& stage, std::span<const BodyId> bodies);
/// Changes the type, and drops whatever the new one cannot have.
void setKind(BodyDef& def, BodyType type);
/// A rigid body becomes a skeleton. Bodies that cannot be soft are left alone.
void soften(Stage& stage, BodyId body, double softness);

/// A pin holds a whole body where it is, or one particle of a `Particles` body.
bool isPinned(const Stage& stage, const Spot& spot);
void setPinned(Stage& stage, const Spot& spot, bool pinned);

/// Adds `count` copies of a body whose bounds are centred on the origin and of this `size`, clear of everything over
/// the place. A single copy stays upright.
std::vector<BodyId> dropCopies(Stage& stage, const SceneBody& body, const Vec3& size, int count, const Vec3& place);
/// Gives a body another shape, about the same middle and reaching no lower.
void reshape(Stage& stage, BodyId body, const Shape& shape, const std::optional<Quat>& orientation);

}  // namespace sinew::viewer::ui
