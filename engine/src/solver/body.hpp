// What moves. A `Particles` body of the public API is one of these for each particle.
#pragma once

#include <sinew/body.hpp>

#include "collision/collider.hpp"
#include "geometry/index.hpp"

namespace sinew {

enum class Mobility : std::uint8_t { Static, Kinematic, Dynamic };

/// The fields that every contact reads come first, so that they share cache lines.
struct alignas(64) Body {
    Vec3 position{0};                ///< m, of the centre of mass
    Quat orientation = kNoRotation;  ///< Of the principal axes.
    glm::vec3 travel{0};             ///< m in the coming step, at the present velocity
    float sweep = 0;                 ///< m, the most that its spin moves its surface in that step
    float innerRadius = 0;           ///< m, the collider's
    float spinRadius = 0;            ///< m, likewise
    float inverseMass = 0;           ///< 1/kg
    float restitution = 0;
    std::uint32_t soft = kNoIndex;  ///< Its deformation, if it has one.
    Mobility mobility = Mobility::Static;
    bool awake = false;                  ///< Never for a static body, nor a kinematic one that stands still.
    bool reboxed = false;                ///< Its box in the broad phase has changed since pairs were last found.
    bool deflected = false;              ///< It is fast, and the last step turned it from its course.
    const Collider* collider = nullptr;  ///< Null in an empty slot.
    float friction = 0;
    float rollingResistance = 0;
    std::uint32_t owner = kNoIndex;  ///< The public body that it belongs to.
    float damping = 0;               ///< 1/s

    Vec3 velocity{0};             ///< m/s
    Vec3 spin{0};                 ///< rad/s, in world axes
    glm::vec3 inverseInertia{0};  ///< 1/(kg m²), about the principal axes
    glm::vec3 force{0};           ///< N, for the coming step
    glm::vec3 torque{0};          ///< N m, likewise

    float stillTime = 0;                  ///< s for which it has barely moved
    float stress = 0;                     ///< 1/s², of its constraints of late: see `SubstepChooser`
    std::uint32_t substeps = 0;           ///< That its island took in the last step.
    std::uint32_t nextAsleep = kNoIndex;  ///< A sleeping island is a ring.
    CompactBox reserved{};                ///< Its box in the broad phase, with room to move.

    [[nodiscard]] Pose pose() const { return {.position = position, .orientation = orientation}; }
    [[nodiscard]] bool isDynamic() const { return mobility == Mobility::Dynamic; }

    /// The change of spin that an angular impulse (N m s) gives.
    [[nodiscard]] Vec3 turnFrom(const Vec3& impulse) const {
        return orientation * (Vec3(inverseInertia) * (glm::conjugate(orientation) * impulse));
    }
};

}  // namespace sinew
