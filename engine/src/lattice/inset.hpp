// Offsetting a triangle mesh inward.
#pragma once

#include <sinew/shape.hpp>

namespace sinew {

/// Moves each vertex so that, in the least-squares sense, its triangles' planes move `depth` (m) against their normals.
void insetSurface(Mesh& mesh, double depth);

}  // namespace sinew
