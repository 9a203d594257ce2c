// Integration, eight bodies at a time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/body_kernels.cpp"
#include <hwy/foreach_target.h>

#include "solver/motion-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

SINEW_INLINE Slots slotsOf(const BodyBatch& batch) {
    Slots slots;
    for (std::uint32_t lane = 0; lane < kLanes; ++lane) slots[lane] = batch.firstSlot + lane;
    return slots;
}

/// The rotation by the vector `turn`. The series for tan(x) / x keeps the angle true to 1% up to 2 rad, and beyond
/// that the angle only falls short.
SINEW_INLINE Wide4 rotationBy(const Wide3& turn) {
    const Wide squared = min(dot(turn, turn) * 0.25F, 100);
    const Wide3 tangent = turn * (0.5F + squared * (1.0F / 6 + squared * (1.0F / 15 + squared * (17.0F / 630))));
    const Wide cosine = 1 / sqrt(1 + dot(tangent, tangent));
    return {tangent * cosine, cosine};
}

/// Turns a free body for `time` by the implicit midpoint rule, which keeps both its angular momentum and its energy.
/// `spin` is in the body's frame, before and after.
SINEW_INLINE Wide4 tumble(Wide3& spin, const Wide3& gyration, float time) {
    const Wide3 perGyration{1 / gyration.x, 1 / gyration.y, 1 / gyration.z};
    const Wide3 momentum = spin * gyration;
    Wide3 middle = spin + cross(momentum, spin) * perGyration * (time / 2);
    middle = spin + cross(middle * gyration, middle) * perGyration * (time / 2);
    const Wide4 turn = rotationBy(middle * time);
    const Wide3 after = rotate(conjugate(turn), momentum) * perGyration;

    // At radians in a substep the iteration does not converge. Such a body just turns about its spin.
    const Wide energy = dot(spin, momentum);
    const Wide sound = energy * 1e-3F - abs(dot(after * gyration, after) - energy);
    const Wide4 plain = rotationBy(spin * time);
    spin = ifPositive(sound, after, spin);
    return {ifPositive(sound, turn.xyz, plain.xyz), ifPositive(sound, turn.w, plain.w)};
}

/// Writes the batch's slots of `responses`, from the present orientations.
SINEW_INLINE WideResponse respond(const Substep& substep, const BodyBatch& batch, Response* responses) {
    const Wide4 orientation = gather(substep.orientations, slotsOf(batch));
    const Wide3 inverse = batch.inverseInertia;
    const Wide3 x = rotate(conjugate(orientation), {1, 0, 0});
    const Wide3 y = rotate(conjugate(orientation), {0, 1, 0});
    const Wide3 z = cross(x, y);
    const WideResponse response{batch.inverseMass,
                                {dot(x * inverse, x), dot(y * inverse, y), dot(z * inverse, z)},
                                {dot(x * inverse, y), dot(y * inverse, z), dot(z * inverse, x)}};
    Response* out = responses + batch.firstSlot;
    scatter({response.diagonal, response.inverseMass}, [&](std::size_t lane) { return floatsOf(out[lane].diagonal); });
    scatter({response.across, 0}, [&](std::size_t lane) { return floatsOf(out[lane].across); });
    return response;
}

}  // namespace

void turnResponsesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (const BodyBatch& batch : batches) respond(substep, batch, substep.turnedResponses);
}

void prepareBodiesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const WideResponse response = respond(substep, batch, substep.responses);
        store(batch.spinKick, response.turnFrom(batch.spinKick));
        std::fill_n(substep.velocities + batch.firstSlot, kLanes, Motion{});
        std::fill_n(substep.shifts + batch.firstSlot, kLanes, Motion{});
    }
}

void adoptWarmStartWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const Slots slots = slotsOf(batch);
        const WideMotion warm = gather(substep.velocities, slots);
        const WideMotion motion{batch.freeVelocity, batch.freeSpin};
        store(batch.freeVelocity, motion.linear - warm.linear);
        store(batch.freeSpin, motion.angular - warm.angular);
        scatter(motion, substep.velocities, slots);
    }
}

void accelerateBodiesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const Slots slots = slotsOf(batch);
        const WideMotion now = gather(substep.velocities, slots);
        const WideMotion warm{now.linear - batch.freeVelocity, now.angular - batch.freeSpin};
        const WideMotion free{(now.linear + batch.kick) * batch.kept, (now.angular + batch.spinKick) * batch.kept};
        store(batch.freeVelocity, free.linear);
        store(batch.freeSpin, free.angular);
        scatter({free.linear + warm.linear, free.angular + warm.angular}, substep.velocities, slots);
    }
}

void moveBodiesWide(const Substep& substep, std::span<BodyBatch> batches) {
    for (BodyBatch& batch : batches) {
        const Slots slots = slotsOf(batch);
        const WideMotion now = gather(substep.velocities, slots);
        const WideMotion shift = gather(substep.shifts, slots);
        scatter({shift.linear + now.linear * substep.time, shift.angular + now.angular * substep.time}, substep.shifts,
                slots);

        const Wide4 before = gather(substep.orientations, slots);
        Wide3 spin = rotate(conjugate(before), now.angular);
        const Wide4 turned = compose(before, tumble(spin, batch.gyration, substep.time));
        const Wide scale = 1.5F - (dot(turned.xyz, turned.xyz) + turned.w * turned.w) * 0.5F;
        const Wide4 after{turned.xyz * scale, turned.w * scale};
        Packed* out = substep.orientations + batch.firstSlot;
        scatter(after, [&](std::size_t lane) { return floatsOf(out[lane]); });

        // Tumbling changes the spin, but no constraint did that, so it must stay out of the warm start.
        spin = rotate(after, spin);
        store(batch.freeSpin, batch.freeSpin + (spin - now.angular));
        Motion* velocities = substep.velocities + batch.firstSlot;
        scatter({spin, 0}, [&](std::size_t lane) { return floatsOf(velocities[lane].angular); });
    }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(prepareBodiesWide);
HWY_EXPORT(adoptWarmStartWide);
HWY_EXPORT(turnResponsesWide);
HWY_EXPORT(accelerateBodiesWide);
HWY_EXPORT(moveBodiesWide);

void prepareBodies(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(prepareBodiesWide)(substep, batches);
}

void adoptWarmStart(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(adoptWarmStartWide)(substep, batches);
}

void turnResponses(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(turnResponsesWide)(substep, batches);
}

void accelerateBodies(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(accelerateBodiesWide)(substep, batches);
}

void moveBodies(const Substep& substep, std::span<BodyBatch> batches) {
    HWY_DYNAMIC_DISPATCH(moveBodiesWide)(substep, batches);
}

}  // namespace sinew
#endif
