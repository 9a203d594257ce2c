#include "world/continuous.hpp"

namespace sinew {
namespace {

Pose startPose(const WorldState& state, std::uint32_t body) {
    return state.islands.isAwake(body) ? state.bodies.previousPose(body) : state.bodies[body].pose();
}

/// Where `body` began the step, carried along with `other` since then.
Pose startPoseSeenFrom(const WorldState& state, std::uint32_t other, std::uint32_t body) {
    return toWorld(state.bodies[other].pose(), toLocal(startPose(state, other), startPose(state, body)));
}

/// The fraction of the step at which `body` first hit `other`; 1 if it did not.
double firstHit(const WorldState& state, std::uint32_t body, std::uint32_t other, SphereCaster& caster) {
    const SweptCollider target = state.bodies.colliderOf(other);
    const SweptCollider moving = state.bodies.colliderOf(body);
    const SoftBody* soft = state.bodies.softOf(state.bodies[body]);
    const Pose start = startPoseSeenFrom(state, other, body);
    double fraction = 1;
    for (std::uint32_t index = 0; index < moving.parts().size(); ++index) {
        const double innerRadius = moving.parts()[index].innerRadius;
        const Vec3 from = toWorld(start, soft != nullptr ? soft->lastCenters()[index] : moving.centerOf(index));
        const Vec3 path = toWorld(state.bodies[body].pose(), moving.centerOf(index)) - from;
        if (lengthSquared(path) < kSweepDistanceSquared * innerRadius * innerRadius) continue;
        // A soft body is meant to let its middle come close, so it casts only the smallest sphere.
        for (const double radiusFraction :
             std::span(kSweepRadiusFractions).last(soft != nullptr ? 1 : kSweepRadiusFractions.size())) {
            const double radius = radiusFraction * innerRadius;
            const std::optional<TimeOfImpact> hit =
                castAgainst(target, caster.sphere(from, path, radius), 0.01 * radius);
            if (hit && hit->time == 0) continue;
            if (hit) fraction = std::min(fraction, hit->time);
            break;
        }
    }
    return fraction;
}

void clampMotion(WorldState& state, std::uint32_t index, const AabbTree& obstacles, SphereCaster& caster) {
    Body& body = state.bodies[index];
    const Vec3 from = state.bodies.previousPose(index).position;
    const Aabb path = grown(swept({.low = from, .high = from}, body.position - from), body.collider->outerRadius);
    double first = 1;
    std::uint32_t obstacle = kNoIndex;
    obstacles.query(toFloatAabb(path), [&](std::uint32_t other) {
        if (!state.mayCollide(index, other)) return;
        // Of two dynamic bodies, the lighter gives way. Two soft ones change shape too much for their paths to be
        // known.
        const Body& met = state.bodies[other];
        if (met.inverseMass > kSweepMassRatio * body.inverseMass || (met.isSoft() && body.isSoft())) return;
        const double fraction = firstHit(state, index, other, caster);
        if (fraction < first) obstacle = other;
        first = std::min(first, fraction);
    });
    if (obstacle == kNoIndex) return;

    const Pose start = startPoseSeenFrom(state, obstacle, index);
    body.position = glm::mix(start.position, body.position, first);
    body.orientation = glm::normalize(glm::slerp(start.orientation, body.orientation, first));
}

}  // namespace

void sweepFastBodies(WorldState& state, SphereCaster& caster) {
    for (const std::uint32_t body : state.islands.awakeBodies()) {
        if (!state.bodies[body].needsSweep) continue;
        // Static bodies come last, since keeping a body out of a moving one carries it along.
        clampMotion(state, body, state.broadPhase.dynamicTree(), caster);
        clampMotion(state, body, state.broadPhase.staticTree(), caster);
    }
}

}  // namespace sinew
