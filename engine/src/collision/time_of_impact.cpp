#include "collision/time_of_impact.hpp"

namespace sinew {
namespace {

constexpr int kMaxAdvances = 64;
constexpr int kMaxBisections = 16;

/// m, the most that rotation carries its surface along `direction`.
double rotationBound(const SweptCollider& swept, const Vec3& direction) {
    return glm::length(glm::cross(direction, swept.angularMotion)) * swept.collider->angularMotionRadius;
}

/// `a` and `b` are placed as at `time`.
TimeOfImpact measure(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes, double time,
                     SimplexCache& cache) {
    const PlacedPair placed(a, b, subShapes);
    return {time, separation(placed.a, placed.b, kInfinity, cache), placed.b.radius, subShapes.a};
}

}  // namespace

double approachBound(const SweptCollider& a, const SweptCollider& b, const Vec3& normal) {
    return glm::dot(a.linearMotion - b.linearMotion, normal) + rotationBound(a, normal) + rotationBound(b, normal);
}

std::optional<TimeOfImpact> timeOfImpact(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes,
                                         double tolerance) {
    SimplexCache cache;
    const TimeOfImpact start = measure(a, b, subShapes, 0, cache);
    return timeOfImpact(a, b, subShapes, tolerance, start, cache);
}

std::optional<TimeOfImpact> timeOfImpact(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes,
                                         double tolerance, TimeOfImpact impact, SimplexCache cache) {
    double approach = approachBound(a, b, impact.separation.normal);
    for (int advance = 0;; ++advance) {
        if (impact.separation.distance <= tolerance || advance == kMaxAdvances) return impact;
        // Nothing can touch before the plane between them is reached at the fastest possible rate.
        const double gap = impact.separation.distance - tolerance / 2;
        if (gap > approach * (1 - impact.time)) return std::nullopt;
        const double time = impact.time + gap / approach;
        const SweptCollider thenA = a.at(time);
        const SweptCollider thenB = b.at(time);
        impact = measure(thenA, thenB, subShapes, time, cache);
        approach = approachBound(thenA, thenB, impact.separation.normal);
    }
}

// Bisects on the sign of the closing speed, until the tangent to the distance keeps half of it all through the step.
TimeOfImpact closestApproach(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes,
                             TimeOfImpact nearest, SimplexCache cache) {
    double early = nearest.time;
    double late = 1;
    for (int i = 0; i < kMaxBisections; ++i) {
        const double time = nearest.time;
        const Separation& found = nearest.separation;
        const double closing = approachAt(a, b, time, found.coreB, found.normal);
        if (std::max(closing * (1 - time), -closing * time) <= found.distance / 2) break;
        (closing > 0 ? early : late) = time;
        const double next = (early + late) / 2;
        nearest = measure(a.at(next), b.at(next), subShapes, next, cache);
    }
    nearest.isNearMiss = nearest.time > 0;
    return nearest;
}

}  // namespace sinew
