// From the contact patches of a pair with a soft body to its contact candidates.
#include "collision/narrow_phase.hpp"

namespace sinew {
namespace {

ContactCandidate::Side candidateSide(const SweptCollider& swept, std::uint32_t subShape, const Vec3& core,
                                     double radius) {
    return {.core = (core - swept.position) * swept.rotation,
            .radius = radius,
            .subShape = subShape,
            .onRim = !swept.collider->isMesh() && swept.parts()[subShape].kind == ConvexKind::Cylinder};
}

}  // namespace

std::span<const ContactCandidate> NarrowPhase::findCandidates(const SweptCollider& a, const SweptCollider& b,
                                                              double margin, ContactCache& cache) {
    margin += a.uncoveredOffset() + b.uncoveredOffset();
    findPatches(a, b, margin, 0, cache);
    listCandidates(a, b);
    // When one end of a body is stopped, the other whips round at up to twice its speed.
    double overshoot = 0;
    for (const ContactCandidate& found : candidates_)
        overshoot = std::max(overshoot, found.approach - std::max(found.distance, 0.0));
    if (overshoot > margin / 2 && a.subShapeCount() + b.subShapeCount() > 2) {
        findPatches(a, b, margin, overshoot, cache);
        listCandidates(a, b);
    }
    std::ranges::sort(candidates_, {}, &ContactCandidate::distance);
    return candidates_;
}

void NarrowPhase::listCandidates(const SweptCollider& a, const SweptCollider& b) {
    candidates_.clear();
    for (const Patch& patch : patches_) {
        const SweptCollider thenA = patch.time == 0 ? a : a.at(patch.time);
        const SweptCollider thenB = patch.time == 0 ? b : b.at(patch.time);
        for (const PatchPoint& point : std::span(points_).subspan(patch.first, patch.count)) {
            const Vec3 coreA = point.coreB - patch.normal * (point.distance + patch.radiusA + patch.radiusB);
            const ContactCandidate::Side onA = candidateSide(thenA, patch.subShapes.a, coreA, patch.radiusA);
            const ContactCandidate::Side onB = candidateSide(thenB, patch.subShapes.b, point.coreB, patch.radiusB);
            const Vec3 offset = b.position - a.position;
            const Vec3 arm = b.rotation * onB.core;
            const double distance =
                glm::dot(patch.normal, offset + arm - a.rotation * onA.core) - onA.radius - onB.radius;
            // Such a point has yet to swing round to the front.
            if (patch.time > 0 && distance < 0) continue;
            candidates_.push_back(
                {onA, onB, patch.normal, distance, approachAt(a, b, offset, arm, patch.normal), patch.time > 0});
        }
    }
}

/// Any corner of a soft cell may be the next to land on a hard face, and not only those that now face it.
void NarrowPhase::addCellVertices(const PlacedPair& placed, const Vec3& normal, double range) {
    const auto first = static_cast<std::uint32_t>(points_.size());
    addVertices(placed, placed.sweptB.cells != nullptr, normal, range);
    closePatch({.normal = normal, .first = first, .subShapes = placed.subShapes});
}

}  // namespace sinew
