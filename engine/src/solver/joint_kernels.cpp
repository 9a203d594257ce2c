// Joints, eight at a time.
//
// Each kind only lists its rows. All of a joint's rows are then solved together, so that a hinge or a weld is exact
// in one pass however thin its bodies are.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/joint_kernels.cpp"
#include <hwy/foreach_target.h>

#include "solver/motion-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// One direction in which a joint holds. Its speed is linear·(vB - vA) + leverB·ωB - leverA·ωA + drift.
struct Row {
    Wide3 linear, leverA, leverB;
    Wide error;  ///< m or rad; for a bounded row, its place between the limits
    Wide drift;
};

/// The two ends of each lane's joint, as they are in this substep.
struct Ends {
    WideMotion a, b;
    WideResponse responseA, responseB;
    Wide4 orientationA, orientationB;
    Wide3 armA, armB;
    Wide3 gap;    ///< From A's anchor to B's.
    Wide3 drift;  ///< Of the gap, beyond what straight-line motion gives.

    SINEW_INLINE Ends(const Substep& substep, const JointBatch& batch)
        : a(gather(substep.velocities, batch.a)),
          b(gather(substep.velocities, batch.b)),
          responseA(gather(substep.turnedResponses, batch.a)),
          responseB(gather(substep.turnedResponses, batch.b)),
          orientationA(gather(substep.orientations, batch.a)),
          orientationB(gather(substep.orientations, batch.b)),
          armA(rotate(orientationA, batch.anchorA)),
          armB(rotate(orientationB, batch.anchorB)),
          gap((batch.offset + armB - armA) +
              (gather(substep.shifts, batch.b).linear - gather(substep.shifts, batch.a).linear)),
          drift(batch.flexVelocity + curving(b.angular, armB, substep.time) - curving(a.angular, armA, substep.time)) {}

    /// An anchor moves on an arc. Aiming along its chord, not its tangent, is what lets a swing keep its energy.
    static SINEW_INLINE Wide3 curving(const Wide3& spin, const Wide3& arm, float time) {
        return cross(spin, cross(spin, arm)) * (time / 2 / (1 + dot(spin, spin) * (time * time)));
    }

    [[nodiscard]] SINEW_INLINE Row along(const Wide3& axis) const {
        return {axis, cross(armA, axis), cross(armB, axis), dot(gap, axis), dot(drift, axis)};
    }
    /// Along an axis that turns with A.
    [[nodiscard]] SINEW_INLINE Row alongRail(const Wide3& axis) const {
        Row row = along(axis);
        row.leverA = cross(armA + gap, axis);
        return row;
    }
    [[nodiscard]] SINEW_INLINE Wide speedOf(const Row& row) const {
        return dot(row.linear, b.linear - a.linear) + dot(row.leverB, b.angular) - dot(row.leverA, a.angular) +
               row.drift;
    }
};

SINEW_INLINE Row about(const Wide3& axis, const Wide& error) { return {{}, axis, axis, error, 0}; }

SINEW_INLINE void pinRows(const Ends& ends, Row* rows) {
    const Wide3& a = ends.armA;
    const Wide3& b = ends.armB;
    rows[0] = {{1, 0, 0}, {0, a.z, -a.y}, {0, b.z, -b.y}, ends.gap.x, ends.drift.x};
    rows[1] = {{0, 1, 0}, {-a.z, 0, a.x}, {-b.z, 0, b.x}, ends.gap.y, ends.drift.y};
    rows[2] = {{0, 0, 1}, {a.y, -a.x, 0}, {b.y, -b.x, 0}, ends.gap.z, ends.drift.z};
}

SINEW_INLINE void lockRows(const Wide4& frameA, const Wide4& frameB, Row* rows) {
    const Wide4 twist = compose(frameB, conjugate(frameA));
    const Wide3 error = twist.xyz * ifPositive(twist.w, 2, -2);
    rows[0] = about({1, 0, 0}, error.x);
    rows[1] = about({0, 1, 0}, error.y);
    rows[2] = about({0, 0, 1}, error.z);
}

