// Shatters the bodies that impacts have broken.
#pragma once

#include "world/breakup.hpp"
#include "world/impact_meter.hpp"

namespace sinew {

struct Shattering {
    Impact impact;
    Breakup breakup;
};

/// It leaves out the bodies that cannot be divided, or whose pieces there is no room for.
std::vector<Shattering> planShatterings(const WorldState& state, ShapeCache& shapes, std::span<const Impact> impacts);

/// The state may be from before the impacts or after them. Before them, breaking takes its energy from the approach.
void shatterBodies(WorldState& state, std::span<const Shattering> shatterings);

}  // namespace sinew
