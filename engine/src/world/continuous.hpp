// Walls have the last word.
//
// Speculative contacts stop a body only on the path that was predicted for it, and only as firmly as the solver can. So
// a body that has moved far, or is pressed hard on a wall, is swept afterwards: a sphere inside each of its parts
// is cast along its motion against the wall, and the body slides along whatever that meets. No centre crosses a wall.
#pragma once

#include "collision/casts.hpp"
#include "solver/step_context.hpp"
#include "world/state.hpp"

namespace sinew {

/// For the bodies that `solved` has just advanced. It moves them, and gives them no speed.
void sweepBodies(WorldState& state, const StepContext& solved, SphereCaster& caster);

}  // namespace sinew
