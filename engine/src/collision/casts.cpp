#include "collision/casts.hpp"

#include "collision/mid_phase.hpp"

namespace sinew {

SphereCaster::SphereCaster() : ball_{.parts = {{.kind = ConvexKind::Sphere}}} {}

SweptCollider SphereCaster::sphere(const Vec3& from, const Vec3& travel, double radius) {
    Part& part = ball_.parts[0];
    part.halfSize = {radius, 0, radius};
    part.box = ball_.box = grown({}, radius);
    part.innerRadius = ball_.innerRadius = radius > 0 ? radius : 1e-3;
    ball_.outerRadius = radius;
    return {.collider = &ball_, .position = from, .linearMotion = travel};
}

std::optional<TimeOfImpact> castAgainst(const SweptCollider& target, const SweptCollider& moving, double tolerance) {
    const Mat3 intoTarget = glm::transpose(target.rotation);
    const Vec3 travel = intoTarget * moving.linearMotion;
    std::optional<TimeOfImpact> first;
    double reach = 1;
    for (std::uint32_t part = 0; part < moving.parts().size(); ++part) {
        const Aabb box = grown(transformed(moving.boxOf(part), intoTarget * moving.rotation,
                                           intoTarget * (moving.position - target.position)),
                               tolerance);
        const auto trySubShape = [&](std::uint32_t subShape) {
            const std::optional<TimeOfImpact> impact = timeOfImpact(target, moving, {subShape, part}, tolerance);
            if (!impact || impact->time > reach) return;
            first = impact;
            reach = impact->time;
        };
        if (target.collider->hasTree()) {
            target.collider->tree.cast(box, travel, reach, trySubShape);
            continue;
        }
        for (std::uint32_t subShape = 0; subShape < target.parts().size(); ++subShape) {
            if (AabbTree::sweepHits(box, travel, reach, target.boxOf(subShape))) trySubShape(subShape);
        }
    }
    return first;
}

NearestSubShapes nearestSubShapes(const SweptCollider& a, const SweptCollider& b, double reach) {
    NearestSubShapes nearest;
    forEachNearSubShapes(a, b, reach, [&](std::uint32_t subShapeA, std::uint32_t subShapeB) {
        SimplexCache cache;
        const PlacedPair placed(a, b, {subShapeA, subShapeB});
        const double distance = separation(placed.a, placed.b, std::max(nearest.distance, 0.0), cache).distance;
        if (distance < nearest.distance) nearest = {{subShapeA, subShapeB}, distance};
    });
    return nearest;
}

}  // namespace sinew
