// Finds the islands of bodies that touch or are joined, chooses each one's substeps, and packs them into groups.
#pragma once

#include "solver/dynamics.hpp"

namespace sinew {

/// Union-find: joins the sets of `a` and `b`. A parent is always lower than its children.
inline void uniteSets(std::span<std::uint32_t> parents, std::uint32_t a, std::uint32_t b) {
    while (parents[a] != a) a = parents[a] = parents[parents[a]];
    while (parents[b] != b) b = parents[b] = parents[parents[b]];
    parents[std::max(a, b)] = std::min(a, b);
}

/// A stretch of one of the plan's arrays.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
        return std::span(items).subspan(first, count);
    }
};

struct Island {
    Range bodies{};
    std::uint32_t constraints = 0;
    std::uint32_t substeps = 0;
    std::uint32_t group = 0;
    float stress = 0;     ///< 1/s²
    bool flexes = false;  ///< Something soft in it is touched.
    bool driven = false;  ///< By a motor, a drag or a kinematic body, so it may not sleep.
};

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
    void make(const Dynamics& dynamics, std::span<const Touch> found);

    std::vector<Island> islands;
    std::vector<Group> groups;
    std::vector<std::uint32_t> bodies;  ///< The awake dynamic ones, by group and island.
    std::vector<Touch> touches;         ///< By group.
    std::vector<std::uint32_t> joints;  ///< Likewise.
    /// Each planned body's slot in its group, from 1. For others, `kStaticSlot` or `kMovingSlot`.
    std::vector<std::uint32_t> slots;
    static constexpr std::uint32_t kMovingSlot = kNoIndex;

private:
    /// What an island's choice of substeps goes by.
    struct Demand {
        float contactStress = 0;
        float jointStress = 0;
        float mass = 0;     ///< kg
        float weight = 0;   ///< N
        float frailty = 0;  ///< 1/(kg m), the greatest inverse mass over thickness
        float lowest = std::numeric_limits<float>::infinity();
        float highest = -std::numeric_limits<float>::infinity();
        float thickness = 0;  ///< m, summed
        float leastRate = 0;  ///< 1/s, the substep rate that its bodies would like whatever their load
        std::uint32_t touches = 0;
        std::uint32_t joints = 0;
        std::uint32_t lastSubsteps = 0;
    };

    void unite(std::uint32_t a, std::uint32_t b);
    void findIslands(const Dynamics& dynamics, std::span<const Touch> found);
    void measure(const Dynamics& dynamics, std::span<const Touch> found);
    static void chooseSubsteps(Island& island, const Demand& demand, double stepTime);
    void pack();
    void distribute(const Dynamics& dynamics, std::span<const Touch> found);
    [[nodiscard]] std::uint32_t islandOf(std::uint32_t a, std::uint32_t b) const;

    std::vector<std::uint32_t> parents_;  ///< For each body; `kNoIndex` if it is not awake and dynamic.
    std::vector<Demand> demands_;
    std::vector<std::uint32_t> kinematic_;
};

}  // namespace sinew
