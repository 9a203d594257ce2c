// Regular triangle meshes of boxes and round parts, with edges about as long as the cells of a grid.
#pragma once

#include "lattice/grid.hpp"

namespace sinew {

/// The part's pose and the result are in the grid's frame. A box that fills the grid gets the grid's own quads.
Mesh boxSurface(const Pose& pose, const Vec3& halfSize, const LatticeGrid& grid);

/// Likewise for a sphere, capsule or cylinder. The vertices lie `depth` (m) under its surface.
Mesh roundSurface(const Convex& part, double depth, const LatticeGrid& grid);

}  // namespace sinew
