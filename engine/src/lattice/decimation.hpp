// Remeshes a surface with few, well-shaped triangles.
#pragma once

#include "lattice/grid.hpp"

namespace sinew {

/// A mesh stays within `tolerance` of the original, or within `relaxedTolerance` while it has over `vertexBudget`
/// vertices.
struct RemeshLimits {
    double tolerance = 0;  ///< m
    std::size_t vertexBudget = 0;
    double relaxedTolerance = 0;  ///< m
    double depth = 0;             ///< m, of the mesh under the true surface
};

/// `mesh` is welded and in the grid's frame, and may be open. No edge of the result spans more than `kMaxShellEdge`.
Mesh remeshed(Mesh mesh, const LatticeGrid& grid, const RemeshLimits& limits);

/// Likewise, to about `tolerance` (m), but quick for a large mesh, whose triangles may then be of any shape.
Mesh simplified(Mesh mesh, const LatticeGrid& grid, double tolerance);

}  // namespace sinew
