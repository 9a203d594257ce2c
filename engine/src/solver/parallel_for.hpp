#pragma once

#include <algorithm>

#include "solver/index_range.hpp"
#include "solver/thread_pool.hpp"

namespace sinew {

/// The solver's loops: shared among a pool's threads, or on this thread without one. The blocks are the same.
class ParallelFor {
public:
    /// Blocks of constraints that a thread takes at a time: a few microseconds of work.
    static constexpr std::size_t kGrain = 8;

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

    /// Calls `kernel(range)` on parts of the `whole`.
    template <class Kernel>
    void ranges(IndexRange whole, const Kernel& kernel) const {
        blocks(whole.count, kGrain, [&](std::size_t first, std::size_t last) {
            kernel(
                IndexRange{whole.first + static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last - first)});
        });
    }

    /// The same for each colour, with a barrier after it.
    template <class Kernel>
    void byColour(std::span<const IndexRange> colours, const Kernel& kernel) const {
        for (const IndexRange& colour : colours) ranges(colour, kernel);
    }

private:
    ThreadPool* pool_;
};

}  // namespace sinew
