// The state of the bodies during a solve, in single precision, as every constraint sees it.
//
// A body's spin is held as y = G ω, where G = √(I / m) is its tensor of radii of gyration (Jain and Rodriguez,
// "Diagonalized Lagrangian Robot Dynamics", 1995). Its kinetic energy is then m (v² + y²) / 2 at any orientation. So
// an impulse does just the work that its constraint expects, even through a Jacobian from before the body turned. With
// ω itself, a turn by θ would put that work out by θ² times the ratio of the body's moments, which for a rod is vast.
#pragma once

#include "solver/axis_locks.hpp"
#include "solver/softness.hpp"
#include "wide/lanes.hpp"

namespace sinew {

/// A velocity v and a scaled spin y, both in m/s; or their integrals, in m.
struct SpatialVector {
    alignas(32) glm::vec3 linear{0};
    alignas(16) glm::vec3 angular{0};

    friend SpatialVector operator+(const SpatialVector& a, const SpatialVector& b) {
        return {a.linear + b.linear, a.angular + b.angular};
    }
    friend SpatialVector operator-(const SpatialVector& a, const SpatialVector& b) {
        return {a.linear - b.linear, a.angular - b.angular};
    }
};

/// A body's inverse mass, and its symmetric G⁻¹ in world axes. That is zero for a body that cannot turn, and the
/// identity for a kinematic one. Locked rotation makes it singular, and locked translation needs `freePart`.
struct InverseMass {
    alignas(32) glm::vec3 diagonal{0};     ///< 1/m: xx, yy, zz
    float linear = 0;                      ///< 1/kg
    alignas(16) glm::vec3 offDiagonal{0};  ///< 1/m: xy, yz, zx
    float lockedAxes = 0;  ///< `AxisLocks::translation`, as a number that is loaded with the vector before it.

    /// P x, where P projects onto the axes along which it can move. An impulse p gives Δv = P p / m.
    [[nodiscard]] glm::vec3 freePart(const glm::vec3& x) const {
        return withoutAxes(x, static_cast<unsigned>(lockedAxes));
    }
    /// G⁻¹ x. It gives ω from y, and a Jacobian for y from one for ω.
    [[nodiscard]] glm::vec3 overGyration(const glm::vec3& x) const {
        const glm::vec3& o = offDiagonal;
        return diagonal * x + glm::vec3{o.x * x.y + o.z * x.z, o.x * x.x + o.y * x.z, o.z * x.x + o.y * x.y};
    }
    /// Δy = G⁻¹ L / m, for an angular impulse L.
    [[nodiscard]] glm::vec3 angularResponse(const glm::vec3& impulse) const { return overGyration(impulse) * linear; }
    /// 1/(kg m²), of I⁻¹ = G⁻² / m
    [[nodiscard]] float inverseInertiaTrace() const {
        return linear * (glm::dot(diagonal, diagonal) + 2 * glm::dot(offDiagonal, offDiagonal));
    }
};

/// A slot is a body's index within one solve. Every static body shares this one, which is never written.
inline constexpr std::uint32_t kStaticSlot = 0;

struct SlotPair {
    std::uint32_t a = kStaticSlot;
    std::uint32_t b = kStaticSlot;
};

/// One level's view of the bodies. The arrays are indexed by slot, and all levels share them.
struct Substep {
    SpatialVector* velocities = nullptr;
    SpatialVector* displacements = nullptr;  ///< Since the step began.
    InverseMass* inverseMasses = nullptr;    ///< As the step began, which is when contacts make their Jacobians.
    // For joints and deformables, whose Jacobians are renewed in each substep. Not kept up in a group with neither.
    InverseMass* currentInverseMasses = nullptr;
    Float4* orientations = nullptr;  ///< Quaternions.
    float time = 0;                  ///< s, called h in the equations
    float rate = 0;                  ///< 1/s: 1 / h
    Softness contactSoftness{};
    Softness jointSoftness{};
};

}  // namespace sinew
