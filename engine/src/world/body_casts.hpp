// Casts at the bodies of a world.
#pragma once

#include "collision/casts.hpp"
#include "world/state.hpp"

namespace sinew {

struct BodyHit {
    std::uint32_t body = 0;
    Vec3 point{0};        ///< m
    Vec3 normal{0};       ///< Out of the body.
    double distance = 0;  ///< m
    /// A part or triangle of its collider, or a face of a rope's or cloth's collision mesh.
    std::uint32_t subShape = 0;
};

/// Where `moving`, which has no motion yet, first touches one body within `length` (m) along the unit `direction`.
std::optional<BodyHit> castAtBody(const WorldState& state, std::uint32_t body, SweptCollider moving,
                                  const Vec3& direction, double length);

/// Calls `visit(body)` for each body or sensor whose fat AABB is met. The visitor may shorten `length`.
template <class Visit>
void forEachBodyAlong(const WorldState& state, const SweptCollider& moving, const Vec3& direction, const double& length,
                      Visit visit) {
    const Aabb box = transformed(moving.box(), moving.rotation, moving.position);
    state.broadPhase.staticTree().cast(box, direction, length, visit);
    state.broadPhase.dynamicTree().cast(box, direction, length, visit);
    state.broadPhase.sensorTree().cast(box, direction, length, visit);
}

/// The first hit on any body that `sees(body)`.
template <class Sees>
std::optional<BodyHit> castAtBodies(const WorldState& state, const SweptCollider& moving, const Vec3& direction,
                                    double length, Sees sees) {
    std::optional<BodyHit> first;
    forEachBodyAlong(state, moving, direction, length, [&](std::uint32_t body) {
        if (!sees(body)) return;
        const std::optional<BodyHit> hit = castAtBody(state, body, moving, direction, length);
        if (!hit || (first && hit->distance >= length)) return;
        first = hit;
        length = hit->distance;
    });
    return first;
}

}  // namespace sinew
