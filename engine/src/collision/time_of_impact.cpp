#include "collision/time_of_impact.hpp"

namespace sinew {
namespace {

constexpr int kMaxAdvances = 64;

/// m, the most that rotation carries the sub-shape along `direction`.
double rotationBound(const SweptCollider& swept, std::uint32_t subShape, const Vec3& direction, bool byCell) {
    const Vec3 lever = glm::cross(direction, swept.angularMotion);
    const double rate = glm::length(lever);
    const double radius = swept.collider->angularMotionRadius + (swept.cells != nullptr ? swept.cells->maxOffset : 0);
    if (!byCell) return rate * radius;
    // To first order the cell moves by (n × θ) · r over its own box. Its arc adds at most |n × θ| |θ| r / 2.
    const Aabb box = swept.cells->boxOf(subShape);
    const Vec3 local = lever * swept.rotation;
    const double initialRate = glm::dot(local, middleOf(box)) + glm::dot(magnitudes(local), sizeOf(box)) / 2;
    return std::min(rate * radius, initialRate + rate * radius * glm::length(swept.angularMotion) / 2);
}

/// `a` and `b` are placed as at `time`.
TimeOfImpact measure(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes, double time,
                     SimplexCache& cache) {
    const PlacedPair placed(a, b, subShapes);
    return {time, separation(placed.a, placed.b, kInfinity, cache), placed.b.radius};
}

}  // namespace

double approachBound(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes, const Vec3& normal) {
    const bool byCell = boundsEachCell(a, b);
    return glm::dot(a.linearMotion - b.linearMotion, normal) + rotationBound(a, subShapes.a, normal, byCell) +
           rotationBound(b, subShapes.b, -normal, byCell);
}

std::optional<TimeOfImpact> timeOfImpact(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes,
                                         double tolerance) {
    SimplexCache cache;
    const TimeOfImpact start = measure(a, b, subShapes, 0, cache);
    return timeOfImpact(a, b, subShapes, tolerance, start, cache);
}

std::optional<TimeOfImpact> timeOfImpact(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes,
                                         double tolerance, TimeOfImpact impact, SimplexCache cache) {
    double approach = approachBound(a, b, subShapes, impact.separation.normal);
    for (int advance = 0;; ++advance) {
        if (impact.separation.distance <= tolerance || advance == kMaxAdvances) return impact;
        // Nothing can touch before the plane between them is reached at the fastest possible rate.
        const double gap = impact.separation.distance - tolerance / 2;
        if (gap > approach * (1 - impact.time)) return std::nullopt;
        const double time = impact.time + gap / approach;
        const SweptCollider thenA = a.at(time);
        const SweptCollider thenB = b.at(time);
        impact = measure(thenA, thenB, subShapes, time, cache);
        approach = approachBound(thenA, thenB, subShapes, impact.separation.normal);
    }
}

}  // namespace sinew
