// Casts and overlaps against a deformable body.
#pragma once

#include <functional>

#include "collision/time_of_impact.hpp"
#include "deformable/deformable.hpp"

namespace sinew {

/// A face of a surface: a thickened triangle, a capsule or a ball. `corners` must outlive it.
PlacedConvex placeFace(const TriangleCorners& corners, bool isTriangle, double radius);

/// Whether the point is in a solid's material, and deeper than its thickened surface reaches.
bool isInside(const Deformable& solid, const Collider& collider, const Vec3& point);

/// Unlike `Deformable::bounds`, it allows for a solid's skin being squeezed, and for its shell cutting across a curve.
Aabb tightBounds(const Deformable& deformable, const Collider& collider);

/// Where `moving` first comes within `tolerance` (m) of `target`, as it travels without turning. With no motion, that
/// tells whether they overlap. `collider` is the target's at rest. On a rope or cloth, `subShapeA` is a face.
std::optional<TimeOfImpact> castAgainst(const Deformable& target, const Collider& collider, const SweptCollider& moving,
                                        double tolerance);

/// Visits, as a thickened triangle, a capsule or a ball, each face of the surface that may reach into `box`.
void forEachFaceIn(const Deformable& target, const Aabb& box, const std::function<void(const PlacedConvex&)>& visit);

}  // namespace sinew
