// Finds the islands of the awake bodies in each step, and packs them into groups.
#pragma once

#include "solver/substep.hpp"
#include "solver/substep_chooser.hpp"

namespace sinew {

/// Nothing that it builds depends on the number of threads.
class IslandBuilder {
public:
    /// Stands for the slots of a moving kinematic body, which has one for each of its constraints.
    static constexpr std::uint32_t kKinematicSlot = kNoIndex;

    void build(const StepContext& context);

    [[nodiscard]] std::span<const Island> islands() const { return islands_; }
    [[nodiscard]] std::span<const IslandGroup> groups() const { return groups_; }
    /// Of an island or a group.
    [[nodiscard]] std::span<const std::uint32_t> bodiesIn(IndexRange range) const { return range.of(bodies_); }
    [[nodiscard]] std::span<const ContactConstraint> contactsIn(const IslandGroup& group) const {
        return group.contacts.of(contacts_);
    }
    [[nodiscard]] std::span<const std::uint32_t> jointsIn(const IslandGroup& group) const {
        return group.joints.of(joints_);
    }
    /// An awake dynamic body's slot in its group, from 1. For others, and the world, `kStaticSlot` or `kKinematicSlot`.
    [[nodiscard]] std::uint32_t slotOf(std::uint32_t body) const {
        return body == kNoIndex ? kStaticSlot : slots_[body];
    }

private:
    void findIslands(const StepContext& context);
    void measure(const StepContext& context);
    void packGroups();
    void sortByGroup(const StepContext& context);
    [[nodiscard]] std::uint32_t islandOfConstraint(std::uint32_t a, std::uint32_t b) const;

    std::vector<Island> islands_;
    std::vector<IslandGroup> groups_;
    std::vector<std::uint32_t> bodies_;        ///< The awake dynamic ones, by group and island.
    std::vector<ContactConstraint> contacts_;  ///< By group.
    std::vector<std::uint32_t> joints_;        ///< Likewise.
    std::vector<std::uint32_t> kinematics_;    ///< The moving ones.
    std::vector<std::uint32_t> slots_;         ///< For each body.
    std::vector<std::uint32_t> islandOf_;      ///< For each body; `kNoIndex` unless it is awake and dynamic.
    SubstepChooser substeps_;
};

}  // namespace sinew
