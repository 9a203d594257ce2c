// Each kind of joint only lists its Jacobian rows. They are then solved together as a block, so that a hinge or a weld
// is exact in one pass however thin its bodies are. The rows are made anew in each substep.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/joint_kernels.cpp"
#include "solver/joint_kernels.hpp"

#include <hwy/foreach_target.h>

#include "solver/substep-inl.hpp"
#include "tuning.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// One Jacobian row: Cdot = linear · (vB - vA) + angularB · ωB - angularA · ωA + velocityOffset. Once listed, its
/// angular parts are converted to act on the scaled spins.
struct Row {
    Wide3 linear, angularA, angularB;
    Wide error;  ///< C, in m or rad; for a row with limits, the position that they apply to
    Wide velocityOffset;
};

/// The two ends of each lane's joint, as they are in this substep.
struct Ends {
    WideSpatialVector a, b;
    WideInverseMass massA, massB;
    Wide3 spinA, spinB;  ///< ω
    Wide4 orientationA, orientationB;
    Wide3 armA, armB;
    Wide3 gap;             ///< From A's anchor to B's.
    Wide3 velocityOffset;  ///< The gap's velocity beyond J v: from the anchors' arcs.

    SINEW_INLINE Ends(const Substep& substep, const JointBatch& batch)
        : a(gather(substep.velocities, batch.a)),
          b(gather(substep.velocities, batch.b)),
          massA(gather(substep.currentInverseMasses, batch.a)),
          massB(gather(substep.currentInverseMasses, batch.b)),
          spinA(massA.overGyration(a.angular)),
          spinB(massB.overGyration(b.angular)),
          orientationA(gather(substep.orientations, batch.a)),
          orientationB(gather(substep.orientations, batch.b)),
          armA(rotate(orientationA, batch.anchorA)),
          armB(rotate(orientationB, batch.anchorB)),
          gap((batch.offset + armB - armA) +
              (gather(substep.displacements, batch.b).linear - gather(substep.displacements, batch.a).linear)),
          velocityOffset(chordCorrection(spinB, armB, substep.time) - chordCorrection(spinA, armA, substep.time)) {}

    /// An anchor's mean velocity over the substep is ω × r + (h / 2) ω × (ω × r): along its arc's chord, not its
    /// tangent. With that term a swing keeps its energy. The divisor bounds it at high speed.
    static SINEW_INLINE Wide3 chordCorrection(const Wide3& spin, const Wide3& arm, float time) {
        return cross(spin, cross(spin, arm)) * (time / 2 / (1 + dot(spin, spin) * (time * time)));
    }

    /// C = gap · axis
    [[nodiscard]] SINEW_INLINE Row along(const Wide3& axis) const {
        return {axis, cross(armA, axis), cross(armB, axis), dot(gap, axis), dot(velocityOffset, axis)};
    }
    /// The same for an axis that rotates with A, which adds gap · (ωA × axis) to Cdot.
    [[nodiscard]] SINEW_INLINE Row alongAxisOfA(const Wide3& axis) const {
        Row row = along(axis);
        row.angularA = cross(armA + gap, axis);
        return row;
    }
    [[nodiscard]] SINEW_INLINE Wide velocityOf(const Row& row) const {
        return dot(row.linear, b.linear - a.linear) + dot(row.angularB, b.angular) - dot(row.angularA, a.angular) +
               row.velocityOffset;
    }
};

SINEW_INLINE Row about(const Wide3& axis, const Wide& error) { return {{}, axis, axis, error, 0}; }

/// Point-to-point: C = gap = 0, along the world's axes.
SINEW_INLINE void pointRows(const Ends& ends, Row* rows) {
    const Wide3& a = ends.armA;
    const Wide3& b = ends.armB;
    rows[0] = {{1, 0, 0}, {0, a.z, -a.y}, {0, b.z, -b.y}, ends.gap.x, ends.velocityOffset.x};
    rows[1] = {{0, 1, 0}, {-a.z, 0, a.x}, {-b.z, 0, b.x}, ends.gap.y, ends.velocityOffset.y};
    rows[2] = {{0, 0, 1}, {a.y, -a.x, 0}, {b.y, -b.x, 0}, ends.gap.z, ends.velocityOffset.z};
}

