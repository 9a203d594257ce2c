// Continuous collision after the solve: the last guard against tunnelling.
//
// The narrow phase follows each pair along its predicted motion. A fast body that the solver then sent elsewhere has
// gone where nothing looked. So a sphere inside each of its parts is cast along the way that it really went, and the
// body is put back where that first hit (motion clamping). It keeps its velocity for the next step's contact.
#pragma once

#include "collision/casts.hpp"
#include "world/state.hpp"

namespace sinew {

void sweepFastBodies(WorldState& state, SphereCaster& caster);

}  // namespace sinew
