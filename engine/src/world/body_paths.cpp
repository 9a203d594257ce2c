#include "world/body_paths.hpp"

namespace sinew {
namespace {

/// Whether it is one, or could reach one in `time` (s) in any direction.
bool isNearSensor(const WorldState& state, std::uint32_t index, double time) {
    const Body& body = state.bodies[index];
    const double reach = body.collider->outerRadius + glm::length(body.velocity) * time +
                         state.speculation().forGravityScales(body.gravityScale).fall;
    bool near = state.bodies.properties(index).isSensor;
    state.broadPhase.sensorTree().query(toFloatAabb(grown({body.position, body.position}, reach)),
                                        [&](std::uint32_t sensor) { near = near || state.maySense(sensor, index); });
    return near;
}

}  // namespace

Aabb sweptBounds(const SweptCollider& moving) {
    const Collider& collider = *moving.collider;
    const Aabb turning = grown(transformed(collider.box, moving.rotation, moving.position),
                               glm::length(moving.angularMotion) * collider.angularMotionRadius);
    return swept({.low = glm::max(turning.low, moving.position - collider.outerRadius),
                  .high = glm::min(turning.high, moving.position + collider.outerRadius)},
                 moving.linearMotion);
}

void BodyPaths::clear() {
    for (const std::uint32_t body : moved_) {
        paths_[body].waypoints.clear();
        paths_[body].traced = false;
    }
    moved_.clear();
}

std::span<Path> BodyPaths::beginSolve(const WorldState& state, const StepContext& context) {
    if (!state.broadPhase.hasSensors()) return {};
    growTo(paths_, state.bodies.size());
    growTo(starts_, state.bodies.size());
    for (const std::uint32_t index : context.awakeBodies) {
        const Body& body = state.bodies[index];
        if (body.isAnchor()) continue;
        Path& path = paths_[index];
        Start& start = starts_[index];
        if (path.waypoints.empty()) {
            moved_.push_back(index);
            path.waypoints.push_back({0, body.pose()});
            // It may have slept until now.
            if (body.isDynamic()) path.add({context.startTime, body.pose()});
            const Deformable* deformable = state.bodies.deformableOf(body);
            start.vertices.resize(deformable != nullptr ? deformable->layout().mesh().vertexOwners.size() : 0);
            for (std::uint32_t i = 0; i < start.vertices.size(); ++i) start.vertices[i] = deformable->vertexAt(i);
        }
        start.waypointCount = path.waypoints.size();
        path.traced = body.isDynamic() && !body.isDeformable() && isNearSensor(state, index, context.stepTime);
    }
    return paths_;
}

void BodyPaths::endSolve(const WorldState& state, const StepContext& solved) {
    if (solved.paths.empty()) return;
    for (const std::uint32_t index : solved.awakeBodies) {
        const Body& body = state.bodies[index];
        if (!body.isDynamic() || body.isAnchor()) continue;
        std::vector<Waypoint>& waypoints = paths_[index].waypoints;
        // The solver's last waypoint is replaced. If the body has since been put back from a wall, all of them are.
        const std::size_t before = starts_[index].waypointCount;
        const bool corrected = waypoints.back().pose.position != body.position;
        waypoints.resize(corrected ? before : std::max(before, waypoints.size() - 1));
        paths_[index].add({solved.startTime + solved.stepTime, body.pose()});
    }
}

double BodyPaths::endOfLeg(const WorldState& state, std::uint32_t body, double time) const {
    if (!hasMoved(body)) return state.stepTime();
    const std::vector<Waypoint>& waypoints = paths_[body].waypoints;
    const auto next = std::ranges::upper_bound(waypoints, time, {}, &Waypoint::time);
    return next != waypoints.end() ? std::min(next->time, state.stepTime()) : state.stepTime();
}

SweptCollider BodyPaths::sweepOf(const WorldState& state, std::uint32_t index, double from, double to) const {
    if (!hasMoved(index)) return state.bodies.colliderOf(index);
    const Body& body = state.bodies[index];
    const std::vector<Waypoint>& waypoints = paths_[index].waypoints;
    const auto next = std::ranges::upper_bound(waypoints, from, {}, &Waypoint::time);
    const Waypoint& start = *std::prev(next);
    // The motion in one second.
    SweptCollider sweep = sweptColliderAt(*body.collider, start.pose);
    if (!body.isDynamic()) {
        sweep.linearMotion = body.velocity;
        sweep.angularMotion = body.angularVelocity;
    } else if (next != waypoints.end()) {
        sweep.linearMotion = (next->pose.position - start.pose.position) / (next->time - start.time);
        sweep.angularMotion = turnBetween(start.pose.orientation, next->pose.orientation) / (next->time - start.time);
    }
    sweep = sweep.at(from - start.time);
    sweep.linearMotion *= to - from;
    sweep.angularMotion *= to - from;
    return sweep;
}

Vec3 BodyPaths::startOf(const WorldState& state, std::uint32_t body, std::uint32_t vertex) const {
    return hasMoved(body) ? starts_[body].vertices[vertex]
                          : state.bodies.deformableOf(state.bodies[body])->vertexAt(vertex);
}

Aabb BodyPaths::boundsOf(const WorldState& state, std::uint32_t body) const {
    if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[body])) {
        Aabb start = kEmptyBox;
        for (std::size_t i = 0; hasMoved(body) && i < starts_[body].vertices.size(); ++i)
            start = merged(start, starts_[body].vertices[i]);
        return merged(deformable->bounds(), grown(start, deformable->layout().radius()));
    }
    Aabb box = sweptBounds(state.bodies.colliderOf(body));
    for (double from = 0; from < state.stepTime();) {
        const double to = endOfLeg(state, body, from);
        box = merged(box, sweptBounds(sweepOf(state, body, from, to)));
        from = to;
    }
    return box;
}

}  // namespace sinew
