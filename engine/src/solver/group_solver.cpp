#include "solver/group_solver.hpp"

#include "solver/rest_depth.hpp"

namespace sinew {

void GroupSolver::solve(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group,
                        ParallelFor loops) {
    finest_ = group.finestLevel;
    bodies_.begin(context, islands, group, loops);
    addConstraints(islands, group);
    bodies_.load(group.joints.count > 0 || !context.softBodies.empty());
    for (Level level = 0; level <= finest_; ++level) prepare(level, islands.contactsIn(group));

    advance(0, islands.baseSubsteps(), true);

    const auto stepRate = static_cast<float>(1 / context.stepTime);
    soft_.store(bodies_, stepRate);
    for (const Constraints& constraints : std::span(levels_).first(finest_ + 1)) {
        constraints.contacts.store(bodies_, stepRate);
        constraints.joints.store(bodies_);
    }
    for (const Constraints& constraints : std::span(levels_).first(finest_ + 1)) constraints.impacts.store(stepRate);
    bodies_.store();
}

void GroupSolver::addConstraints(const IslandBuilder& islands, const IslandGroup& group) {
    growTo(levels_, finest_ + 1);
    for (Level level = 0; level <= finest_; ++level) {
        levels_[level].contacts.begin(level);
        levels_[level].joints.begin(level);
        levels_[level].impacts.begin(level);
    }
    soft_.begin(finest_);
    const double baseRate = islands.baseSubsteps() / bodies_.context().stepTime;
    const auto baseSpringRate = static_cast<float>(kContactStiffness * baseRate * baseRate);
    const std::span contacts = islands.contactsIn(group);
    for (std::uint32_t index = 0; index < contacts.size(); ++index) {
        const ContactConstraint& contact = contacts[index];
        const Level level = islands.levelOf(contact.a, contact.b);
        const SlotPair slots =
            bodies_.slotsFor(contact.a, contact.b, level, contact.corotates || contact.soft != nullptr);
        if (contact.needsImpactSolve) levels_[level].impacts.add(contact, slots);
        if (contact.soft != nullptr) {
            soft_.add(contact, slots);
        } else {
            const float springRate = baseSpringRate * static_cast<float>(1U << (2U * level)) * contact.massFraction;
            if (springRate != contact.springRate) setSpringRate(*contact.manifold, springRate);
            levels_[level].contacts.add(index, contact, slots);
        }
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
        soft_.prepare(bodies_, constraints.joints);
        soft_.beforeJoints();
    }
    constraints.joints.warmStart(bodies_);
    if (bodies_.hasBodies(level)) bodies_.adoptWarmStart(level);
}

/// Catto's "soft step": one biased pass over the constraints, and one that relaxes them. Between the two, the finer
/// levels catch up.
// NOLINTNEXTLINE(misc-no-recursion): once for each level
void GroupSolver::advance(Level level, std::uint32_t substeps, bool endsStep) {
    for (; !bodies_.hasBodies(level); ++level) substeps *= 2;
    auto finer = static_cast<Level>(level + 1);
    while (finer < finest_ && !bodies_.hasBodies(finer)) ++finer;

    for (std::uint32_t i = 0; i < substeps; ++i) {
        const bool last = endsStep && i + 1 == substeps;
        solveAndMove(level);
        if (level < finest_) {
            bodies_.updateFinerWarmStarts(level, level);
            advance(static_cast<Level>(level + 1), 2, last);
            bodies_.updateFinerWarmStarts(level, finer);
        }
        // Joints are not relaxed: the velocity that keeps one closed is real, and removing it would damp every swing.
        levels_[level].contacts.relax(bodies_);
        if (level == finest_) soft_.relaxContacts(bodies_, last);
    }
}

void GroupSolver::solveAndMove(Level level) {
    Constraints& constraints = levels_[level];
    const bool soft = level == finest_;
    constraints.impacts.solve(bodies_);
    bodies_.integrateVelocities(level);
    if (soft) soft_.integrateVelocities(bodies_);

    // Gauss-Seidel favours what it solves last, and penetration shows more than a joint's error.
    if (soft) soft_.beforeJoints();
    constraints.joints.solve(bodies_);
    if (soft) soft_.afterJoints();
    constraints.contacts.solve(bodies_);
    if (soft) soft_.solveContacts(bodies_);

    bodies_.integratePositions(level);
    if (soft) soft_.integratePositions(bodies_);
}

}  // namespace sinew
