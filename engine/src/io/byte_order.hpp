#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

namespace sinew {

/// The number at `offset` in `bytes`, which hold all of it.
template <class Number>
Number numberAt(std::string_view bytes, std::size_t offset, std::endian order = std::endian::little) {
    std::array<char, sizeof(Number)> own{};
    std::ranges::copy(bytes.substr(offset, sizeof(Number)), own.begin());
    if (order != std::endian::native) std::ranges::reverse(own);
    return std::bit_cast<Number>(own);
}

}  // namespace sinew
