// Any convex part as a polytope.
#pragma once

#include "geometry/solid.hpp"

namespace sinew {

/// Around a round part of this solid. It is fewer when there are many parts.
inline int facetCountFor(const Solid& solid) { return solid.parts.size() <= 8 ? 36 : 16; }

/// In the shape's frame. A round part is inscribed, with `sides` facets around its axis.
Polytope facetedPart(const Convex& part, int sides);

}  // namespace sinew
