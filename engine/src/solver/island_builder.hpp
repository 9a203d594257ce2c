// Finds the islands of the awake bodies in each step, and packs them into groups.
#pragma once

#include "solver/substep.hpp"
#include "solver/substep_chooser.hpp"

namespace sinew {

/// Nothing that it builds depends on the number of threads.
class IslandBuilder {
public:
    /// In place of a level, and above any: for a moving kinematic body, and for whatever else the solver does not move.
    static constexpr Level kKinematic = 254;
    static constexpr Level kFixed = 255;

    void build(const StepContext& context);

    [[nodiscard]] std::span<const Island> islands() const { return islands_; }
    [[nodiscard]] std::span<const IslandGroup> groups() const { return groups_; }
    /// Of an island, rising, or of a group.
    [[nodiscard]] std::span<const std::uint32_t> bodiesIn(IndexRange range) const { return range.of(bodies_); }
    [[nodiscard]] std::span<const ContactConstraint> contactsIn(const IslandGroup& group) const {
        return group.contacts.of(contacts_);
    }
    [[nodiscard]] std::span<const std::uint32_t> jointsIn(const IslandGroup& group) const {
        return group.joints.of(joints_);
    }
    [[nodiscard]] std::span<const BodyPair> couplingsIn(const Island& island) const {
        return island.couplings.of(couplings_);
    }
    /// The indices of those with deformable bodies.
    [[nodiscard]] std::span<const std::uint32_t> deformableIslandsIn(const IslandGroup& group) const {
        return group.deformableIslands.of(deformableIslands_);
    }
    /// The substeps that level 0 takes.
    [[nodiscard]] std::uint32_t baseSubsteps() const { return baseSubsteps_; }
    /// `kNoIndex` is the world.
    [[nodiscard]] Level levelOf(std::uint32_t body) const { return body == kNoIndex ? kFixed : levels_[body]; }
    /// Of a constraint. Its stress has gone into the levels of both its bodies, so the coarser is enough.
    [[nodiscard]] Level levelOf(std::uint32_t a, std::uint32_t b) const { return std::min(levelOf(a), levelOf(b)); }

private:
    void findIslands(const StepContext& context);
    void measure(const StepContext& context);
    void sortCouplings(const StepContext& context);
    void packGroups();
    void sortByGroup(const StepContext& context);
    [[nodiscard]] bool isSolved(const StepContext& context, const BodyPair& coupling) const;
    [[nodiscard]] std::uint32_t islandOfConstraint(std::uint32_t a, std::uint32_t b) const;

    std::vector<Island> islands_;
    std::vector<IslandGroup> groups_;
    std::vector<std::uint32_t> bodies_;             ///< The awake dynamic ones, by group and island.
    std::vector<ContactConstraint> contacts_;       ///< By group.
    std::vector<std::uint32_t> joints_;             ///< Likewise.
    std::vector<BodyPair> couplings_;               ///< By island.
    std::vector<std::uint32_t> deformableIslands_;  ///< By group.
    std::vector<std::uint32_t> kinematics_;         ///< The moving ones.
    std::vector<Level> levels_;                     ///< For each body.
    std::vector<std::uint32_t> islandOf_;           ///< For each body; `kNoIndex` unless it is awake and dynamic.
    std::uint32_t baseSubsteps_ = 0;
    MassSplitter splitter_;
    SubstepChooser substeps_;
};

}  // namespace sinew
