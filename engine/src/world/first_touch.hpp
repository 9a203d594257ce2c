#pragma once

#include <sinew/world.hpp>

namespace sinew {

/// The two bodies of an event, the lower first.
using EntityPair = std::pair<BodyId, BodyId>;

/// Where and how two bodies, A and B, began to touch.
struct FirstTouch {
    double time = 0;     ///< s since the step began
    Vec3 point{0};       ///< m
    Vec3 normal{0};      ///< From A to B.
    double speed = 0;    ///< m/s, of their approach
    double impulse = 0;  ///< N s

    /// The same, with A and B exchanged if `swap`.
    [[nodiscard]] FirstTouch swappedIf(bool swap) const {
        return {time, point, swap ? -normal : normal, speed, impulse};
    }
    [[nodiscard]] ContactEvent asEvent(const EntityPair& entities) const {
        return {entities.first, entities.second, true, point, normal, speed, impulse};
    }
};

}  // namespace sinew
