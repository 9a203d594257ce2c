// From the contact patches of two rigid bodies to their manifolds.
#include <bit>
#include <utility>

#include "collision/mid_phase.hpp"
#include "collision/narrow_phase.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// Of the bodies as they are placed.
void fillManifold(Manifold& manifold, const SweptCollider& a, const SweptCollider& b,
                  std::span<const PatchPoint> points, const Vec3& normal, double radiusB) {
    const Vec3 offset = b.position - a.position;
    manifold.normal = normal;
    manifold.offset = offset;
    manifold.localNormal = normal * a.rotation;
    manifold.radiusB = static_cast<float>(radiusB);
    manifold.count = static_cast<std::uint32_t>(points.size());
    // As `refreshManifold` will see it, after rounding to single precision.
    const Vec3 roundedNormal = a.rotation * Vec3(manifold.localNormal);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 arm = points[i].coreB - b.position;
        const double separation = points[i].distance;
        const glm::vec3 anchor = arm * b.rotation;
        manifold.localAnchorsB[0][i] = anchor.x;
        manifold.localAnchorsB[1][i] = anchor.y;
        manifold.localAnchorsB[2][i] = anchor.z;
        manifold.planeOffsets[i] = glm::dot(roundedNormal, arm + offset) - separation;
        manifold.points[i] = {arm - normal * radiusB, static_cast<float>(separation)};
    }
}

/// For points that were found at `time`, later in the step. The solver moves points in straight lines, so they get the
/// separations that those lines close at that time. It also takes the inertia as the step begins, so the arms of a
/// slender body are turned back with it: one that left its axis would only spin it about that.
void fillLaterManifold(Manifold& manifold, const SweptCollider& a, const SweptCollider& b,
                       std::span<const PatchPoint> points, const Vec3& normal, double radiusB, double time) {
    const SweptCollider thenA = a.at(time);
    const SweptCollider thenB = b.at(time);
    const auto armOf = [](const SweptCollider& now, const SweptCollider& then, const Vec3& point) {
        const Vec3 arm = point - then.position;
        return now.collider->isSlender() ? now.rotation * (arm * then.rotation) : arm;
    };
    fillManifold(manifold, thenA, thenB, points, normal, radiusB);
    const Vec3 offset = armOf(a, thenA, points[0].coreB) - armOf(b, thenB, points[0].coreB);
    manifold.offset = offset;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 arm = armOf(b, thenB, points[i].coreB);
        const double separation = std::max(points[i].distance + approachAt(a, b, offset, arm, normal) * time, 0.0);
        manifold.points[i] = {arm - normal * radiusB, static_cast<float>(separation)};
    }
}

}  // namespace

void NarrowPhase::findManifolds(const SweptCollider& a, const SweptCollider& b, double margin, ContactCache& cache,
                                std::span<const CarrierPlane> carriers) {
    findPatches(a, b, margin, cache);
    if (!carriers.empty()) correctGhosts(a, b, margin, carriers, cache);
    if (patches_.empty()) {
        cache.manifolds.clear();
        return;
    }

    cache.boxFaces = std::ranges::all_of(patches_, &Patch::boxFaces);
    mergePatches(a, b, margin);
    // One that carries nothing has no use for its spring rate, but an unchanged one spares the solver a visit.
    for (Manifold& manifold : manifolds_)
        manifold.springRate = cache.manifolds.empty() ? 0 : cache.manifolds[0].springRate;
    for (const Manifold& old : cache.manifolds) {
        if (old.totalNormalForce() != 0) transferWarmStart(old, manifolds_, static_cast<float>(minInnerRadius(a, b)));
        if (old.uncheckedTurn >= Manifold::kUnchecked) continue;
        for (Manifold& manifold : manifolds_) {
            if (old.subShapes != manifold.subShapes) continue;
            manifold.uncheckedTurn =
                std::min(manifold.uncheckedTurn, old.uncheckedTurn + glm::distance(old.normal, manifold.normal));
        }
    }
    cache.manifolds.reserve(std::bit_ceil(manifolds_.size()));
    cache.manifolds = manifolds_;
}

/// Rigid bodies need only the outline of each plane in which they touch. A part that is still in the air keeps its own
/// points, since an outline may leave out the foot that lands next. That would sink in, and be pushed out with energy.
void NarrowPhase::mergePatches(const SweptCollider& a, const SweptCollider& b, double margin) {
    manifolds_.clear();
    const double size = minInnerRadius(a, b);
    const bool moving =
        angularMotionBound(a, b) + glm::length(b.linearMotion - a.linearMotion) > kImpactFraction * size;
    // Of a round or many-sided face that is landing, four points cannot hold both the edge that is down and the side
    // that is coming. Gravity alone drops a thin body's free side deep within a step, and it would rock for ever.
    const int maxManifolds = margin > kImpactFraction * size ? kMaxThinManifolds : (moving ? 2 : 1);
    const bool manyParts = a.parts().size() > 1 || b.parts().size() > 1;
    const auto isAirborne = [&](const Patch& patch) {
        const auto isClear = [&](const PatchPoint& point) { return point.distance > kAirborneFraction * size; };
        return manyParts && std::ranges::all_of(std::span(points_).subspan(patch.first, patch.count), isClear);
    };
    for (std::size_t i = 0; i < patches_.size(); ++i) {
        const Patch lead = patches_[i];
        if (lead.count == 0) continue;  // Already merged.
        mergedPoints_.clear();
        mergedPatches_.clear();
        Vec3 normal = lead.normal;
        double deepest = kInfinity;
        const bool alone = isAirborne(lead);
        for (Patch& patch : std::span(patches_).subspan(i, alone ? 1 : patches_.size() - i)) {
            if (glm::dot(patch.normal, lead.normal) < kMergeNormalCosine || patch.time != lead.time ||
                patch.radiusB != lead.radiusB || (!alone && isAirborne(patch))) {
                continue;
            }
            if (!mergedPoints_.empty()) mergedPatches_.push_back(patch);
            for (const PatchPoint& point : std::span(points_).subspan(patch.first, std::exchange(patch.count, 0))) {
                mergedPoints_.push_back(point);
                if (point.distance < deepest) normal = patch.normal;
                deepest = std::min(deepest, point.distance);
            }
        }
        std::span rest(mergedPoints_);
        for (int taken = 0; taken < maxManifolds && !rest.empty(); ++taken) {
            const std::size_t count = reduceToFour(rest, normal, kPointMergeFraction * size);
            const std::span points = rest.first(count);
            Manifold& manifold = manifolds_.emplace_back();
            if (lead.time == 0) {
                fillManifold(manifold, a, b, points, normal, lead.radiusB);
            } else {
                fillLaterManifold(manifold, a, b, points, normal, lead.radiusB, lead.time);
            }
            const auto owner = std::ranges::find_if(mergedPatches_, [&](const Patch& patch) {
                return std::ranges::count(std::span(points_).subspan(patch.first, patch.count), points[0].coreB,
                                          &PatchPoint::coreB) > 0;
            });
            manifold.subShapes = owner != mergedPatches_.end() ? owner->subShapes : lead.subShapes;
            rest = rest.subspan(count < Manifold::kMaxPoints ? rest.size() : count);
            const auto down = std::ranges::remove_if(rest, [&](const PatchPoint& point) {
                return point.distance <= std::max(deepest, 0.0) + kAirborneFraction * size;
            });
            rest = rest.first(rest.size() - down.size());
        }
    }
}

}  // namespace sinew
