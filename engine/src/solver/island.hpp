// An island: a connected component of the graph of dynamic bodies, contacts and joints. It is solved, and sleeps, as
// one.
#pragma once

#include "solver/index_range.hpp"

namespace sinew {

/// A body at level n takes 2ⁿ times the base number of substeps.
using Level = std::uint8_t;

struct Island {
    IndexRange bodies{};
    std::uint32_t contactCount = 0;
    std::uint32_t jointCount = 0;
    IndexRange couplings{};
    std::uint32_t deformableCost = 0;  ///< In rigid contacts.
    std::uint32_t group = 0;
    Level finestLevel = 0;
    bool driven = false;  ///< By a motor, a drag or a kinematic body, so it may not sleep.

    [[nodiscard]] bool hasDeformables() const { return deformableCost > 0; }
};

/// Islands with the same finest level, solved together so that SIMD lanes are full, and few enough to stay in the
/// cache.
struct IslandGroup {
    IndexRange bodies{};
    IndexRange contacts{};
    IndexRange joints{};
    IndexRange deformableIslands{};
    Level finestLevel = 0;
    std::uint32_t cost = 0;  ///< One for each body, and the constraints'.
};

}  // namespace sinew
