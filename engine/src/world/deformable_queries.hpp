// Casts and overlaps against a deformable body.
#pragma once

#include "collision/time_of_impact.hpp"
#include "deformable/deformable.hpp"

namespace sinew {

/// Unlike `Deformable::bounds`, it allows for a solid's skin being squeezed, and for its shell cutting across a curve.
Aabb tightBounds(const Deformable& deformable, const Collider& collider);

/// Where `moving` first comes within `tolerance` (m) of `target`, as it travels without turning. With no motion, that
/// tells whether they overlap. `collider` is the target's at rest.
std::optional<TimeOfImpact> castAgainst(const Deformable& target, const Collider& collider, const SweptCollider& moving,
                                        double tolerance);

}  // namespace sinew
