// Tears the soft solids that a step has stretched too far, and opens the ropes and cloth whose links have parted.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// Between steps.
void tearBodies(WorldState& state, ShapeCache& shapes);

}  // namespace sinew
