#pragma once

#include <algorithm>
#include <cmath>

#include "tuning.hpp"

namespace sinew {

/// How far collision detection looks ahead.
struct Speculation {
    double time = 0;  ///< s of motion, at the present velocities
    double fall = 0;  ///< m that gravity can add to a step's motion: g dt²

    /// The speculative margin (m): two bodies, the thinner with this inner radius, get contact points within it.
    [[nodiscard]] double margin(double innerRadius) const { return kSpeculativeFraction * innerRadius + fall; }
    /// For one or two bodies with these scales of gravity.
    [[nodiscard]] Speculation forGravityScales(float a, float b = 1) const {
        return {.time = time, .fall = fall * std::max({1.0F, std::abs(a), std::abs(b)})};
    }
};

}  // namespace sinew
