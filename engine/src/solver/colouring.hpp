// Sorts constraints into colours, within which none share a moving body, and each colour into batches of eight.
//
// A colour can be solved in any order, on any lanes and threads, with the same result.
#pragma once

#include "solver/batches.hpp"
#include "solver/islands.hpp"

namespace sinew {

class Colouring {
public:
    struct Edge {
        std::uint32_t a = kStaticSlot;
        std::uint32_t b = kStaticSlot;
        std::uint32_t item = 0;
        std::uint8_t kind = 0;  ///< Below 8. Within a colour, edges are in order of kind.
        std::uint8_t colour = 0;
    };

    void clear() { edges_.clear(); }
    void add(const Edge& edge) { edges_.push_back(edge); }
    /// With `separateKinds`, no batch mixes them.
    void sort(std::size_t slotCount, bool separateKinds);

    [[nodiscard]] std::size_t batchCount() const { return batches_.size(); }
    [[nodiscard]] std::span<const Edge> batch(std::size_t index) const { return batches_[index].of(sorted_); }
    /// Runs of batches.
    [[nodiscard]] std::span<const Range> colours() const { return colours_; }

private:
    std::vector<Edge> edges_;
    std::vector<Edge> sorted_;
    std::vector<std::uint64_t> used_;  ///< For each slot, a bit for each colour that it is in.
    std::vector<Range> batches_;
    std::vector<Range> colours_;
};

}  // namespace sinew
