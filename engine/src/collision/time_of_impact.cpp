#include "collision/time_of_impact.hpp"

namespace sinew {
namespace {

constexpr int kMaxAdvances = 64;

/// m, the most that turning carries the piece along `direction`.
double spinBound(const Mover& mover, std::uint32_t piece, const Vec3& direction, bool byCell) {
    const Vec3 lever = glm::cross(direction, mover.turn);
    const double rate = glm::length(lever);
    const double radius = mover.collider->spinRadius + (mover.cells != nullptr ? mover.cells->bulge : 0);
    if (!byCell) return rate * radius;
    // A cell's own place gives its speed at first, and the arc then adds to that.
    const Aabb box = mover.cells->boxOf(piece);
    const Vec3 local = lever * mover.rotation;
    const double atFirst = glm::dot(local, middleOf(box)) + glm::dot(magnitudes(local), sizeOf(box)) / 2;
    return std::min(rate * radius, atFirst + rate * radius * glm::length(mover.turn) / 2);
}

/// `a` and `b` are the movers at `time`.
Impact measure(const Mover& a, const Mover& b, PiecePair pieces, double time, SearchHint& hint) {
    const PlacedPair placed(a, b, pieces);
    return {time, separation(placed.a, placed.b, kInfinity, hint), placed.b.radius};
}

}  // namespace

double closingBound(const Mover& a, const Mover& b, PiecePair pieces, const Vec3& normal) {
    const bool byCell = followsCells(a, b);
    return glm::dot(a.travel - b.travel, normal) + spinBound(a, pieces.a, normal, byCell) +
           spinBound(b, pieces.b, -normal, byCell);
}

std::optional<Impact> timeOfImpact(const Mover& a, const Mover& b, PiecePair pieces, double tolerance) {
    SearchHint hint;
    const Impact start = measure(a, b, pieces, 0, hint);
    return timeOfImpact(a, b, pieces, tolerance, start, hint);
}

std::optional<Impact> timeOfImpact(const Mover& a, const Mover& b, PiecePair pieces, double tolerance, Impact impact,
                                   SearchHint hint) {
    double closing = closingBound(a, b, pieces, impact.separation.normal);
    for (int advance = 0;; ++advance) {
        if (impact.separation.distance <= tolerance || advance == kMaxAdvances) return impact;
        // Nothing can touch before the plane between them is reached at the fastest possible rate.
        const double gap = impact.separation.distance - tolerance / 2;
        if (gap > closing * (1 - impact.time)) return std::nullopt;
        const double time = impact.time + gap / closing;
        const Mover thenA = a.at(time);
        const Mover thenB = b.at(time);
        impact = measure(thenA, thenB, pieces, time, hint);
        closing = closingBound(thenA, thenB, pieces, impact.separation.normal);
    }
}

}  // namespace sinew
