#include "solver/contact_solver.hpp"

#include "wide/prefetch.hpp"

namespace sinew {

template <class Kernel>
void ContactSolver::run(const SolverBodies& bodies, const Kernel& kernel) {
    const std::span colours = colouring_.colours();
    bodies.loops().byColour(colours.first(colours.size() - colouring_.overflow().size()), batches_,
                            [&](std::span<ContactBatch> batches) { kernel(bodies.substep(), batches); });
}

void ContactSolver::prepare(const SolverBodies& bodies, std::span<const ContactConstraint> contacts) {
    colouring_.colour(bodies.slotCount(), false);
    growTo(batches_, batchCount());
    run(bodies, [&](const Substep& substep, std::span<ContactBatch> batches) {
        for (const ContactBatch& batch : batches) pack(&batch - batches_.data(), contacts);
        prepareContacts(substep, batches);
    });
    overflow_.clear();
    for (const Colouring::Edge& edge : colouring_.overflow()) {
        overflow_.emplace_back(bodies.substep(), SlotPair{edge.a, edge.b}, *contacts[edge.constraint].manifold);
        overflow_.back().warmStart(bodies.substep());
    }
}

void ContactSolver::pack(std::size_t index, std::span<const ContactConstraint> contacts) {
    ContactBatch& batch = batches_[index];
    const std::span edges = colouring_.batch(index);
    batch.count = static_cast<std::uint32_t>(edges.size());
    batch.pointCount = edges.back().kind;
    batch.resistsRolling = false;
    batch.a.fill(kStaticSlot);
    batch.b.fill(kStaticSlot);
    batch.manifolds.fill(&noContact_);
    for (std::size_t lane = 0; lane < edges.size(); ++lane) {
        const ContactConstraint& contact = contacts[edges[lane].constraint];
        batch.a[lane] = edges[lane].a;
        batch.b[lane] = edges[lane].b;
        batch.manifolds[lane] = contact.manifold;
        // The kernel reads it once a block of batches has been packed.
        prefetch(*contact.manifold, offsetof(Manifold, rollingTorque));
        batch.resistsRolling = batch.resistsRolling || contact.resistsRolling;
    }
}

void ContactSolver::solve(const SolverBodies& bodies) {
    run(bodies, solveContacts);
    for (ScalarContact& contact : overflow_) contact.solve(bodies.substep());
}

void ContactSolver::relax(const SolverBodies& bodies) {
    run(bodies, relaxContacts);
    for (ScalarContact& contact : overflow_) contact.relax(bodies.substep());
}

void ContactSolver::store(const SolverBodies& bodies, float stepRate) {
    bodies.loops().blocks(batchCount(), ParallelFor::kGrain, [&](std::size_t first, std::size_t last) {
        storeContacts(bodies.substep(), std::span(batches_).subspan(first, last - first), stepRate);
    });
    for (const ScalarContact& contact : overflow_) contact.store(bodies.substep(), stepRate);
}

}  // namespace sinew
