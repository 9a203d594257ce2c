#include "world/simulation.hpp"

#include <chrono>

#include "world/continuous.hpp"
#include "world/joints.hpp"
#include "world/kinematic_targets.hpp"
#include "world/overlap_parting.hpp"
#include "world/sleep.hpp"
#include "world/tearing.hpp"

namespace sinew {
namespace {

/// The most times that one step is taken again. What breaks after that breaks as the step ends.
constexpr int kMaxRetakes = 8;

}  // namespace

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
    constexpr std::array kNames{"broad phase", "narrow phase", "solver", "fast bodies", "sleep", "breaking"};
    static_assert(kNames.size() == static_cast<std::size_t>(Stage::Count));
    std::vector<debug::StageTime> times;
    times.reserve(kNames.size());
    for (std::size_t i = 0; i < kNames.size(); ++i) times.push_back({kNames[i], stageSeconds_[i]});
    return times;
}

void Simulation::step() {
    stageSeconds_ = {};
    state.fractures.clear();
    deactivateBrokenJoints(state);
    takeUpEdits();
    std::vector<Shattering> late;
    if (state.settings.solver == Solver::Classic) {
        stepClassic();
    } else if (state.bodies.hasBrittleBodies()) {
        late = stepWithShattering();
    } else {
        findContacts();
        solveDefault();
    }
    state.contacts.publishEvents(sensorUpdater_.events());
    state.bodies.clearForces();
    ++state.steps;

    assert(state.bodies.isValid());
    assert(state.joints.isValid());
    assert(state.broadPhase.isValid(state.bodies));
    assert(state.contacts.isValid(state.islands, state.broadPhase));
    assert(state.islands.isValid(state.bodies, state.joints));

    // These are edits like any between steps.
    reachKinematicTargets(state);
    timed(Stage::Breaking, [&] {
        shatterBodies(state, late);
        tearBodies(state, shapes);
    });
}

void Simulation::takeUpEdits() {
    paths_.clear();
    state.contacts.applyEdits(state.islands, state.broadPhase);
    updateAwakeLists();
}

/// Only a solve can tell how hard a body is hit. If that shatters it, the step is taken again with its pieces, which
/// may let a shot through to shatter another. Returns what shatters from an impact that was not foreseen.
std::vector<Shattering> Simulation::stepWithShattering() {
    for (int retakes = 0;; ++retakes) {
        findContacts();
        const bool canRetake = retakes < kMaxRetakes && ImpactMeter::foreseesShattering(state);
        if (canRetake) timed(Stage::Breaking, [&] { beforeImpacts_ = state; });
        solveDefault();
        std::vector<Shattering> shatterings;
        timed(Stage::Breaking, [&] { shatterings = planShatterings(state, shapes, impactMeter_.finishStep(state)); });
        if (shatterings.empty() || !canRetake) return shatterings;
        std::swap(state, beforeImpacts_);
        timed(Stage::Breaking, [&] { shatterBodies(state, shatterings); });
        takeUpEdits();
    }
}

void Simulation::solveDefault() {
    findSolidOverlaps(state);
    const std::uint32_t most = collisionSteps_.plan(state, contactUpdater_.constraints(), couplings_);
    if (most == 1) {
        advance(stepContext());
    } else {
        for (std::uint32_t count = most; count > 1; count /= 2) {
            if (collisionSteps_.select(state, count)) stepFastBodies();
        }
        collisionSteps_.select(state, 1);
        advance(selectedContext(collisionSteps_.slowContacts()), &collisionSteps_);
    }
    collisionSteps_.markOverloaded(state);
    finishJoints(state);
    partSolidOverlaps(state);
    updateSensors();
    updateFatAabbs();
    timed(Stage::Sleep, [&] { sleepRestingIslands(state, solver_.islands()); });
}

void Simulation::stepFastBodies() {
    const Speculation speculation = state.speculation(collisionSteps_.count());
    for (std::uint32_t i = 0; i < collisionSteps_.count(); ++i) {
        timed(Stage::BroadPhase, [&] {
            for (const std::uint32_t body : collisionSteps_.bodies())
                state.broadPhase.extend(body, state.bodies, speculation);
        });
        findContacts(&collisionSteps_);
        collisionSteps_.updateLists(state);
        StepContext context = selectedContext(contactUpdater_.constraints());
        context.startTime = i * context.stepTime;
        advance(context, &collisionSteps_);
        collisionSteps_.recordForces(state);
    }
    collisionSteps_.finish(state);
}

