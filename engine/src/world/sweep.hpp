// The last guard against tunnelling.
//
// The narrow phase follows each pair along its expected course. A fast body that the solver then sent elsewhere has
// gone where nothing looked, so the middle of each of its parts is swept along the way that it really went, and the
// body is put back where that first met something. It keeps its velocity, and the next step's contact deals with it.
#pragma once

#include "collision/casts.hpp"
#include "world/state.hpp"

namespace sinew {

void sweepFastBodies(WorldState& state, Probe& probe);

}  // namespace sinew
