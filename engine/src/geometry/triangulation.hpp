#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

/// Appends triangles, as indices into `polygon`, that cover it and are wound as it is. It may be concave, bent or
/// pierced by a keyhole. Where it starts and which way it runs do not change how it is divided.
void triangulate(std::span<const Vec3> polygon, std::vector<TriangleIndices>& triangles);

}  // namespace sinew
