// The flat faces on which a mesh can stand. A simplified hull would tilt them. Lengths are fractions of its longest
// side.
#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

/// Vertices on the outlines of its largest soles. Feet that lie in one plane are one sole.
std::vector<Vec3> soleCornersOf(const Mesh& mesh);

}  // namespace sinew
