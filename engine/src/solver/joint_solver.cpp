#include "solver/joint_solver.hpp"

#include "solver/rest_depth.hpp"
#include "wide/prefetch.hpp"

namespace sinew {
namespace {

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

void packAxes(const Joint& joint, JointBatch& batch, std::size_t lane) {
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

void packStrength(const Joint& joint, JointBatch& batch, std::size_t lane) {
    batch.breakForce.lane[lane] = joint.breakForce;
    batch.breakTorque.lane[lane] = joint.breakTorque;
    if (!joint.isBreakable()) return;
    batch.isBreakable = true;
    batch.smoothedForce.lane[lane] = joint.smoothedForce;
    batch.smoothedTorque.lane[lane] = joint.smoothedTorque;
    batch.broken.lane[lane] = joint.broken ? 1 : 0;
}

void unpackLoad(Joint& joint, const JointBatch& batch, std::size_t lane) {
    joint.impulse.linear += batch.linearImpulseSum.get(lane);
    joint.impulse.angular += batch.angularImpulseSum.get(lane);
    if (!joint.isBreakable()) return;
    joint.smoothedForce = batch.smoothedForce.lane[lane];
    joint.smoothedTorque = batch.smoothedTorque.lane[lane];
    joint.broken = batch.broken.lane[lane] > 0;
}

void unpackSprings(Joint& joint, const JointBatch& batch, std::size_t lane) {
    const auto [first, count] = boundedAxesOf(joint.kind);
    bool hasSpring = false;
    for (std::uint32_t index = first; index < first + count; ++index) {
        if (joint.axes[index].stiffness == 0) continue;
        joint.axes[index].inverseMass = std::max(batch.axes[index].inverseMass.lane[lane], 0.0F);
        hasSpring = true;
    }
    if (hasSpring) joint.springRate = springRateOf(joint);
}

}  // namespace

void JointSolver::prepare(const SolverBodies& bodies) {
    colouring_.colour(bodies.slotCount(), true);
    growTo(batches_, colouring_.batchCount());
    growTo(axes_, colouring_.batchCount());
    bodies.loops().each(colouring_.batchCount(), ParallelFor::kGrain, [&](std::size_t index) { pack(bodies, index); });
}

/// A batch's joints lie scattered in memory.
void JointSolver::prefetchJoints(std::span<const Joint> joints, std::size_t index) const {
    if (index >= colouring_.batchCount()) return;
    for (const Colouring::Edge& edge : colouring_.batch(index))
        prefetch(joints[edge.constraint], offsetof(Joint, axes));
}

void JointSolver::pack(const SolverBodies& bodies, std::size_t index) {
    const StepContext& context = bodies.context();
    JointBatch& batch = batches_[index];
    const std::span edges = colouring_.batch(index);
    const float decay = restDepthDecay(context.stepTime);
    prefetchJoints(context.joints, index + 1);
    batch = {};
    batch.kind = static_cast<JointKind>(edges[0].kind);
    batch.axes = axes_[index].data();
    std::fill_n(batch.axes + boundedAxesOf(batch.kind).first, boundedAxesOf(batch.kind).count, AxisLanes{});
    for (std::size_t lane = 0; lane < edges.size(); ++lane) {
        Joint& joint = context.joints[edges[lane].constraint];
        const PackedEnd a(context.bodies, joint.a, edges[lane].a, joint.frameA);
        const PackedEnd b(context.bodies, joint.b, edges[lane].b, joint.frameB);
        updateSlack(joint, bodies.substep(level_).rate, decay);
        batch.split.lane[lane] = 1 / joint.massFraction;
        batch.slack.lane[lane] = joint.slack;
        batch.a[lane] = edges[lane].a;
        batch.b[lane] = edges[lane].b;
        batch.offset.set(lane, b.center - a.center);
        batch.anchorA.set(lane, a.anchor);
        batch.anchorB.set(lane, b.anchor);
        for (std::size_t row = 0; row < joint.forces.size(); ++row)
            batch.impulses[row].lane[lane] = joint.forces[row] * bodies.substep(level_).time;
        packStrength(joint, batch, lane);
        for (const std::uint32_t body : {joint.a, joint.b})
            batch.hasLockedBody = batch.hasLockedBody || (body != kNoIndex && context.bodies[body].locks.any());
        if (joint.kind == JointKind::Ball) continue;

        if (joint.tracksTwist()) joint.angle = twistAngle(context.bodies, joint);
        packAxes(joint, batch, lane);
        batch.frameA.set(lane, a.orientation);
        batch.frameB.set(lane, b.orientation);
        batch.length.lane[lane] = joint.kind == JointKind::Distance ? joint.length : 0;
        batch.angle.lane[lane] = static_cast<float>(joint.angle);
        batch.hasCone.lane[lane] = joint.hasCone ? 1 : 0;
        batch.dragRate.lane[lane] = joint.dragRate;
        batch.maxDragForce.lane[lane] = joint.maxDragForce;
    }
}

void JointSolver::warmStart(const SolverBodies& bodies) {
    bodies.loops().byColour(colouring_.colours(), batches_,
                            [&](std::span<JointBatch> batches) { warmStartJoints(bodies.substep(level_), batches); });
}

void JointSolver::solve(const SolverBodies& bodies) {
    bodies.loops().byColour(colouring_.colours(), batches_,
                            [&](std::span<JointBatch> batches) { solveJoints(bodies.substep(level_), batches); });
}

void JointSolver::store(const SolverBodies& bodies) const {
    bodies.loops().each(colouring_.batchCount(), ParallelFor::kGrain,
                        [&](std::size_t index) { unpack(bodies, index); });
}

void JointSolver::unpack(const SolverBodies& bodies, std::size_t index) const {
    const JointBatch& batch = batches_[index];
    const std::span edges = colouring_.batch(index);
    const float rate = bodies.substep(level_).rate;
    prefetchJoints(bodies.context().joints, index + 1);
    for (std::size_t lane = 0; lane < edges.size(); ++lane) {
        Joint& joint = bodies.context().joints[edges[lane].constraint];
        const float error = std::sqrt(batch.linearErrorSquared.lane[lane]) / joint.size +
                            std::sqrt(batch.angularErrorSquared.lane[lane]);
        float sum = error;
        for (std::size_t row = 0; row < joint.forces.size(); ++row) {
            joint.forces[row] = batch.impulses[row].lane[lane] * rate;
            sum += joint.forces[row];
        }
        if (!std::isfinite(sum)) {
            joint.forces = {};
            continue;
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
}

}  // namespace sinew
