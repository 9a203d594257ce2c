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
    Drag,     ///< Draws the anchor softly toward `World::setTarget`'s point, as a hand would. It has no `b`.
    General,  ///< Locks each of its six axes that `JointDef::linear` and `JointDef::angular` do not give.
};

/// The travel of `a` against `b`, 0 as built: radians about an axis, or metres along it. For a distance joint, the
/// length.
struct Limits {
    double low = 0;
    double high = 0;
};

/// Holds a speed, as far as its strength allows. At a speed of 0 it is a brake, or dry friction.
struct Motor {
    double speed = 0;      ///< rad/s about an axis, or m/s along it
    double maxTorque = 0;  ///< N m, about an axis
    double maxForce = 0;   ///< N, along an axis
};

/// Exerts `stiffness x (rest - travel) - damping x speed`.
struct Spring {
    double stiffness = 0;          ///< N/m, or N m/rad
    double damping = 0;            ///< N s/m, or N m s/rad
    std::optional<double> rest{};  ///< m or rad; by default 0, or a distance joint's length
};

/// An axis of a general joint that is not locked. It is free, but for what is given here.
struct JointAxis {
    std::optional<Limits> limits{};
    std::optional<Spring> spring{};
    std::optional<Motor> motor{};
};

/// One that is not given is locked.
struct JointAxes {
    std::optional<JointAxis> x{};
    std::optional<JointAxis> y{};
    std::optional<JointAxis> z{};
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
    std::optional<Motor> motor{};  ///< Hinges and sliders.
    bool collide = false;          ///< Whether the two bodies still collide.
    /// Replaces the anchors and axis, for a joint that is not at its zero. `World::describe` fills it in.
    std::optional<JointFrames> frames{};

    /// Hinges, sliders and distance joints. A distance joint with a spring or limits no longer holds its length.
    std::optional<Spring> spring{};
    std::optional<Limits> twist{};  ///< rad; a ball joint's turn about its axis
    /// N and N m. The joint lets go for good when it carries more.
    std::optional<double> breakForce{};
    std::optional<double> breakTorque{};
    bool broken = false;          ///< It has let go, and does nothing.
    std::uint64_t userValue = 0;  ///< The caller's own, such as an index or a pointer.

    // A general joint's x is `axis`, and its y is the part of `axisY` that is square to that.
    std::optional<Vec3> axisY{};  ///< In world space. By default, the world's y, or its z if `axis` is nearer to y.
    JointAxes linear{};           ///< The travel of `a`'s anchor along the axes of `b`'s frame.
    /// The turn of `a`'s frame: a twist about its own x, then a swing of that axis about the y and z of `b`'s.
    JointAxes angular{};
};

struct JointState {
    /// What it put on `a` in the last step, on average, in world axes: N, and N m about `a`'s anchor.
    Vec3 force{0};
    Vec3 torque{0};
    Vec3 travel{0};  ///< m, along its axes. A slider's travel and a distance joint's length are `x`.
    Vec3 angles{0};  ///< rad, about its axes. A hinge's angle and a ball joint's twist are `x`.
    bool broken = false;
};

}  // namespace sinew
