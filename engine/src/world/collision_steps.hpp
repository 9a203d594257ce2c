// Divides the step for bodies that are too fast for one search for contacts.
//
// A manifold describes two surfaces only while they turn and close by less than their own size. An island in which some
// contact does more takes several collision steps, each with its own search and solve, and so does whatever is within
// its reach. All other bodies take one, and wait. `Settings::maxSubstepRate` bounds the count.
#pragma once

#include "solver/step_context.hpp"
#include "world/state.hpp"

namespace sinew {

/// How many collision steps a manifold needs in a step of `time` (s): a power of two.
std::uint32_t collisionStepsFor(const Manifold& manifold, const Body& a, const Body& b, double time);

/// Holds only scratch space.
class CollisionSteps {
public:
    /// From the contacts of the whole step. Returns the most that any body takes, which like each is a power of two.
    std::uint32_t plan(WorldState& state, std::span<const ContactConstraint> contacts,
                       std::span<const BodyPair> couplings);
    /// Marks the bodies that needed more than they may take. Call it after the last solve, which resets the mark.
    void markOverloaded(WorldState& state) const;
    /// Selects the bodies that take `count`, with any that have woken since, and puts the kinematic bodies back at the
    /// start of the step. Returns false if there are none.
    bool select(WorldState& state, std::uint32_t count);
    /// After bodies may have woken.
    void updateLists(const WorldState& state);

    /// That the selected bodies take.
    [[nodiscard]] std::uint32_t count() const { return selected_; }
    /// The selected bodies and the moving kinematic ones, rising.
    [[nodiscard]] std::span<const std::uint32_t> bodies() const { return bodies_; }
    [[nodiscard]] std::span<const std::uint32_t> joints() const { return joints_; }
    /// Whether the pair has a selected body, and none that waits.
    [[nodiscard]] bool isSelected(const WorldState& state, const ContactPair& pair) const;
    /// Those of `plan` whose bodies take one step.
    [[nodiscard]] std::span<const ContactConstraint> slowContacts() const { return slowContacts_; }

    /// After each of the selected bodies' steps.
    void recordForces(WorldState& state);
    /// After the last: leaves each pair with its mean force over the whole step.
    void finish(WorldState& state);

private:
    /// What a pair has carried. A bounce may be over before the last collision step.
    struct ForceRecord {
        float sum = 0;   ///< N, over the collision steps
        float peak = 0;  ///< N
        std::vector<Manifold> manifoldsAtPeak;
    };

    void uniteWithinReach(const WorldState& state, const ContactConstraint& contact);
    [[nodiscard]] bool isSelected(const WorldState& state, std::uint32_t body) const;

    std::vector<std::uint32_t> parents_;     ///< For each body, for union-find.
    std::vector<std::uint32_t> counts_;      ///< For each body; 0 unless it was awake and dynamic.
    std::vector<float> reaches_;             ///< For each body: m to which it has been united with its neighbours.
    std::vector<std::uint32_t> overloaded_;  ///< Both bodies of each contact that needs more than the limit.
    std::uint32_t selected_ = 0;
    std::vector<std::uint32_t> bodies_;
    std::vector<std::uint32_t> joints_;
    std::vector<ContactConstraint> slowContacts_;
    std::vector<Pose> kinematicPoses_;  ///< As the step began.
    std::vector<ForceRecord> records_;  ///< For each awake pair.
};

}  // namespace sinew
