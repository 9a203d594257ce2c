#pragma once

#include <span>
#include <vector>

#include "solver/thread_pool.hpp"

namespace sinew {

/// Collects results from a parallel loop. Each block has its own list, so their order is the same on any thread count.
template <class T>
class BlockLists {
public:
    /// Calls `work(first, last, list, thread)` for each block of the indices below `count`.
    template <class Work>
    void fillBlocks(ThreadPool& pool, std::size_t count, std::size_t grain, const Work& work) {
        used_ = (count + grain - 1) / grain;
        if (lists_.size() < used_) lists_.resize(used_);
        pool.forEachBlock(count, grain, [&](std::size_t first, std::size_t last, std::size_t thread) {
            std::vector<T>& list = lists_[first / grain].items;
            list.clear();
            work(first, last, list, thread);
        });
    }
    /// Calls `work(index, list, thread)` for each of them.
    template <class Work>
    void fill(ThreadPool& pool, std::size_t count, std::size_t grain, const Work& work) {
        fillBlocks(pool, count, grain,
                   [&](std::size_t first, std::size_t last, std::vector<T>& list, std::size_t thread) {
                       for (std::size_t index = first; index < last; ++index) work(index, list, thread);
                   });
    }

    void appendTo(std::vector<T>& all) const {
        for (const List& list : std::span(lists_).first(used_))
            all.insert(all.end(), list.items.begin(), list.items.end());
    }
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const List& list : std::span(lists_).first(used_)) {
            for (const T& item : list.items) visit(item);
        }
    }

private:
    struct alignas(64) List {
        std::vector<T> items;
    };

    std::vector<List> lists_;
    std::size_t used_ = 0;
};

}  // namespace sinew
