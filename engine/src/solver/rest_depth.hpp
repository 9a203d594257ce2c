// The depth at which a contact's spring is slack. It keeps the spring from holding energy that no load put there.
//
// A point that is found already sunk has done no work to get there. And stiffness goes with the square of the substep
// rate, so if that rose under load, the spring would at once hold four times the energy, and throw its load up. In both
// cases the rest depth is moved to keep the force the same. It then creeps back to zero, slowly enough for the load to
// follow, or if it is large it is left to solver/push_out.hpp.
#pragma once

#include <utility>

#include "collision/manifold.hpp"
#include "solver/joint.hpp"
#include "tuning.hpp"

namespace sinew {

/// The factor by which a rest depth shrinks in a step of `time` (s).
inline float restDepthDecay(double time) { return static_cast<float>(1 / (1 + time / kSettlingTime)); }

/// m by which the force at a point compresses its spring.
inline float compressionAt(const Manifold& manifold, std::size_t point, const Body& a, const Body& b) {
    if (manifold.normalForces[point] <= 0 || manifold.springRate == 0) return 0;
    const glm::vec3& armB = manifold.points[point].armB;
    const double inverseMass =
        a.inverseMassAlong(manifold.normal, armB + manifold.offset) + b.inverseMassAlong(manifold.normal, armB);
    return static_cast<float>(manifold.normalForces[point] * inverseMass / manifold.springRate);
}

/// Brings the rest depths up to date, and measures the fresh separations from them. Returns whether the bodies overlap
/// so far that they must be pushed out.
inline bool applyRestDepths(Manifold& manifold, const Body& a, const Body& b, float decay) {
    const float radius = std::min(a.innerRadius, b.innerRadius);
    const float deep = kOverlapFraction * radius;
    const bool unloaded = manifold.totalNormalForce() <= 0;
    if (unloaded && manifold.minSeparation() >= 0) {
        manifold.restDepths = {};
        return false;
    }
    const bool pushed = a.wasPushedOut || b.wasPushedOut;
    if (!unloaded && !pushed && manifold.restDepths == decltype(manifold.restDepths){}) return false;
    bool overlaps = false;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        float& rest = manifold.restDepths[i];
        const float depth = std::max(-manifold.points[i].separation, 0.0F);
        if (depth == 0 && manifold.normalForces[i] <= 0) {
            rest = 0;
        } else if (unloaded || (pushed && std::max(depth, rest) > deep)) {
            rest = depth - compressionAt(manifold, i, a, b);
        }
        overlaps = overlaps || rest > deep;
        // Pushing out cannot open a heap that is jammed, so the spring slowly takes on what an impact may have left.
        if (rest < kImpactStrainTolerance * 2 * radius) rest -= std::min(rest, deep) * (1 - decay);
        if (std::abs(rest) < 1e-4F * deep) rest = 0;
        manifold.points[i].separation += rest;
    }
    return overlaps;
}

inline void setSpringRate(Manifold& manifold, float springRate) {
    const float ratio = std::exchange(manifold.springRate, springRate) / springRate;
    if (manifold.totalNormalForce() <= 0) return;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        float& separation = manifold.points[i].separation;
        if (separation >= 0) continue;
        // A softer spring would hold more energy at the same force, so it may only give up the rest depth that it has.
        const float change = std::max(separation * (ratio - 1), -std::max(manifold.restDepths[i], 0.0F));
        manifold.restDepths[i] += change;
        separation += change;
    }
}

/// A joint's rest length is moved only outward, by ignoring part of its error: up to what one level's change explains.
inline void updateSlack(Joint& joint, float rate, float decay) {
    const float ratio = joint.substepRate / rate;
    joint.slack = std::max(joint.slack * decay + joint.error * (1 - ratio * ratio), 0.0F);
    joint.slack = std::min(joint.slack, 4 * strainToleranceOf(joint) * joint.errorScale);
    if (joint.slack < 1e-4F * joint.error || joint.kind == JointKind::Drag) joint.slack = 0;
}

}  // namespace sinew
