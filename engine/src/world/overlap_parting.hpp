// Parts a soft solid from a body that it was put inside. Its contacts see only surfaces, and could not.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// Lists each solid's `overlaps`, among the pairs that are new, were edited, or overlapped in the last step.
void findSolidOverlaps(WorldState& state);
/// Moves those bodies a step's way apart, rigidly, and stops their approach.
void partSolidOverlaps(WorldState& state);

}  // namespace sinew
