// The commonest joint: a ball joint that cannot break, between bodies with no locks. Its arithmetic is that of the
// general block solve, less the zeros of rows along the world's axes. It takes one body at a time, to fit in registers.
#if defined(SINEW_BALL_JOINT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_BALL_JOINT_INL
#undef SINEW_BALL_JOINT_INL
#else
#define SINEW_BALL_JOINT_INL
#endif

#include "solver/joint_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE::joints {

struct SymmetricMatrix {
    Wide xx, yy, zz, xy, yz, zx;

    /// The x of K x = b, by L D Lᵀ.
    [[nodiscard]] SINEW_INLINE Wide3 solve(const Wide3& b) const {
        const Wide massX = reciprocal(xx);
        const Wide yOnX = xy * massX;
        const Wide zOnX = zx * massX;
        const Wide massY = reciprocal(yy - yOnX * xy);
        const Wide coupling = yz - yOnX * zx;
        const Wide zOnY = coupling * massY;
        const Wide restY = b.y - yOnX * b.x;
        const Wide z = (b.z - zOnX * b.x - zOnY * restY) * reciprocal(zz - zOnX * zx - zOnY * coupling);
        const Wide y = restY * massY - zOnY * z;
        return {b.x * massX - yOnX * y - zOnX * z, y, z};
    }
};

/// One body of each lane's joint. `Sign` is that of the joint's impulse on it: -1 for A, and 1 for B.
template <int Sign>
struct BallEnd {
    Wide inverseMass;
    Wide3 arm;
    Wide3 rowX, rowY, rowZ;  ///< G⁻¹ (arm × axis)
    WideSpatialVector velocity;
    Wide3 chordCorrection;

    SINEW_INLINE BallEnd(const Substep& substep, const Slots& slots, const Lanes3& anchor) {
        arm = rotate(gather(substep.orientations, slots), anchor);
        const WideInverseMass mass = gather(substep.currentInverseMasses, slots);
        inverseMass = mass.linear;
        const Wide3 x{mass.diagonal.x, mass.offDiagonal.x, mass.offDiagonal.z};
        const Wide3 y{mass.offDiagonal.x, mass.diagonal.y, mass.offDiagonal.y};
        const Wide3 z{mass.offDiagonal.z, mass.offDiagonal.y, mass.diagonal.z};
        rowX = y * arm.z - z * arm.y;
        rowY = z * arm.x - x * arm.z;
        rowZ = x * arm.y - y * arm.x;
        velocity = gather(substep.velocities, slots);
        chordCorrection = Ends::chordCorrection(mass.overGyration(velocity.angular), arm, substep.time);
    }

    /// Applies `impulse` with the present rows, in place of the last. `change` is the difference between the two.
    SINEW_INLINE void apply(const Wide3& impulse, const Wide3& change, Lanes3& appliedAngular) {
        const Wide3 angular = (rowX * impulse.x + rowY * impulse.y + rowZ * impulse.z) * inverseMass;
        if constexpr (Sign > 0) {
            velocity = {velocity.linear + change * inverseMass, velocity.angular + (angular - appliedAngular)};
        } else {
            velocity = {velocity.linear - change * inverseMass, velocity.angular - (angular - appliedAngular)};
        }
        store(appliedAngular, angular);
    }
    /// The anchor's mean velocity over the substep, less its body's.
    [[nodiscard]] SINEW_INLINE Wide3 swing() const {
        return chordCorrection +
               Wide3{dot(rowX, velocity.angular), dot(rowY, velocity.angular), dot(rowZ, velocity.angular)};
    }
};

/// K = J M⁻¹ Jᵀ
SINEW_INLINE SymmetricMatrix matrixOf(const BallEnd<-1>& a, const BallEnd<1>& b) {
    const Wide linear = a.inverseMass + b.inverseMass;
    return {(dot(a.rowX, a.rowX) * a.inverseMass + dot(b.rowX, b.rowX) * b.inverseMass) * kDiagonalScale + linear,
            (dot(a.rowY, a.rowY) * a.inverseMass + dot(b.rowY, b.rowY) * b.inverseMass) * kDiagonalScale + linear,
            (dot(a.rowZ, a.rowZ) * a.inverseMass + dot(b.rowZ, b.rowZ) * b.inverseMass) * kDiagonalScale + linear,
            dot(a.rowX, a.rowY) * a.inverseMass + dot(b.rowX, b.rowY) * b.inverseMass,
            dot(a.rowY, a.rowZ) * a.inverseMass + dot(b.rowY, b.rowZ) * b.inverseMass,
            dot(a.rowZ, a.rowX) * a.inverseMass + dot(b.rowZ, b.rowX) * b.inverseMass};
}

template <bool Solving>
void runPlainBallBatch(const Substep& substep, JointBatch& batch) {
    Wide3 impulse{batch.impulses[0], batch.impulses[1], batch.impulses[2]};
    const Wide3 unapplied = impulse - batch.appliedImpulse;
    BallEnd<-1> a(substep, batch.a, batch.anchorA);
    a.apply(impulse, unapplied, batch.appliedAngularA);
    BallEnd<1> b(substep, batch.b, batch.anchorB);
    b.apply(impulse, unapplied, batch.appliedAngularB);
    if constexpr (Solving) {
        const Wide3 speed = (b.velocity.linear - a.velocity.linear) + (b.swing() - a.swing());
        const Wide3 gap = (batch.offset + b.arm - a.arm) + (gather(substep.displacements, batch.b).linear -
                                                            gather(substep.displacements, batch.a).linear);
        const Wide squared = dot(gap, gap);
        store(batch.linearErrorSquared, max(batch.linearErrorSquared, squared));
        store(batch.errorSquared, squared);
        const Wide3 bias = gap * biasRateOf(substep, batch, inverseErrorOf(squared));
        const Wide massScale = reciprocal(batch.split) * substep.jointSoftness.massScale;
        const Wide3 before = impulse;
        impulse =
            before - (matrixOf(a, b).solve(speed + bias) * massScale + before * substep.jointSoftness.impulseScale);
        store(batch.impulses[0], impulse.x);
        store(batch.impulses[1], impulse.y);
        store(batch.impulses[2], impulse.z);
        store(batch.linearImpulseSum, batch.linearImpulseSum + impulse);
        a.apply(impulse, impulse - before, batch.appliedAngularA);
        b.apply(impulse, impulse - before, batch.appliedAngularB);
    }
    store(batch.appliedImpulse, impulse);
    scatter(a.velocity, substep.velocities, batch.a);
    scatter(b.velocity, substep.velocities, batch.b);
}

}  // namespace sinew::HWY_NAMESPACE::joints
HWY_AFTER_NAMESPACE();

#endif
