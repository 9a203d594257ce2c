// The Jacobian rows of each kind of joint. They are made anew in each substep.
#if defined(SINEW_JOINT_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_JOINT_ROWS_INL
#undef SINEW_JOINT_ROWS_INL
#else
#define SINEW_JOINT_ROWS_INL
#endif

#include "solver/joint_batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE::joints {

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

    [[nodiscard]] SINEW_INLINE Wide3 gapVelocity() const {
        return b.linear + cross(spinB, armB) - a.linear - cross(spinA, armA);
    }
    /// C = gap · axis
    [[nodiscard]] SINEW_INLINE Row along(const Wide3& axis) const {
        return {axis, cross(armA, axis), cross(armB, axis), dot(gap, axis), dot(velocityOffset, axis)};
    }
    /// The same for three axes that rotate with A, which adds gap · (ωA × axis) to Cdot. Over the substep, the Coriolis
    /// and centripetal terms add axis · (h gap' × ωA + (h / 2) ωA × (ωA × gap)) to its mean.
    [[nodiscard]] SINEW_INLINE std::array<Row, 3> alongAxesOfA(const std::array<Wide3, 3>& axes, float time) const {
        const Wide3 offset = chordCorrection(spinA, gap, time) +
                             cross(gapVelocity(), spinA) * (time / (1 + dot(spinA, spinA) * (time * time)));
        std::array<Row, 3> rows;
        for (std::size_t i = 0; i < 3; ++i) {
            rows[i] = along(axes[i]);
            rows[i].angularA = cross(armA + gap, axes[i]);
            rows[i].velocityOffset = rows[i].velocityOffset + dot(offset, axes[i]);
        }
        return rows;
    }
    [[nodiscard]] SINEW_INLINE Wide velocityOf(const Row& row) const {
        return dot(row.linear, b.linear - a.linear) + dot(row.angularB, b.angular) - dot(row.angularA, a.angular) +
               row.velocityOffset;
    }
};

SINEW_INLINE Row about(const Wide3& axis, const Wide& error) { return {{}, axis, axis, error, 0}; }

/// G⁻¹ (arm × e) for each of the world's axes e, without the products by zero.
SINEW_INLINE std::array<Wide3, 3> scaledLevers(const WideInverseMass& mass, const Wide3& arm) {
    const Wide3 x{mass.diagonal.x, mass.offDiagonal.x, mass.offDiagonal.z};
    const Wide3 y{mass.offDiagonal.x, mass.diagonal.y, mass.offDiagonal.y};
    const Wide3 z{mass.offDiagonal.z, mass.offDiagonal.y, mass.diagonal.z};
    return {y * arm.z - z * arm.y, z * arm.x - x * arm.z, x * arm.y - y * arm.x};
}

/// Point-to-point: C = gap = 0, along the world's axes. These rows already act on the scaled spins.
SINEW_INLINE void pointRows(const Ends& ends, Row* rows) {
    const std::array<Wide3, 3> a = scaledLevers(ends.massA, ends.armA);
    const std::array<Wide3, 3> b = scaledLevers(ends.massB, ends.armB);
    rows[0] = {{1, 0, 0}, a[0], b[0], ends.gap.x, ends.velocityOffset.x};
    rows[1] = {{0, 1, 0}, a[1], b[1], ends.gap.y, ends.velocityOffset.y};
    rows[2] = {{0, 0, 1}, a[2], b[2], ends.gap.z, ends.velocityOffset.z};
}

/// C = the rotation vector from frame A to frame B = 0, which is about twice the vector part of qB qA⁻¹.
SINEW_INLINE void orientationRows(const Wide4& frameA, const Wide4& frameB, Row* rows) {
    const Wide4 twist = compose(frameB, conjugate(frameA));
    const Wide3 error = twist.xyz * ifPositive(twist.w, 2, -2);
    rows[0] = about({1, 0, 0}, error.x);
    rows[1] = about({0, 1, 0}, error.y);
    rows[2] = about({0, 0, 1}, error.z);
}

/// C = |gap| - length. A sideways motion s over the substep lengthens the gap by √(|gap|² + s²) - |gap|.
SINEW_INLINE Row distanceRow(const Substep& substep, const JointBatch& batch, const Ends& ends) {
    const Wide length = sqrt(dot(ends.gap, ends.gap));
    const Wide3 axis = ifPositive(length - 1e-9F, ends.gap * reciprocal(length), {0, 1, 0});
    const Wide3 swing = cross(ends.gapVelocity(), axis) * substep.time;
    const Wide squared = dot(swing, swing);
    Row row = ends.along(axis);
    row.error = length - batch.length;
    row.velocityOffset =
        row.velocityOffset + squared * reciprocal(length + sqrt(length * length + squared)) * substep.rate;
    return row;
}

/// The rotation vector θ n that takes A's x to B's, which is u.
struct Swing {
    Wide3 axis;  ///< n
    Wide angle;  ///< θ, from 0 to π
    Wide sine;

    /// `y` is any direction that is square to `x`.
    SINEW_INLINE Swing(const Wide3& x, const Wide3& y, const Wide3& u)
        : axis(cross(x, u)),
          angle(atan(sqrt(dot(u - x, u - x) / (dot(u + x, u + x) + 1e-12F))) * 2),
          sine(sqrt(dot(axis, axis))) {
        axis = ifPositive(sine - 1e-6F, axis * reciprocal(sine), y);
    }
};

