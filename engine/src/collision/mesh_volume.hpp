#pragma once

#include "collision/swept_collider.hpp"

namespace sinew {

/// Whether the collider is a closed mesh, and the world point lies within it.
bool meshEncloses(const SweptCollider& placed, const Vec3& point);

}  // namespace sinew
