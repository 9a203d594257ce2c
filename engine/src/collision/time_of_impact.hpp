// When two moving convex shapes first touch, by conservative advancement (Mirtich, 1996).
#pragma once

#include "collision/separation.hpp"
#include "collision/swept_collider.hpp"

namespace sinew {

struct TimeOfImpact {
    double time = 0;  ///< The fraction of the step.
    Separation separation{};
    double radiusB = 0;  ///< m, around the core of B's sub-shape
    std::uint32_t subShapeA = 0;
    bool isNearMiss = false;  ///< They only pass each other then, later in the step.
};

/// How far the point of B at `arm` from its centre closes on A along the normal over the step, to first order (m).
inline double approachAt(const SweptCollider& a, const SweptCollider& b, const Vec3& offset, const Vec3& arm,
                         const Vec3& normal) {
    return glm::dot(
        a.linearMotion + glm::cross(a.angularMotion, arm + offset) - b.linearMotion - glm::cross(b.angularMotion, arm),
        normal);
}

/// The same for the point of B that is at `point` after the fraction `time` of the step.
inline double approachAt(const SweptCollider& a, const SweptCollider& b, double time, const Vec3& point,
                         const Vec3& normal) {
    const Vec3 centerB = b.position + b.linearMotion * time;
    return approachAt(a, b, centerB - (a.position + a.linearMotion * time), point - centerB, normal);
}

/// The most that the sub-shapes' gap along `normal` can close over the whole step (m).
double approachBound(const SweptCollider& a, const SweptCollider& b, const Vec3& normal);

/// The first time at which the sub-shapes are within `tolerance` (m), if they ever are. It is never late. A fast spin
/// that keeps grazing can make it early, and then the separation says by how much.
std::optional<TimeOfImpact> timeOfImpact(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes,
                                         double tolerance);
/// The same, from an `impact` that says how they lie at the start.
std::optional<TimeOfImpact> timeOfImpact(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes,
                                         double tolerance, TimeOfImpact impact, SimplexCache cache);

/// Where sub-shapes that do not touch in the step are nearest, from `nearest` on. The plane between them there is one
/// that their motion runs along, whereas it would cross an earlier one.
TimeOfImpact closestApproach(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes,
                             TimeOfImpact nearest, SimplexCache cache);

}  // namespace sinew
