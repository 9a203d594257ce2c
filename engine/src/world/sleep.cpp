#include "world/sleep.hpp"

#include <utility>

namespace sinew {
namespace {

/// s for which a whole island must be still.
constexpr float kTimeToSleep = 0.5F;
/// m/s for a body of 1 m radius. Speeds under gravity go with the root of size.
constexpr double kStillSpeed = 0.015;
/// A heap of thin soft bodies can keep a tremor too fine to see. It may sleep at up to this speed, once nothing in it
/// has strayed by more than this (m, likewise for 1 m) in this time (s).
constexpr double kTremorSpeed = 0.15;
constexpr double kTremorReach = 0.002;
constexpr float kTremorTime = 2;
/// A cube's outer radius squared, over its moment of inertia per unit mass.
constexpr double kCornerGyration = 4.5;

bool isStill(const WorldState& state, const Body& body, const Island& island, double speed) {
    // With nothing to stop it, the slowest drift goes on for ever.
    if (island.constraints == 0) return lengthSquared(body.velocity) + lengthSquared(body.spin) < 1e-12;
    const double radius = body.collider->outerRadius;
    const double wobble = body.soft != kNoIndex ? state.dynamics.softs[body.soft].cells().speed : 0;
    const double room = speed * speed * radius - lengthSquared(body.velocity) - wobble * wobble;
    if (lengthSquared(body.spin) * radius * radius < room) return true;
    // A rod's spin about its length moves its surface far less than its outer radius suggests.
    const Vec3 spin = glm::conjugate(body.orientation) * body.spin;
    return kCornerGyration * glm::dot(spin * spin, body.collider->gyration) < room;
}

bool onlyTrembles(WorldState& state, std::uint32_t index, const Island& island) {
    const Body& body = state.dynamics.bodies[index];
    Calm& calm = state.records[index].calm;
    const double radius = body.collider->outerRadius;
    const double strayed = glm::distance(body.position, calm.pose.position) +
                           2 * glm::length(body.orientation - calm.pose.orientation) * radius;
    calm.time += static_cast<float>(state.dynamics.stepTime);
    if (strayed * strayed > kTremorReach * kTremorReach * radius || !isStill(state, body, island, kTremorSpeed))
        calm = {body.pose()};
    return calm.time >= kTremorTime;
}

void putToSleep(WorldState& state, std::span<const std::uint32_t> island) {
    std::uint32_t previous = island.back();
    for (const std::uint32_t index : island) {
        Body& body = state.dynamics.bodies[index];
        body.awake = false;
        body.velocity = body.spin = Vec3{0};
        body.travel = glm::vec3{0};
        body.sweep = 0;
        body.nextAsleep = std::exchange(previous, index);
        if (body.soft != kNoIndex) state.dynamics.softs[body.soft].still();
    }
    state.rosterStale = true;
}

}  // namespace

void wake(WorldState& state, std::uint32_t body) {
    std::vector<Body>& bodies = state.dynamics.bodies;
    if (body == kNoIndex || !bodies[body].isDynamic()) return;
    bodies[body].stillTime = state.records[body].calm.time = 0;
    for (; !bodies[body].awake; body = bodies[body].nextAsleep) {
        bodies[body].awake = true;
        bodies[body].stillTime = state.records[body].calm.time = 0;
        state.rosterStale = true;
    }
}

void disturb(WorldState& state, std::uint32_t body, Change change) {
    BodyRecord& record = state.records[body];
    if (record.change == Change::None) state.changed.push_back(body);
    record.change = std::max(record.change, change);
    wake(state, body);
    for (const std::uint32_t joint : record.joints) {
        wake(state, state.dynamics.joints[joint].a);
        wake(state, state.dynamics.joints[joint].b);
    }
}

void promotePairs(WorldState& state) {
    const std::vector<Body>& bodies = state.dynamics.bodies;
    for (std::size_t i = state.awakePairs; i < state.pairs.size(); ++i) {
        if (!bodies[state.pairs[i].a].awake && !bodies[state.pairs[i].b].awake) continue;
        if (i != state.awakePairs) std::swap(state.pairs[i], state.pairs[state.awakePairs]);
        ++state.awakePairs;
    }
}

void updateRoster(WorldState& state) {
    Dynamics& dynamics = state.dynamics;
    dynamics.awakeBodies.clear();
    dynamics.awakeKinematics.clear();
    for (std::uint32_t body = 0; body < dynamics.bodies.size(); ++body) {
        if (!dynamics.bodies[body].awake) continue;
        dynamics.awakeBodies.push_back(body);
        if (!dynamics.bodies[body].isDynamic()) dynamics.awakeKinematics.push_back(body);
    }
    const auto isFree = [&](std::uint32_t body) {
        return body != kNoIndex && dynamics.bodies[body].awake && dynamics.bodies[body].isDynamic();
    };
    dynamics.awakeJoints.clear();
    for (std::uint32_t joint = 0; joint < dynamics.joints.size(); ++joint) {
        if (isFree(dynamics.joints[joint].a) || isFree(dynamics.joints[joint].b)) dynamics.awakeJoints.push_back(joint);
    }
    state.awakePairs = 0;
    promotePairs(state);
    state.rosterStale = false;
}

void sleepQuietIslands(WorldState& state, const IslandPlan& plan) {
    for (const Island& island : plan.islands) {
        bool quiet = state.settings.sleep && !island.driven;
        const bool maySleep = quiet;
        for (const std::uint32_t index : island.bodies.of(plan.bodies)) {
            Body& body = state.dynamics.bodies[index];
            body.substeps = island.substeps;
            const bool still = maySleep && isStill(state, body, island, kStillSpeed);
            body.stillTime = still ? body.stillTime + static_cast<float>(state.dynamics.stepTime) : 0;
            const bool trembles = maySleep && island.flexes && onlyTrembles(state, index, island);
            // A body with a new box has pairs to lose, and only awake pairs are looked at.
            quiet = quiet && (body.stillTime >= kTimeToSleep || trembles) && !body.reboxed;
        }
        if (quiet) putToSleep(state, island.bodies.of(plan.bodies));
    }
}

}  // namespace sinew
