// Shares a body's elements among threads.
#pragma once

#include "deformable/node_colouring.hpp"
#include "solver/parallel_for.hpp"

namespace sinew {

/// Blocks of batches, coloured so that no two of a colour share a node. The order is the same on any number of threads.
class BlockSchedule {
public:
    BlockSchedule() = default;
    /// `forEachNode(batch, visit)` calls `visit(node)` for the nodes of a batch.
    template <class ForEachNode>
    BlockSchedule(std::span<const IndexRange> blocks, std::size_t nodeCount, const ForEachNode& forEachNode) {
        const auto forEachOfBlock = [&](std::uint32_t block, const auto& visit) {
            for (std::uint32_t i = 0; i < blocks[block].count; ++i) forEachNode(blocks[block].first + i, visit);
        };
        for (const std::vector<std::uint32_t>& colour : colourByNodes(blocks.size(), nodeCount, forEachOfBlock)) {
            if (colour.empty()) continue;
            colours_.push_back({static_cast<std::uint32_t>(blocks_.size()), static_cast<std::uint32_t>(colour.size())});
            for (const std::uint32_t block : colour) blocks_.push_back(blocks[block]);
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
        for (const IndexRange& colour : colours_) runColour(colour, loops, work);
    }
    /// The same, and then back through the colours between the last and the first.
    template <class Work>
    void runThereAndBack(ParallelFor loops, const Work& work) const {
        run(loops, work);
        for (std::size_t i = colours_.size(); i-- > 2;) runColour(colours_[i - 1], loops, work);
    }

private:
    template <class Work>
    void runColour(IndexRange colour, ParallelFor loops, const Work& work) const {
        loops.each(colour.count, 1, [&](std::size_t i) { work(colour.first + i, blocks_[colour.first + i]); });
    }

    std::vector<IndexRange> blocks_;
    std::vector<IndexRange> colours_;
};

}  // namespace sinew
