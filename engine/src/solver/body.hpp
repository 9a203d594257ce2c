// A rigid body as the engine stores it. A `Particles` body of the public API is one of these for each particle.
#pragma once

#include <sinew/body.hpp>

#include "collision/collider.hpp"
#include "geometry/index.hpp"

namespace sinew {

enum class MotionType : std::uint8_t { Static, Kinematic, Dynamic };

/// The fields that the narrow phase reads for every pair come first, so that they share two cache lines.
struct alignas(64) Body {
    Vec3 position{0};                ///< m, of the centre of mass
    Quat orientation = kNoRotation;  ///< Of the principal axes.
    glm::vec3 linearMotion{0};       ///< m in the coming step, at the present velocity
    float angularMotionBound = 0;    ///< m, the most that rotation and deformation move its surface in that step
    float innerRadius = 0;           ///< m, the collider's
    float angularMotionRadius = 0;   ///< m, likewise
    float inverseMass = 0;           ///< 1/kg; 0 unless it is dynamic
    float restitution = 0;
    std::uint32_t soft = kNoIndex;  ///< Its deformation, if it has one.
    MotionType motionType = MotionType::Static;
    bool needsSweep = false;             ///< It is fast, and the last solve took it off its predicted path.
    const Collider* collider = nullptr;  ///< Null in an empty slot.
    float friction = 0;
    float rollingResistance = 0;
    std::uint32_t entity = kNoIndex;  ///< The public body that it belongs to.
    float damping = 0;                ///< 1/s

    Vec3 velocity{0};             ///< m/s
    Vec3 angularVelocity{0};      ///< rad/s, in world axes
    glm::vec3 inverseInertia{0};  ///< 1/(kg m²), about the principal axes; 0 for a particle
    glm::vec3 force{0};           ///< N, for the coming step
    glm::vec3 torque{0};          ///< N m, likewise

    // What `SubstepChooser` remembers.
    float stress = 0;            ///< 1/s², of its constraints, filtered over time
    std::uint32_t substeps = 0;  ///< That its island took in the last step.
    bool overloaded = false;     ///< In that step it needed more than `Settings::maxSubstepRate` allows.

    [[nodiscard]] Pose pose() const { return {.position = position, .orientation = orientation}; }
    [[nodiscard]] bool isDynamic() const { return motionType == MotionType::Dynamic; }
    [[nodiscard]] bool isStatic() const { return motionType == MotionType::Static; }
    [[nodiscard]] bool isSoft() const { return soft != kNoIndex; }

    /// Δω = I⁻¹ L, for an angular impulse L (N m s) in world axes.
    [[nodiscard]] Vec3 angularResponse(const Vec3& impulse) const {
        return orientation * (Vec3(inverseInertia) * (glm::conjugate(orientation) * impulse));
    }
};

}  // namespace sinew
