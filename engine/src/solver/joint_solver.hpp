// The joints at one level of a solve: colours them, packs them into batches, and runs the kernels.
#pragma once

#include "solver/colouring.hpp"
#include "solver/joint_kernels.hpp"
#include "solver/solver_bodies.hpp"

namespace sinew {

class JointSolver {
public:
    void begin(Level level) {
        level_ = level;
        colouring_.clear();
    }
    void add(std::uint32_t index, const Joint& joint, SlotPair slots) {
        colouring_.add({slots.a, slots.b, index, static_cast<std::uint8_t>(joint.kind)});
    }

    void prepare(const SolverBodies& bodies);
    void warmStart(const SolverBodies& bodies);
    void solve(const SolverBodies& bodies);
    void store(const SolverBodies& bodies) const;

private:
    void prefetchJoints(std::span<const Joint> joints, std::size_t index) const;
    void pack(const SolverBodies& bodies, std::size_t index);
    void unpack(const SolverBodies& bodies, std::size_t index) const;

    Level level_ = 0;
    Colouring colouring_;
    std::vector<JointBatch> batches_;
    /// For each batch, and apart from them so that a joint pays only for the axes that it has.
    std::vector<std::array<AxisLanes, kJointAxes>> axes_;
};

}  // namespace sinew
