// Semi-implicit Euler integration, eight bodies at a time.
//
// Warm starting is done here, for each body, and not for each constraint. A constraint that changes its impulse by Δλ
// changes its force by Δλ / h, and its bodies' acceleration by Δv / h. So a body need only sum those changes to have
// M⁻¹ Jᵀ λ / h for all its constraints, whatever substep each takes.
#pragma once

#include <span>

#include "solver/substep.hpp"

namespace sinew {

/// Eight consecutive slots. The angular parts are of the scaled spin y, unless they say otherwise.
struct BodyBatch {
    /// As last seen here. Any change since is the constraints'. The second is ω until `prepareBodies`.
    Lanes3 velocity, angularVelocity;
    /// m/s² that the constraints' present forces give.
    Lanes3 warmStart, angularWarmStart;
    /// m/s² from gravity and applied forces. The second is a torque until `prepareBodies`.
    Lanes3 acceleration, angularAcceleration;
    Lanes dampingFactor, angularDampingFactor;  ///< 1 / (1 + h damping)
    Lanes inverseMass, lockedAxes;              ///< As in `InverseMass`.
    Lanes3 gyration, inverseGyration;           ///< The principal values of G, from `prepareBodies`, and of G⁻¹.
    LanesQuat initialOrientation;
    /// Since the step began, in the body's frame. Near the identity, single precision keeps the smallest turn.
    LanesQuat rotation;
    /// The orientation with which y is taken to and from the body's frame: the initial one, and the part of the
    /// rotation that `frameMask` keeps. For a slender body that is only its twist about its length. Contacts then see
    /// its axis where their Jacobians have it, and a push across it does not leak into spin about it.
    LanesQuat frame;
    Lanes3 frameMask;
    std::uint32_t firstSlot;
    bool isotropic;  ///< In every lane the three moments are equal, so there is no gyroscopic term.
    /// A bit for each lane with locked rotation. The kernels carry its y as that of a body with G = 1, and
    /// `SolverBodies` gives it its own G and orientation.
    std::uint8_t lockedLanes;
    std::uint8_t tracedLanes;  ///< A bit for each lane whose `Path` is recorded.
};

/// Fills in `inverseMasses`, and zeroes the velocities so that the constraints can sum their warm start there.
void prepareBodies(const Substep& substep, std::span<BodyBatch> batches);
/// Takes up that sum, from the constraints of `substep`'s level. After the `last`, it puts the real velocities back.
void adoptWarmStart(const Substep& substep, std::span<BodyBatch> batches, bool last);
/// Takes up what the constraints of `substep`'s level have done since the bodies were last seen. What has been `held`
/// back, if that is not null, is then taken up the next time.
void updateWarmStart(const Substep& substep, std::span<BodyBatch> batches, const SpatialVector* held);
/// Keeps what has been done since then out of the warm start, and writes it to `held`, which is indexed by slot.
void holdBackImpulses(const Substep& substep, std::span<BodyBatch> batches, SpatialVector* held);
/// Updates the warm start, and then v = (v + h F / m) x damping factor + h x warm start.
void integrateVelocities(const Substep& substep, std::span<BodyBatch> batches);
/// x += h v. The orientation advances with the gyroscopic term, which changes y too.
void integratePositions(const Substep& substep, std::span<BodyBatch> batches);
/// Fills in `orientations` and `currentInverseMasses`, which for isotropic bodies is needed only the `first` time.
void updateOrientations(const Substep& substep, std::span<BodyBatch> batches, bool first);
/// Leaves v and ω in the batches.
void finishBodies(const Substep& substep, std::span<BodyBatch> batches);

}  // namespace sinew
