#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

/// Appends triangles, as indices into `polygon`, that cover it and keep its winding. It may be concave, non-planar or a
/// keyhole polygon. The result does not depend on its first vertex or its direction.
void triangulate(std::span<const Vec3> polygon, std::vector<TriangleIndices>& triangles);

}  // namespace sinew
