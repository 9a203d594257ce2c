// One row of a constraint between two bodies, in scalar form.
//
// The constraint's velocity is Cdot = J v, where v = (vA, ωA, vB, ωB) and J = (-linear, -angularA, linear, angularB).
// An impulse λ changes the velocities by M⁻¹ Jᵀ λ, and so Cdot by K λ, where K = J M⁻¹ Jᵀ. 1 / K is the effective mass.
#pragma once

#include "solver/substep.hpp"

namespace sinew {

struct JacobianRow {
    glm::vec3 linear{0}, angularA{0}, angularB{0};
    // M⁻¹, as far as this row needs it.
    float inverseMassA = 0, inverseMassB = 0;
    glm::vec3 responseA{0}, responseB{0};  ///< I⁻¹ angular
    float inverseEffectiveMass = 0;        ///< K

    JacobianRow() = default;
    JacobianRow(const InverseMass& a, const InverseMass& b, const glm::vec3& direction, const glm::vec3& onA,
                const glm::vec3& onB)
        : linear(direction),
          angularA(onA),
          angularB(onB),
          inverseMassA(a.linear),
          inverseMassB(b.linear),
          responseA(a.angularResponse(onA)),
          responseB(b.angularResponse(onB)),
          inverseEffectiveMass((direction != glm::vec3{0} ? a.linear + b.linear : 0) + glm::dot(onA, responseA) +
                               glm::dot(onB, responseB)) {}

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

    /// J v. For displacements in place of velocities, it is the change of C to first order.
    [[nodiscard]] float evaluate(const SpatialVector& a, const SpatialVector& b) const {
        return glm::dot(linear, b.linear - a.linear) + glm::dot(angularB, b.angular) - glm::dot(angularA, a.angular);
    }
    /// v += M⁻¹ Jᵀ λ
    void applyImpulse(SpatialVector& a, SpatialVector& b, float impulse) const {
        a.linear -= linear * (impulse * inverseMassA);
        a.angular -= responseA * impulse;
        b.linear += linear * (impulse * inverseMassB);
        b.angular += responseB * impulse;
    }
    /// 0 if neither body can move along the row, which then does nothing.
    [[nodiscard]] float effectiveMass() const { return inverseEffectiveMass > 1e-30F ? 1 / inverseEffectiveMass : 0; }
};

}  // namespace sinew
