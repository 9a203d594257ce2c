// The rows of a pair of ropes or cloths, or of one with all that is static, laid out for the wide kernels.
#pragma once

#include "deformable/node_colouring.hpp"
#include "solver/parallel_for.hpp"
#include "solver/surface_kernels.hpp"
#include "solver/surface_row.hpp"

namespace sinew {

/// The rows are coloured so that no two of a colour share a node. Between `pack` and `unpack` their state is here.
class SurfaceBatches {
public:
    [[nodiscard]] bool empty() const { return colours_.empty(); }
    void clear() { colours_.clear(); }

    void pack(std::span<SurfaceRow> rows, NodePair nodes);
    void unpack(std::span<SurfaceRow> rows) const;

    // As the kernels of these names.
    void warmStart(float time, ParallelFor loops);
    bool solve(float time, ParallelFor loops);
    float finish(float time);

private:
    /// Leaves each row's key in `places_`.
    void colour(std::span<SurfaceRow> rows);
    template <class Kernel>
    void byColour(ParallelFor loops, const Kernel& kernel);

    NodePair nodes_{};
    std::vector<SurfaceBatch> batches_;
    std::vector<IndexRange> colours_;    ///< Of those.
    std::vector<std::uint32_t> places_;  ///< For each row: its batch x `kSlicedLanes` + its lane.
    NodeColouring colouring_;
};

}  // namespace sinew