SINEW_INLINE Row distanceRow(const Substep& substep, const JointBatch& batch, const Ends& ends) {
    const Wide length = sqrt(dot(ends.gap, ends.gap));
    const Wide3 axis = ifPositive(length - 1e-9F, ends.gap * reciprocal(length), {0, 1, 0});
    const Wide3 relative =
        ends.b.linear + cross(ends.b.angular, ends.armB) - ends.a.linear - cross(ends.a.angular, ends.armA);
    const Wide3 swing = cross(relative, axis) * substep.time;
    const Wide squared = dot(swing, swing);
    Row row = ends.along(axis);
    row.error = length - batch.high;
    row.drift = row.drift + squared * reciprocal(length + sqrt(length * length + squared)) * substep.rate;
    return row;
}

/// The batch holds the cone's cosine in `speed` and its sine in `turn`. The row's place is 2 tan(excess / 2).
SINEW_INLINE Row coneRow(const JointBatch& batch, const Wide3& axisA, const Wide3& axisB) {
    const Wide3 swing = cross(axisA, axisB);
    const Wide sine = sqrt(dot(swing, swing));
    return about(swing * reciprocal(sine), (batch.speed - dot(axisA, axisB)) * 2 / (sine + batch.turn + 1e-6F));
}

template <JointKind Kind>
struct Layout {
    static constexpr bool kPinned = Kind != JointKind::Distance && Kind != JointKind::Slider;
    /// Whether the last row has limits, and perhaps a motor, in place of a fixed value.
    static constexpr bool kBounded = Kind == JointKind::Cone || Kind == JointKind::Hinge || Kind == JointKind::Slider;
    static constexpr bool kFramed = kBounded || Kind == JointKind::Fixed;
    static constexpr std::size_t kRows = Kind == JointKind::Cone ? 4 : (kFramed ? 6 : (kPinned ? 3 : 1));
    static constexpr std::size_t kHeld = kRows - (kBounded ? 1 : 0);
    static constexpr std::size_t kLinear = kPinned ? 3 : (kFramed ? 2 : 1);
};

template <JointKind Kind>
SINEW_INLINE void listRows(const Substep& substep, const JointBatch& batch, const Ends& ends, Row* rows) {
    if constexpr (Layout<Kind>::kPinned) pinRows(ends, rows);
    if constexpr (Kind == JointKind::Distance) rows[0] = distanceRow(substep, batch, ends);
    if constexpr (Layout<Kind>::kFramed) {
        const Wide4 frameA = compose(ends.orientationA, load(batch.frameA));
        const Wide4 frameB = compose(ends.orientationB, load(batch.frameB));
        const Wide3 x = rotate(frameA, {1, 0, 0});
        const Wide3 y = rotate(frameA, {0, 1, 0});
        const Wide3 z = cross(x, y);
        const Wide3 axisB = rotate(frameB, {1, 0, 0});
        if constexpr (Kind == JointKind::Cone) {
            rows[3] = coneRow(batch, x, axisB);
        } else if constexpr (Kind == JointKind::Hinge) {
            rows[3] = about(cross(axisB, y), dot(axisB, y));
            rows[4] = about(cross(axisB, z), dot(axisB, z));
            rows[5] = about(x, batch.turn);
        } else if constexpr (Kind == JointKind::Slider) {
            rows[0] = ends.alongRail(y);
            rows[1] = ends.alongRail(z);
            lockRows(frameA, frameB, rows + 2);
            rows[5] = ends.alongRail(x);
        } else {
            lockRows(frameA, frameB, rows + 3);
        }
    }
}