/// C = the rotation vector from frame A to frame B = 0, which is about twice the vector part of qB qA⁻¹.
SINEW_INLINE void orientationRows(const Wide4& frameA, const Wide4& frameB, Row* rows) {
    const Wide4 twist = compose(frameB, conjugate(frameA));
    const Wide3 error = twist.xyz * ifPositive(twist.w, 2, -2);
    rows[0] = about({1, 0, 0}, error.x);
    rows[1] = about({0, 1, 0}, error.y);
    rows[2] = about({0, 0, 1}, error.z);
}

/// C = |gap| - length = 0. A sideways motion s over the substep lengthens the gap by √(|gap|² + s²) - |gap|.
SINEW_INLINE Row distanceRow(const Substep& substep, const JointBatch& batch, const Ends& ends) {
    const Wide length = sqrt(dot(ends.gap, ends.gap));
    const Wide3 axis = ifPositive(length - 1e-9F, ends.gap * reciprocal(length), {0, 1, 0});
    const Wide3 relative = ends.b.linear + cross(ends.spinB, ends.armB) - ends.a.linear - cross(ends.spinA, ends.armA);
    const Wide3 swing = cross(relative, axis) * substep.time;
    const Wide squared = dot(swing, swing);
    Row row = ends.along(axis);
    row.error = length - batch.length;
    row.velocityOffset =
        row.velocityOffset + squared * reciprocal(length + sqrt(length * length + squared)) * substep.rate;
    return row;
}

/// C = 2 tan((θ - cone) / 2) = 2 (cos cone - cos θ) / (sin θ + sin cone) ≤ 0, for the angle θ between the axes.
SINEW_INLINE Row coneRow(const JointBatch& batch, const Wide3& axisA, const Wide3& axisB) {
    const Wide3 swing = cross(axisA, axisB);
    const Wide sine = sqrt(dot(swing, swing));
    return about(swing * reciprocal(sine),
                 (batch.coneCosine - dot(axisA, axisB)) * 2 / (sine + batch.coneSine + 1e-6F));
}

template <JointKind Kind>
struct Layout {
    static constexpr bool kHasPoint = Kind != JointKind::Distance && Kind != JointKind::Slider;
    /// Whether the last row has limits, and perhaps a motor, in place of a fixed value.
    static constexpr bool kHasLimit = Kind == JointKind::Cone || Kind == JointKind::Hinge || Kind == JointKind::Slider;
    static constexpr bool kHasFrames = kHasLimit || Kind == JointKind::Fixed;
    static constexpr std::size_t kRows = Kind == JointKind::Cone ? 4 : (kHasFrames ? 6 : (kHasPoint ? 3 : 1));
    static constexpr std::size_t kEqualities = kRows - (kHasLimit ? 1 : 0);
    static constexpr std::size_t kLinear = kHasPoint ? 3 : (kHasFrames ? 2 : 1);
};

template <JointKind Kind>
SINEW_INLINE void listRows(const Substep& substep, const JointBatch& batch, const Ends& ends, Row* rows) {
    if constexpr (Layout<Kind>::kHasPoint) pointRows(ends, rows);
    if constexpr (Kind == JointKind::Distance) rows[0] = distanceRow(substep, batch, ends);
    if constexpr (Layout<Kind>::kHasFrames) {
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
            rows[5] = about(x, batch.angle);
        } else if constexpr (Kind == JointKind::Slider) {
            rows[0] = ends.alongAxisOfA(y);
            rows[1] = ends.alongAxisOfA(z);
            orientationRows(frameA, frameB, rows + 2);
            rows[5] = ends.alongAxisOfA(x);
        } else {
            orientationRows(frameA, frameB, rows + 3);
        }
    }
}

