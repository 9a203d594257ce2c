// What holds two bodies together: a joint of the public API, a link between particles, or a particle's target.
//
// Every joint is a frame on each body, and six axes. The first three are the travel of B's anchor along A's x, y and z.
// The others are B's turn against A, split into a twist about B's own x and then a swing, whose rotation vector lies in
// A's y-z plane.
#pragma once

#include <sinew/internal/portable_math.hpp>

#include "solver/body.hpp"
#include "solver/index_range.hpp"

namespace sinew {

/// Which kernel solves it. `General` takes any axes; the others are faster, for the common patterns.
enum class JointKind : std::uint8_t { Ball, Cone, Distance, Tether, Hinge, Slider, Fixed, Drag, General };

inline constexpr std::uint32_t kJointAxes = 6;
inline constexpr std::uint32_t kTwistAxis = 3;
/// A joint with a cone has the whole angle of its swing here, and nothing in the last axis.
inline constexpr std::uint32_t kSwingAxis = 4;

/// The axes whose limits, springs and motors a kind of joint reads.
constexpr IndexRange boundedAxesOf(JointKind kind) {
    using enum JointKind;
    if (kind == General) return {0, kJointAxes};
    if (kind == Tether || kind == Slider) return {0, 1};
    if (kind == Hinge) return {kTwistAxis, 1};
    return {kSwingAxis, kind == Cone ? 1U : 0U};
}

/// m or rad: a limit that is never reached.
inline constexpr float kUnlimited = 1e9F;
inline constexpr float kUnbreakable = std::numeric_limits<float>::infinity();

/// One axis of a joint, in m and N along it, or in rad and N m about it. By default it is free.
struct Axis {
    bool locked = false;  ///< Its limits are then both 0.
    float low = -kUnlimited;
    float high = kUnlimited;
    float stiffness = 0;
    float damping = 0;
    float rest = 0;
    float motorSpeed = 0;
    float maxMotorForce = 0;
    float inverseMass = 0;  ///< With the locked axes holding, as last measured; before that, an upper bound.

    [[nodiscard]] bool isFree() const {
        return low <= -kUnlimited && high >= kUnlimited && stiffness == 0 && damping == 0 && maxMotorForce == 0;
    }
};

/// A force (N) and a torque about B's anchor (N m) on B, in world axes; or their impulses.
struct JointLoad {
    glm::vec3 linear{0};
    glm::vec3 angular{0};
};

/// Angles and travel are those of B against A, so A is the one that may be the world.
struct Joint {
    std::uint32_t a = kNoIndex;
    std::uint32_t b = kNoIndex;  ///< `kNoIndex` in an empty slot.
    JointKind kind = JointKind::Ball;
    bool collide = true;
    bool hasCone = false;
    bool isPowered = false;  ///< It does work on its bodies, which then may not sleep.
    bool broken = false;     ///< It has let go.
    /// From the step after it broke. It is still listed on its bodies, but is not solved and joins no islands.
    bool inactive = false;
    float size = 1;          ///< m, what its error is judged against
    float stress = 0;        ///< 1/s²: see `jointStress`
    float error = 0;         ///< m and rad: the norm of its rows' errors beyond the slack, at the end of the last step
    float errorScale = 0;    ///< That norm over the strain: `size` for an error of place alone, and 1 for one of angle.
    float slack = 0;         ///< The error that it ignores for now: see solver/rest_depth.hpp.
    float substepRate = 0;   ///< Hz, at which it was last solved
    float springRate = 0;    ///< Hz, the substep rate that its springs need
    float massFraction = 1;  ///< See solver/mass_splitter.hpp.
    Pose frameA{};           ///< In the body's frame, or the world's. A drag's target is here.
    Pose frameB{};
    float length = 0;                        ///< m, of a distance joint
    float dragRate = 0;                      ///< 1/s, the speed that a drag asks for over the distance that is left
    float maxDragForce = 0;                  ///< N
    double angle = 0;                        ///< rad of twist, whole turns included, if `tracksTwist`
    std::array<float, kJointAxes> forces{};  ///< N or N m in each row, at the end of the last step, for warm starting
    JointLoad impulse{};                     ///< So far in this step.
    JointLoad load{};                        ///< The mean of the last step.
    float breakForce = kUnbreakable;         ///< N
    float breakTorque = kUnbreakable;        ///< N m
    float smoothedForce = 0;                 ///< N, over about `kBreakTime`
    float smoothedTorque = 0;                ///< N m, likewise
    std::array<Axis, kJointAxes> axes{};

    /// Whether its first axis is the distance between the anchors, and it has no other.
    [[nodiscard]] bool isRadial() const { return kind == JointKind::Distance || kind == JointKind::Tether; }
    [[nodiscard]] bool tracksTwist() const { return kind == JointKind::Hinge || kind == JointKind::General; }
    [[nodiscard]] bool isBreakable() const { return breakForce < kUnbreakable || breakTorque < kUnbreakable; }
    /// Whether it holds the two anchors at one point.
    [[nodiscard]] bool holdsPoint() const { return !broken && axes[0].locked && axes[1].locked && axes[2].locked; }
};

inline float strainToleranceOf(const Joint& joint) {
    return joint.isRadial() ? kStrainTolerance : kJointStrainTolerance;
}

/// Hz, the substep rate that its springs need.
float springRateOf(const Joint& joint);

/// The joint's frame in the world at one end.
inline Pose frameInWorld(std::span<const Body> bodies, std::uint32_t body, const Pose& frame) {
    return body == kNoIndex ? frame : toWorld(bodies[body].pose(), frame);
}

/// B's frame in A's.
inline Pose relativePose(std::span<const Body> bodies, const Joint& joint) {
    return toLocal(frameInWorld(bodies, joint.a, joint.frameA), frameInWorld(bodies, joint.b, joint.frameB));
}

/// rad, the twist now, in the revolution nearest its last. At a swing of half a turn it has no value, and stays.
inline double twistAngle(std::span<const Body> bodies, const Joint& joint) {
    const Quat relative = relativePose(bodies, joint).orientation;
    if (relative.x * relative.x + relative.w * relative.w < 1e-4) return joint.angle;
    const double last = joint.kind == JointKind::General && joint.axes[kTwistAxis].locked ? 0 : joint.angle;
    return last + std::remainder(2 * portable::atan2(relative.x, relative.w) - last, 2 * glm::pi<double>());
}

}  // namespace sinew
