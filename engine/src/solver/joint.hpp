// What holds two bodies together: a joint of the public API, a link between particles, or a particle's target.
#pragma once

#include "solver/body.hpp"

namespace sinew {

/// Each has its own rows in solver/joint_kernels.cpp.
enum class JointKind : std::uint8_t { Ball, Cone, Distance, Hinge, Slider, Fixed, Drag };

/// m or rad: a limit that is never reached.
inline constexpr float kUnlimited = 1e9F;

/// Angles and travel are those of B against A, so A is the one that may be the world.
struct Joint {
    std::uint32_t a = kNoIndex;
    std::uint32_t b = kNoIndex;  ///< `kNoIndex` in an empty slot.
    JointKind kind = JointKind::Ball;
    bool collide = true;
    float size = 1;          ///< m, what its error is judged against
    float stress = 0;        ///< 1/s²: see `jointStress`
    float error = 0;         ///< m and rad: the norm of its rows' errors beyond the slack, at the end of the last step
    float slack = 0;         ///< The error that it ignores for now: see solver/rest_depth.hpp.
    float substepRate = 0;   ///< Hz, at which it was last solved
    float massFraction = 1;  ///< See solver/mass_splitter.hpp.
    Pose frameA{};           ///< In the body's frame, or the world's. The axis is x. A drag's target is here.
    Pose frameB{};
    float length = 0;                ///< m, of a distance joint
    float coneAngle = 0;             ///< rad
    float lowerLimit = -kUnlimited;  ///< rad for a hinge, m for a slider
    float upperLimit = kUnlimited;
    float motorSpeed = 0;           ///< rad/s
    float maxMotorTorque = 0;       ///< N m
    float dragRate = 0;             ///< 1/s, the speed that a drag asks for over the distance that is left
    float maxDragForce = 0;         ///< N
    double angle = 0;               ///< rad, of a hinge, whole turns included
    std::array<float, 6> forces{};  ///< N or N m in each row, at the end of the last step, for warm starting

    /// Whether it does work on its bodies, which then may not sleep.
    [[nodiscard]] bool isPowered() const { return kind == JointKind::Drag || (motorSpeed != 0 && maxMotorTorque > 0); }
};

inline float strainToleranceOf(const Joint& joint) {
    return joint.kind == JointKind::Distance ? kStrainTolerance : kJointStrainTolerance;
}

/// The joint's frame in the world at one end.
inline Pose frameInWorld(std::span<const Body> bodies, std::uint32_t body, const Pose& frame) {
    return body == kNoIndex ? frame : toWorld(bodies[body].pose(), frame);
}

/// A hinge's angle now, in the revolution nearest its last.
inline double hingeAngle(std::span<const Body> bodies, const Joint& joint) {
    const Quat relative = glm::conjugate(frameInWorld(bodies, joint.a, joint.frameA).orientation) *
                          frameInWorld(bodies, joint.b, joint.frameB).orientation;
    return joint.angle + std::remainder(2 * std::atan2(relative.x, relative.w) - joint.angle, 2 * glm::pi<double>());
}

}  // namespace sinew
