#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sinew {

/// Consecutive items of an array.
struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
        return std::span(items).subspan(first, count);
    }
    [[nodiscard]] std::uint32_t end() const { return first + count; }
};

/// For scratch arrays, which never shrink: clearing a batch costs as much as filling it.
template <class T>
void growTo(std::vector<T>& items, std::size_t count) {
    if (items.size() < count) items.resize(count);
}

}  // namespace sinew
