#include "solver/group_solver.hpp"

#include "solver/rest_depth.hpp"

namespace sinew {

void GroupSolver::solve(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group,
                        ParallelFor loops) {
    finest_ = group.finestLevel;
    bodies_.begin(context, islands, group, loops);
    addConstraints(islands, group);
    bodies_.load(group.joints.count > 0 || !deformables_.empty());
    for (Level level = 0; level <= finest_; ++level) prepare(level, islands.contactsIn(group));

    advance(0, islands.baseSubsteps());

    const auto stepRate = static_cast<float>(1 / context.stepTime);
    for (const Constraints& constraints : std::span(levels_).first(finest_ + 1)) {
        constraints.contacts.store(bodies_, stepRate);
        constraints.joints.store(bodies_);
    }
    for (const Constraints& constraints : std::span(levels_).first(finest_ + 1)) constraints.impacts.store(stepRate);
    bodies_.store();
    for (DeformableSolver& solver : deformables_) solver.store(bodies_.substep(finest_));
}

void GroupSolver::addConstraints(const IslandBuilder& islands, const IslandGroup& group) {
    growTo(levels_, finest_ + 1);
    for (Level level = 0; level <= finest_; ++level) {
        levels_[level].contacts.begin(level);
        levels_[level].joints.begin(level);
        levels_[level].impacts.begin(level);
    }
    const std::span deformableIslands = islands.deformableIslandsIn(group);
    growTo(deformablePool_, deformableIslands.size());
    deformables_ = std::span(deformablePool_).first(deformableIslands.size());
    for (std::size_t i = 0; i < deformables_.size(); ++i)
        deformables_[i].begin(bodies_, islands, islands.islands()[deformableIslands[i]]);
    const double baseRate = islands.baseSubsteps() / bodies_.context().stepTime;
    const auto baseSpringRate = static_cast<float>(kContactStiffness * baseRate * baseRate);
    const std::span contacts = islands.contactsIn(group);
    for (std::uint32_t index = 0; index < contacts.size(); ++index) {
        const ContactConstraint& contact = contacts[index];
        const Level level = islands.levelOf(contact.a, contact.b);
        const SlotPair slots = bodies_.slotsFor(contact.a, contact.b, level, contact.corotates);
        if (contact.needsImpactSolve) levels_[level].impacts.add(contact, slots);
        const float springRate = baseSpringRate * static_cast<float>(1U << (2U * level)) * contact.massFraction;
        if (springRate != contact.springRate) setSpringRate(*contact.manifold, springRate);
        levels_[level].contacts.add(index, contact, slots);
    }
    for (const std::uint32_t index : islands.jointsIn(group)) {
        const Joint& joint = bodies_.context().joints[index];
        const Level level = islands.levelOf(joint.a, joint.b);
        levels_[level].joints.add(index, joint, bodies_.slotsFor(joint.a, joint.b, level, true));
    }
}

/// Makes the Jacobians, and warm starts.
void GroupSolver::prepare(Level level, std::span<const ContactConstraint> contacts) {
    Constraints& constraints = levels_[level];
    constraints.contacts.prepare(bodies_, contacts);
    constraints.joints.prepare(bodies_);
    constraints.impacts.prepare(bodies_);
    if (level == finest_) {
        for (DeformableSolver& solver : deformables_) solver.prepare(bodies_.substep(level));
    }
    constraints.joints.warmStart(bodies_);
    if (bodies_.hasBodies(level)) bodies_.adoptWarmStart(level);
}

/// Catto's "soft step": one biased pass over the constraints, and one that relaxes them. Between the two, the finer
/// levels catch up.
// NOLINTNEXTLINE(misc-no-recursion): once for each level
void GroupSolver::advance(Level level, std::uint32_t substeps) {
    for (; !bodies_.hasBodies(level); ++level) substeps *= 2;
    auto finer = static_cast<Level>(level + 1);
    while (finer < finest_ && !bodies_.hasBodies(finer)) ++finer;

    for (std::uint32_t i = 0; i < substeps; ++i) {
        if (i > 0) bodies_.updateFinerWarmStarts(level);
        solveAndMove(level);
        if (level < finest_) {
            bodies_.beginFinerSubsteps(level);
            advance(static_cast<Level>(level + 1), 2);
            bodies_.endFinerSubsteps(level, finer);
        }
        // Joints are not relaxed: the velocity that keeps one closed is real, and removing it would damp every swing.
        levels_[level].contacts.relax(bodies_);
    }
}

void GroupSolver::solveAndMove(Level level) {
    Constraints& constraints = levels_[level];
    constraints.impacts.solve(bodies_);
    bodies_.integrateVelocities(level);

    // Gauss-Seidel favours what it solves last, and penetration shows more than a joint's error.
    constraints.joints.solve(bodies_);
    constraints.contacts.solve(bodies_);

    const std::span deformables = deformables_.first(level == finest_ ? deformables_.size() : 0);
    for (DeformableSolver& solver : deformables) solver.advance(bodies_.substep(level));
    bodies_.integratePositions(level);
    for (const DeformableSolver& solver : deformables) solver.finishSubstep(bodies_.substep(level));
}

}  // namespace sinew
