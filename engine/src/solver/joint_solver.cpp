#include "solver/joint_solver.hpp"

namespace sinew {

void JointSolver::prepare(const SolverBodies& bodies) {
    colouring_.colour(bodies.slotCount(), true);
    kernels_->reserve(colouring_.blockCount());
    bodies.loops().ranges(blocks(), [&](IndexRange range) {
        kernels_->load(bodies.substep(level_), range, colouring_, bodies.context());
    });
}

void JointSolver::warmStart(const SolverBodies& bodies) {
    bodies.loops().byColour(colouring_.colours(),
                            [&](IndexRange range) { kernels_->warmStart(bodies.substep(level_), range); });
}

void JointSolver::solve(const SolverBodies& bodies) {
    bodies.loops().byColour(colouring_.colours(),
                            [&](IndexRange range) { kernels_->solve(bodies.substep(level_), range); });
}

void JointSolver::store(const SolverBodies& bodies) const {
    bodies.loops().ranges(blocks(), [&](IndexRange range) {
        kernels_->store(bodies.substep(level_), range, colouring_, bodies.context().joints);
    });
}

}  // namespace sinew
