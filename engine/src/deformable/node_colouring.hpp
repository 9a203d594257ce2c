// Greedy colouring of items, such as elements or contacts, so that no two of a colour share a node.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace sinew {

class NodeColouring {
public:
    /// For an item whose nodes have all the colours before this. It must be handled alone.
    static constexpr std::uint32_t kOverflow = 64;

    void reset(std::size_t nodeCount) { taken_.assign(nodeCount, 0); }
    /// Returns the item's colour: the first that is free from `least` on. `forEachNode(visit)` calls `visit(node)` for
    /// its nodes.
    template <class ForEachNode>
    std::uint32_t add(const ForEachNode& forEachNode, std::uint32_t least = 0) {
        std::uint64_t used = (std::uint64_t{1} << least) - 1;
        forEachNode([&](std::size_t node) { used |= taken_[node]; });
        forEachNode([&](std::size_t node) { taken_[node] |= ~used & (used + 1); });
        return static_cast<std::uint32_t>(std::countr_one(used));
    }

private:
    std::vector<std::uint64_t> taken_;  ///< For each node, a bit for each colour.
};

/// The items of each colour, of which some may be empty. `forEachNode(item, visit)` calls `visit(node)` for an item's
/// nodes.
template <class ForEachNode>
std::vector<std::vector<std::uint32_t>> colourByNodes(std::size_t itemCount, std::size_t nodeCount,
                                                      const ForEachNode& forEachNode) {
    NodeColouring colouring;
    colouring.reset(nodeCount);
    std::vector<std::vector<std::uint32_t>> colours(NodeColouring::kOverflow);
    for (std::uint32_t item = 0; item < itemCount; ++item) {
        const std::uint32_t colour = colouring.add([&](const auto& visit) { forEachNode(item, visit); });
        (colour == NodeColouring::kOverflow ? colours.emplace_back() : colours[colour]).push_back(item);
    }
    return colours;
}

}  // namespace sinew