/// Makes the bodies feel the joint's impulses along the rows as they now lie, in place of what was last applied.
template <std::size_t Count>
SINEW_INLINE void apply(JointBatch& batch, const Row (&rows)[Count], Ends& ends) {
    Wide3 linear{};
    Wide3 onA{};
    Wide3 onB{};
    for (std::size_t i = 0; i < Count; ++i) {
        linear = linear + rows[i].linear * batch.impulses[i];
        onA = onA + rows[i].leverA * batch.impulses[i];
        onB = onB + rows[i].leverB * batch.impulses[i];
    }
    ends.a.linear = ends.a.linear - (linear - batch.applied) * ends.responseA.inverseMass;
    ends.b.linear = ends.b.linear + (linear - batch.applied) * ends.responseB.inverseMass;
    const Wide3 spunA = ends.responseA.turnFrom(onA);
    const Wide3 spunB = ends.responseB.turnFrom(onB);
    ends.a.angular = ends.a.angular - (spunA - batch.spunA);
    ends.b.angular = ends.b.angular + (spunB - batch.spunB);
    store(batch.applied, linear);
    store(batch.spunA, spunA);
    store(batch.spunB, spunB);
}

/// The speed at which a row may approach a limit that is `room` away; negative when it must come back.
SINEW_INLINE Wide allowedSpeed(const Substep& substep, const Wide& room) {
    return ifPositive(room, room * substep.rate, max(room * substep.joint.rate, -kMostPullSpeed));
}

/// The bounded row's new impulse, given its speed and mass once the other rows hold.
SINEW_INLINE Wide boundedImpulse(const Substep& substep, const JointBatch& batch, const Wide& place,
                                 const Wide& impulse, const Wide& speed, const Wide& mass) {
    const Wide strength = batch.strength * Wide(substep.time);
    const Wide motor = clamp(impulse - mass * (speed - batch.speed), -strength, strength);
    const Wide kept = impulse * (1 - substep.joint.leak);
    const Wide atLeast = kept - mass * substep.joint.scale * (speed + allowedSpeed(substep, place - batch.low));
    const Wide atMost = kept - mass * substep.joint.scale * (speed - allowedSpeed(substep, batch.high - place));
    return clamp(motor, atLeast, atMost);
}

/// The speed that each held row should have to mend its error, over that error.
template <JointKind Kind>
SINEW_INLINE Wide mendingRate(const Substep& substep, const JointBatch& batch, const Ends& ends,
                              const Wide& squaredError) {
    if constexpr (Kind == JointKind::Drag) {
        // No faster than half its strength could stop in the way that is left.
        return min(batch.speed,
                   sqrt(batch.strength * ends.responseB.inverseMass * 0.25F / sqrt(squaredError + 1e-20F)));
    } else {
        return min(substep.joint.rate, kMostPullSpeed / sqrt(squaredError + 1e-20F));
    }
}

