// The constraints of a colouring's block, as batches of as many lanes as a register has.
#pragma once

#include <algorithm>

#include "solver/colouring.hpp"

namespace sinew {

/// Whatever a kernel does for all lanes because one needs it, it must do for the whole block, or the rounding would
/// depend on the width.
template <class Batch, std::size_t Width>
class Block {
public:
    void resize(std::size_t edgeCount) { count_ = (edgeCount + Width - 1) / Width; }
    Batch& batchOf(std::size_t edge) { return batches_[edge / Width]; }
    [[nodiscard]] const Batch& batchOf(std::size_t edge) const { return batches_[edge / Width]; }
    std::span<Batch> batches() { return {batches_.data(), count_}; }
    [[nodiscard]] std::span<const Batch> batches() const { return {batches_.data(), count_}; }

private:
    std::size_t count_ = 0;
    std::array<Batch, kBlockSize / Width> batches_{};
};

/// Calls `visit(batch, next)` for the batches in a `range` of the blocks. A large island does not fit in the cache, so
/// a kernel asks for the next batch as it works on this one.
template <class Batch, std::size_t Width, class Visit>
void forEachBatch(std::vector<Block<Batch, Width>>& blocks, IndexRange range, const Visit& visit) {
    for (std::size_t index = range.first; index < range.end(); ++index) {
        const std::span batches = blocks[index].batches();
        const Batch& after = blocks[std::min(index + 1, blocks.size() - 1)].batchOf(0);
        for (Batch& batch : batches) visit(batch, &batch == &batches.back() ? after : (&batch)[1]);
    }
}

}  // namespace sinew
