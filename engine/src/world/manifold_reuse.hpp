// Temporal coherence: whether a pair's last search still holds, so that its manifolds need only be refreshed.
#pragma once

#include "collision/narrow_phase.hpp"
#include "solver/body.hpp"
#include "tuning.hpp"

namespace sinew {

/// m, the most that B's surface moves in A's frame over the coming `time` (s), for bodies that topple together and so
/// barely move against each other. The square of the angle allows for their arcs.
inline double motionBoundTogether(const Body& a, const Body& b, double time) {
    const Vec3 angle = a.angularVelocity * time;
    const Vec3 offset = b.position - a.position;
    return glm::length(Vec3(b.linearMotion - a.linearMotion) - glm::cross(angle, offset)) +
           glm::length(b.angularVelocity - a.angularVelocity) * time * b.angularMotionRadius +
           lengthSquared(angle) * glm::length(offset);
}

/// m that the bodies may move against each other before the pair's points are stale.
inline double reuseDistanceOf(const ContactCache& cache, const Body& a, const Body& b) {
    static constexpr std::array kFractions{kInfinity, kInfinity, kReuseFraction, kFaceReuseFraction};
    double fraction = kFractions[2 * std::size_t{!cache.manifolds.empty()} + std::size_t{cache.boxFaces}];
    if ((a.collider->hasCylinder || b.collider->hasCylinder) &&
        !std::ranges::all_of(cache.manifolds, &Manifold::isSeated))
        fraction = kCylinderReuseFraction;
    return fraction * std::min(a.innerRadius, b.innerRadius);
}

/// True if the points are still where a search would put them, and nothing that the search left out can come within
/// half the margin in the coming `time` (s). In a heap that cannot be predicted, so most pairs meet no branch on it.
inline bool canReuseManifolds(const ContactCache& cache, const Body& a, const Body& b, double margin, double time) {
    // A rotation by θ moves a point at radius r by 2 r sin(θ / 2).
    const Pose relative = toLocal(a.pose(), b.pose());
    const double cosine = glm::dot(relative.orientation, cache.relative.orientation);
    const double radius = b.angularMotionRadius;
    const double rotatedSquared = 4 * (1 - cosine * cosine) * radius * radius;
    // (x + y)² is at most 2 (x² + y²).
    const double movedSquared = 2 * (lengthSquared(relative.position - cache.relative.position) + rotatedSquared);
    const double reuseDistance = reuseDistanceOf(cache, a, b);
    const auto holdsThrough = [&](double motion) {
        const double allowed = std::min(cache.clearance - motion - margin / 2, reuseDistance);
        return std::max(movedSquared, 0.0) < allowed * std::abs(allowed);
    };

    const double separately =
        glm::length(b.linearMotion - a.linearMotion) + a.angularMotionBound + b.angularMotionBound;
    const bool holds = holdsThrough(separately);
    if (int{holds} + int{!holdsThrough(0)} + int{separately < margin / 4} > 0) return holds;
    return holdsThrough(motionBoundTogether(a, b, time));
}

}  // namespace sinew
