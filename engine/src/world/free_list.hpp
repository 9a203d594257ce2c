#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace sinew {

/// The indices of an array's empty slots. The lowest is reused first, which keeps items in the order of their making.
class FreeList {
public:
    /// An empty slot of `items`, which grows if it has none.
    template <class T>
    std::uint32_t allocate(std::vector<T>& items) {
        if (free_.empty()) {
            items.emplace_back();
            return static_cast<std::uint32_t>(items.size() - 1);
        }
        std::ranges::pop_heap(free_, std::greater{});
        const std::uint32_t index = free_.back();
        free_.pop_back();
        return index;
    }
    void release(std::uint32_t index) {
        free_.push_back(index);
        std::ranges::push_heap(free_, std::greater{});
    }
    [[nodiscard]] std::size_t size() const { return free_.size(); }

private:
    std::vector<std::uint32_t> free_;
};

}  // namespace sinew
