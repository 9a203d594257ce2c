// Union-find with path halving.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace sinew {

/// The lowest member of the set that holds `item`. A parent is always lower than its children.
inline std::uint32_t findSet(std::span<std::uint32_t> parents, std::uint32_t item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}

inline void uniteSets(std::span<std::uint32_t> parents, std::uint32_t a, std::uint32_t b) {
    a = findSet(parents, a);
    b = findSet(parents, b);
    parents[std::max(a, b)] = std::min(a, b);
}

/// The same, with parents of its own.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    std::uint32_t find(std::uint32_t item) { return findSet(parents_, item); }
    void unite(std::uint32_t a, std::uint32_t b) { uniteSets(parents_, a, b); }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace sinew
