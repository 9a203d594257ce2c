#pragma once

#include "geometry/repair.hpp"
#include "geometry/solid.hpp"

namespace sinew {

/// Whether the centre lies within the bounds and the covariance is positive definite.
bool isPhysical(const MassProperties& mass, const Aabb& bounds);

/// The mass properties of the enclosed volume, with overlaps counted once, plus the sheets. Empty if self-intersections
/// make the result unphysical.
std::optional<MassProperties> massOf(const RepairedMesh& mesh);

}  // namespace sinew
