// Drags a body with the mouse.
#pragma once

#include "stage/stage.hpp"

namespace sinew::viewer::ui {

/// A point fixed to a body, or one of its particles.
struct BodyPoint {
    BodyId body{};
    Vec3 local{0};                          ///< m, in the body's frame
    std::optional<std::size_t> particle{};  ///< Replaces `local` on a `Particles` body.
};

/// None if the body or the particle no longer exists.
std::optional<Vec3> worldPosition(const World& world, const BodyPoint& anchor);

/// A drag in progress: pull `anchor` toward `target`.
struct Grab {
    std::uint64_t id = 0;  ///< Differs for each drag. Never 0.
    BodyPoint anchor{};
    Vec3 target{0};              ///< m
    ItemId item = ItemId::None;  ///< Of the anchor's body, if it has one. A restart changes its handle.

    [[nodiscard]] BodyPoint anchorOn(const Stage& stage) const;
};

/// Manages the Drag joint of a `Grab`. It is a plain value, so it is saved and restored with its world.
class MouseJoint {
public:
    /// Creates, retargets or removes the joint. Call it before each step.
    void update(Stage& stage, const std::optional<Grab>& held);

private:
    std::uint64_t grabId_ = 0;
    JointId joint_{};
};

}  // namespace sinew::viewer::ui
