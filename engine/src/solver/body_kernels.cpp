#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/body_kernels.cpp"
#include "solver/body_kernels.hpp"

#include <hwy/foreach_target.h>

#include "solver/substep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

SINEW_INLINE Slots slotsOf(const BodyBatch& batch) {
    Slots slots;
    for (std::uint32_t lane = 0; lane < kLanes; ++lane) slots[lane] = batch.firstSlot + lane;
    return slots;
}

/// The rotation by the vector `turn`. With x half its angle, the quaternion is (axis tan x, 1), normalised. The
/// series for tan(x) / x keeps the angle true to 1% up to 2 rad, and beyond that the angle only falls short.
SINEW_INLINE Wide4 rotationBy(const Wide3& turn) {
    const Wide squared = min(dot(turn, turn) * 0.25F, 100);
    const Wide3 tangent = turn * (0.5F + squared * (1.0F / 6 + squared * (1.0F / 15 + squared * (17.0F / 630))));
    const Wide cosine = 1 / sqrt(1 + dot(tangent, tangent));
    return {tangent * cosine, cosine};
}

/// Euler's equations for a free body, I dω/dt = (I ω) × ω, by the implicit midpoint rule with two fixed-point
/// iterations. The angular momentum is rotated and so kept exactly, and the energy is kept as far as the iteration
/// converges. `omega` is in the body's frame, before and after. Returns the rotation, in that frame.
SINEW_INLINE Wide4 integrateRotation(Wide3& omega, const Wide3& unitInertia, float time) {
    const Wide3 inverseUnitInertia{1 / unitInertia.x, 1 / unitInertia.y, 1 / unitInertia.z};
    const Wide3 momentum = omega * unitInertia;
    Wide3 middle = omega + cross(momentum, omega) * inverseUnitInertia * (time / 2);
    middle = omega + cross(middle * unitInertia, middle) * inverseUnitInertia * (time / 2);
    const Wide4 turn = rotationBy(middle * time);
    const Wide3 after = rotate(conjugate(turn), momentum) * inverseUnitInertia;

    // At radians in a substep the iteration does not converge. Such a body just rotates about ω.
    const Wide energy = dot(omega, momentum);
    const Wide converged = energy * 1e-3F - abs(dot(after * unitInertia, after) - energy);
    const Wide4 fallback = rotationBy(omega * time);
    omega = ifPositive(converged, after, omega);
    return {ifPositive(converged, turn.xyz, fallback.xyz), ifPositive(converged, turn.w, fallback.w)};
}

/// Writes the batch's slots of `inverseMasses`, from the present orientations.
SINEW_INLINE WideInverseMass writeInverseMasses(const Substep& substep, const BodyBatch& batch,
                                                InverseMass* inverseMasses) {
    const Wide4 orientation = gather(substep.orientations, slotsOf(batch));
    const Wide3 inverse = batch.inverseInertia;
    const Wide3 x = rotate(conjugate(orientation), {1, 0, 0});
    const Wide3 y = rotate(conjugate(orientation), {0, 1, 0});
    const Wide3 z = cross(x, y);
    const WideInverseMass inverseMass{batch.inverseMass,
                                      {dot(x * inverse, x), dot(y * inverse, y), dot(z * inverse, z)},
                                      {dot(x * inverse, y), dot(y * inverse, z), dot(z * inverse, x)}};
    InverseMass* out = inverseMasses + batch.firstSlot;
    scatter({inverseMass.diagonal, inverseMass.linear}, [&](std::size_t lane) { return floatsOf(out[lane].diagonal); });
    scatter({inverseMass.offDiagonal, 0}, [&](std::size_t lane) { return floatsOf(out[lane].offDiagonal); });
    return inverseMass;
}

}  // namespace

void updateInverseMassesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (const BodyBatch& batch : batches) writeInverseMasses(substep, batch, substep.currentInverseMasses);
}

void prepareBodiesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const WideInverseMass inverseMass = writeInverseMasses(substep, batch, substep.inverseMasses);
        store(batch.externalAngularVelocity, inverseMass.angularResponse(batch.externalAngularVelocity));
        std::fill_n(substep.velocities + batch.firstSlot, kLanes, SpatialVector{});
        std::fill_n(substep.displacements + batch.firstSlot, kLanes, SpatialVector{});
    }
}

void adoptWarmStartWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const Slots slots = slotsOf(batch);
        const WideSpatialVector warmStart = gather(substep.velocities, slots);
        const WideSpatialVector motion{batch.unconstrainedVelocity, batch.unconstrainedAngularVelocity};
        store(batch.unconstrainedVelocity, motion.linear - warmStart.linear);
        store(batch.unconstrainedAngularVelocity, motion.angular - warmStart.angular);
        scatter(motion, substep.velocities, slots);
    }
}

void integrateVelocitiesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const Slots slots = slotsOf(batch);
        const WideSpatialVector now = gather(substep.velocities, slots);
        const WideSpatialVector warmStart{now.linear - batch.unconstrainedVelocity,
                                          now.angular - batch.unconstrainedAngularVelocity};
        const WideSpatialVector free{(now.linear + batch.externalVelocity) * batch.dampingFactor,
                                     (now.angular + batch.externalAngularVelocity) * batch.dampingFactor};
        store(batch.unconstrainedVelocity, free.linear);
        store(batch.unconstrainedAngularVelocity, free.angular);
        scatter({free.linear + warmStart.linear, free.angular + warmStart.angular}, substep.velocities, slots);
    }
}

void integratePositionsWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const Slots slots = slotsOf(batch);
        const WideSpatialVector now = gather(substep.velocities, slots);
        const WideSpatialVector displacement = gather(substep.displacements, slots);
        scatter({displacement.linear + now.linear * substep.time, displacement.angular + now.angular * substep.time},
                substep.displacements, slots);

        const Wide4 before = gather(substep.orientations, slots);
        Wide3 omega = rotate(conjugate(before), now.angular);
        const Wide4 turned = compose(before, integrateRotation(omega, batch.unitInertia, substep.time));
        // One Newton step for 1 / |q|, which is near 1.
        const Wide scale = 1.5F - (dot(turned.xyz, turned.xyz) + turned.w * turned.w) * 0.5F;
        const Wide4 after{turned.xyz * scale, turned.w * scale};
        Float4* out = substep.orientations + batch.firstSlot;
        scatter(after, [&](std::size_t lane) { return floatsOf(out[lane]); });

        // The gyroscopic term changes ω, but no constraint did that, so it must stay out of the warm start.
        omega = rotate(after, omega);
        store(batch.unconstrainedAngularVelocity, batch.unconstrainedAngularVelocity + (omega - now.angular));
        SpatialVector* velocities = substep.velocities + batch.firstSlot;
        scatter({omega, 0}, [&](std::size_t lane) { return floatsOf(velocities[lane].angular); });
    }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(prepareBodiesWide);
HWY_EXPORT(adoptWarmStartWide);
HWY_EXPORT(updateInverseMassesWide);
HWY_EXPORT(integrateVelocitiesWide);
HWY_EXPORT(integratePositionsWide);

void prepareBodies(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(prepareBodiesWide)(substep, batches);
}

void adoptWarmStart(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(adoptWarmStartWide)(substep, batches);
}

void updateInverseMasses(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(updateInverseMassesWide)(substep, batches);
}

void integrateVelocities(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(integrateVelocitiesWide)(substep, batches);
}

void integratePositions(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(integratePositionsWide)(substep, batches);
}

}  // namespace sinew
#endif
