// The default solver: sequential impulses in substeps, island by island.
#pragma once

#include "solver/group_solver.hpp"

namespace sinew {

class IslandSolver {
public:
    /// Moves the awake dynamic bodies on by a step.
    void solve(Dynamics& dynamics, std::span<const Touch> touches, ThreadPool& pool);

    /// Of the last step.
    [[nodiscard]] const IslandPlan& plan() const { return plan_; }

private:
    IslandPlan plan_;
    std::vector<const Group*> smallGroups_;
    std::vector<GroupSolver> solvers_;
};

}  // namespace sinew
