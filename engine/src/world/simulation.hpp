// A world's state, and the scratch space and threads that step it.
#pragma once

#include <sinew/debug/internals.hpp>

#include "collision/casts.hpp"
#include "solver/solver.hpp"
#include "world/contact_updater.hpp"
#include "world/couplings.hpp"
#include "world/sensor_updater.hpp"
#include "world/shattering.hpp"

namespace sinew {

struct Simulation {
    explicit Simulation(const Settings& settings);

    void step();
    /// Of the last step.
    [[nodiscard]] std::vector<debug::StageTime> stageTimes() const;

    WorldState state;
    ShapeCache shapes;

private:
    enum class Stage : std::uint8_t { BroadPhase, NarrowPhase, Solver, Continuous, Sleep, Breaking, Count };

    template <class Work>
    void timed(Stage stage, const Work& work);
    void takeUpEdits();
    std::vector<Shattering> stepWithShattering();
    void solveDefault();
    void stepClassic();
    void stepFastBodies();
    void findContacts(const CollisionSteps* steps = nullptr);
    void advance(StepContext context, const CollisionSteps* steps = nullptr);
    void updateSensors();
    void updateAwakeLists();
    void updateFatAabbs();
    void moveKinematicBodies(double time);
    void dampDraggedBodies(const StepContext& context);
    StepContext stepContext();
    StepContext selectedContext(std::span<const ContactConstraint> contacts);

    ThreadPool pool_;
    BlockLists<std::uint32_t> refitted_;
    ContactUpdater contactUpdater_;
    std::vector<BodyPair> couplings_;
    WorldSurroundings surroundings_{state};
    CollisionSteps collisionSteps_;
    TouchFinder touchFinder_;
    BodyPaths paths_;
    SensorUpdater sensorUpdater_;
    IslandSolver solver_;
    SphereCaster caster_;
    ImpactMeter impactMeter_;
    WorldState beforeImpacts_;  ///< What a step is taken again from, when something shatters in it.
    std::array<double, static_cast<std::size_t>(Stage::Count)> stageSeconds_{};
};

}  // namespace sinew
