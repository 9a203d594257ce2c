#pragma once

#include <sinew/body.hpp>

namespace sinew {

/// Names a joint of one world. A joint is removed with either of its bodies; any later use throws `Error`.
struct JointId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< 0 names no joint.
    friend auto operator<=>(const JointId&, const JointId&) = default;
};

enum class JointType : std::uint8_t {
    Ball,
    Distance,
    Hinge,
    Slider,
    Fixed,
    Drag,  ///< Draws the anchor softly toward `World::setTarget`'s point, as a hand would. It has no `b`.
};

/// The travel of `a` against `b`, 0 as built: radians for a hinge, metres for a slider.
struct Limits {
    double low = 0;
    double high = 0;
};

struct Motor {
    double speed = 0;      ///< rad/s
    double maxTorque = 0;  ///< N m
};

/// Where a joint sits on each body, in that body's own frame (in the world's, without `b`). The axis is each
/// frame's x, and the joint is at its zero when the frames coincide.
struct JointFrames {
    Pose a{};
    Pose b{};
    double turn = 0;  ///< rad, a hinge's present angle, which tells the whole turns that the frames cannot
};

struct JointDef {
    JointType type = JointType::Ball;
    BodyId a{};
    std::optional<BodyId> b{};  ///< None: the world.
    /// m, in world space. On a skeleton it holds the material there; on a `Particles` body, the nearest particle.
    Vec3 anchor{0};
    Vec3 axis{0, 1, 0};              ///< In world space: of a hinge, a slider or a ball's cone.
    std::optional<Vec3> anchorB{};   ///< m; a distance joint's end on `b`, `anchor` by default
    std::optional<double> length{};  ///< m; a distance joint's, by default the anchors' distance
    std::optional<double> cone{};    ///< rad; a ball joint's largest swing from the axis
    std::optional<Limits> limits{};
    std::optional<Motor> motor{};  ///< Hinges only.
    bool collide = false;          ///< Whether the two bodies still collide.
    /// Replaces the anchors and axis, for a joint that is not at its zero. `World::describe` fills it in.
    std::optional<JointFrames> frames{};
};

}  // namespace sinew
