#include "world/simulation.hpp"

#include <chrono>

#include "world/sleep.hpp"
#include "world/sweep.hpp"

namespace sinew {
namespace {

/// 1/s. A body that hangs from a hand would otherwise swing for ever.
constexpr double kDragDamping = 4;

}  // namespace

Simulation::Simulation(const Settings& settings) : pool_(settings.threads) {
    state.settings = settings;
    state.dynamics.gravity = settings.gravity;
    state.dynamics.stepTime = 1 / settings.rate;
}

template <class Work>
void Simulation::timed(Stage stage, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    stageTimes[static_cast<std::size_t>(stage)].seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Simulation::step() {
    for (debug::StageTime& stage : stageTimes) stage.seconds = 0;
    contacts_.applyChanges(state);
    callRoll();
    if (state.isClassic()) {
        stepClassic();
    } else {
        stepDefault();
    }
    clearPushes();
    ++state.steps;
}

void Simulation::stepDefault() {
    findContacts();
    timed(Stage::Solver, [&] {
        steadyDraggedBodies();
        solver_.solve(state.dynamics, contacts_.touches(), pool_);
        moveKinematicBodies();
    });
    timed(Stage::Sweep, [&] { sweepFastBodies(state, probe_); });
    timed(Stage::Broad, [&] { broadPhase_.updateReservations(state, pool_); });
    timed(Stage::Sleep, [&] { sleepQuietIslands(state, solver_.plan()); });
}

void Simulation::stepClassic() {
    timed(Stage::Solver, [&] {
        classic::advance(state.dynamics, state.clusters, state.settings);
        moveKinematicBodies();
    });
    timed(Stage::Broad, [&] { broadPhase_.updateReservations(state, pool_); });
    findContacts();
    timed(Stage::Solver, [&] { classic::collide(state.dynamics, state.clusters, contacts_.touches()); });
    timed(Stage::Broad, [&] { broadPhase_.updateReservations(state, pool_); });
}

void Simulation::findContacts() {
    timed(Stage::Broad, [&] { broadPhase_.findPairs(state, pool_); });
    timed(Stage::Narrow, [&] { contacts_.update(state, pool_); });
    callRoll();
}

void Simulation::callRoll() {
    if (state.rosterStale) timed(Stage::Sleep, [&] { updateRoster(state); });
}

void Simulation::moveKinematicBodies() {
    Dynamics& dynamics = state.dynamics;
    for (const std::uint32_t index : dynamics.awakeKinematics) {
        Body& body = dynamics.bodies[index];
        dynamics.lastPoses[index] = body.pose();
        body.position += body.velocity * dynamics.stepTime;
        body.orientation = glm::normalize(rotationBy(body.spin * dynamics.stepTime) * body.orientation);
    }
}

void Simulation::steadyDraggedBodies() {
    Dynamics& dynamics = state.dynamics;
    for (const std::uint32_t joint : dynamics.awakeJoints) {
        if (dynamics.joints[joint].kind != JointKind::Drag) continue;
        dynamics.bodies[dynamics.joints[joint].b].spin /= 1 + kDragDamping * dynamics.stepTime;
    }
}

void Simulation::clearPushes() {
    for (const std::uint32_t index : state.pushed) {
        Body& body = state.dynamics.bodies[index];
        if (body.collider == nullptr) continue;
        body.force = state.records[index].force;
        body.torque = state.entities[body.owner].def->torque;
    }
    state.pushed.clear();
}

}  // namespace sinew
