#pragma once

#include "world/body_set.hpp"

namespace sinew {

/// A body's collider, with its predicted motion. `time` (s) is what that motion was predicted for.
inline SweptCollider sweptOver(const BodySet& bodies, std::uint32_t index, double time) {
    SweptCollider swept = bodies.colliderOf(index);
    swept.linearMotion = bodies[index].linearMotion;
    swept.angularMotion = bodies[index].surfaceSpin() * time;
    return swept;
}

}  // namespace sinew
