#include "solver/contact_solver.hpp"

namespace sinew {

void ContactSolver::begin(Level level) {
    level_ = level;
    colouring_.clear();
    unbatched_.clear();
}

void ContactSolver::prepare(const SolverBodies& bodies, std::span<const ContactConstraint> contacts) {
    colouring_.colour(bodies.slotCount(), false);
    kernels_->reserve(blocks().count);
    bodies.loops().byColour(
        colours(), [&](IndexRange range) { kernels_->prepare(bodies.substep(level_), range, colouring_, contacts); });
    scalars_.clear();
    for (const Colouring::Edge& edge : colouring_.overflow()) {
        scalars_.emplace_back(bodies.substep(level_), SlotPair{edge.a, edge.b}, contacts[edge.constraint]);
    }
    for (const Colouring::Edge& edge : unbatched_) {
        const ContactConstraint& contact = contacts[edge.constraint];
        const glm::vec3 spin = sharedSpin(bodies.context().bodies[contact.a], bodies.context().bodies[contact.b]);
        scalars_.emplace_back(bodies.substep(level_), SlotPair{edge.a, edge.b}, contact,
                              contact.corotates ? spin : glm::vec3{0});
    }
    for (const ScalarContact& contact : scalars_) contact.warmStart(bodies.substep(level_));
}

void ContactSolver::solve(const SolverBodies& bodies) {
    bodies.loops().byColour(colours(), [&](IndexRange range) { kernels_->solve(bodies.substep(level_), range); });
    for (ScalarContact& contact : scalars_) contact.solve(bodies.substep(level_));
}

void ContactSolver::relax(const SolverBodies& bodies) {
    bodies.loops().byColour(colours(), [&](IndexRange range) { kernels_->relax(bodies.substep(level_), range); });
    for (ScalarContact& contact : scalars_) contact.relax(bodies.substep(level_));
}

void ContactSolver::store(const SolverBodies& bodies, float stepRate) const {
    bodies.loops().ranges(blocks(),
                          [&](IndexRange range) { kernels_->store(bodies.substep(level_), range, stepRate); });
    for (const ScalarContact& contact : scalars_) contact.store(bodies.substep(level_), stepRate);
}

}  // namespace sinew
