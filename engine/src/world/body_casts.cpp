#include "world/body_casts.hpp"

#include "world/deformable_queries.hpp"

namespace sinew {
namespace {

/// A cast ends within this fraction of its length, and a nanometre.
constexpr double kCastTolerance = 1e-9;

}  // namespace

std::optional<BodyHit> castAtBody(const WorldState& state, std::uint32_t body, SweptCollider moving,
                                  const Vec3& direction, double length) {
    // It goes only as far as through the body's box.
    const Aabb box = transformed(moving.box(), moving.rotation, moving.position);
    length = std::min(length, glm::length(sizeOf(merged(box, toAabb(state.broadPhase.fatAabb(body))))));
    moving.linearMotion = direction * length;
    const double tolerance = kCastTolerance * (1 + length) + 1e-13 * largest(magnitudes(moving.position));
    const Body& target = state.bodies[body];
    const std::optional<TimeOfImpact> impact =
        target.isDeformable() ? castAgainst(*state.bodies.deformableOf(target), *target.collider, moving, tolerance)
                              : castAgainst(state.bodies.colliderOf(body), moving, tolerance);
    if (!impact) return std::nullopt;
    const Separation& nearest = impact->separation;
    return BodyHit{body, nearest.coreB - nearest.normal * impact->radiusB, nearest.normal, impact->time * length,
                   impact->subShapeA};
}

}  // namespace sinew
