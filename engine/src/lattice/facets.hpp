// Any convex part as a polytope.
#pragma once

#include "geometry/solid.hpp"

namespace sinew {

/// In the shape's frame. A round part is inscribed, with `sides` facets around its axis.
Polytope facetedPart(const Convex& part, int sides);

}  // namespace sinew