/// Applies M⁻¹ Jᵀ λ with the present rows, less what was last applied, which the bodies' warm start has repeated.
template <std::size_t Count>
SINEW_INLINE void apply(JointBatch& batch, const Row (&rows)[Count], Ends& ends) {
    Wide3 linear{};
    Wide3 onA{};
    Wide3 onB{};
    for (std::size_t i = 0; i < Count; ++i) {
        linear = linear + rows[i].linear * batch.impulses[i];
        onA = onA + rows[i].angularA * batch.impulses[i];
        onB = onB + rows[i].angularB * batch.impulses[i];
    }
    ends.a.linear = ends.a.linear - (linear - batch.appliedImpulse) * ends.massA.linear;
    ends.b.linear = ends.b.linear + (linear - batch.appliedImpulse) * ends.massB.linear;
    const Wide3 changeA = onA * ends.massA.linear;
    const Wide3 changeB = onB * ends.massB.linear;
    ends.a.angular = ends.a.angular - (changeA - batch.appliedAngularA);
    ends.b.angular = ends.b.angular + (changeB - batch.appliedAngularB);
    store(batch.appliedImpulse, linear);
    store(batch.appliedAngularA, changeA);
    store(batch.appliedAngularB, changeB);
}

/// The speed at which a row may approach a limit that is `room` away: speculative before it, and soft beyond it.
SINEW_INLINE Wide limitBias(const Substep& substep, const Wide& room) {
    return ifPositive(room, room * substep.rate, max(room * substep.jointSoftness.biasRate, -kMaxJointPullSpeed));
}

/// The last row's new impulse, given its velocity and effective mass once the other rows hold.
SINEW_INLINE Wide limitAndMotorImpulse(const Substep& substep, const JointBatch& batch, const Wide& position,
                                       const Wide& impulse, const Wide& speed, const Wide& mass) {
    const Wide maxImpulse = batch.maxMotorTorque * Wide(substep.time);
    const Wide motor = clamp(impulse - mass * (speed - batch.motorSpeed), -maxImpulse, maxImpulse);
    const Wide kept = impulse * (1 - substep.jointSoftness.impulseScale);
    const Wide atLeast =
        kept - mass * substep.jointSoftness.massScale * (speed + limitBias(substep, position - batch.lowerLimit));
    const Wide atMost =
        kept - mass * substep.jointSoftness.massScale * (speed - limitBias(substep, batch.upperLimit - position));
    return clamp(motor, atLeast, atMost);
}

/// 1/s: the bias velocity of the equality rows over their error.
template <JointKind Kind>
SINEW_INLINE Wide biasRate(const Substep& substep, const JointBatch& batch, const Ends& ends,
                           const Wide& squaredError) {
    if constexpr (Kind == JointKind::Drag) {
        // No faster than the speed √(a d) / 2, from which its greatest acceleration a stops it well within the distance
        // d.
        return min(batch.dragRate, sqrt(batch.maxDragForce * ends.massB.linear * 0.25F / sqrt(squaredError + 1e-20F)));
    } else {
        const Wide inverseError = 1 / sqrt(squaredError + 1e-20F);
        return min(max(1 - batch.slack * inverseError, 0) * substep.jointSoftness.biasRate,
                   inverseError * kMaxJointPullSpeed);
    }
}

