// Shape casts and distance queries between two colliders.
#pragma once

#include "collision/time_of_impact.hpp"

namespace sinew {

/// A sphere to cast, whose radius can be changed without allocating. At 0 it casts a ray.
class SphereCaster {
public:
    SphereCaster();
    /// The result is valid until the next call.
    SweptCollider sphere(const Vec3& from, const Vec3& travel, double radius);

private:
    Collider ball_;
};

/// Where `moving` first comes within `tolerance` (m) of `target`, which stands still, as it travels without turning.
std::optional<TimeOfImpact> castAgainst(const SweptCollider& target, const SweptCollider& moving, double tolerance);

/// The nearest two sub-shapes of two colliders, among those whose boxes are within `reach` (m), and their distance.
struct NearestSubShapes {
    SubShapePair subShapes{};
    double distance = kInfinity;
};
NearestSubShapes nearestSubShapes(const SweptCollider& a, const SweptCollider& b, double reach);

}  // namespace sinew
