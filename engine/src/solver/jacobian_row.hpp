// One row of a constraint between two bodies, in scalar form.
//
// The constraint's velocity is Cdot = J v, where v = (vA, yA, vB, yB) and J = (-linear, -angularA, linear, angularB).
// An impulse λ changes the velocities by M⁻¹ Jᵀ λ, and so Cdot by K λ, where K = J M⁻¹ Jᵀ. 1 / K is the effective mass.
// With the scaled spin y of solver/substep.hpp, a body's block of M⁻¹ is just its inverse mass, with a zero
// for each axis of locked translation.
#pragma once

#include "solver/substep.hpp"
#include "tuning.hpp"

namespace sinew {

struct JacobianRow {
    glm::vec3 linear{0}, angularA{0}, angularB{0};
    glm::vec3 freeA{1}, freeB{1};  ///< 0 on the axes of locked translation, and otherwise 1.
    float inverseMassA = 0, inverseMassB = 0;
    float inverseEffectiveMass = 0;  ///< K

    JacobianRow() = default;
    /// `onA` and `onB` are the factors of ωA and ωB.
    JacobianRow(const InverseMass& a, const InverseMass& b, const glm::vec3& direction, const glm::vec3& onA,
                const glm::vec3& onB)
        : linear(direction),
          angularA(a.overGyration(onA)),
          angularB(b.overGyration(onB)),
          inverseMassA(a.linear),
          inverseMassB(b.linear) {
        const auto lock = [&](const InverseMass& body, const glm::vec3& angular, glm::vec3& free, float& inverseMass) {
            if (body.lockedAxes == 0) return;
            free = body.freePart(free);
            if (glm::dot(linear * free, linear) + glm::dot(angular, angular) < kMinMobility * glm::dot(linear, linear))
                inverseMass = 0;
        };
        lock(a, angularA, freeA, inverseMassA);
        lock(b, angularB, freeB, inverseMassB);
        inverseEffectiveMass = coupling(*this);
    }

    /// Along a unit `direction` d, at a point with arms rA and rB:
    /// Cdot = d · (vB + ωB × rB - vA - ωA × rA) = d · (vB - vA) + (rB × d) · ωB - (rA × d) · ωA.
    static JacobianRow atPoint(const InverseMass& a, const InverseMass& b, const glm::vec3& armA, const glm::vec3& armB,
                               const glm::vec3& direction) {
        return {a, b, direction, glm::cross(armA, direction), glm::cross(armB, direction)};
    }
    /// About a unit axis: Cdot = axis · (ωB - ωA).
    static JacobianRow aboutAxis(const InverseMass& a, const InverseMass& b, const glm::vec3& axis) {
        return {a, b, glm::vec3{0}, axis, axis};
    }

    /// J M⁻¹ Jᵀ, between two rows on the same bodies.
    [[nodiscard]] float coupling(const JacobianRow& other) const {
        return inverseMassA * (glm::dot(linear * freeA, other.linear) + glm::dot(angularA, other.angularA)) +
               inverseMassB * (glm::dot(linear * freeB, other.linear) + glm::dot(angularB, other.angularB));
    }
    /// J v. For displacements in place of velocities, it is the change of C to first order.
    [[nodiscard]] float evaluate(const SpatialVector& a, const SpatialVector& b) const {
        return glm::dot(linear, b.linear - a.linear) + glm::dot(angularB, b.angular) - glm::dot(angularA, a.angular);
    }
    /// v += M⁻¹ Jᵀ λ
    void applyImpulse(SpatialVector& a, SpatialVector& b, float impulse) const {
        a.linear -= linear * freeA * (impulse * inverseMassA);
        a.angular -= angularA * (impulse * inverseMassA);
        b.linear += linear * freeB * (impulse * inverseMassB);
        b.angular += angularB * (impulse * inverseMassB);
    }
    /// For bodies that have turned as one. K stays the same.
    void rotate(const glm::mat3& rotation) {
        linear = rotation * linear;
        angularA = rotation * angularA;
        angularB = rotation * angularB;
    }
    /// 0 if neither body can move along the row, which then does nothing.
    [[nodiscard]] float effectiveMass() const { return inverseEffectiveMass > 1e-30F ? 1 / inverseEffectiveMass : 0; }
};

}  // namespace sinew