template <JointKind Kind, std::size_t Count>
SINEW_INLINE void solveRows(const Substep& substep, JointBatch& batch, const Row (&rows)[Count], const Ends& ends) {
    using Rows = Layout<Kind>;
    // K = J M⁻¹ Jᵀ, with its diagonal raised a little so that it is never singular.
    Wide matrix[Count][Count];
    const Wide split = batch.split;
    const Wide inverseMassA = ends.massA.linear * split;
    const Wide inverseMassB = ends.massB.linear * split;
    const Wide inverseMass = inverseMassA + inverseMassB;
    for (std::size_t i = 0; i < Count; ++i) {
        const Wide3 responseA = rows[i].angularA * inverseMassA;
        const Wide3 responseB = rows[i].angularB * inverseMassB;
        for (std::size_t j = 0; j <= i; ++j)
            matrix[i][j] = matrix[j][i] = dot(rows[j].angularA, responseA) + dot(rows[j].angularB, responseB);
        matrix[i][i] = matrix[i][i] * 1.00001F + inverseMass * dot(rows[i].linear, rows[i].linear);
    }

    Wide linearErrorSquared{};
    Wide angularErrorSquared{};
    for (std::size_t i = 0; i < Rows::kEqualities; ++i) {
        Wide& sum = i < Rows::kLinear ? linearErrorSquared : angularErrorSquared;
        sum = sum + rows[i].error * rows[i].error;
    }
    store(batch.linearErrorSquared, max(batch.linearErrorSquared, linearErrorSquared));
    store(batch.angularErrorSquared, max(batch.angularErrorSquared, angularErrorSquared));
    store(batch.errorSquared, linearErrorSquared + angularErrorSquared);
    const Wide rate = biasRate<Kind>(substep, batch, ends, linearErrorSquared + angularErrorSquared);
    Wide residual[Count];
    for (std::size_t i = 0; i < Count; ++i) {
        residual[i] = ends.velocityOf(rows[i]);
        if (i >= Rows::kEqualities) continue;
        residual[i] = (residual[i] + rows[i].error * rate) * substep.jointSoftness.massScale;
        for (std::size_t j = 0; j < Rows::kEqualities; ++j)
            residual[i] = residual[i] + matrix[i][j] * batch.impulses[j] * substep.jointSoftness.impulseScale;
    }

    // Gaussian elimination. The last row is then alone, so it can be bounded before the others are found from it.
    Wide masses[Count];
    for (std::size_t i = 0; i < Count; ++i) {
        masses[i] = reciprocal(matrix[i][i]);
        for (std::size_t j = i + 1; j < Count; ++j) {
            const Wide factor = matrix[i][j] * masses[i];
            for (std::size_t k = j; k < Count; ++k) matrix[j][k] = matrix[j][k] - factor * matrix[i][k];
            residual[j] = residual[j] - factor * residual[i];
        }
    }
    for (std::size_t i = Count; i-- > 0;) {
        const Wide before = batch.impulses[i];
        const Wide impulse = i < Rows::kEqualities
                                 ? before - residual[i] * masses[i]
                                 : limitAndMotorImpulse(substep, batch, rows[i].error, before, residual[i], masses[i]);
        for (std::size_t j = 0; j < i; ++j) residual[j] = residual[j] + matrix[j][i] * (impulse - before);
        store(batch.impulses[i], impulse);
    }
}

SINEW_INLINE void limitDrag(const Substep& substep, JointBatch& batch) {
    const Wide3 impulse{batch.impulses[0], batch.impulses[1], batch.impulses[2]};
    const Wide shrink = clampFactor(batch.maxDragForce * Wide(substep.time), dot(impulse, impulse));
    for (Lanes& each : std::span(batch.impulses).first(3)) store(each, each * shrink);
}

template <JointKind Kind>
void runBatch(const Substep& substep, JointBatch& batch, bool solving) {
    Ends ends(substep, batch);
    Row rows[Layout<Kind>::kRows];
    listRows<Kind>(substep, batch, ends, rows);
    for (Row& row : rows) {
        row.angularA = ends.massA.overGyration(row.angularA);
        row.angularB = ends.massB.overGyration(row.angularB);
    }
    apply(batch, rows, ends);
    if (solving) {
        solveRows<Kind>(substep, batch, rows, ends);
        if constexpr (Kind == JointKind::Drag) limitDrag(substep, batch);
        apply(batch, rows, ends);
        if constexpr (Kind == JointKind::Hinge)
            store(batch.angle, batch.angle + ends.velocityOf(rows[5]) * substep.time);
    }
    scatter(ends.a, substep.velocities, batch.a);
    scatter(ends.b, substep.velocities, batch.b);
}

using BatchKernel = void (*)(const Substep&, JointBatch&, bool);

BatchKernel kernelFor(JointKind kind) {
    switch (kind) {
        case JointKind::Ball:
            return runBatch<JointKind::Ball>;
        case JointKind::Cone:
            return runBatch<JointKind::Cone>;
        case JointKind::Distance:
            return runBatch<JointKind::Distance>;
        case JointKind::Hinge:
            return runBatch<JointKind::Hinge>;
        case JointKind::Slider:
            return runBatch<JointKind::Slider>;
        case JointKind::Fixed:
            return runBatch<JointKind::Fixed>;
        case JointKind::Drag:
            return runBatch<JointKind::Drag>;
    }
    return nullptr;
}

void runBatches(const Substep& substep, std::span<JointBatch> batches, bool solving) {
    for (JointBatch& batch : batches) kernelFor(batch.kind)(substep, batch, solving);
}

}  // namespace

void warmStartJointsWide(const Substep& substep, std::span<JointBatch> batches) { runBatches(substep, batches, false); }
void solveJointsWide(const Substep& substep, std::span<JointBatch> batches) { runBatches(substep, batches, true); }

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
