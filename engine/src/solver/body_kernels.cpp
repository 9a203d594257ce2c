#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/body_kernels.cpp"
#include "solver/body_kernels.hpp"

#include <hwy/foreach_target.h>

#include "solver/substep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

SINEW_INLINE WideSpatialVector loadSlots(const SpatialVector* motions, const BodyBatch& batch) {
    const SpatialVector* first = motions + batch.firstSlot;
    return {gather([&](std::size_t lane) { return floatsOf(first[lane].linear); }).xyz,
            gather([&](std::size_t lane) { return floatsOf(first[lane].angular); }).xyz};
}

SINEW_INLINE void storeSlots(const WideSpatialVector& motion, SpatialVector* motions, const BodyBatch& batch) {
    SpatialVector* first = motions + batch.firstSlot;
    scatter({motion.linear, 0}, [&](std::size_t lane) { return floatsOf(first[lane].linear); });
    scatter({motion.angular, 0}, [&](std::size_t lane) { return floatsOf(first[lane].angular); });
}

/// The rotation by the vector `turn`. With x half its angle, the quaternion is (axis tan x, 1), normalised. The
/// series for tan(x) / x keeps the angle true to 1% up to 2 rad, and beyond that the angle only falls short.
SINEW_INLINE Wide4 rotationBy(const Wide3& turn) {
    const Wide squared = min(dot(turn, turn) * 0.25F, 100);
    const Wide3 tangent = turn * (0.5F + squared * (1.0F / 6 + squared * (1.0F / 15 + squared * (17.0F / 630))));
    const Wide cosine = 1 / sqrt(1 + dot(tangent, tangent));
    return {tangent * cosine, cosine};
}

/// Euler's equations for a free body (Touma and Wisdom, 1994). With I₂ the middle moment, ω = L / I₂ + s. The first
/// term turns the body about L, which changes nothing else. The second turns it against L, and is taken at its
/// midpoint. For a rod, a disc or a top s is constant, so the result is exact however fast it spins. `spin` is y in the
/// body's frame, before and after. Returns the rotation, in that frame.
SINEW_INLINE Wide4 integrateRotation(Wide3& spin, const BodyBatch& batch, float time) {
    const Wide3 inverseGyration = batch.inverseGyration;
    const Wide3 inverse = inverseGyration * inverseGyration * time;
    const Wide middle = max(min(inverse.x, inverse.y), min(max(inverse.x, inverse.y), inverse.z));
    const Wide3 excess = inverse - Wide3{middle, middle, middle};
    const Wide3 momentum = spin * Wide3(batch.gyration);
    Wide3 halfway = momentum + cross(momentum, momentum * excess) * 0.5F;
    halfway = momentum + cross(halfway, halfway * excess) * 0.5F;
    const Wide4 relative = rotationBy(halfway * excess);
    spin = rotate(conjugate(relative), momentum) * inverseGyration;
    return compose(rotationBy(momentum * middle), relative);
}

SINEW_INLINE Wide4 orientationOf(const BodyBatch& batch) {
    return compose(load(batch.initialOrientation), load(batch.rotation));
}

/// Composes the rotation with a further one, and keeps it of unit length by one Newton step.
SINEW_INLINE void storeRotation(BodyBatch& batch, const Wide4& first, const Wide4& second) {
    const Wide4 rotation = compose(first, second);
    const Wide scale = 1.5F - (dot(rotation.xyz, rotation.xyz) + rotation.w * rotation.w) * 0.5F;
    store(batch.rotation, {rotation.xyz * scale, rotation.w * scale});
}

/// Returns y after the rotation.
SINEW_INLINE Wide3 integrateOrientation(BodyBatch& batch, const Wide3& before, float time) {
    Wide3 spin = rotate(conjugate(load(batch.frame)), before);
    storeRotation(batch, load(batch.rotation), integrateRotation(spin, batch, time));
    const Wide4 kept{batch.rotation.xyz * Wide3(batch.frameMask), batch.rotation.w + Wide(1e-12F)};
    const Wide scale = 1 / sqrt(dot(kept.xyz, kept.xyz) + kept.w * kept.w);
    const Wide4 frame = compose(load(batch.initialOrientation), {kept.xyz * scale, kept.w * scale});
    store(batch.frame, frame);
    // A free body keeps its energy, and so |y|.
    spin = rotate(frame, spin);
    return spin * sqrt(dot(before, before) * reciprocal(dot(spin, spin)));
}

