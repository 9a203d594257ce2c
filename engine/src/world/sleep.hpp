// When an island falls asleep.
#pragma once

#include "solver/island_builder.hpp"
#include "world/state.hpp"

namespace sinew {

/// Advances the timers of the bodies that were just solved, and puts to sleep each island in which all have run out.
void sleepRestingIslands(WorldState& state, const IslandBuilder& solved);

}  // namespace sinew
