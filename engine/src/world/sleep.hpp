// Putting islands to sleep, and waking them.
#pragma once

#include "solver/islands.hpp"
#include "world/state.hpp"

namespace sinew {

/// Wakes the body's whole island, and restarts the body's wait for sleep.
void wake(WorldState& state, std::uint32_t body);

/// Notes a change made from outside, and wakes the body and what is joined to it. What it touches wakes in the next
/// step.
void disturb(WorldState& state, std::uint32_t body, Change change);

/// Brings the lists of awake bodies and joints up to date, and moves the pairs that have an awake body to the front.
void updateRoster(WorldState& state);

/// Only adds to the awake pairs, at their end.
void promotePairs(WorldState& state);

/// Also has each body remember its island's substeps.
void sleepQuietIslands(WorldState& state, const IslandPlan& plan);

}  // namespace sinew
