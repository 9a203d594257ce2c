// Finds the islands of bodies that touch or are joined, and packs them into groups.
#pragma once

#include "solver/substeps.hpp"

namespace sinew {

/// Union-find: joins the sets of `a` and `b`. A parent is always lower than its children.
inline void uniteSets(std::span<std::uint32_t> parents, std::uint32_t a, std::uint32_t b) {
    while (parents[a] != a) a = parents[a] = parents[parents[a]];
    while (parents[b] != b) b = parents[b] = parents[parents[b]];
    parents[std::max(a, b)] = std::min(a, b);
}

/// Islands with the same substeps, solved together so that lanes are full, and few enough to stay in the cache.
struct Group {
    Range bodies{};
    Range touches{};
    Range joints{};
    std::uint32_t substeps = 0;
    std::uint32_t weight = 0;  ///< Bodies and constraints.
};

class IslandPlan {
public:
    /// Nothing in the plan depends on the number of threads.
    void make(Dynamics& dynamics, std::span<const Touch> found);

    std::vector<Island> islands;
    std::vector<Group> groups;
    std::vector<std::uint32_t> bodies;  ///< The awake dynamic ones, by group and island.
    std::vector<Touch> touches;         ///< By group.
    std::vector<std::uint32_t> joints;  ///< Likewise.
    /// Each planned body's slot in its group, from 1. For others, `kStaticSlot` or `kMovingSlot`.
    std::vector<std::uint32_t> slots;
    static constexpr std::uint32_t kMovingSlot = kNoIndex;

private:
    void unite(std::uint32_t a, std::uint32_t b);
    void findIslands(const Dynamics& dynamics, std::span<const Touch> found);
    void measure(const Dynamics& dynamics, std::span<const Touch> found);
    void pack();
    void distribute(const Dynamics& dynamics, std::span<const Touch> found);
    [[nodiscard]] std::uint32_t islandOf(std::uint32_t a, std::uint32_t b) const;

    std::vector<std::uint32_t> parents_;  ///< For each body; `kNoIndex` if it is not awake and dynamic.
    SubstepChooser substeps_;
    std::vector<std::uint32_t> kinematic_;
};

}  // namespace sinew
