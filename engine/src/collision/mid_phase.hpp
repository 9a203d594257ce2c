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
          sphereBounds_(grown({.low = position_, .high = position_}, b.collider->outerRadius)),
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
    for (std::uint32_t subShapeB = 0; subShapeB < b.parts().size(); ++subShapeB) {
        const Aabb box = relativeSweep.boxOf(subShapeB, margin);
        if (overlap(box, a.box()))
            a.forEachSubShapeIn(box, [&](std::uint32_t subShapeA) { visit(subShapeA, subShapeB); });
    }
}

}  // namespace sinew
