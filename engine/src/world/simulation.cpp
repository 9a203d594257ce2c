#include "world/simulation.hpp"

#include <chrono>

#include "world/continuous.hpp"
#include "world/sleep.hpp"

namespace sinew {

Simulation::Simulation(const Settings& settings) : pool_(settings.threads) {
    state.settings = settings;
    // The classic solver resolves overlap after it has happened.
    state.lookahead = settings.solver == Solver::Classic ? 0 : state.stepTime();
}

template <class Work>
void Simulation::timed(Stage stage, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    stageSeconds_[static_cast<std::size_t>(stage)] +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<debug::StageTime> Simulation::stageTimes() const {
    constexpr std::array kNames{"broad phase", "narrow phase", "solver", "fast bodies", "sleep"};
    static_assert(kNames.size() == static_cast<std::size_t>(Stage::Count));
    std::vector<debug::StageTime> times;
    times.reserve(kNames.size());
    for (std::size_t i = 0; i < kNames.size(); ++i) times.push_back({kNames[i], stageSeconds_[i]});
    return times;
}

void Simulation::step() {
    stageSeconds_ = {};
    state.contacts.applyEdits(state.islands, state.broadPhase);
    updateAwakeLists();
    if (state.settings.solver == Solver::Classic) {
        stepClassic();
    } else {
        stepDefault();
    }
    state.bodies.clearForces();
    ++state.steps;

    assert(state.bodies.isValid());
    assert(state.joints.isValid());
    assert(state.broadPhase.isValid(state.bodies));
    assert(state.contacts.isValid(state.islands, state.broadPhase));
    assert(state.islands.isValid(state.bodies, state.joints));
}

void Simulation::stepDefault() {
    findContacts();
    timed(Stage::Solver, [&] {
        dampDraggedBodies();
        solver_.solve(stepContext(), pool_);
        moveKinematicBodies();
    });
    timed(Stage::Continuous, [&] { sweepFastBodies(state, caster_); });
    updateFatAabbs();
    timed(Stage::Sleep, [&] { sleepRestingIslands(state, solver_.islands()); });
}

void Simulation::stepClassic() {
    const std::span clusters = state.classicParticles.update(state.entities, state.bodies, state.stepTime());
    timed(Stage::Solver, [&] {
        classic::advance(stepContext(), clusters, state.settings);
        moveKinematicBodies();
    });
    updateFatAabbs();
    findContacts();
    timed(Stage::Solver, [&] { classic::collide(stepContext(), clusters); });
    updateFatAabbs();
}

void Simulation::findContacts() {
    timed(Stage::BroadPhase, [&] { contactUpdater_.addNewPairs(state, pool_); });
    timed(Stage::NarrowPhase, [&] { contactUpdater_.updatePairs(state, pool_); });
    updateAwakeLists();
}

void Simulation::updateAwakeLists() {
    timed(Stage::Sleep, [&] {
        if (state.islands.updateAwakeLists(state.joints)) state.contacts.partition(state.islands);
    });
}

void Simulation::updateFatAabbs() {
    timed(Stage::BroadPhase, [&] {
        state.broadPhase.updateAll(state.islands.awakeBodies(), state.bodies, state.speculation(), pool_, refitted_);
    });
}

void Simulation::moveKinematicBodies() {
    for (const std::uint32_t body : state.islands.awakeKinematics()) state.bodies.moveKinematic(body, state.stepTime());
}

void Simulation::dampDraggedBodies() {
    for (const std::uint32_t index : state.islands.awakeJoints()) {
        const Joint& joint = state.joints[index];
        if (joint.kind == JointKind::Drag)
            state.bodies[joint.b].angularVelocity /= 1 + kDragAngularDamping * state.stepTime();
    }
}

StepContext Simulation::stepContext() {
    return {.bodies = state.bodies.all(),
            .previousPoses = state.bodies.previousPoses(),
            .softBodies = state.bodies.softBodies(),
            .joints = state.joints.all(),
            .awakeBodies = state.islands.awakeBodies(),
            .awakeKinematics = state.islands.awakeKinematics(),
            .awakeJoints = state.islands.awakeJoints(),
            .contacts = contactUpdater_.constraints(),
            .gravity = state.settings.gravity,
            .stepTime = state.stepTime(),
            .maxSubstepRate = state.settings.maxSubstepRate};
}

}  // namespace sinew
