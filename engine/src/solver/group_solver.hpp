// Takes one group of islands through all the substeps of a step.
//
// Each body has its own substep, and a constraint takes the longer of its two bodies'. This is the subcycling of
// explicit finite elements (Belytschko, Yen and Mullen, 1979). Between its own substeps a constraint's force is
// constant, and acts on both bodies for the same time, so momentum is kept.
#pragma once

#include "solver/contact_solver.hpp"
#include "solver/deformable_solver.hpp"
#include "solver/impact_solver.hpp"
#include "solver/joint_solver.hpp"

namespace sinew {

/// Holds only scratch space, so each thread has one.
class GroupSolver {
public:
    void solve(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group, ParallelFor loops);

private:
    /// Those of one level.
    struct Constraints {
        ContactSolver contacts;
        JointSolver joints;
        ImpactSolver impacts;
    };

    void addConstraints(const IslandBuilder& islands, const IslandGroup& group);
    void prepare(Level level, std::span<const ContactConstraint> contacts);
    void advance(Level level, std::uint32_t substeps);
    void solveAndMove(Level level);

    SolverBodies bodies_;
    std::vector<Constraints> levels_;
    Level finest_ = 0;
    std::vector<DeformableSolver> deformablePool_;
    std::span<DeformableSolver> deformables_;  ///< For each island that has any. They work at the finest level.
};

}  // namespace sinew
