// Joints, eight at a time.
#pragma once

#include "solver/joint.hpp"
#include "solver/substep.hpp"

namespace sinew {

/// An `Axis` of eight joints. `locked` is 1 or 0.
struct AxisLanes {
    Lanes locked, low, high, stiffness, damping, rest, motorSpeed, maxMotorForce, inverseMass;
};

/// Eight joints of one kind that share no moving body. Fields that `Joint` has too mean the same.
struct JointBatch {
    PerLane<std::uint32_t> a, b;
    AxisLanes* axes;  ///< Six, of which only `boundedAxesOf(kind)` are filled in.
    JointKind kind;
    bool isBreakable;    ///< In any lane.
    bool hasLockedBody;  ///< Likewise: one with locked axes of its own.
    /// For general joints: a bit for each axis that is locked in any lane, and for each that is neither that nor free.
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

void warmStartJoints(const Substep& substep, std::span<JointBatch> batches);
void solveJoints(const Substep& substep, std::span<JointBatch> batches);

}  // namespace sinew
