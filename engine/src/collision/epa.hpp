// The depth of an overlap, by the expanding polytope algorithm (van den Bergen, 2001).
//
// The shortest move that parts two cores leads from the origin to the nearest face of A - B. EPA grows a polytope
// inside that set, always through its own nearest face, until that face is one of the set's.
#pragma once

#include "collision/gjk.hpp"

namespace sinew {

struct Penetration {
    Vec3 normal{0};    ///< From A to B.
    double depth = 0;  ///< m
};

/// `simplex` is where GJK found the origin. It is left as the nearest face, with the weights of the deepest point.
Penetration epa(const PlacedConvex& a, const PlacedConvex& b, Simplex& simplex, Trace* trace = nullptr);

}  // namespace sinew
