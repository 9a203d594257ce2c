// Runs collision detection for a step: adds the broad phase's new pairs, brings each awake pair's manifolds up to date,
// drops the pairs that have parted, and lists the contact constraints for the solver.
#pragma once

#include "world/contact_constraints.hpp"
#include "world/contact_touches.hpp"
#include "world/seam_finder.hpp"

namespace sinew {

/// Holds only scratch space.
class ContactUpdater {
public:
    void addNewPairs(WorldState& state, ThreadPool& pool);
    /// Also wakes the sleeping islands that are touched. With `steps`, it updates only their selected pairs, and ends
    /// no touch: one that lasts for part of a step counts for all of it.
    void updatePairs(WorldState& state, ThreadPool& pool, const CollisionSteps* steps);

    /// They point into the pairs' caches, and last until pairs are next updated.
    [[nodiscard]] std::span<const ContactConstraint> constraints() const { return constraints_; }
    /// In no fixed order: of the last search for a collision step, or else of the last for a whole step.
    [[nodiscard]] std::span<const Approach> approaches(bool ofCollisionStep) const {
        return approaches_[ofCollisionStep ? 1 : 0];
    }

private:
    /// What a thread found of a pair but may not do itself, since it changes shared state.
    struct Deferred {
        enum class Action : std::uint8_t { Remove, EndTouch, Wake };
        Action action;
        std::size_t pair;
    };
    struct alignas(64) Worker {
        NarrowPhase narrowPhase;
        std::vector<Deferred> deferred;
        std::vector<std::size_t> seamCandidates;  ///< Pairs.
        std::vector<Approach> approaches;
    };

    static void updateBlock(const WorldState& state, const Speculation& speculation, const CollisionSteps* steps,
                            std::span<ContactPair> pairs, IndexRange block, Worker& worker,
                            std::vector<ContactConstraint>& constraints);
    static bool needsManifolds(const WorldState& state, const ContactPair& pair, std::size_t index, Worker& worker);
    static PairStatus listConstraints(const WorldState& state, const Speculation& speculation, ContactPair& pair,
                                      std::size_t index, Worker& worker, std::vector<ContactConstraint>& constraints);
    void correctSeams(WorldState& state, const Speculation& speculation, ThreadPool& pool, bool endTouches);
    bool runDeferred(WorldState& state, bool endTouches);

    std::vector<Worker> workers_;
    BlockLists<BodyPair> newPairs_;
    BlockLists<ContactConstraint> found_;
    std::vector<ContactConstraint> constraints_;
    std::array<std::vector<Approach>, 2> approaches_;
    std::vector<std::size_t> parted_;
    SeamFinder seamFinder_;
    std::vector<std::size_t> seamCandidates_;
    std::vector<ContactConstraint> uncorrected_;
};

}  // namespace sinew
