// Greedy colouring of the constraint graph, whose nodes are bodies and whose edges are constraints.
//
// No two edges of a colour share a moving body, so a colour can be solved in any order, on any lanes and threads, with
// the same result. Each colour is cut into blocks.
#pragma once

#include "solver/index_range.hpp"
#include "solver/substep.hpp"

namespace sinew {

/// Edges in a block: the lanes of the widest register.
inline constexpr std::size_t kBlockSize = 16;

class Colouring {
public:
    struct Edge {
        std::uint32_t a = kStaticSlot;
        std::uint32_t b = kStaticSlot;
        std::uint32_t constraint = 0;
        std::uint8_t kind = 0;  ///< Below 9. Within a colour, edges are in order of kind.
        std::uint8_t colour = 0;
    };

    void clear() { edges_.clear(); }
    void add(const Edge& edge) { edges_.push_back(edge); }
    /// With `separateKinds`, no block mixes them. An edge that finds all 64 colours taken overflows: it gets a colour
    /// and a block of its own, after the others.
    void colour(std::size_t slotCount, bool separateKinds);

    [[nodiscard]] std::size_t blockCount() const { return blocks_.size(); }
    [[nodiscard]] std::span<const Edge> block(std::size_t index) const { return blocks_[index].of(sorted_); }
    /// Each is a range of blocks.
    [[nodiscard]] std::span<const IndexRange> colours() const { return colours_; }
    /// The edges that overflowed, which make the last so many colours and blocks.
    [[nodiscard]] std::span<const Edge> overflow() const { return std::span(sorted_).last(overflowCount_); }

private:
    std::vector<Edge> edges_;
    std::vector<Edge> sorted_;
    std::vector<std::uint64_t> used_;  ///< For each slot, a bit for each colour that it is in.
    std::vector<IndexRange> blocks_;
    std::vector<IndexRange> colours_;
    std::size_t overflowCount_ = 0;
};

}  // namespace sinew
