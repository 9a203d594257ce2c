#pragma once

#include <cstdint>

namespace sinew {

/// The index of nothing.
inline constexpr std::uint32_t kNoIndex = ~0U;

}  // namespace sinew
