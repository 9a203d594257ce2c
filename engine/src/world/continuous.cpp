#include "world/continuous.hpp"

namespace sinew {
namespace {

/// Enough for the three planes of a corner. A body that still meets something stops there.
constexpr int kMaxSlides = 4;

/// Where a part's sphere first meets an obstacle.
struct SweepHit {
    double time = kInfinity;  ///< The fraction of the path.
    Vec3 slide{0};            ///< m that take the end of the path back in front of the plane that it met
    Vec3 stop{0};             ///< m that take it back along the path, to the hit
};

Pose startPose(const WorldState& state, std::uint32_t body) {
    return state.islands.isAwake(body) ? state.bodies.previousPose(body) : state.bodies[body].pose();
}

/// Where `body` began the step, carried along with `other` since then.
Pose startPoseSeenFrom(const WorldState& state, std::uint32_t other, std::uint32_t body) {
    return toWorld(state.bodies[other].pose(), toLocal(startPose(state, other), startPose(state, body)));
}

/// Replaces `first` if a part of `body` meets `other` sooner.
void sweepAgainst(const WorldState& state, std::uint32_t body, std::uint32_t other, SphereCaster& caster,
                  SweepHit& first) {
    const SweptCollider target = state.bodies.colliderOf(other);
    const SweptCollider moving = state.bodies.colliderOf(body);
    const Pose start = startPoseSeenFrom(state, other, body);
    for (std::uint32_t index = 0; index < moving.parts().size(); ++index) {
        const Vec3 from = toWorld(start, moving.centerOf(index));
        const Vec3 path = toWorld(state.bodies[body].pose(), moving.centerOf(index)) - from;
        const double radius = (1 - 2 * kSweepFraction) * moving.parts()[index].innerRadius;
        double cast = radius;
        std::optional<TimeOfImpact> hit = castAgainst(target, caster.sphere(from, path, cast), 0.01 * cast);
        if (hit && hit->time == 0) {
            // It began too near, so a sphere that is clear is cast. One that began inside is left to find its way out.
            cast =
                0.9 * std::min(nearestSubShapes(target, caster.sphere(from, Vec3{0}, 0), 2 * radius).distance, radius);
            if (cast <= 0) continue;
            hit = castAgainst(target, caster.sphere(from, path, cast), 0.01 * cast);
        }
        if (!hit || hit->time >= first.time) continue;
        const Vec3& normal = hit->separation.normal;
        const Vec3 beyond = path * (1 - hit->time);
        // A little clear of it, so that the next cast does not meet the same plane.
        first = {hit->time, normal * (1.02 * radius - cast - glm::dot(beyond, normal)), -beyond};
    }
}

/// Against the bodies in `tree` that `blocks(other)`.
template <class Blocks>
void findFirstHit(const WorldState& state, std::uint32_t index, const AabbTree& tree, const Blocks& blocks,
                  SphereCaster& caster, SweepHit& first) {
    const Body& body = state.bodies[index];
    const Vec3 from = state.bodies.previousPose(index).position;
    const Aabb path = grown(swept({.low = from, .high = from}, body.position - from), body.collider->outerRadius);
    tree.query(toFloatAabb(path), [&](std::uint32_t other) {
        if (blocks(state.bodies[other]) && state.mayCollide(index, other))
            sweepAgainst(state, index, other, caster, first);
    });
}

/// The shortest move along the body's free axes that goes as far as `move` does in its own direction.
Vec3 withinLocks(const Body& body, const Vec3& move) {
    const double mobility = body.mobilityAlong(unitOr(move, Vec3{0}));
    return mobility < kMinMobility ? Vec3{0} : body.freeLinear(move) / mobility;
}

template <class FindHit>
void slide(Body& body, const FindHit& findHit) {
    for (int slides = 0; slides <= kMaxSlides; ++slides) {
        SweepHit hit;
        findHit(hit);
        if (hit.time > 1) return;
        body.position += slides < kMaxSlides ? withinLocks(body, hit.slide) : body.freeLinear(hit.stop);
    }
}

/// Each stage may undo the one before. A body that is crushed between a kinematic and a static one stays out of the
/// second.
void sweepBody(WorldState& state, std::uint32_t index, bool deflected, SphereCaster& caster) {
    Body& body = state.bodies[index];
    const AabbTree& moving = state.broadPhase.dynamicTree();
    // Of two dynamic bodies, the lighter gives way. A deformable one has followed all that came near it.
    const auto isHeavier = [&](const Body& other) {
        return other.isDynamic() && other.inverseMass <= body.inverseMass && !other.isDeformable();
    };
    const auto isWall = [](const Body& other) { return !other.isDynamic(); };
    if (deflected) slide(body, [&](SweepHit& hit) { findFirstHit(state, index, moving, isHeavier, caster, hit); });
    const Vec3 before = body.position;
    slide(body, [&](SweepHit& hit) {
        if (state.broadPhase.hasKinematicBodies()) findFirstHit(state, index, moving, isWall, caster, hit);
        findFirstHit(state, index, state.broadPhase.staticTree(), isWall, caster, hit);
    });
    if (body.position == before) return;
    slide(body, [&](SweepHit& hit) { findFirstHit(state, index, state.broadPhase.staticTree(), isWall, caster, hit); });
}

}  // namespace

void sweepBodies(WorldState& state, const StepContext& solved, SphereCaster& caster) {
    for (const ContactConstraint& contact : solved.contacts) {
        if (contact.pressesWall)
            state.bodies[state.bodies[contact.a].isDynamic() ? contact.a : contact.b].needsSweep = true;
    }
    for (const std::uint32_t index : solved.awakeBodies) {
        Body& body = state.bodies[index];
        if (!body.needsSweep) continue;
        const Vec3 deviation = body.position - state.bodies.previousPose(index).position - Vec3(body.linearMotion);
        sweepBody(state, index, glm::length(deviation) > body.innerRadius / 2, caster);
    }
}

}  // namespace sinew
