#include "solver/contact_solver.hpp"

#include "wide/prefetch.hpp"

namespace sinew {

void ContactSolver::begin(Level level) {
    level_ = level;
    colouring_.clear();
    unbatched_.clear();
}

template <class Kernel>
void ContactSolver::run(const SolverBodies& bodies, const Kernel& kernel) {
    const std::span colours = colouring_.colours();
    bodies.loops().byColour(colours.first(colours.size() - colouring_.overflow().size()), batches_,
                            [&](std::span<ContactBatch> batches) { kernel(bodies.substep(level_), batches); });
}

void ContactSolver::prepare(const SolverBodies& bodies, std::span<const ContactConstraint> contacts) {
    colouring_.colour(bodies.slotCount(), false);
    growTo(batches_, batchCount());
    run(bodies, [&](const Substep& substep, std::span<ContactBatch> batches) {
        for (const ContactBatch& batch : batches) pack(&batch - batches_.data(), contacts);
        prepareContacts(substep, batches);
    });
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

void ContactSolver::pack(std::size_t index, std::span<const ContactConstraint> contacts) {
    ContactBatch& batch = batches_[index];
    const std::span edges = colouring_.batch(index);
    batch.count = static_cast<std::uint32_t>(edges.size());
    batch.pointCount = edges.back().kind;
    batch.resistsRolling = false;
    batch.a.fill(kStaticSlot);
    batch.b.fill(kStaticSlot);
    batch.massFraction = batch.elasticDepth = {};
    batch.manifolds.fill(&noContact_);
    for (std::size_t lane = 0; lane < edges.size(); ++lane) {
        const ContactConstraint& contact = contacts[edges[lane].constraint];
        batch.a[lane] = edges[lane].a;
        batch.b[lane] = edges[lane].b;
        batch.massFraction.lane[lane] = contact.massFraction;
        batch.elasticDepth.lane[lane] = contact.elasticDepth;
        batch.manifolds[lane] = contact.manifold;
        // The kernel reads it once a block of batches has been packed.
        prefetch(*contact.manifold, offsetof(Manifold, rollingTorque));
        batch.resistsRolling = batch.resistsRolling || contact.resistsRolling;
    }
}

void ContactSolver::solve(const SolverBodies& bodies) {
    run(bodies, solveContacts);
    for (ScalarContact& contact : scalars_) contact.solve(bodies.substep(level_));
}

void ContactSolver::relax(const SolverBodies& bodies) {
    run(bodies, relaxContacts);
    for (ScalarContact& contact : scalars_) contact.relax(bodies.substep(level_));
}

void ContactSolver::store(const SolverBodies& bodies, float stepRate) const {
    bodies.loops().blocks(batchCount(), ParallelFor::kGrain, [&](std::size_t first, std::size_t last) {
        storeContacts(bodies.substep(level_), std::span(batches_).subspan(first, last - first), stepRate);
    });
    for (const ScalarContact& contact : scalars_) contact.store(bodies.substep(level_), stepRate);
}

}  // namespace sinew
