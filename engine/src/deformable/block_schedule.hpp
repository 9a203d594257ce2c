// Shares a body's elements among threads.
#pragma once

#include <bit>
#include <numeric>

#include "solver/parallel_for.hpp"

namespace sinew {

/// Blocks of batches, coloured so that no two of a colour share a node. The order is the same on any number of threads.
class BlockSchedule {
public:
    BlockSchedule() = default;
    /// `forEachNode(batch, visit)` calls `visit(node)` for the nodes of a batch.
    template <class ForEachNode>
    BlockSchedule(std::span<const IndexRange> blocks, std::size_t nodeCount, const ForEachNode& forEachNode) {
        // A block goes after the blocks that it meets only if all the first 64 colours are taken.
        std::vector<std::uint64_t> taken(nodeCount);
        std::vector<std::vector<IndexRange>> byColour(64);
        for (const IndexRange& block : blocks) {
            const auto forEachOfBlock = [&](const auto& visit) {
                for (std::uint32_t i = 0; i < block.count; ++i) forEachNode(block.first + i, visit);
            };
            std::uint64_t used = 0;
            forEachOfBlock([&](std::uint32_t node) { used |= taken[node]; });
            const auto colour = static_cast<std::size_t>(std::countr_one(used));
            (colour < 64 ? byColour[colour] : byColour.emplace_back()).push_back(block);
            if (colour < 64) forEachOfBlock([&](std::uint32_t node) { taken[node] |= std::uint64_t{1} << colour; });
        }
        for (const std::vector<IndexRange>& colour : byColour) {
            if (colour.empty()) continue;
            colours_.push_back({static_cast<std::uint32_t>(blocks_.size()), static_cast<std::uint32_t>(colour.size())});
            blocks_.insert(blocks_.end(), colour.begin(), colour.end());
        }
    }

    /// `count` batches, in blocks of some microseconds of work.
    static std::vector<IndexRange> evenBlocks(std::size_t count, std::size_t size) {
        std::vector<IndexRange> blocks;
        for (std::size_t first = 0; first < count; first += size)
            blocks.push_back(
                {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(std::min(size, count - first))});
        return blocks;
    }

    [[nodiscard]] std::size_t size() const { return blocks_.size(); }

    /// Calls `work(index, batches)` for each block.
    template <class Work>
    void run(ParallelFor loops, const Work& work) const {
        for (const IndexRange& colour : colours_)
            loops.each(colour.count, 1, [&](std::size_t i) { work(colour.first + i, blocks_[colour.first + i]); });
    }

private:
    std::vector<IndexRange> blocks_;
    std::vector<IndexRange> colours_;
};

}  // namespace sinew
