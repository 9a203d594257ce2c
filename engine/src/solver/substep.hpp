// The state of the bodies during a solve, in single precision, as every constraint sees it.
#pragma once

#include "solver/softness.hpp"
#include "wide/lanes.hpp"

namespace sinew {

/// A linear and an angular velocity, or a translation and a small rotation vector.
struct SpatialVector {
    alignas(32) glm::vec3 linear{0};
    alignas(16) glm::vec3 angular{0};
};

/// A body's block of the inverse mass matrix M⁻¹: its inverse mass, and its symmetric inverse inertia in world axes.
struct InverseMass {
    alignas(32) glm::vec3 diagonal{0};     ///< 1/(kg m²): xx, yy, zz
    float linear = 0;                      ///< 1/kg
    alignas(16) glm::vec3 offDiagonal{0};  ///< 1/(kg m²): xy, yz, zx

    /// Δω = I⁻¹ L
    [[nodiscard]] glm::vec3 angularResponse(const glm::vec3& impulse) const {
        const glm::vec3& o = offDiagonal;
        return diagonal * impulse + glm::vec3{o.x * impulse.y + o.z * impulse.z, o.x * impulse.x + o.y * impulse.z,
                                              o.z * impulse.x + o.y * impulse.y};
    }
};

/// A slot is a body's index within one solve. Every static body shares this one, which is never written.
inline constexpr std::uint32_t kStaticSlot = 0;

struct SlotPair {
    std::uint32_t a = kStaticSlot;
    std::uint32_t b = kStaticSlot;
};

/// The arrays are indexed by slot.
struct Substep {
    SpatialVector* velocities = nullptr;
    SpatialVector* displacements = nullptr;  ///< Since the step began.
    InverseMass* inverseMasses = nullptr;    ///< As the step began, which is when contacts make their Jacobians.
    /// At the present orientations, for joints and soft contacts, whose Jacobians are renewed in each substep. A
    /// slender body's inertia changes much in a small rotation, and it would gain energy from the old one.
    InverseMass* currentInverseMasses = nullptr;
    Float4* orientations = nullptr;  ///< Quaternions.
    float time = 0;                  ///< s, called h in the equations
    float rate = 0;                  ///< 1/s: 1 / h
    Softness contactSoftness{};
    Softness jointSoftness{};
};

}  // namespace sinew
