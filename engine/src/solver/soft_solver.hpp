// All that is soft in one solve: the deformation of soft bodies, their contacts, and their side of any joints.
#pragma once

#include "solver/joint_solver.hpp"
#include "solver/soft_contact.hpp"
#include "solver/soft_joint.hpp"

namespace sinew {

/// Its stages pair with those of `GroupSolver::solve`.
class SoftSolver {
public:
    void begin(Level level);
    /// The contacts of one pair of bodies must be added one after another.
    void add(const ContactConstraint& contact, SlotPair slots);

    /// Also warm starts the contacts. The joints must have been prepared.
    void prepare(const SolverBodies& bodies, JointSolver& joints);
    void integrateVelocities(const SolverBodies& bodies);
    /// Gives the joints' batches the deformation at their anchors, and then takes the impulses that they found.
    void beforeJoints();
    void afterJoints();
    void solveContacts(const SolverBodies& bodies);
    void integratePositions(const SolverBodies& bodies);
    void relaxContacts(const SolverBodies& bodies, bool lastSubstep);
    void store(const SolverBodies& bodies, float stepRate);

private:
    struct Added {
        const ContactConstraint* contact;
        SlotPair slots;
    };

    void orderContacts(std::size_t slotCount);
    void loadBodies(const SolverBodies& bodies);
    [[nodiscard]] const SoftSlot* softIn(std::uint32_t slot) const;
    template <class Work>
    void forEachContact(const SolverBodies& bodies, const Work& work);

    Level level_ = 0;
    std::vector<SoftSlot> softBodies_;  ///< By slot.
    std::vector<SoftJoint> joints_;
    std::vector<Added> added_;
    std::vector<IndexRange> pairs_;    ///< Of `added_`, for each pair of bodies.
    Colouring colouring_;              ///< Each edge is one of those pairs.
    std::vector<const Added*> order_;  ///< By colour, as `contacts_` are.
    std::vector<IndexRange> batches_;  ///< Of that order, for each batch of pairs.
    std::vector<SoftContact> contacts_;
    bool anyFast_ = false;
};

}  // namespace sinew