/// A locked swing has the row u × normal, which is singular when B's axis u is square to where it should be, as an edit
/// may leave it. So the rows take A's axis x for u while the `error` is large: sin², and over 1 past a right angle.
SINEW_INLINE Wide3 regularAxis(const Wide3& x, const Wide3& u, const Wide& error) {
    return ifPositive(error - 0.5F, x, u);
}

/// With e = n × x, the swing θ n changes at (ω · n) n - (θ / sin θ) (ω · u × n) e, and the twist at
/// ω · (x + u) / (1 + cos θ). Both are singular at θ = π. But if either swing is locked, u stays in one plane, the
/// rates are ω · y, ω · z and ω · u, and the other swing can go right round.
SINEW_INLINE void generalAngularRows(const JointBatch& batch, const Wide3& x, const Wide3& y, const Wide3& z,
                                     const Wide3& u, Row* rows) {
    const Swing swing(x, y, u);
    const Wide lockedY = batch.axes[kSwingAxis].locked;
    const Wide lockedZ = batch.axes[kSwingAxis + 1].locked;
    const Wide isPlanar = lockedY + lockedZ;
    const Wide3 lever = regularAxis(
        x, u,
        lockedY * dot(u, z) * dot(u, z) + lockedZ * dot(u, y) * dot(u, y) - lockedY * lockedZ * min(dot(x, u), 0));
    const Wide3 tilt = cross(swing.axis, x);
    const Wide3 across = cross(u, swing.axis) * max(swing.angle / max(swing.sine, 1e-2F), 1);
    const auto swingRow = [&](const Wide3& axis, const Wide& locked, const Wide3& normal) {
        const Wide share = dot(swing.axis, axis);
        const Wide3 jacobian = ifPositive(isPlanar, axis, swing.axis * share - across * dot(tilt, axis));
        return about(ifPositive(locked, cross(lever, normal), jacobian),
                     ifPositive(locked, dot(u, normal), swing.angle * share));
    };
    rows[kTwistAxis] = about(ifPositive(isPlanar, lever, (x + u) * (1 / max(1 + dot(x, u), 1e-3F))), batch.angle);
    const Row aboutY = swingRow(y, lockedY, -z);
    rows[kSwingAxis] = about(ifPositive(batch.hasCone, swing.axis, aboutY.angularA),
                             ifPositive(batch.hasCone, swing.angle, aboutY.error));
    rows[kSwingAxis + 1] = swingRow(z, lockedZ, y);
}

/// The rows of a kind of joint. Except in a general one, the locked rows come first, and at most one other follows.
template <JointKind Kind>
struct Layout {
    using enum JointKind;
    static constexpr bool kIsRadial = Kind == Distance || Kind == Tether;
    static constexpr bool kHasPoint = !kIsRadial && Kind != Slider && Kind != General;
    static constexpr bool kHasFrames = !kIsRadial && Kind != Ball && Kind != Drag;
    static constexpr std::size_t kRows = Kind == Cone ? 4 : (kHasFrames ? 6 : (kHasPoint ? 3 : 1));
    static constexpr std::size_t kLocked = kRows - boundedAxesOf(Kind).count;

    static constexpr bool isLinear(std::size_t row) { return Kind == Slider ? row < 2 || row == 5 : row < 3; }
    /// Of a row from `kLocked` on.
    static constexpr std::size_t axisOf(std::size_t row) { return boundedAxesOf(Kind).first + row - kLocked; }
};

template <JointKind Kind>
SINEW_INLINE void listRows(const Substep& substep, const JointBatch& batch, const Ends& ends, Row* rows) {
    if constexpr (Layout<Kind>::kHasPoint) pointRows(ends, rows);
    if constexpr (Layout<Kind>::kIsRadial) rows[0] = distanceRow(substep, batch, ends);
    if constexpr (Layout<Kind>::kHasFrames) {
        const Wide4 frameA = compose(ends.orientationA, load(batch.frameA));
        const Wide4 frameB = compose(ends.orientationB, load(batch.frameB));
        const Wide3 x = rotate(frameA, {1, 0, 0});
        const Wide3 y = rotate(frameA, {0, 1, 0});
        const Wide3 z = cross(x, y);
        const Wide3 axisB = rotate(frameB, {1, 0, 0});
        if constexpr (Kind == JointKind::Cone) {
            const Swing swing(x, y, axisB);
            rows[3] = about(swing.axis, swing.angle);
        } else if constexpr (Kind == JointKind::Hinge) {
            const Wide3 lever = regularAxis(x, axisB, 1 - dot(x, axisB) * abs(dot(x, axisB)));
            rows[3] = about(cross(lever, y), dot(axisB, y));
            rows[4] = about(cross(lever, z), dot(axisB, z));
            rows[5] = about(x, batch.angle);
        } else if constexpr (Kind == JointKind::Slider) {
            const std::array<Row, 3> linear = ends.alongAxesOfA({x, y, z}, substep.time);
            rows[0] = linear[1];
            rows[1] = linear[2];
            orientationRows(frameA, frameB, rows + 2);
            rows[5] = linear[0];
        } else if constexpr (Kind == JointKind::Fixed) {
            orientationRows(frameA, frameB, rows + 3);
        } else {
            const std::array<Row, 3> linear = ends.alongAxesOfA({x, y, z}, substep.time);
            for (std::size_t i = 0; i < 3; ++i) rows[i] = linear[i];
            generalAngularRows(batch, x, y, z, axisB, rows);
        }
    }
}

}  // namespace sinew::HWY_NAMESPACE::joints
HWY_AFTER_NAMESPACE();

#endif
