// Joints, eight at a time.
#pragma once

#include "solver/joint.hpp"
#include "solver/substep.hpp"

namespace sinew {

/// Eight joints of one kind that share no moving body. Fields that `Joint` has too mean the same.
struct JointBatch {
    PerLane<std::uint32_t> a, b;
    JointKind kind;
    Lanes3 offset;            ///< m, from A's centre to B's as the step began
    Lanes3 anchorA, anchorB;  ///< m, in the bodies' frames
    std::array<Lanes, 6> impulses;
    /// Those impulses as they were last applied: the linear impulse on B, and the scaled spin given to each body.
    Lanes3 appliedImpulse, appliedAngularA, appliedAngularB;
    Lanes linearErrorSquared, angularErrorSquared;  ///< The greatest in any substep.
    Lanes errorSquared;                             ///< Their sum, in the last one.
    Lanes slack;
    Lanes split;  ///< 1 / `Joint::massFraction`
    Lanes length;
    Lanes lowerLimit, upperLimit, motorSpeed, maxMotorTorque, angle;
    Lanes coneCosine, coneSine;
    Lanes dragRate, maxDragForce;
    LanesQuat frameA, frameB;
};

void warmStartJoints(const Substep& substep, std::span<JointBatch> batches);
void solveJoints(const Substep& substep, std::span<JointBatch> batches);

}  // namespace sinew
