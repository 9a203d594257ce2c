// The joints at one level of a solve: colours them, and runs the kernels.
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
    [[nodiscard]] IndexRange blocks() const { return {0, static_cast<std::uint32_t>(colouring_.blockCount())}; }

    Level level_ = 0;
    Colouring colouring_;
    std::unique_ptr<JointKernels> kernels_ = JointKernels::make();
};

}  // namespace sinew
