#pragma once

#include <cstdint>

namespace sinew {

/// A null index.
inline constexpr std::uint32_t kNoIndex = ~0U;

}  // namespace sinew
