#include "collision/time_of_impact.hpp"

namespace sinew {
namespace {

constexpr int kMaxAdvances = 64;

double spinBound(const Mover& mover, const Vec3& normal) {
    const double radius = mover.collider->spinRadius + (mover.cells != nullptr ? mover.cells->bulge : 0);
    return glm::length(glm::cross(mover.turn, normal)) * radius;
}

}  // namespace

double closingBound(const Mover& a, const Mover& b, const Vec3& normal) {
    return glm::dot(a.travel - b.travel, normal) + spinBound(a, normal) + spinBound(b, normal);
}

std::optional<Impact> timeOfImpact(const Mover& a, const Mover& b, PiecePair pieces, double tolerance,
                                   SearchHint hint) {
    TriangleCorners corners;
    Impact impact;
    for (int advance = 0;; ++advance) {
        const PlacedConvex pieceA = a.at(impact.time).piece(pieces.a, corners);
        const PlacedConvex pieceB = b.at(impact.time).piece(pieces.b, corners);
        impact.separation = separation(pieceA, pieceB, kInfinity, hint);
        impact.radiusB = pieceB.radius;
        if (impact.separation.distance <= tolerance || advance == kMaxAdvances) return impact;
        // Nothing can touch before the plane between them is reached at the fastest possible rate.
        const double gap = impact.separation.distance - tolerance / 2;
        const double closing = closingBound(a, b, impact.separation.normal);
        if (gap > closing * (1 - impact.time)) return std::nullopt;
        impact.time += gap / closing;
    }
}

}  // namespace sinew
