// Takes one group of islands through all the substeps of a step.
#pragma once

#include "solver/contact_solver.hpp"
#include "solver/impact_solver.hpp"
#include "solver/joint_solver.hpp"
#include "solver/soft_solver.hpp"

namespace sinew {

/// Holds only scratch space, so each thread has one.
class GroupSolver {
public:
    void solve(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group, ParallelFor loops);

private:
    void addConstraints(std::span<const ContactConstraint> contacts, std::span<const std::uint32_t> joints);
    void substep(bool last);

    SolverBodies bodies_;
    ContactSolver contacts_;
    JointSolver joints_;
    ImpactSolver impacts_;
    SoftSolver soft_;
};

}  // namespace sinew
