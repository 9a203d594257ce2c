#include "world/joints.hpp"

#include "world/entities.hpp"
#include "world/sleep.hpp"

namespace sinew {
namespace {

/// m/s². A drag can accelerate its body by about ten times gravity.
constexpr double kDragAcceleration = 100;
/// 1/s. A hand asks for this share of the remaining way in each second.
constexpr float kHandRate = 12;

/// A rotation that takes x to `axis`.
Quat frameAlong(const Vec3& axis) {
    const Vec3 x = glm::normalize(axis);
    const Vec3 y = perpendicular(x);
    return glm::quat_cast(Mat3{x, y, glm::cross(x, y)});
}

/// One end of a joint: a solver body, or the world, and a frame on it.
struct End {
    std::uint32_t body = kNoIndex;
    Pose frame{};
};

/// How far deformation has carried the material at `point` (both in the body's frame), which is given at rest or as it
/// is.
Vec3 offsetAt(const WorldState& state, std::uint32_t body, const Vec3& point, bool atRest) {
    if (body == kNoIndex || state.dynamics.bodies[body].soft == kNoIndex) return Vec3{0};
    const SoftBody& soft = state.dynamics.softs[state.dynamics.bodies[body].soft];
    return soft.offsetAt(weightsAt(point, atRest ? soft.skeleton().particles : soft.positions()));
}

/// From a frame in the world, or else from `saved` in the public body's own frame.
End endOn(const WorldState& state, const std::optional<BodyId>& id, const Pose& inWorld, const Pose* saved) {
    const Pose given = saved != nullptr ? Pose{saved->position, glm::normalize(saved->orientation)} : inWorld;
    if (!id) return {.frame = given};
    const Entity& entity = state.entities[id->index];
    const Pose placed = saved != nullptr ? toWorld(stateOf(state, entity).pose, given) : given;
    const std::uint32_t body = nearestMember(state, entity, placed.position);
    End end{body, toLocal(state.dynamics.bodies[body].pose(), placed)};
    if (saved == nullptr) end.frame.position -= offsetAt(state, body, end.frame.position, false);
    return end;
}

Vec3 anchorOf(const WorldState& state, const End& end) {
    const Pose deformed{.position = end.frame.position + offsetAt(state, end.body, end.frame.position, true)};
    return frameInWorld(state.dynamics.bodies, end.body, deformed).position;
}

Pose savedFrameOf(const WorldState& state, const End& end) {
    if (end.body == kNoIndex) return end.frame;
    const Body& body = state.dynamics.bodies[end.body];
    return toLocal(stateOf(state, state.entities[body.owner]).pose, toWorld(body.pose(), end.frame));
}

/// m: the length of the smaller free body. A particle has no length to speak of, so it goes by its links.
float sizeOf(const WorldState& state, const Joint& joint) {
    double size = kInfinity;
    for (const std::uint32_t index : {joint.a, joint.b}) {
        if (index == kNoIndex || !state.dynamics.bodies[index].isDynamic()) continue;
        double own = 2 * state.dynamics.bodies[index].collider->outerRadius;
        for (const std::uint32_t link : state.records[index].joints) {
            if (!state.jointRecords[link].def) own = std::max<double>(own, state.dynamics.joints[link].size);
        }
        size = std::min(size, own);
    }
    return static_cast<float>(joint.kind == JointKind::Distance ? std::max<double>(size, joint.high) : size);
}

JointKind kindOf(const JointDef& def) {
    constexpr std::array kKinds{JointKind::Ball,   JointKind::Distance, JointKind::Hinge,
                                JointKind::Slider, JointKind::Fixed,    JointKind::Drag};
    return def.cone ? JointKind::Cone : kKinds[static_cast<std::size_t>(def.type)];
}

/// A joint that stops two bodies colliding changes which pairs there should be.
void announce(WorldState& state, const Joint& joint) {
    wake(state, joint.a);
    wake(state, joint.b);
    if (!joint.collide && joint.a != kNoIndex) {
        disturb(state, state.dynamics.bodies[joint.b].isDynamic() ? joint.b : joint.a, Change::Renewed);
    }
    state.rosterStale = true;
}

}  // namespace

std::uint32_t addJoint(WorldState& state, const Joint& joint) {
    const std::uint32_t slot = state.freeJoints.take(state.dynamics.joints);
    state.jointRecords.resize(state.dynamics.joints.size());
    ++state.jointRecords[slot].generation;
    attach(state, slot, joint);
    return slot;
}

void removeJoint(WorldState& state, std::uint32_t joint) {
    detach(state, joint);
    state.jointRecords[joint].def = nullptr;
    state.freeJoints.give(joint);
}

void attach(WorldState& state, std::uint32_t slot, const Joint& joint) {
    state.dynamics.joints[slot] = joint;
    if (joint.a != kNoIndex) state.records[joint.a].joints.push_back(slot);
    state.records[joint.b].joints.push_back(slot);
    announce(state, joint);
}

void detach(WorldState& state, std::uint32_t slot) {
    Joint& joint = state.dynamics.joints[slot];
    announce(state, joint);
    if (joint.a != kNoIndex) std::erase(state.records[joint.a].joints, slot);
    std::erase(state.records[joint.b].joints, slot);
    joint = {};
}

Joint dragJoint(std::uint32_t body, const Vec3& anchor, const Vec3& target, double mass, float rate) {
    return {.b = body,
            .kind = JointKind::Drag,
            .frameA = {.position = target},
            .frameB = {.position = anchor},
            .speed = rate,
            .strength = static_cast<float>(mass * kDragAcceleration)};
}

// The public `a` moves against `b`, so it is the solver's B.
Joint makeJoint(const WorldState& state, const JointDef& def) {
    const Quat axes = frameAlong(def.axis);
    const End moving = endOn(state, def.a, {def.anchor, axes}, def.frames ? &def.frames->a : nullptr);
    const End base =
        endOn(state, def.b, {def.anchorB.value_or(def.anchor), axes}, def.frames ? &def.frames->b : nullptr);
    if (def.type == JointType::Drag) {
        const double mass = stateOf(state, state.entities[def.a.index]).mass;
        return dragJoint(moving.body, moving.frame.position, base.frame.position, mass, kHandRate);
    }

    Joint joint{.a = base.body,
                .b = moving.body,
                .kind = kindOf(def),
                .collide = def.collide,
                .frameA = base.frame,
                .frameB = moving.frame};
    if (def.frames) joint.turn = def.frames->turn;
    if (def.cone) joint.high = static_cast<float>(*def.cone);
    if (def.type == JointType::Distance) {
        joint.high =
            static_cast<float>(def.length.value_or(glm::distance(anchorOf(state, moving), anchorOf(state, base))));
    }
    if (def.limits) {
        joint.low = static_cast<float>(def.limits->low);
        joint.high = static_cast<float>(def.limits->high);
    }
    if (def.motor) {
        joint.speed = static_cast<float>(def.motor->speed);
        joint.strength = static_cast<float>(def.motor->maxTorque);
    }
    joint.size = std::min(sizeOf(state, joint), kUnlimited);
    return joint;
}

JointDef describeJoint(const WorldState& state, std::uint32_t index) {
    const Joint& joint = state.dynamics.joints[index];
    const End moving{joint.b, joint.frameB};
    const End base{joint.a, joint.frameA};
    JointDef def = *state.jointRecords[index].def;
    def.anchor = anchorOf(state, moving);
    def.axis = frameInWorld(state.dynamics.bodies, joint.a, joint.frameA).orientation * Vec3{1, 0, 0};
    def.frames = {.a = savedFrameOf(state, moving), .b = savedFrameOf(state, base)};
    if (def.type == JointType::Hinge) def.frames->turn = hingeAngle(state.dynamics.bodies, joint);
    if (def.type == JointType::Distance) {
        def.anchorB = anchorOf(state, base);
        def.length = def.length.value_or(joint.high);
    }
    return def;
}

}  // namespace sinew
