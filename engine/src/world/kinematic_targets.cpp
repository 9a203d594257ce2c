#include "world/kinematic_targets.hpp"

#include <sinew/internal/vectors.hpp>

#include "world/entities.hpp"

namespace sinew {

RigidMotion motionToward(const WorldState& state, const Entity& entity, const Pose& target) {
    const Body& body = state.bodies[entity.bodies[0]];
    const Pose end = toWorld(target, body.collider->frame);
    // A body that is told to stay where it is must not keep its neighbours awake by a rounding error.
    const auto rateOf = [&](const Vec3& change, double scale) {
        return glm::length(change) > 1e-14 * scale ? change * state.settings.rate : Vec3{0};
    };
    return {.pose = end,
            .velocity = rateOf(end.position - body.position, glm::length(end.position) + glm::length(target.position)),
            .spin = rateOf(turnBetween(body.orientation, end.orientation), 1)};
}

void setKinematicTarget(WorldState& state, std::uint32_t entity, const Pose& target) {
    Entity& own = state.entities[entity];
    const RigidMotion motion = motionToward(state, own, target);
    if (!own.target) state.targetedEntities.push_back(entity);
    own.target = target;
    state.bodies[own.bodies[0]].velocity = motion.velocity;
    state.bodies[own.bodies[0]].angularVelocity = motion.spin;
    onMotionSet(state, own.bodies[0]);
}

void reachKinematicTargets(WorldState& state) {
    for (const std::uint32_t index : state.targetedEntities) {
        Entity& entity = state.entities[index];
        if (!entity.target) continue;
        Body& body = state.bodies[entity.bodies[0]];
        const Pose end = toWorld(*entity.target, body.collider->frame);
        entity.target.reset();
        body.position = end.position;
        body.orientation = end.orientation;
        body.velocity = body.angularVelocity = Vec3{0};
        onMotionSet(state, entity.bodies[0]);
    }
    state.targetedEntities.clear();
}

}  // namespace sinew
