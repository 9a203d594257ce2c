// What holds two bodies together: a joint of the public API, a link between particles, or a particle's target.
#pragma once

#include "skeleton/weights.hpp"
#include "solver/body.hpp"

namespace sinew {

enum class JointKind : std::uint8_t { Ball, Cone, Distance, Hinge, Slider, Fixed, Drag };
inline constexpr std::size_t kJointKinds = 7;

/// m or rad: a limit that is never reached.
inline constexpr float kUnlimited = 1e9F;

/// Angles and travel are those of B against A, so A is the one that may be the world.
struct Joint {
    std::uint32_t a = kNoIndex;
    std::uint32_t b = kNoIndex;  ///< `kNoIndex` in an empty slot.
    JointKind kind = JointKind::Ball;
    bool collide = true;
    float size = 1;    ///< m, what its error is judged against
    float stress = 0;  ///< 1/s²: its error in the last step, over its size and the substep squared
    Pose frameA{};     ///< In the body's frame, or the world's. The axis is x.
    Pose frameB{};
    /// The limits of a hinge or slider. `high` is also a distance joint's length and a cone's angle.
    float low = -kUnlimited;
    float high = kUnlimited;
    float speed = 0;                ///< rad/s of a motor; for a drag, the share of the way that it asks for in a second
    float strength = 0;             ///< N m of a motor, or N of a drag
    double turn = 0;                ///< rad, a hinge's angle, whole turns included
    std::array<float, 6> forces{};  ///< N or N m in each row, at the end of the last step
};

/// The joint's frame in the world at one end.
inline Pose frameInWorld(std::span<const Body> bodies, std::uint32_t body, const Pose& frame) {
    return body == kNoIndex ? frame : toWorld(bodies[body].pose(), frame);
}

/// A hinge's angle now, in the turn nearest its last.
inline double hingeAngle(std::span<const Body> bodies, const Joint& joint) {
    const Quat relative = glm::conjugate(frameInWorld(bodies, joint.a, joint.frameA).orientation) *
                          frameInWorld(bodies, joint.b, joint.frameB).orientation;
    return joint.turn + std::remainder(2 * std::atan2(relative.x, relative.w) - joint.turn, 2 * glm::pi<double>());
}

}  // namespace sinew
