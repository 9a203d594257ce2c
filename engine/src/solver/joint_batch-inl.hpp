// Joints as the kernels see them, one to a lane, and the copies to and from that form.
#if defined(SINEW_JOINT_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_JOINT_BATCH_INL
#undef SINEW_JOINT_BATCH_INL
#else
#define SINEW_JOINT_BATCH_INL
#endif

#include "solver/block.hpp"
#include "solver/rest_depth.hpp"
#include "solver/substep-inl.hpp"
#include "solver/substep_chooser.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE::joints {

/// An `Axis` of a joint in each lane. `locked` is 1 or 0.
struct AxisLanes {
    Lanes locked, low, high, stiffness, damping, rest, motorSpeed, maxMotorForce, inverseMass;
};

/// Joints of one kind that share no moving body. Fields that `Joint` has too mean the same.
struct JointBatch {
    PerLane<std::uint32_t> a, b;
    AxisLanes* axes;  ///< Six, of which only `boundedAxesOf(kind)` are filled in.
    JointKind kind;
    bool isBreakable;    ///< Anywhere in the block.
    bool hasLockedBody;  ///< Likewise: one with locked axes of its own.
    /// For general joints: a bit for each axis that is locked anywhere in the block, and for each that is neither that
    /// nor free.
    std::uint8_t lockedRows, boundedRows;
    Lanes3 offset;            ///< m, from A's centre to B's as the step began
    Lanes3 anchorA, anchorB;  ///< m, in the bodies' frames
    std::array<Lanes, kJointAxes> impulses;
    /// Those impulses as they were last applied: the linear impulse on B, and the scaled spin given to each body.
    Lanes3 appliedImpulse, appliedAngularA, appliedAngularB;
    Lanes3 linearImpulseSum, angularImpulseSum;     ///< Over the substeps, as in `JointLoad`.
    Lanes linearErrorSquared, angularErrorSquared;  ///< The greatest in any substep.
    Lanes errorSquared;                             ///< Their sum, in the last one.
    Lanes slack;
    Lanes split;  ///< 1 / `Joint::massFraction`
    Lanes length, angle, hasCone;
    Lanes dragRate, maxDragForce;
    LanesQuat frameA, frameB;
    Lanes breakForce, breakTorque, smoothedForce, smoothedTorque, broken;
};

/// One end of a joint as the kernel sees it. The static slot has no pose, so such an end is given in world axes.
struct PackedEnd {
    Vec3 center{0};
    glm::vec3 anchor{0};
    glm::quat orientation{1, 0, 0, 0};

    PackedEnd(std::span<const Body> bodies, std::uint32_t body, std::uint32_t slot, const Pose& local) {
        if (slot != kStaticSlot) {
            center = bodies[body].position;
            anchor = local.position;
            orientation = local.orientation;
            return;
        }
        const Pose frame = frameInWorld(bodies, body, local);
        center = frame.position;
        orientation = frame.orientation;
    }
};

inline void packAxes(const Joint& joint, JointBatch& batch, std::size_t lane) {
    const auto [first, count] = boundedAxesOf(joint.kind);
    for (std::uint32_t index = first; index < first + count; ++index) {
        const Axis& axis = joint.axes[index];
        AxisLanes& lanes = batch.axes[index];
        lanes.locked.lane[lane] = axis.locked ? 1 : 0;
        lanes.low.lane[lane] = axis.low;
        lanes.high.lane[lane] = axis.high;
        lanes.stiffness.lane[lane] = axis.stiffness;
        lanes.damping.lane[lane] = axis.damping;
        lanes.rest.lane[lane] = axis.rest;
        lanes.motorSpeed.lane[lane] = axis.motorSpeed;
        lanes.maxMotorForce.lane[lane] = axis.maxMotorForce;
        if (!axis.isFree()) (axis.locked ? batch.lockedRows : batch.boundedRows) |= 1U << index;
    }
}

inline void packStrength(const Joint& joint, JointBatch& batch, std::size_t lane) {
    batch.breakForce.lane[lane] = joint.breakForce;
    batch.breakTorque.lane[lane] = joint.breakTorque;
    if (!joint.isBreakable()) return;
    batch.isBreakable = true;
    batch.smoothedForce.lane[lane] = joint.smoothedForce;
    batch.smoothedTorque.lane[lane] = joint.smoothedTorque;
    batch.broken.lane[lane] = joint.broken ? 1 : 0;
}

inline void unpackLoad(Joint& joint, const JointBatch& batch, std::size_t lane) {
    joint.impulse.linear += batch.linearImpulseSum.get(lane);
    joint.impulse.angular += batch.angularImpulseSum.get(lane);
    if (!joint.isBreakable()) return;
    joint.smoothedForce = batch.smoothedForce.lane[lane];
    joint.smoothedTorque = batch.smoothedTorque.lane[lane];
    joint.broken = batch.broken.lane[lane] > 0;
}

