// A rigid body as the engine stores it. Loose particles are one each, and a deformable body has one for its mean
// motion.
#pragma once

#include <sinew/body.hpp>

#include "collision/collider.hpp"
#include "geometry/index.hpp"
#include "solver/axis_locks.hpp"
#include "tuning.hpp"

namespace sinew {

enum class MotionType : std::uint8_t { Static, Kinematic, Dynamic };

struct BodyPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
};

/// The fields that the narrow phase reads for every pair come first, so that they share two cache lines.
struct alignas(64) Body {
    Vec3 position{0};                ///< m, of the centre of mass
    Quat orientation = kNoRotation;  ///< Of the principal axes.
    glm::vec3 linearMotion{0};       ///< m in the coming step, at the present velocity
    float angularMotionBound = 0;    ///< m, the most that rotation moves its surface in that step
    float innerRadius = 0;           ///< m, the collider's
    float angularMotionRadius = 0;   ///< m, likewise
    float inverseMass = 0;           ///< 1/kg; 0 unless it is dynamic
    float restitution = 0;
    std::uint32_t deformable = kNoIndex;  ///< If it is one. It then has no manifolds, and only follows its nodes.
    MotionType motionType = MotionType::Static;
    bool needsSweep = false;    ///< The last solve moved it far, or off its predicted path.
    bool wasPushedOut = false;  ///< Of an overlap, after that solve.
    AxisLocks locks{};
    const Collider* collider = nullptr;  ///< Null in an empty slot.
    float friction = 0;
    float rollingResistance = 0;
    std::uint32_t entity = kNoIndex;  ///< The public body that it belongs to.
    float gravityScale = 1;

    Vec3 velocity{0};              ///< m/s
    Vec3 angularVelocity{0};       ///< rad/s, in world axes
    glm::vec3 inverseGyration{0};  ///< 1/m: √(m / I) about the principal axes; 0 for a particle
    glm::vec3 force{0};            ///< N, for the coming step
    glm::vec3 torque{0};           ///< N m, likewise
    float damping = 0;             ///< 1/s
    float angularDamping = 0;      ///< 1/s more, on its spin

    // What `SubstepChooser` remembers.
    float stress = 0;             ///< 1/s², of its constraints, filtered over time
    float lastContactStress = 0;  ///< 1/s², as measured
    float substepRate = 0;        ///< Hz, in the last step
    bool overloaded = false;      ///< In that step it needed more than `Settings::maxSubstepRate` allows.

    std::uint32_t anchorOf = kNoIndex;  ///< The deformable body for part of which it stands: see `Anchor`.

    [[nodiscard]] Pose pose() const { return {.position = position, .orientation = orientation}; }
    [[nodiscard]] bool isDynamic() const { return motionType == MotionType::Dynamic; }
    [[nodiscard]] bool isStatic() const { return motionType == MotionType::Static; }
    [[nodiscard]] bool isDeformable() const { return deformable != kNoIndex; }
    [[nodiscard]] bool isAnchor() const { return anchorOf != kNoIndex; }

    /// m/s, of its material at a world point.
    [[nodiscard]] Vec3 velocityAt(const Vec3& point) const {
        return velocity + glm::cross(angularVelocity, point - position);
    }
    /// Of a velocity or a displacement, the part that its locks allow.
    [[nodiscard]] Vec3 freeLinear(const Vec3& linear) const { return withoutAxes(linear, locks.translation); }
    [[nodiscard]] Vec3 freeAngular(const Vec3& angular) const { return withoutAxes(angular, locks.rotation); }
    /// The fraction of its inverse mass that its locks leave along a unit `direction`.
    [[nodiscard]] double mobilityAlong(const Vec3& direction) const {
        return locks.translation == 0 ? 1 : lengthSquared(freeLinear(direction));
    }
    /// For a body with locked rotation, in world axes: G = √(P I P / m) in m, where P projects onto the free axes, and
    /// its inverse on those axes.
    [[nodiscard]] Mat3 lockedGyration() const;
    [[nodiscard]] Mat3 lockedInverseGyration() const;

    /// m that it may move against a wall, or sink into one, without being swept.
    [[nodiscard]] float sweepDistance() const { return kSweepFraction * static_cast<float>(collider->minInnerRadius); }
    /// rad/s: its spin, less any about an axis on which it is round, since that moves no surface.
    [[nodiscard]] Vec3 surfaceSpin() const {
        if (collider->roundRadius == 0) return angularVelocity;
        const Vec3 axis = orientation * collider->roundAxis;
        return angularVelocity - axis * glm::dot(axis, angularVelocity);
    }
    /// 1/kg, to a push along the unit `direction` at `arm` from its centre.
    [[nodiscard]] double inverseMassAlong(const Vec3& direction, const Vec3& arm) const {
        const Vec3 lever = glm::cross(arm, direction);
        return inverseMass * mobilityAlong(direction) + glm::dot(lever, angularResponse(lever));
    }
    /// Δω = I⁻¹ L, for an angular impulse L (N m s) in world axes.
    [[nodiscard]] Vec3 angularResponse(const Vec3& impulse) const {
        if (locks.rotation != 0) {
            const Mat3 inverse = lockedInverseGyration();
            return inverse * (inverse * impulse) * double{inverseMass};
        }
        return orientation *
               (Vec3(inverseGyration * inverseGyration * inverseMass) * (glm::conjugate(orientation) * impulse));
    }
};

inline float frictionOf(const Body& a, const Body& b) { return std::sqrt(a.friction * b.friction); }

/// m: the coefficient of rolling resistance, times a round body's radius or else the thinner body's.
inline float rollingArmOf(const Body& a, const Body& b) {
    const float resistance = std::max(a.rollingResistance, b.rollingResistance);
    if (resistance == 0) return 0;
    const double round =
        std::max(a.isDynamic() ? a.collider->roundRadius : 0, b.isDynamic() ? b.collider->roundRadius : 0);
    return resistance * (round > 0 ? static_cast<float>(round) : std::min(a.innerRadius, b.innerRadius));
}

/// Whether they turn noticeably in `time` (s), and move against each other far less.
inline bool turnAsOne(const Body& a, const Body& b, double time) {
    if (a.isStatic() || b.isStatic()) return false;
    const double spinSquared = lengthSquared(a.angularVelocity);
    if (spinSquared * time * time < kMinSharedTurn * kMinSharedTurn) return false;
    const Vec3 offset = b.position - a.position;
    const Vec3 velocity = b.velocity - a.velocity - glm::cross(a.angularVelocity, offset);
    const double allowed = kSharedTurnFraction * kSharedTurnFraction * spinSquared;
    return lengthSquared(b.angularVelocity - a.angularVelocity) < allowed &&
           lengthSquared(velocity) < allowed * lengthSquared(offset);
}

/// rad/s, of two bodies that turn as one: that of the heavier, which is the steadier.
inline glm::vec3 sharedSpin(const Body& a, const Body& b) {
    return a.inverseMass <= b.inverseMass ? a.angularVelocity : b.angularVelocity;
}

}  // namespace sinew
