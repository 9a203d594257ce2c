#include "solver/solver.hpp"

namespace sinew {
namespace {

/// A group that costs more than this is shared among the threads, colour by colour. Smaller ones get a thread each.
constexpr std::uint32_t kMinSharedCost = 3000;

}  // namespace

void IslandSolver::solve(const StepContext& context, ThreadPool& pool) {
    islands_.build(context);
    solvers_.resize(pool.size());
    smallGroups_.clear();
    for (const IslandGroup& group : islands_.groups()) {
        if (group.cost > kMinSharedCost) {
            solvers_[0].solve(context, islands_, group, ParallelFor(&pool));
        } else {
            smallGroups_.push_back(&group);
        }
    }
    pool.forEachBlock(smallGroups_.size(), 1, [&](std::size_t index, std::size_t, std::size_t thread) {
        solvers_[thread].solve(context, islands_, *smallGroups_[index], ParallelFor());
    });
    pushOut_.solve(context);
}

}  // namespace sinew
