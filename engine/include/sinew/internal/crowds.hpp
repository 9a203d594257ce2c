// The check with which every step begins, for a caller that must know before it steps.
#pragma once

#include <sinew/world.hpp>

namespace sinew {

/// Throws `CrowdError` if the next step would.
void requireNoCrowd(const World& world);

}  // namespace sinew
