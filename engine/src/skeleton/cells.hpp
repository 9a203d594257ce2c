// Cuts a solid into cells small enough that each can stay convex while the whole bends.
#pragma once

#include "collision/swept_collider.hpp"

namespace sinew {

/// A polytope for any part, in the shape's frame. A round part gets `sides` facets about its axis.
Polytope faceted(const Convex& part, int sides);

struct CutSolid {
    std::vector<Polytope> parts{};     ///< Before cutting, in the shape's frame.
    std::vector<double> innerRadii{};  ///< m, of those
    Cells cells{};                     ///< In the body's frame.
    double cellSize = 0;               ///< m
};

/// `frame` is the body's frame in the shape's.
CutSolid cutIntoCells(const Solid& solid, const Pose& frame);

}  // namespace sinew
