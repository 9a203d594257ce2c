// Keeps each pair's manifolds up to date, drops the pairs that have parted, and reports who began and ceased to touch.
#pragma once

#include "world/block_lists.hpp"
#include "world/grips.hpp"

namespace sinew {

/// Surfaces within this share of the contact margin count as touching.
inline constexpr double kTouchingShare = 0.1;

class ContactStage {
public:
    /// Wakes whatever is near a body that was changed from outside, and drops the pairs that no longer stand.
    void applyChanges(WorldState& state);
    /// Also wakes the sleepers that are touched.
    void update(WorldState& state, ThreadPool& pool);

    /// The manifolds to solve.
    [[nodiscard]] std::span<const Touch> touches() const { return touches_; }

private:
    /// Something about a pair that must be dealt with one thread at a time.
    struct Notice {
        enum class Kind : std::uint8_t { Parted, TouchChanged, SleeperTouched };
        Kind kind;
        std::size_t pair;
    };
    struct alignas(64) Worker {
        NarrowPhase narrowPhase;
        GripChooser grips;
        std::vector<Notice> notices;
    };
    struct Transition {
        std::pair<BodyId, BodyId> bodies;
        int change;
        bool counted;  ///< One of them is many particles.
    };

    static void updatePair(WorldState& state, std::size_t index, double fall, Worker& worker,
                           std::vector<Touch>& touches);
    bool actOnNotices(WorldState& state);
    void noteTransition(const Pair& pair, int change);
    void drop(WorldState& state, std::size_t index);
    void reportEvents(WorldState& state);

    std::vector<Worker> workers_;
    BlockLists<Touch> found_;
    std::vector<Touch> touches_;
    std::vector<Notice> notices_;
    std::vector<std::size_t> parted_;
    std::vector<Transition> transitions_;
};

}  // namespace sinew
