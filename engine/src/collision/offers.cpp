// The narrow phase's work for pairs with a soft body.
#include "collision/narrow_phase.hpp"

namespace sinew {
namespace {

ContactOffer::End endOf(const Mover& mover, std::uint32_t piece, const Vec3& core, double radius) {
    return {.core = (core - mover.position) * mover.rotation,
            .radius = radius,
            .piece = piece,
            .onRim = !mover.collider->isSurface() && mover.parts()[piece].kind == ConvexKind::Cylinder};
}

}  // namespace

std::span<const ContactOffer> NarrowPhase::offer(const Mover& a, const Mover& b, double margin, ContactCache& cache) {
    margin += a.hiddenBulge() + b.hiddenBulge();
    findPatches(a, b, margin, 0, cache);
    listOffers(a, b);
    // When one end of a body is stopped, the other whips round at up to twice its speed.
    double fling = 0;
    for (const ContactOffer& found : offers_) fling = std::max(fling, found.closing - std::max(found.distance, 0.0));
    if (fling > margin / 2 && a.pieceCount() + b.pieceCount() > 2) {
        findPatches(a, b, margin, fling, cache);
        listOffers(a, b);
    }
    std::ranges::sort(offers_, {}, &ContactOffer::distance);
    return offers_;
}

void NarrowPhase::listOffers(const Mover& a, const Mover& b) {
    offers_.clear();
    for (const Patch& patch : patches_) {
        const Mover thenA = patch.time == 0 ? a : a.at(patch.time);
        const Mover thenB = patch.time == 0 ? b : b.at(patch.time);
        for (const PatchPoint& point : std::span(points_).subspan(patch.first, patch.count)) {
            const Vec3 coreA = point.coreB - patch.normal * (point.distance + patch.radiusA + patch.radiusB);
            const ContactOffer::End onA = endOf(thenA, patch.pieces.a, coreA, patch.radiusA);
            const ContactOffer::End onB = endOf(thenB, patch.pieces.b, point.coreB, patch.radiusB);
            const Vec3 offset = b.position - a.position;
            const Vec3 arm = b.rotation * onB.core;
            const double distance =
                glm::dot(patch.normal, offset + arm - a.rotation * onA.core) - onA.radius - onB.radius;
            // Such a point has yet to swing round to the front.
            if (patch.time > 0 && distance < 0) continue;
            offers_.push_back(
                {onA, onB, patch.normal, distance, closingAt(a, b, offset, arm, patch.normal), patch.time > 0});
        }
    }
}

/// Any corner of a soft cell may be the next to land on a hard face, and not only those that now face it.
void NarrowPhase::addCorners(const PlacedPair& placed, const Vec3& normal, double reach) {
    const Vec3 travel = placed.moverB.travel - placed.moverA.travel;
    const auto first = static_cast<std::uint32_t>(points_.size());
    if (placed.moverB.cells != nullptr) {
        addCornersOver(placed.a, placed.b, normal, reach, travel, points_);
    } else {
        addCornersOver(placed.b, placed.a, -normal, reach, -travel, points_);
        for (PatchPoint& point : std::span(points_).subspan(first)) point.coreB += normal * point.distance;
    }
    closePatch({.normal = normal, .first = first, .pieces = placed.pieces});
}

}  // namespace sinew
