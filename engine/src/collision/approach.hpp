// Which pieces of two movers may meet in the coming step, by their boxes.
#pragma once

#include "collision/mover.hpp"

namespace sinew {

/// m, the most that turning moves the two surfaces.
inline double spinOf(const Mover& a, const Mover& b) {
    return glm::length(a.turn) * a.collider->spinRadius + glm::length(b.turn) * b.collider->spinRadius;
}

/// B's course as A sees it. B is not a surface.
class Approach {
public:
    /// `spin` is their `spinOf`.
    Approach(const Mover& a, const Mover& b, double spin)
        : b_(b),
          rotation_(glm::transpose(a.rotation) * b.rotation),
          position_((b.position - a.position) * a.rotation),
          travel_((b.travel - a.travel) * a.rotation),
          ball_(grown({.low = position_, .high = position_},
                      b.collider->outerRadius + (b.cells != nullptr ? b.cells->bulge : 0))),
          // However fast a body spins, its surface stays within its outer radius.
          turning_(std::min(spin, 2 * (a.collider->outerRadius + b.collider->outerRadius))) {}

    /// In A's frame, around a piece of B and `margin` (m) more, all along its course.
    [[nodiscard]] Aabb boxOf(std::uint32_t piece, double margin) const {
        const Aabb turned = transformed(b_.boxOf(piece), rotation_, position_);
        return grown(
            swept({.low = glm::max(turned.low, ball_.low), .high = glm::min(turned.high, ball_.high)}, travel_),
            margin + turning_);
    }

    /// For a soft B.
    [[nodiscard]] Course course(const Mover& a) const {
        const Vec3 turnA = a.turn * a.rotation;
        const double angleA = glm::length(a.turn);
        const double angles = angleA + glm::length(b_.turn);
        const double bend = angles * angles * (b_.collider->outerRadius + b_.cells->bulge) / 2 +
                            angleA * (glm::length(travel_) + angleA * glm::length(position_) / 2);
        return {.rotation = rotation_,
                .position = position_,
                .travel = travel_,
                .turn = b_.turn * a.rotation - turnA,
                .drift = travel_ - glm::cross(turnA, position_),
                .bend = static_cast<float>(bend),
                .turning = static_cast<float>(turning_)};
    }
    /// m by which single precision may misplace B.
    [[nodiscard]] double rounding() const { return 4e-7 * largest(magnitudes(position_)); }

private:
    const Mover& b_;
    Mat3 rotation_;
    Vec3 position_;
    Vec3 travel_;
    Aabb ball_;
    double turning_;  ///< m
};

/// Calls `visit(pieceOfA, pieceOfB)` for each pair whose boxes come within `margin` (m) as B moves past A.
template <class Visit>
void forEachNearPieces(const Mover& a, const Mover& b, double margin, Visit visit) {
    const Approach approach(a, b, spinOf(a, b));
    if (followsCells(a, b)) {
        const Course course = approach.course(a);
        const CompactBox whole = compact(a.box());
        for (std::size_t batch = 0; batch < b.cells->boxes.size(); ++batch) {
            const BoxBatch boxes =
                sweptAlong(b.cells->boxes[batch], course, static_cast<float>(margin + approach.rounding()));
            b.cells->forEachOverlap(batch, boxes, whole, [&](std::uint32_t cell) {
                a.forEachPieceIn(widened(boxes.get(cell % kLanes)), [&](std::uint32_t pieceA) { visit(pieceA, cell); });
            });
        }
        return;
    }
    for (std::uint32_t pieceB = 0; pieceB < b.parts().size(); ++pieceB) {
        const Aabb box = approach.boxOf(pieceB, margin);
        if (overlap(box, a.box())) a.forEachPieceIn(box, [&](std::uint32_t pieceA) { visit(pieceA, pieceB); });
    }
}

}  // namespace sinew