SINEW_INLINE WideInverseMass writeInverseMasses(const BodyBatch& batch, const Wide4& orientation,
                                                InverseMass* inverseMasses) {
    const Wide3 inverse = batch.inverseGyration;
    const Wide3 x = rotate(conjugate(orientation), {1, 0, 0});
    const Wide3 y = rotate(conjugate(orientation), {0, 1, 0});
    const Wide3 z = cross(x, y);
    const WideInverseMass inverseMass{batch.inverseMass,
                                      {dot(x * inverse, x), dot(y * inverse, y), dot(z * inverse, z)},
                                      {dot(x * inverse, y), dot(y * inverse, z), dot(z * inverse, x)},
                                      batch.lockedAxes};
    InverseMass* out = inverseMasses + batch.firstSlot;
    scatter({inverseMass.diagonal, inverseMass.linear}, [&](std::size_t lane) { return floatsOf(out[lane].diagonal); });
    scatter({inverseMass.offDiagonal, inverseMass.lockedAxes},
            [&](std::size_t lane) { return floatsOf(out[lane].offDiagonal); });
    return inverseMass;
}

SINEW_INLINE void remember(BodyBatch& batch, const WideSpatialVector& velocity) {
    store(batch.velocity, velocity.linear);
    store(batch.angularVelocity, velocity.angular);
}

SINEW_INLINE void addToWarmStart(BodyBatch& batch, const Wide3& linear, const Wide3& angular, float rate) {
    store(batch.warmStart, batch.warmStart + linear * rate);
    store(batch.angularWarmStart, batch.angularWarmStart + angular * rate);
}

/// Returns the present velocities.
SINEW_INLINE WideSpatialVector takeUpImpulses(const Substep& substep, BodyBatch& batch) {
    const WideSpatialVector now = loadSlots(substep.velocities, batch);
    addToWarmStart(batch, now.linear - batch.velocity, now.angular - batch.angularVelocity, substep.rate);
    return now;
}

}  // namespace

void prepareBodiesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const Wide4 orientation = load(batch.initialOrientation);
        const WideInverseMass inverseMass = writeInverseMasses(batch, orientation, substep.inverseMasses);
        const Wide3 inverse = batch.inverseGyration;
        store(batch.gyration, {reciprocal(inverse.x), reciprocal(inverse.y), reciprocal(inverse.z)});
        store(batch.angularVelocity,
              rotate(orientation, rotate(conjugate(orientation), batch.angularVelocity) * Wide3(batch.gyration)));
        store(batch.frame, orientation);
        store(batch.angularAcceleration, inverseMass.angularResponse(batch.angularAcceleration));
        store(batch.warmStart, {0, 0, 0});
        store(batch.angularWarmStart, {0, 0, 0});
        store(batch.rotation, {{0, 0, 0}, 1});
        std::fill_n(substep.velocities + batch.firstSlot, kLanes, SpatialVector{});
        std::fill_n(substep.displacements + batch.firstSlot, kLanes, SpatialVector{});
    }
}

void adoptWarmStartWide(const Substep& substep, std::span<BodyBatch> batches, bool last) {
    for (BodyBatch& batch : batches) {
        const WideSpatialVector sum = loadSlots(substep.velocities, batch);
        addToWarmStart(batch, sum.linear, sum.angular, substep.rate);
        storeSlots(last ? WideSpatialVector{batch.velocity, batch.angularVelocity} : WideSpatialVector{},
                   substep.velocities, batch);
    }
}

void updateWarmStartWide(const Substep& substep, std::span<BodyBatch> batches, const SpatialVector* held) {
    for (BodyBatch& batch : batches) {
        const WideSpatialVector now = takeUpImpulses(substep, batch);
        const WideSpatialVector due = held != nullptr ? loadSlots(held, batch) : WideSpatialVector{};
        remember(batch, {now.linear - due.linear, now.angular - due.angular});
    }
}

void holdBackImpulsesWide(const Substep& substep, std::span<BodyBatch> batches, SpatialVector* held) {
    for (BodyBatch& batch : batches) {
        const WideSpatialVector now = loadSlots(substep.velocities, batch);
        storeSlots({now.linear - batch.velocity, now.angular - batch.angularVelocity}, held, batch);
        remember(batch, now);
    }
}

void integrateVelocitiesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const WideSpatialVector now = takeUpImpulses(substep, batch);
        const Wide damping = batch.dampingFactor;
        const Wide angularDamping = batch.angularDampingFactor;
        const WideSpatialVector next{
            now.linear * damping + (batch.acceleration * damping + batch.warmStart) * substep.time,
            now.angular * angularDamping +
                (batch.angularAcceleration * angularDamping + batch.angularWarmStart) * substep.time};
        remember(batch, next);
        storeSlots(next, substep.velocities, batch);
    }
}

void integratePositionsWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const WideSpatialVector now = loadSlots(substep.velocities, batch);
        // A sum needs no transposing.
        for (std::uint32_t slot = batch.firstSlot; slot < batch.firstSlot + kLanes; ++slot) {
            float* displacement = floatsOf(substep.displacements[slot].linear);
            const float* velocity = floatsOf(substep.velocities[slot].linear);
            for (std::size_t i = 0; i < sizeof(SpatialVector) / sizeof(float); i += kWidth) {
                const Register move = hn::Mul(hn::Load(Tag{}, velocity + i), hn::Set(Tag{}, substep.time));
                hn::Store(hn::Add(hn::Load(Tag{}, displacement + i), move), Tag{}, displacement + i);
            }
        }

        if (batch.isotropic) {
            const Wide3 turn = rotate(conjugate(load(batch.initialOrientation)),
                                      now.angular * (batch.inverseGyration.x * Wide(substep.time)));
            storeRotation(batch, rotationBy(turn), load(batch.rotation));
            continue;
        }
        const Wide3 spin = integrateOrientation(batch, now.angular, substep.time);
        // No constraint made that change, so it must stay out of the warm start.
        store(batch.angularVelocity, batch.angularVelocity + (spin - now.angular));
        SpatialVector* velocities = substep.velocities + batch.firstSlot;
        scatter({spin, 0}, [&](std::size_t lane) { return floatsOf(velocities[lane].angular); });
    }
}

void updateOrientationsWide(const Substep& substep, std::span<BodyBatch> batches, bool first) {
    for (const BodyBatch& batch : batches) {
        const Wide4 orientation = orientationOf(batch);
        Float4* out = substep.orientations + batch.firstSlot;
        scatter(orientation, [&](std::size_t lane) { return floatsOf(out[lane]); });
        if (first || !batch.isotropic) writeInverseMasses(batch, orientation, substep.currentInverseMasses);
    }
}

void finishBodiesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const WideSpatialVector now = loadSlots(substep.velocities, batch);
        const Wide3 spin = now.angular;
        remember(batch, {now.linear, batch.isotropic
                                         ? spin * batch.inverseGyration.x
                                         : rotate(orientationOf(batch), rotate(conjugate(load(batch.frame)), spin) *
                                                                            Wide3(batch.inverseGyration))});
    }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(prepareBodiesWide);
HWY_EXPORT(adoptWarmStartWide);
HWY_EXPORT(updateWarmStartWide);
HWY_EXPORT(holdBackImpulsesWide);
HWY_EXPORT(integrateVelocitiesWide);
HWY_EXPORT(integratePositionsWide);
HWY_EXPORT(updateOrientationsWide);
HWY_EXPORT(finishBodiesWide);

void prepareBodies(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(prepareBodiesWide)(substep, batches);
}

void adoptWarmStart(const Substep& substep, std::span<BodyBatch> batches, bool last) {
    HWY_DYNAMIC_DISPATCH(adoptWarmStartWide)(substep, batches, last);
}

void updateWarmStart(const Substep& substep, std::span<BodyBatch> batches, const SpatialVector* held) {
    HWY_DYNAMIC_DISPATCH(updateWarmStartWide)(substep, batches, held);
}

void holdBackImpulses(const Substep& substep, std::span<BodyBatch> batches, SpatialVector* held) {
    HWY_DYNAMIC_DISPATCH(holdBackImpulsesWide)(substep, batches, held);
}

void integrateVelocities(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(integrateVelocitiesWide)(substep, batches);
}

void integratePositions(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(integratePositionsWide)(substep, batches);
}

void updateOrientations(const Substep& substep, std::span<BodyBatch> batches, bool first) {
    HWY_DYNAMIC_DISPATCH(updateOrientationsWide)(substep, batches, first);
}

void finishBodies(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(finishBodiesWide)(substep, batches);
}

}  // namespace sinew
#endif