/// With `steps`, the context is that of their selected bodies.
void Simulation::advance(StepContext context, const CollisionSteps* steps) {
    context.paths = paths_.beginSolve(state, context);
    timed(Stage::Solver, [&] {
        dampDraggedBodies(context);
        const bool measuresImpacts = state.bodies.hasBrittleBodies();
        if (measuresImpacts) impactMeter_.beforeSolve(state, context);
        solver_.solve(context, pool_);
        if (measuresImpacts) impactMeter_.afterSolve(state, context);
        moveKinematicBodies(context.stepTime);
    });
    timed(Stage::Continuous, [&] { sweepBodies(state, context, caster_); });
    paths_.endSolve(state, context);
    timed(Stage::NarrowPhase, [&] {
        const bool divided = steps != nullptr && steps->count() > 1;
        touchFinder_.update(state, context, contactUpdater_.approaches(divided), steps, pool_);
    });
}

void Simulation::updateSensors() {
    timed(Stage::Continuous, [&] { sensorUpdater_.update(state, paths_, pool_); });
}

void Simulation::stepClassic() {
    const std::span clusters = state.classicParticles.update(state.entities, state.bodies, state.stepTime());
    const std::span paths = paths_.beginSolve(state, stepContext());
    timed(Stage::Solver, [&] {
        classic::advance(stepContext(), clusters, state.settings);
        moveKinematicBodies(state.stepTime());
    });
    updateFatAabbs();
    findContacts();
    StepContext context = stepContext();
    context.paths = paths;
    timed(Stage::Solver, [&] { classic::collide(context, clusters); });
    paths_.endSolve(state, context);
    touchFinder_.update(state, context, contactUpdater_.approaches(false), nullptr, pool_);
    updateSensors();
    updateFatAabbs();
}

void Simulation::findContacts(const CollisionSteps* steps) {
    timed(Stage::BroadPhase, [&] { contactUpdater_.addNewPairs(state, pool_); });
    timed(Stage::NarrowPhase, [&] { contactUpdater_.updatePairs(state, pool_, steps); });
    updateAwakeLists();
    findCouplings(state, couplings_);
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

void Simulation::moveKinematicBodies(double time) {
    for (const std::uint32_t body : state.islands.awakeKinematics()) state.bodies.moveKinematic(body, time);
}

void Simulation::dampDraggedBodies(const StepContext& context) {
    for (const std::uint32_t index : context.awakeJoints) {
        const Joint& joint = state.joints[index];
        if (joint.kind != JointKind::Drag) continue;
        const double divisor = 1 + kDragAngularDamping * context.stepTime;
        Body& body = state.bodies[joint.b];
        if (!body.isAnchor()) {
            body.angularVelocity /= divisor;
        } else if (Deformable& whole = *state.bodies.deformableOf(state.bodies[body.anchorOf]);
                   whole.embedding() != nullptr) {
            whole.addVelocity(Vec3{0}, whole.motion().spin * (1 / divisor - 1));
            state.bodies.followEdit(body.anchorOf);
        }
    }
}

StepContext Simulation::stepContext() {
    return {.bodies = state.bodies.all(),
            .previousPoses = state.bodies.previousPoses(),
            .deformables = state.bodies.deformables(),
            .joints = state.joints.all(),
            .awakeBodies = state.islands.awakeBodies(),
            .awakeKinematics = state.islands.awakeKinematics(),
            .awakeJoints = state.islands.awakeJoints(),
            .contacts = contactUpdater_.constraints(),
            .couplings = couplings_,
            .surroundings = &surroundings_,
            .gravity = state.settings.gravity,
            .stepTime = state.stepTime(),
            .maxSubstepRate = state.settings.maxSubstepRate};
}

/// For one collision step of the selected bodies.
StepContext Simulation::selectedContext(std::span<const ContactConstraint> contacts) {
    StepContext context = stepContext();
    context.awakeBodies = collisionSteps_.bodies();
    context.awakeJoints = collisionSteps_.joints();
    context.contacts = contacts;
    context.stepTime /= collisionSteps_.count();
    return context;
}

}  // namespace sinew
