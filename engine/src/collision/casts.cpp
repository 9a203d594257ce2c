#include "collision/casts.hpp"

#include "collision/approach.hpp"

namespace sinew {

Probe::Probe() : ball_{.parts = {{.kind = ConvexKind::Sphere}}} {}

Mover Probe::cast(const Vec3& from, const Vec3& travel, double radius) {
    Part& part = ball_.parts[0];
    part.halfSize = {radius, 0, radius};
    part.box = ball_.box = grown({}, radius);
    part.innerRadius = ball_.innerRadius = radius > 0 ? radius : 1e-3;
    ball_.outerRadius = radius;
    return {.collider = &ball_, .position = from, .travel = travel};
}

std::optional<Impact> castAgainst(const Mover& target, const Mover& moving, double tolerance) {
    const Mat3 intoTarget = glm::transpose(target.rotation);
    const Vec3 travel = intoTarget * moving.travel;
    std::optional<Impact> first;
    double reach = 1;
    for (std::uint32_t part = 0; part < moving.parts().size(); ++part) {
        const Aabb box = grown(transformed(moving.boxOf(part), intoTarget * moving.rotation,
                                           intoTarget * (moving.position - target.position)),
                               tolerance);
        const auto tryPiece = [&](std::uint32_t piece) {
            const std::optional<Impact> impact = timeOfImpact(target, moving, {piece, part}, tolerance);
            if (!impact || impact->time > reach) return;
            first = impact;
            reach = impact->time;
        };
        if (target.cells == nullptr && target.collider->hasTree()) {
            target.collider->tree.cast(box, travel, reach, tryPiece);
            continue;
        }
        for (std::uint32_t piece = 0; piece < target.parts().size(); ++piece) {
            if (AabbTree::meets(box, travel, reach, target.boxOf(piece))) tryPiece(piece);
        }
    }
    return first;
}

NearestPieces nearestPieces(const Mover& a, const Mover& b, double reach) {
    NearestPieces nearest;
    forEachNearPieces(a, b, reach, [&](std::uint32_t pieceA, std::uint32_t pieceB) {
        SearchHint hint;
        const PlacedPair placed(a, b, {pieceA, pieceB});
        const double distance = separation(placed.a, placed.b, std::max(nearest.distance, 0.0), hint).distance;
        if (distance < nearest.distance) nearest = {{pieceA, pieceB}, distance};
    });
    return nearest;
}

}  // namespace sinew