inline void unpackSprings(Joint& joint, const JointBatch& batch, std::size_t lane) {
    const auto [first, count] = boundedAxesOf(joint.kind);
    bool hasSpring = false;
    for (std::uint32_t index = first; index < first + count; ++index) {
        if (joint.axes[index].stiffness == 0) continue;
        joint.axes[index].inverseMass = std::max(batch.axes[index].inverseMass.lane[lane], 0.0F);
        hasSpring = true;
    }
    if (hasSpring) joint.springRate = springRateOf(joint);
}

/// `decay` is that of its slack in this step.
inline void packJoint(const Substep& substep, std::span<const Body> bodies, const Colouring::Edge& edge, float decay,
                      Joint& joint, JointBatch& batch, std::size_t lane) {
    const PackedEnd a(bodies, joint.a, edge.a, joint.frameA);
    const PackedEnd b(bodies, joint.b, edge.b, joint.frameB);
    updateSlack(joint, substep.rate, decay);
    batch.split.lane[lane] = 1 / joint.massFraction;
    batch.slack.lane[lane] = joint.slack;
    batch.a[lane] = edge.a;
    batch.b[lane] = edge.b;
    batch.offset.set(lane, b.center - a.center);
    batch.anchorA.set(lane, a.anchor);
    batch.anchorB.set(lane, b.anchor);
    for (std::size_t row = 0; row < joint.forces.size(); ++row)
        batch.impulses[row].lane[lane] = joint.forces[row] * substep.time;
    packStrength(joint, batch, lane);
    for (const std::uint32_t body : {joint.a, joint.b})
        batch.hasLockedBody = batch.hasLockedBody || (body != kNoIndex && bodies[body].locks.any());
    if (joint.kind == JointKind::Ball) return;

    if (joint.tracksTwist()) joint.angle = twistAngle(bodies, joint);
    packAxes(joint, batch, lane);
    batch.frameA.set(lane, a.orientation);
    batch.frameB.set(lane, b.orientation);
    batch.length.lane[lane] = joint.kind == JointKind::Distance ? joint.length : 0;
    batch.angle.lane[lane] = static_cast<float>(joint.angle);
    batch.hasCone.lane[lane] = joint.hasCone ? 1 : 0;
    batch.dragRate.lane[lane] = joint.dragRate;
    batch.maxDragForce.lane[lane] = joint.maxDragForce;
}

/// `rate` (Hz) is the substep's.
inline void unpackJoint(Joint& joint, const JointBatch& batch, std::size_t lane, float rate) {
    const float error =
        std::sqrt(batch.linearErrorSquared.lane[lane]) / joint.size + std::sqrt(batch.angularErrorSquared.lane[lane]);
    float sum = error;
    for (std::size_t row = 0; row < joint.forces.size(); ++row) {
        joint.forces[row] = batch.impulses[row].lane[lane] * rate;
        sum += joint.forces[row];
    }
    if (!std::isfinite(sum)) {
        joint.forces = {};
        return;
    }
    unpackLoad(joint, batch, lane);
    unpackSprings(joint, batch, lane);
    const float peak = std::sqrt(batch.linearErrorSquared.lane[lane] + batch.angularErrorSquared.lane[lane]);
    joint.error = std::max(std::sqrt(batch.errorSquared.lane[lane]) - joint.slack, 0.0F);
    joint.errorScale = error > 0 ? peak / error : joint.size;
    // After a rise in the rate, the peak is the error that the lower rate left.
    const float last = std::exchange(joint.substepRate, rate);
    const float elastic = last > 0 && last < rate ? joint.error : peak - joint.slack;
    joint.stress = elastic > 0 && !joint.broken ? jointStress(joint, error * elastic / peak, rate) : 0;
    if (joint.tracksTwist()) joint.angle = batch.angle.lane[lane];
}

/// Gives each batch of a block the flags of them all.
inline void shareFlags(std::span<JointBatch> batches) {
    JointBatch& first = batches.front();
    for (const JointBatch& batch : batches.subspan(1)) {
        first.isBreakable = first.isBreakable || batch.isBreakable;
        first.hasLockedBody = first.hasLockedBody || batch.hasLockedBody;
        first.lockedRows |= batch.lockedRows;
        first.boundedRows |= batch.boundedRows;
    }
    for (JointBatch& batch : batches.subspan(1)) {
        batch.isBreakable = first.isBreakable;
        batch.hasLockedBody = first.hasLockedBody;
        batch.lockedRows = first.lockedRows;
        batch.boundedRows = first.boundedRows;
    }
}

}  // namespace sinew::HWY_NAMESPACE::joints
HWY_AFTER_NAMESPACE();

#endif
