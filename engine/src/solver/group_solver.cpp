#include "solver/group_solver.hpp"

namespace sinew {

void GroupSolver::solve(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group,
                        ParallelFor loops) {
    bodies_.begin(context, islands, group, loops);
    addConstraints(islands.contactsIn(group), islands.jointsIn(group));
    bodies_.load(group.substeps, group.joints.count > 0 || soft_.hasContacts());

    contacts_.prepare(bodies_, islands.contactsIn(group));
    joints_.prepare(bodies_);
    impacts_.prepare(bodies_);
    soft_.prepare(bodies_, joints_);
    soft_.beforeJoints();
    joints_.warmStart(bodies_);
    bodies_.adoptWarmStart();

    for (std::uint32_t i = 0; i < group.substeps; ++i) substep(i + 1 == group.substeps);

    const auto stepRate = static_cast<float>(1 / context.stepTime);
    contacts_.store(bodies_, stepRate);
    soft_.store(bodies_, stepRate);
    impacts_.store(stepRate);
    joints_.store(bodies_);
    bodies_.store();
}

void GroupSolver::addConstraints(std::span<const ContactConstraint> contacts, std::span<const std::uint32_t> joints) {
    contacts_.clear();
    joints_.clear();
    impacts_.clear();
    soft_.clear();
    for (std::uint32_t index = 0; index < contacts.size(); ++index) {
        const ContactConstraint& contact = contacts[index];
        const SlotPair slots = bodies_.slotsFor(contact.a, contact.b);
        if (contact.needsImpactSolve) impacts_.add(contact, slots);
        if (contact.soft != nullptr) {
            soft_.add(contact, slots);
        } else {
            contacts_.add(index, contact, slots);
        }
    }
    for (const std::uint32_t index : joints) {
        const Joint& joint = bodies_.context().joints[index];
        joints_.add(index, joint, bodies_.slotsFor(joint.a, joint.b));
    }
}

/// Catto's "soft step": one biased pass over the constraints, and one that relaxes them.
void GroupSolver::substep(bool last) {
    impacts_.solve(bodies_);
    bodies_.integrateVelocities();
    soft_.integrateVelocities(bodies_);

    // Gauss-Seidel favours what it solves last, and penetration shows more than a joint's error.
    soft_.beforeJoints();
    joints_.solve(bodies_);
    soft_.afterJoints();
    contacts_.solve(bodies_);
    soft_.solveContacts(bodies_);

    bodies_.integratePositions();
    soft_.integratePositions(bodies_);

    // Joints are not relaxed: the velocity that keeps one closed is real, and removing it would damp every swing.
    contacts_.relax(bodies_);
    soft_.relaxContacts(bodies_, last);
}

}  // namespace sinew
