// Internal edges. Triangles are tested one at a time, so each offers edges that its neighbours in
// fact cover. A contact there would be a ghost collision: a bump on a smooth floor.
#pragma once

#include "collision/swept_collider.hpp"

namespace sinew {

/// Whether `normal` (in world axes) leaves this triangle at an edge or vertex where a neighbour rises further along it.
bool isInternalEdge(const SweptCollider& swept, std::uint32_t triangle, const Vec3& normal);

}  // namespace sinew
