#include "world/joints.hpp"

#include "world/anchors.hpp"
#include "world/deformables.hpp"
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

/// From a frame in the world, or else from `saved` in the public body's own frame. On a soft solid, that is the frame
/// of its shape at rest.
JointEnd endOn(WorldState& state, const std::optional<BodyId>& id, const Pose& inWorld, const Pose* saved) {
    const Pose given = saved != nullptr ? Pose{saved->position, glm::normalize(saved->orientation)} : inWorld;
    if (!id) return {.frame = given};
    const Entity& entity = state.entities[id->index];
    const Pose placed = saved != nullptr ? toWorld(stateOf(state, entity).pose, given) : given;
    std::uint32_t body = nearestBody(state, entity, placed.position);
    if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[body])) {
        if (entity.isParticles()) {
            body = anchorOnNode(state, body, nearestNode(*deformable, placed.position));
        } else if (saved == nullptr) {
            body = anchorInSolid(state, body, restPoint(*deformable, placed.position));
        } else {
            const Pose rest = toLocal(entity.shape->collider().frame, given);
            body = anchorInSolid(state, body, rest.position);
            return {body, {rest.position - anchorWithBody(state, body).restCenter, rest.orientation}};
        }
    }
    return {body, toLocal(state.bodies[body].pose(), placed)};
}

Vec3 anchorOf(const WorldState& state, const JointEnd& end) {
    return frameInWorld(state.bodies.all(), end.body, end.frame).position;
}

Pose savedFrameOf(const WorldState& state, const JointEnd& end) {
    if (end.body == kNoIndex) return end.frame;
    const Body& body = state.bodies[end.body];
    const Entity& entity = state.entities[body.entity];
    if (body.isAnchor() && !entity.isParticles())
        return toWorld(body.collider->frame,
                       Pose{end.frame.position + anchorWithBody(state, end.body).restCenter, end.frame.orientation});
    return toLocal(stateOf(state, entity).pose, toWorld(body.pose(), end.frame));
}

/// m: the thickness of the thinner free body. A particle has none to speak of, so it goes by its links.
float sizeOf(const WorldState& state, const Joint& joint) {
    double size = kInfinity;
    for (const std::uint32_t index : {joint.a, joint.b}) {
        if (index == kNoIndex || !state.bodies[index].isDynamic()) continue;
        const Body& body = state.bodies[index];
        double own = 2 * body.collider->innerRadius;
        if (const Entity& entity = state.entities[body.entity]; body.isAnchor() && entity.isParticles()) {
            const std::uint32_t node = anchorWithBody(state, index).nodes[0];
            for (const Link& link : entity.def->links) {
                if (link.a == node || link.b == node) own = std::max(own, link.length.value_or(0));
            }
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
        case JointType::General:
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
        const std::uint32_t body = state.bodies[joint.b].isDynamic() ? joint.b : joint.a;
        noteEdit(state, state.bodies[body].isAnchor() ? state.bodies[body].anchorOf : body, BodyEdit::Replaced);
    }
}

void releaseAnchors(WorldState& state, const Joint& joint) {
    releaseAnchor(state, joint.a);
    releaseAnchor(state, joint.b);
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

Joint dragJoint(std::uint32_t body, const Vec3& anchor, const Vec3& target, double mass, float rate) {
    return {.b = body,
            .kind = JointKind::Drag,
            .frameA = {.position = target},
            .frameB = {.position = anchor},
            .dragRate = rate,
            .maxDragForce = static_cast<float>(mass * kDragAcceleration)};
}

// The public `a` moves against `b`, so it is the solver's B.
Joint makeJoint(WorldState& state, const JointDef& def) {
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
