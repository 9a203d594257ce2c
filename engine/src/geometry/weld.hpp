#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

/// Vertex welding: makes triangles share coincident vertices, and returns how many vertices that leaves unreferenced.
/// Components that are already closed are not welded to others, so each remains a separate solid.
std::size_t weld(Mesh& mesh);

}  // namespace sinew
