#pragma once

#include <algorithm>

#include "solver/index_range.hpp"
#include "solver/thread_pool.hpp"

namespace sinew {

/// The solver's loops: shared among a pool's threads, or on this thread without one. The blocks are the same.
class ParallelFor {
public:
    /// Batches that a thread takes at a time: a few microseconds of work.
    static constexpr std::size_t kGrain = 16;

    explicit ParallelFor(ThreadPool* pool = nullptr) : pool_(pool) {}

    /// Calls `work(first, last)` on blocks of `grain` indices.
    template <class Work>
    void blocks(std::size_t count, std::size_t grain, const Work& work) const {
        if (pool_ != nullptr) {
            pool_->forEachBlock(count, grain,
                                [&](std::size_t first, std::size_t last, std::size_t) { work(first, last); });
            return;
        }
        for (std::size_t first = 0; first < count; first += grain) work(first, std::min(first + grain, count));
    }

    /// Calls `work(index)`.
    template <class Work>
    void each(std::size_t count, std::size_t grain, const Work& work) const {
        blocks(count, grain, [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) work(i);
        });
    }

    /// Calls `kernel(span)` on all the batches, with a barrier after each colour.
    template <class Batch, class Kernel>
    void byColour(std::span<const IndexRange> colours, std::vector<Batch>& batches, const Kernel& kernel) const {
        for (const IndexRange& colour : colours) {
            blocks(colour.count, kGrain, [&](std::size_t first, std::size_t last) {
                kernel(std::span(batches).subspan(colour.first + first, last - first));
            });
        }
    }

private:
    ThreadPool* pool_;
};

}  // namespace sinew
