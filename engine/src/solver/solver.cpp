#include "solver/solver.hpp"

namespace sinew {
namespace {

/// A group of more bodies and constraints than this is worth sharing among threads, colour by colour.
constexpr std::uint32_t kSharedWeight = 3000;

}  // namespace

void IslandSolver::solve(Dynamics& dynamics, std::span<const Touch> touches, ThreadPool& pool) {
    plan_.make(dynamics, touches);
    solvers_.resize(pool.size());
    smallGroups_.clear();
    for (const Group& group : plan_.groups) {
        if (group.weight > kSharedWeight) {
            solvers_[0].solve(dynamics, plan_, group, &pool);
        } else {
            smallGroups_.push_back(&group);
        }
    }
    pool.forEachBlock(smallGroups_.size(), 1, [&](std::size_t index, std::size_t, std::size_t thread) {
        solvers_[thread].solve(dynamics, plan_, *smallGroups_[index], nullptr);
    });
}

}  // namespace sinew