template <JointKind Kind, std::size_t Count>
SINEW_INLINE void solveRows(const Substep& substep, JointBatch& batch, const Row (&rows)[Count], const Ends& ends) {
    using Shape = Layout<Kind>;
    // How each row's speed answers an impulse in each other row.
    Wide matrix[Count][Count];
    const Wide inverseMass = ends.responseA.inverseMass + ends.responseB.inverseMass + batch.give;
    for (std::size_t i = 0; i < Count; ++i) {
        const Wide3 turnA = ends.responseA.turnFrom(rows[i].leverA);
        const Wide3 turnB = ends.responseB.turnFrom(rows[i].leverB);
        for (std::size_t j = 0; j <= i; ++j)
            matrix[i][j] = matrix[j][i] = dot(rows[j].leverA, turnA) + dot(rows[j].leverB, turnB);
        matrix[i][i] = matrix[i][i] * 1.00001F + inverseMass * dot(rows[i].linear, rows[i].linear);
    }

    Wide linearError{};
    Wide angularError{};
    for (std::size_t i = 0; i < Shape::kHeld; ++i) {
        Wide& sum = i < Shape::kLinear ? linearError : angularError;
        sum = sum + rows[i].error * rows[i].error;
    }
    store(batch.linearError, linearError);
    store(batch.angularError, angularError);
    const Wide rate = mendingRate<Kind>(substep, batch, ends, linearError + angularError);
    Wide excess[Count];
    for (std::size_t i = 0; i < Count; ++i) {
        excess[i] = ends.speedOf(rows[i]);
        if (i >= Shape::kHeld) continue;
        excess[i] = (excess[i] + rows[i].error * rate) * substep.joint.scale;
        for (std::size_t j = 0; j < Shape::kHeld; ++j)
            excess[i] = excess[i] + matrix[i][j] * batch.impulses[j] * substep.joint.leak;
    }

    // Gaussian elimination. The last row is then alone, so it can be bounded before the others are found from it.
    Wide masses[Count];
    for (std::size_t i = 0; i < Count; ++i) {
        masses[i] = reciprocal(matrix[i][i]);
        for (std::size_t j = i + 1; j < Count; ++j) {
            const Wide factor = matrix[i][j] * masses[i];
            for (std::size_t k = j; k < Count; ++k) matrix[j][k] = matrix[j][k] - factor * matrix[i][k];
            excess[j] = excess[j] - factor * excess[i];
        }
    }
    for (std::size_t i = Count; i-- > 0;) {
        const Wide before = batch.impulses[i];
        const Wide impulse = i < Shape::kHeld
                                 ? before - excess[i] * masses[i]
                                 : boundedImpulse(substep, batch, rows[i].error, before, excess[i], masses[i]);
        for (std::size_t j = 0; j < i; ++j) excess[j] = excess[j] + matrix[j][i] * (impulse - before);
        store(batch.impulses[i], impulse);
    }
}

SINEW_INLINE void limitDrag(const Substep& substep, JointBatch& batch) {
    const Wide3 impulse{batch.impulses[0], batch.impulses[1], batch.impulses[2]};
    const Wide shrink = shrinkTo(batch.strength * Wide(substep.time), dot(impulse, impulse));
    for (Lanes& each : std::span(batch.impulses).first(3)) store(each, each * shrink);
}

template <JointKind Kind>
void act(const Substep& substep, JointBatch& batch, bool solving) {
    Ends ends(substep, batch);
    Row rows[Layout<Kind>::kRows];
    listRows<Kind>(substep, batch, ends, rows);
    apply(batch, rows, ends);
    if (solving) {
        solveRows<Kind>(substep, batch, rows, ends);
        if constexpr (Kind == JointKind::Drag) limitDrag(substep, batch);
        apply(batch, rows, ends);
        if constexpr (Kind == JointKind::Hinge) store(batch.turn, batch.turn + ends.speedOf(rows[5]) * substep.time);
    }
    scatter(ends.a, substep.velocities, batch.a);
    scatter(ends.b, substep.velocities, batch.b);
}

void actOnAll(const Substep& substep, std::span<JointBatch> batches, bool solving) {
    constexpr std::array kActs{act<JointKind::Ball>,  act<JointKind::Cone>,   act<JointKind::Distance>,
                               act<JointKind::Hinge>, act<JointKind::Slider>, act<JointKind::Fixed>,
                               act<JointKind::Drag>};
    for (JointBatch& batch : batches) kActs[static_cast<std::size_t>(batch.kind)](substep, batch, solving);
}

}  // namespace

void warmStartJointsWide(const Substep& substep, std::span<JointBatch> batches) { actOnAll(substep, batches, false); }
void solveJointsWide(const Substep& substep, std::span<JointBatch> batches) { actOnAll(substep, batches, true); }

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(warmStartJointsWide);
HWY_EXPORT(solveJointsWide);

void warmStartJoints(const Substep& substep, std::span<JointBatch> batches) {
    HWY_DYNAMIC_DISPATCH(warmStartJointsWide)(substep, batches);
}

void solveJoints(const Substep& substep, std::span<JointBatch> batches) {
    HWY_DYNAMIC_DISPATCH(solveJointsWide)(substep, batches);
}

}  // namespace sinew
#endif
