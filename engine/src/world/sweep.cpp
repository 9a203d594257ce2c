#include "world/sweep.hpp"

#include "world/broad_phase.hpp"

namespace sinew {
namespace {

/// The radii to sweep with, as shares of a part's inner radius. A smaller one is for a part that began sunk in.
constexpr std::array kRadiusShares{0.9, 0.45, 0.05};

Pose lastPoseOf(const WorldState& state, std::uint32_t body) {
    const Body& now = state.dynamics.bodies[body];
    return now.awake ? state.dynamics.lastPoses[body] : now.pose();
}

/// The share of the step after which `body` would be in `other`; 1 if it stays out.
double freeShare(const WorldState& state, std::uint32_t body, std::uint32_t other, Probe& probe) {
    const Mover target = state.moverOf(other);
    const Pose now = state.dynamics.bodies[body].pose();
    // Where it began, as seen from the other body.
    const Pose before =
        toWorld(state.dynamics.bodies[other].pose(), toLocal(lastPoseOf(state, other), lastPoseOf(state, body)));
    double share = 1;
    const Mover mover = state.moverOf(body);
    const std::uint32_t soft = state.dynamics.bodies[body].soft;
    for (std::size_t index = 0; index < mover.parts().size(); ++index) {
        const Part& part = mover.parts()[index];
        const Vec3& center = mover.cells != nullptr ? mover.cells->centers[index] : part.center;
        const Vec3 from = toWorld(before, soft != kNoIndex ? state.dynamics.softs[soft].lastCenters()[index] : center);
        const Vec3 travel = toWorld(now, center) - from;
        if (lengthSquared(travel) < 0.25 * part.innerRadius * part.innerRadius) continue;
        // A soft body is meant to let its middle come closer.
        for (const double radiusShare : std::span(kRadiusShares).subspan(mover.cells != nullptr ? 2 : 0)) {
            const double radius = radiusShare * part.innerRadius;
            const std::optional<Impact> impact = castAgainst(target, probe.cast(from, travel, radius), 0.01 * radius);
            if (impact && impact->time == 0) continue;
            if (impact) share = std::min(share, impact->time);
            break;
        }
    }
    return share;
}

void sweep(WorldState& state, std::uint32_t index, const AabbTree& obstacles, Probe& probe) {
    Body& body = state.dynamics.bodies[index];
    const Pose before = state.dynamics.lastPoses[index];
    const Aabb path = grown(swept({.low = before.position, .high = before.position}, body.position - before.position),
                            body.collider->outerRadius);
    double least = 1;
    std::uint32_t obstacle = kNoIndex;
    const auto consider = [&](std::uint32_t other) {
        if (!mayCollide(state, index, other)) return;
        // Of two free bodies, the lighter gives way. Two soft ones change shape too much for their paths to be known.
        const Body& met = state.dynamics.bodies[other];
        if (met.inverseMass > 2 * body.inverseMass || (met.soft != kNoIndex && body.soft != kNoIndex)) return;
        const double share = freeShare(state, index, other, probe);
        if (share < least) obstacle = other;
        least = std::min(least, share);
    };
    obstacles.query(compact(path), consider);
    if (obstacle == kNoIndex) return;

    const Pose start = toWorld(state.dynamics.bodies[obstacle].pose(), toLocal(lastPoseOf(state, obstacle), before));
    body.position = glm::mix(start.position, body.position, least);
    body.orientation = glm::normalize(glm::slerp(start.orientation, body.orientation, least));
}

}  // namespace

void sweepFastBodies(WorldState& state, Probe& probe) {
    for (const std::uint32_t body : state.dynamics.awakeBodies) {
        if (!state.dynamics.bodies[body].deflected) continue;
        // Static bodies have the last word, since keeping a body out of a moving one carries it along.
        sweep(state, body, state.movingTree, probe);
        sweep(state, body, state.staticTree, probe);
    }
}

}  // namespace sinew
