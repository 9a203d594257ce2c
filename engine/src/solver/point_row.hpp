// One direction at one contact point, for the few constraints that are solved one at a time.
#pragma once

#include "solver/batches.hpp"

namespace sinew {

/// The slots of two bodies.
struct SlotPair {
    std::uint32_t a = kStaticSlot;
    std::uint32_t b = kStaticSlot;
};

struct PointRow {
    PointRow() = default;
    /// `arm` is from B's centre, and `offset` from A's centre to B's.
    PointRow(const Substep& substep, SlotPair slots, const glm::vec3& offset, const glm::vec3& arm,
             const glm::vec3& along)
        : direction(along),
          leverA(glm::cross(arm + offset, along)),
          leverB(glm::cross(arm, along)),
          turnA(substep.responses[slots.a].turnFrom(leverA)),
          turnB(substep.responses[slots.b].turnFrom(leverB)),
          inverseMassA(substep.responses[slots.a].inverseMass()),
          inverseMassB(substep.responses[slots.b].inverseMass()),
          inverseMass(inverseMassA + inverseMassB + glm::dot(leverA, turnA) + glm::dot(leverB, turnB)) {}

    /// B's motion against A's.
    [[nodiscard]] float read(const Motion& a, const Motion& b) const {
        return glm::dot(direction, b.linear.xyz - a.linear.xyz) + glm::dot(leverB, b.angular.xyz) -
               glm::dot(leverA, a.angular.xyz);
    }
    void push(Motion& a, Motion& b, float impulse) const {
        a.linear.xyz -= direction * (impulse * inverseMassA);
        a.angular.xyz -= turnA * impulse;
        b.linear.xyz += direction * (impulse * inverseMassB);
        b.angular.xyz += turnB * impulse;
    }

    glm::vec3 direction{0}, leverA{0}, leverB{0}, turnA{0}, turnB{0};
    float inverseMassA = 0, inverseMassB = 0, inverseMass = 0;
};

}  // namespace sinew
