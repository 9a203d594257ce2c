// The default solver: sequential impulses in substeps, island by island.
#pragma once

#include "solver/group_solver.hpp"
#include "solver/push_out.hpp"

namespace sinew {

class IslandSolver {
public:
    /// Advances the awake dynamic bodies by a step.
    void solve(const StepContext& context, ThreadPool& pool);

    /// Of the last step.
    [[nodiscard]] const IslandBuilder& islands() const { return islands_; }

private:
    IslandBuilder islands_;
    PushOut pushOut_;
    std::vector<const IslandGroup*> smallGroups_;
    std::vector<GroupSolver> solvers_;  ///< For each thread.
};

}  // namespace sinew
