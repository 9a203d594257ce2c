#pragma once

#include "tuning.hpp"

namespace sinew {

/// How far collision detection looks ahead.
struct Speculation {
    double time = 0;  ///< s of motion, at the present velocities
    double fall = 0;  ///< m that gravity can add to a step's motion: g dt²

    /// The speculative margin (m): two bodies, the thinner with this inner radius, get contact points within it.
    [[nodiscard]] double margin(double innerRadius) const { return kSpeculativeFraction * innerRadius + fall; }
};

}  // namespace sinew
