// Contacts, eight manifolds at a time. solver/scalar_contact.hpp has the same method in plain form, and derives it.
#pragma once

#include "collision/manifold.hpp"
#include "solver/substep.hpp"

namespace sinew {

/// The angular part of eight `JacobianRow`s, and their accumulated impulses.
struct RowLanes {
    Lanes3 angularA, angularB;
    Lanes impulse;
};

/// Eight manifolds that share no moving body. Spare lanes join the static slot to itself.
struct ContactBatch {
    struct Point {
        RowLanes row;
        Lanes effectiveMass, separation, initialSeparation, totalImpulse;
        Lanes twistArm;  ///< m from the centre of pressure
    };

    // Given by the caller.
    PerLane<std::uint32_t> a, b;
    PerLane<Manifold*> manifolds;
    Lanes massFraction, elasticDepth;  ///< As `ContactConstraint` has them.
    std::uint32_t count;
    std::uint32_t pointCount;  ///< The most in any lane.
    bool resistsRolling;       ///< In any lane.

    // Filled in by `prepareContacts`.
    Lanes inverseMassA, inverseMassB, friction;
    Lanes3 normal;
    std::array<Lanes3, 2> tangents;
    std::array<RowLanes, 2> tangentRows;
    Lanes tangentMassUU, tangentMassVV, tangentMassUV;  ///< The tangent rows' K⁻¹.
    Lanes slipMass;
    RowLanes twistRow;
    Lanes twistMass;
    std::array<Point, Manifold::kMaxPoints> points;
    Lanes3 rollingImpulse;
    Lanes rollingArm;
};

/// Makes the Jacobians from the manifolds, and warm starts.
void prepareContacts(const Substep& substep, std::span<ContactBatch> batches);
// The rest are as `ScalarContact`'s `solve`, `relax` and `store`.
void solveContacts(const Substep& substep, std::span<ContactBatch> batches);
void relaxContacts(const Substep& substep, std::span<ContactBatch> batches);
void storeContacts(const Substep& substep, std::span<const ContactBatch> batches, float stepRate);

}  // namespace sinew
