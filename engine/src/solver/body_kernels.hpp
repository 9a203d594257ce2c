// Semi-implicit Euler integration, eight bodies at a time.
//
// Warm starting is done here, for each body, and not for each constraint. What the constraints added to a body's
// velocity in one substep is Σ M⁻¹ Jᵀ λ, which is exactly the next substep's warm start. So it costs one addition.
#pragma once

#include <span>

#include "solver/substep.hpp"

namespace sinew {

/// Eight consecutive slots.
struct BodyBatch {
    /// Before any constraint acted in this substep. The velocity less this is the warm start.
    Lanes3 unconstrainedVelocity, unconstrainedAngularVelocity;
    /// What gravity and applied forces add in a substep. The second is an angular impulse until `prepareBodies`.
    Lanes3 externalVelocity, externalAngularVelocity;
    Lanes dampingFactor;  ///< 1 / (1 + h damping)
    Lanes inverseMass;
    Lanes3 inverseInertia;  ///< About the principal axes.
    Lanes3 unitInertia;     ///< The principal moments, at any scale.
    std::uint32_t firstSlot;
};

/// Fills in `inverseMasses`, and zeroes the velocities so that the constraints can sum their warm start there.
void prepareBodies(const Substep& substep, std::span<BodyBatch> batches);
/// Takes up that sum, and puts the real velocities back.
void adoptWarmStart(const Substep& substep, std::span<BodyBatch> batches);
/// Fills in `currentInverseMasses`.
void updateInverseMasses(const Substep& substep, std::span<BodyBatch> batches);
/// v = (v + h F / m) x damping factor + warm start
void integrateVelocities(const Substep& substep, std::span<BodyBatch> batches);
/// x += h v. The orientation advances with the gyroscopic term, which changes ω too.
void integratePositions(const Substep& substep, std::span<BodyBatch> batches);

}  // namespace sinew
