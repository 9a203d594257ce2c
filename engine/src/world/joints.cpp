#include "world/joints.hpp"

#include "world/entities.hpp"
#include "world/readings.hpp"

namespace sinew {
namespace {

/// A rotation that takes x to `axis`.
Quat frameAlong(const Vec3& axis) {
    const Vec3 x = glm::normalize(axis);
    const Vec3 y = perpendicular(x);
    return glm::quat_cast(Mat3{x, y, glm::cross(x, y)});
}

/// One end of a joint: a solver body, or the world, and a frame on it.
struct JointEnd {
    std::uint32_t body = kNoIndex;
    Pose frame{};
};

/// How far deformation has carried the material at `point` (both in the body's frame), which is a rest position or a
/// deformed one.
Vec3 offsetAt(const WorldState& state, std::uint32_t body, const Vec3& point, bool atRest) {
    if (body == kNoIndex || !state.bodies[body].isSoft()) return Vec3{0};
    const SoftBody& soft = *state.bodies.softOf(state.bodies[body]);
    return soft.offsetAt(weightsAt(point, atRest ? soft.skeleton().particles : soft.positions()));
}

/// From a frame in the world, or else from `saved` in the public body's own frame.
JointEnd endOn(const WorldState& state, const std::optional<BodyId>& id, const Pose& inWorld, const Pose* saved) {
    const Pose given = saved != nullptr ? Pose{saved->position, glm::normalize(saved->orientation)} : inWorld;
    if (!id) return {.frame = given};
    const Entity& entity = state.entities[id->index];
    const Pose placed = saved != nullptr ? toWorld(stateOf(state, entity).pose, given) : given;
    const std::uint32_t body = nearestBody(state, entity, placed.position);
    JointEnd end{body, toLocal(state.bodies[body].pose(), placed)};
    if (saved == nullptr) end.frame.position -= offsetAt(state, body, end.frame.position, false);
    return end;
}

Vec3 anchorOf(const WorldState& state, const JointEnd& end) {
    const Pose deformed{.position = end.frame.position + offsetAt(state, end.body, end.frame.position, true)};
    return frameInWorld(state.bodies.all(), end.body, deformed).position;
}

Pose savedFrameOf(const WorldState& state, const JointEnd& end) {
    if (end.body == kNoIndex) return end.frame;
    const Body& body = state.bodies[end.body];
    return toLocal(stateOf(state, state.entities[body.entity]).pose, toWorld(body.pose(), end.frame));
}

/// m: the thickness of the thinner free body. A particle has none to speak of, so it goes by its links.
float sizeOf(const WorldState& state, const Joint& joint) {
    double size = kInfinity;
    for (const std::uint32_t index : {joint.a, joint.b}) {
        if (index == kNoIndex || !state.bodies[index].isDynamic()) continue;
        double own = 2 * state.bodies[index].collider->innerRadius;
        for (const std::uint32_t link : state.joints.jointsOn(index)) {
            if (state.joints.definition(link) == nullptr) own = std::max<double>(own, state.joints[link].size);
        }
        size = std::min(size, own);
    }
    return static_cast<float>(joint.kind == JointKind::Distance ? std::max<double>(size, joint.length) : size);
}

JointKind kindOf(const JointDef& def) {
    switch (def.type) {
        case JointType::Ball:
            return def.cone ? JointKind::Cone : JointKind::Ball;
        case JointType::Distance:
            return JointKind::Distance;
        case JointType::Hinge:
            return JointKind::Hinge;
        case JointType::Slider:
            return JointKind::Slider;
        case JointType::Fixed:
            return JointKind::Fixed;
        case JointType::Drag:
            return JointKind::Drag;
    }
    return JointKind::Ball;
}

/// A joint that stops two bodies colliding changes which pairs there should be.
void onJointChange(WorldState& state, const Joint& joint) {
    state.islands.wake(joint.a);
    state.islands.wake(joint.b);
    if (!joint.collide && joint.a != kNoIndex) {
        noteEdit(state, state.bodies[joint.b].isDynamic() ? joint.b : joint.a, BodyEdit::Replaced);
    }
}

}  // namespace

std::uint32_t addJoint(WorldState& state, const Joint& joint) {
    onJointChange(state, joint);
    return state.joints.add(joint);
}

void removeJoint(WorldState& state, std::uint32_t index) {
    onJointChange(state, state.joints[index]);
    state.joints.remove(index);
}

void attachJoint(WorldState& state, std::uint32_t index, const Joint& joint) {
    onJointChange(state, joint);
    state.joints.attach(index, joint);
}

void detachJoint(WorldState& state, std::uint32_t index) {
    onJointChange(state, state.joints[index]);
    state.joints.detach(index);
}

Joint dragJoint(std::uint32_t body, const Vec3& anchor, const Vec3& target, double mass, float rate) {
    return {.b = body,
            .kind = JointKind::Drag,
            .frameA = {.position = target},
            .frameB = {.position = anchor},
            .dragRate = rate,
            .maxDragForce = static_cast<float>(mass * kDragAcceleration)};
}

// The public `a` moves against `b`, so it is the solver's B.
Joint makeJoint(const WorldState& state, const JointDef& def) {
    const Quat axes = frameAlong(def.axis);
    const JointEnd moving = endOn(state, def.a, {def.anchor, axes}, def.frames ? &def.frames->a : nullptr);
    const JointEnd base =
        endOn(state, def.b, {def.anchorB.value_or(def.anchor), axes}, def.frames ? &def.frames->b : nullptr);
    if (def.type == JointType::Drag) {
        const double mass = stateOf(state, state.entities[def.a.index]).mass;
        return dragJoint(moving.body, moving.frame.position, base.frame.position, mass, kDragRate);
    }

    Joint joint{.a = base.body,
                .b = moving.body,
                .kind = kindOf(def),
                .collide = def.collide,
                .frameA = base.frame,
                .frameB = moving.frame};
    if (def.frames) joint.angle = def.frames->turn;
    if (def.cone) joint.coneAngle = static_cast<float>(*def.cone);
    if (def.type == JointType::Distance) {
        joint.length =
            static_cast<float>(def.length.value_or(glm::distance(anchorOf(state, moving), anchorOf(state, base))));
    }
    if (def.limits) {
        joint.lowerLimit = static_cast<float>(def.limits->low);
        joint.upperLimit = static_cast<float>(def.limits->high);
    }
    if (def.motor) {
        joint.motorSpeed = static_cast<float>(def.motor->speed);
        joint.maxMotorTorque = static_cast<float>(def.motor->maxTorque);
    }
    joint.size = std::min(sizeOf(state, joint), kUnlimited);
    return joint;
}

JointDef describeJoint(const WorldState& state, std::uint32_t index) {
    const Joint& joint = state.joints[index];
    const JointEnd moving{joint.b, joint.frameB};
    const JointEnd base{joint.a, joint.frameA};
    JointDef def = *state.joints.definition(index);
    def.anchor = anchorOf(state, moving);
    def.axis = frameInWorld(state.bodies.all(), joint.a, joint.frameA).orientation * Vec3{1, 0, 0};
    def.frames = {.a = savedFrameOf(state, moving), .b = savedFrameOf(state, base)};
    if (def.type == JointType::Hinge) def.frames->turn = hingeAngle(state.bodies.all(), joint);
    if (def.type == JointType::Distance) {
        def.anchorB = anchorOf(state, base);
        def.length = def.length.value_or(joint.length);
    }
    return def;
}

}  // namespace sinew
