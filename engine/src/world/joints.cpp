#include "world/joints.hpp"

#include "world/anchors.hpp"
#include "world/entities.hpp"
#include "world/joint_axes.hpp"
#include "world/readings.hpp"

namespace sinew {
namespace {

Vec3 anchorOf(const WorldState& state, const JointEnd& end) {
    return frameInWorld(state.bodies.all(), end.body, end.frame).position;
}

/// m: the thickness of the thinner free body.
float sizeOf(const WorldState& state, const Joint& joint) {
    double size = kInfinity;
    for (const std::uint32_t index : {joint.a, joint.b}) {
        if (index == kNoIndex || !state.bodies[index].isDynamic()) continue;
        size = std::min(size, thicknessOf(state, index));
    }
    if (!joint.isRadial()) return static_cast<float>(size);
    const float reach = joint.axes[0].high < kUnlimited ? joint.axes[0].high : 0;
    return std::max({static_cast<float>(size), joint.length, reach});
}

/// A joint that stops two bodies colliding changes which pairs there should be.
void onJointChange(WorldState& state, const Joint& joint) {
    state.islands.wake(joint.a);
    state.islands.wake(joint.b);
    if (!joint.collide && joint.a != kNoIndex) {
        const std::uint32_t body = state.bodies[joint.b].isDynamic() ? joint.b : joint.a;
        noteEdit(state, collidingBodyOf(state, body), BodyEdit::Replaced);
    }
}

void releaseAnchors(WorldState& state, const Joint& joint) {
    releaseAnchor(state, joint.a);
    releaseAnchor(state, joint.b);
}

/// Passes on what the solver has learnt, so that a change does not drop the joint's load.
void keepLoad(const Joint& old, Joint& joint) {
    joint.load = old.load;
    joint.smoothedForce = old.smoothedForce;
    joint.smoothedTorque = old.smoothedTorque;
    joint.stress = old.stress;
    joint.error = old.error;
    joint.errorScale = old.errorScale;
    joint.slack = old.slack;
    joint.substepRate = old.substepRate;
    if (joint.kind != old.kind) return;
    for (std::size_t i = 0; i < kJointAxes; ++i) {
        // A general joint does not solve the row of a free axis, which would keep its force.
        if (joint.kind != JointKind::General || !joint.axes[i].isFree()) joint.forces[i] = old.forces[i];
        if (old.axes[i].stiffness > 0) joint.axes[i].inverseMass = old.axes[i].inverseMass;
    }
    joint.springRate = springRateOf(joint);
}

}  // namespace

std::uint32_t addJoint(WorldState& state, const Joint& joint) {
    onJointChange(state, joint);
    return state.joints.add(joint);
}

void removeJoint(WorldState& state, std::uint32_t index) {
    const Joint joint = state.joints[index];
    onJointChange(state, joint);
    state.joints.remove(index);
    releaseAnchors(state, joint);
}

void attachJoint(WorldState& state, std::uint32_t index, const Joint& joint) {
    onJointChange(state, joint);
    state.joints.attach(index, joint);
}

void detachJoint(WorldState& state, std::uint32_t index) {
    const Joint joint = state.joints[index];
    onJointChange(state, joint);
    state.joints.detach(index);
    releaseAnchors(state, joint);
}

void changeJoint(WorldState& state, std::uint32_t index, const JointDef& def) {
    Joint joint = makeJoint(state, def);
    const Joint old = state.joints[index];
    if (joint.a == old.a && joint.b == old.b && joint.collide == old.collide && joint.inactive == old.inactive) {
        keepLoad(old, joint);
        state.joints[index] = joint;
        state.islands.wake(joint.a);
        state.islands.wake(joint.b);
    } else {
        // The new joint may share an anchor with the old, so none is released until it is attached.
        onJointChange(state, old);
        state.joints.detach(index);
        attachJoint(state, index, joint);
        releaseAnchors(state, old);
    }
    state.joints.define(index, def);
}

void deactivateBrokenJoints(WorldState& state) {
    for (const JointId id : state.joints.breaks()) {
        if (!state.joints.contains(id) || !state.joints[id.index].broken) continue;
        state.joints.deactivate(id.index);
        onJointChange(state, state.joints[id.index]);
    }
    state.joints.breaks().clear();
}

void finishJoints(WorldState& state) {
    const auto rate = static_cast<float>(state.settings.rate);
    for (const std::uint32_t index : state.islands.awakeJoints()) {
        Joint& joint = state.joints[index];
        joint.load = {joint.impulse.linear * rate, joint.impulse.angular * rate};
        joint.impulse = {};
        if (joint.broken) state.joints.breaks().push_back(state.joints.idOf(index));
    }
}

Joint dragJoint(std::uint32_t body, const Vec3& anchor, const Vec3& target, double mass, float rate) {
    return {.b = body,
            .kind = JointKind::Drag,
            .isPowered = true,
            .frameA = {.position = target},
            .frameB = {.position = anchor},
            .dragRate = rate,
            .maxDragForce = static_cast<float>(mass * kDragAcceleration)};
}

// The public `a` moves against `b`, so it is the solver's B.
Joint makeJoint(WorldState& state, const JointDef& def) {
    const Quat axes = def.frames ? kNoRotation : axesOf(def);
    const JointEnd moving = endOn(state, def.a, {def.anchor, axes}, def.frames ? &def.frames->a : nullptr);
    const JointEnd base =
        endOn(state, def.b, {def.anchorB.value_or(def.anchor), axes}, def.frames ? &def.frames->b : nullptr);
    Joint joint;
    if (def.type == JointType::Drag) {
        const double mass = stateOf(state, state.entities[def.a.index]).mass;
        joint = dragJoint(moving.body, moving.frame.position, base.frame.position, mass, kDragRate);
    } else {
        const DegreesOfFreedom freedom = freedomOf(def);
        joint = {
            .a = base.body, .b = moving.body, .collide = def.collide, .frameA = base.frame, .frameB = moving.frame};
        joint.frameA.orientation *= solverAxesOf(freedom);
        joint.frameB.orientation *= solverAxesOf(freedom);
        if (def.frames) joint.angle = def.frames->turn;
        if (freedom.isRadial) {
            joint.length =
                static_cast<float>(def.length.value_or(glm::distance(anchorOf(state, moving), anchorOf(state, base))));
        }
        setAxes(state.bodies.all(), joint, freedom);
        joint.size = std::min(sizeOf(state, joint), kUnlimited);
    }
    joint.broken = joint.inactive = def.broken;
    if (def.breakForce) joint.breakForce = static_cast<float>(*def.breakForce);
    if (def.breakTorque) joint.breakTorque = static_cast<float>(*def.breakTorque);
    return joint;
}

JointDef describeJoint(const WorldState& state, std::uint32_t index) {
    const Joint& joint = state.joints[index];
    JointDef def = *state.joints.definition(index);
    const Quat toPublic = glm::conjugate(solverAxesOf(freedomOf(def)));
    const JointEnd moving{joint.b, {joint.frameB.position, joint.frameB.orientation * toPublic}};
    const JointEnd base{joint.a, {joint.frameA.position, joint.frameA.orientation * toPublic}};
    const Quat axes = frameInWorld(state.bodies.all(), base.body, base.frame).orientation;
    def.anchor = anchorOf(state, moving);
    def.axis = axes * Vec3{1, 0, 0};
    if (def.type == JointType::General) def.axisY = axes * Vec3{0, 1, 0};
    def.frames = {.a = savedFrameOf(state, moving), .b = savedFrameOf(state, base)};
    if (joint.tracksTwist()) def.frames->turn = twistAngle(state.bodies.all(), joint);
    if (joint.isRadial()) {
        def.anchorB = anchorOf(state, base);
        def.length = def.length.value_or(joint.length);
    }
    def.broken = joint.broken;
    return def;
}

JointState jointStateOf(const WorldState& state, std::uint32_t index) {
    const Joint& joint = state.joints[index];
    const Quat toPublic = solverAxesOf(freedomOf(*state.joints.definition(index)));
    const auto [travel, angles] = coordinatesOf(state.bodies.all(), joint);
    const JointLoad load = joint.broken ? JointLoad{} : joint.load;
    return {.force = load.linear,
            .torque = load.angular,
            .travel = toPublic * travel,
            .angles = toPublic * angles,
            .broken = joint.broken};
}

std::vector<DetachedJoint> detachJoints(WorldState& state, const Entity& entity) {
    std::vector<DetachedJoint> joints;
    for (const std::uint32_t index : jointedBodies(state, entity)) {
        for (const std::uint32_t joint : state.joints.jointsOn(index)) {
            if (state.joints.definition(joint) != nullptr) joints.push_back({joint, describeJoint(state, joint)});
        }
    }
    for (const DetachedJoint& joint : joints) detachJoint(state, joint.index);
    return joints;
}

void reattachJoints(WorldState& state, const std::vector<DetachedJoint>& joints) {
    for (const auto& [index, def] : joints) {
        attachJoint(state, index, makeJoint(state, def));
        state.joints.define(index, def);
    }
}

}  // namespace sinew
