// Temporal coherence: whether a pair's last search still holds, so that its manifolds need only be refreshed.
#pragma once

#include "collision/narrow_phase.hpp"
#include "solver/body.hpp"
#include "tuning.hpp"

namespace sinew {

/// m, the most that B's surface moves in A's frame over the coming `time` (s).
inline double relativeMotionBound(const Body& a, const Body& b, double margin, double time) {
    const glm::vec3 linear = b.linearMotion - a.linearMotion;
    const double separately = glm::length(linear) + a.angularMotionBound + b.angularMotionBound;
    if (separately < margin / 4) return separately;
    // Bodies that topple together barely move against each other. The square of the angle allows for their arcs.
    const Vec3 angle = a.angularVelocity * time;
    const Vec3 offset = b.position - a.position;
    const double together = glm::length(Vec3(linear) - glm::cross(angle, offset)) +
                            glm::length(b.angularVelocity - a.angularVelocity) * time * b.angularMotionRadius;
    return std::min(separately, together + lengthSquared(angle) * glm::length(offset));
}

/// True if the points are still where a search would put them, and nothing that the search left out can come within
/// half the margin in the coming `time` (s).
inline bool canReuseManifolds(const ContactCache& cache, const Body& a, const Body& b, double margin, double time) {
    double allowed = cache.clearance - relativeMotionBound(a, b, margin, time) - margin / 2;
    if (!cache.manifolds.empty()) {
        double fraction = cache.boxFaces ? kFaceReuseFraction : kReuseFraction;
        if ((a.collider->hasCylinder || b.collider->hasCylinder) &&
            !std::ranges::all_of(cache.manifolds, &Manifold::isSeated))
            fraction = kCylinderReuseFraction;
        allowed = std::min(allowed, fraction * std::min(a.innerRadius, b.innerRadius));
    }
    if (allowed <= 0) return false;

    // A rotation by θ moves a point at radius r by 2 r sin(θ / 2).
    const Pose relative = toLocal(a.pose(), b.pose());
    const double cosine = glm::dot(relative.orientation, cache.relative.orientation);
    const double radius = b.angularMotionRadius;
    const double rotatedSquared = 4 * (1 - cosine * cosine) * radius * radius;
    // (x + y)² is at most 2 (x² + y²).
    return 2 * (lengthSquared(relative.position - cache.relative.position) + rotatedSquared) < allowed * allowed;
}

}  // namespace sinew
