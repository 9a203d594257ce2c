// A world's state, and the scratch space and threads that step it.
#pragma once

#include <sinew/debug/internals.hpp>

#include "collision/casts.hpp"
#include "solver/solver.hpp"
#include "world/broad_phase.hpp"
#include "world/contacts.hpp"

namespace sinew {

struct Simulation {
    explicit Simulation(const Settings& settings);

    void step();

    WorldState state;
    ModelCache models;
    std::array<debug::StageTime, 5> stageTimes{
        {{"broad phase"}, {"narrow phase"}, {"solver"}, {"fast bodies"}, {"sleep"}}};

private:
    enum class Stage : std::uint8_t { Broad, Narrow, Solver, Sweep, Sleep };

    template <class Work>
    void timed(Stage stage, const Work& work);
    void stepDefault();
    void stepClassic();
    void findContacts();
    void callRoll();
    void moveKinematicBodies();
    void steadyDraggedBodies();
    void clearPushes();

    ThreadPool pool_;
    BroadPhase broadPhase_;
    ContactStage contacts_;
    IslandSolver solver_;
    Probe probe_;
};

}  // namespace sinew
