// The mid phase: which sub-shapes of two colliders may meet in the coming step, by their boxes.
#pragma once

#include "collision/swept_collider.hpp"

namespace sinew {

/// m, the most that rotation moves the two surfaces in the step.
inline double angularMotionBound(const SweptCollider& a, const SweptCollider& b) {
    return glm::length(a.angularMotion) * a.collider->angularMotionRadius +
           glm::length(b.angularMotion) * b.collider->angularMotionRadius;
}

/// B's motion over the step, in A's frame. B is not a mesh.
class RelativeSweep {
public:
    /// `angularMotion` is their `angularMotionBound`.
    RelativeSweep(const SweptCollider& a, const SweptCollider& b, double angularMotion)
        : b_(b),
          rotation_(glm::transpose(a.rotation) * b.rotation),
          position_((b.position - a.position) * a.rotation),
          linearMotion_((b.linearMotion - a.linearMotion) * a.rotation),
          sphereBounds_(grown({.low = position_, .high = position_},
                              b.collider->outerRadius + (b.cells != nullptr ? b.cells->maxOffset : 0))),
          // However fast a body spins, its surface stays within its outer radius.
          angularMotion_(std::min(angularMotion, 2 * (a.collider->outerRadius + b.collider->outerRadius))) {}

    /// In A's frame, around a sub-shape of B and `margin` (m) more, all through the step.
    [[nodiscard]] Aabb boxOf(std::uint32_t subShape, double margin) const {
        const Aabb turned = transformed(b_.boxOf(subShape), rotation_, position_);
        return grown(
            swept({.low = glm::max(turned.low, sphereBounds_.low), .high = glm::min(turned.high, sphereBounds_.high)},
                  linearMotion_),
            margin + angularMotion_);
    }

    /// For a soft B, whose cells are bounded one by one.
    [[nodiscard]] RelativeMotion relativeMotion(const SweptCollider& a) const {
        const Vec3 turnA = a.angularMotion * a.rotation;
        const double angleA = glm::length(a.angularMotion);
        const double angles = angleA + glm::length(b_.angularMotion);
        const double maxCurvature = angles * angles * (b_.collider->outerRadius + b_.cells->maxOffset) / 2 +
                                    angleA * (glm::length(linearMotion_) + angleA * glm::length(position_) / 2);
        return {.rotation = rotation_,
                .position = position_,
                .linearMotion = linearMotion_,
                .angularMotion = b_.angularMotion * a.rotation - turnA,
                .frameMotion = linearMotion_ - glm::cross(turnA, position_),
                .maxCurvature = static_cast<float>(maxCurvature),
                .maxRotationMotion = static_cast<float>(angularMotion_)};
    }
    /// m by which single precision may misplace B.
    [[nodiscard]] double rounding() const { return 4e-7 * largest(magnitudes(position_)); }

private:
    const SweptCollider& b_;
    Mat3 rotation_;
    Vec3 position_;
    Vec3 linearMotion_;
    Aabb sphereBounds_;
    double angularMotion_;  ///< m
};

/// Calls `visit(subShapeA, subShapeB)` for each pair whose boxes come within `margin` (m) as B moves past A.
template <class Visit>
void forEachNearSubShapes(const SweptCollider& a, const SweptCollider& b, double margin, Visit visit) {
    const RelativeSweep relativeSweep(a, b, angularMotionBound(a, b));
    if (boundsEachCell(a, b)) {
        const RelativeMotion motion = relativeSweep.relativeMotion(a);
        const FloatAabb whole = toFloatAabb(a.box());
        for (std::size_t batch = 0; batch < b.cells->boxes.size(); ++batch) {
            const BoxBatch boxes =
                sweptAlong(b.cells->boxes[batch], motion, static_cast<float>(margin + relativeSweep.rounding()));
            b.cells->forEachOverlap(batch, boxes, whole, [&](std::uint32_t cell) {
                a.forEachSubShapeIn(toAabb(boxes.get(cell % kLanes)),
                                    [&](std::uint32_t subShapeA) { visit(subShapeA, cell); });
            });
        }
        return;
    }
    for (std::uint32_t subShapeB = 0; subShapeB < b.parts().size(); ++subShapeB) {
        const Aabb box = relativeSweep.boxOf(subShapeB, margin);
        if (overlap(box, a.box()))
            a.forEachSubShapeIn(box, [&](std::uint32_t subShapeA) { visit(subShapeA, subShapeB); });
    }
}

}  // namespace sinew
