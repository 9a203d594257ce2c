#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

/// Makes triangles share the vertices that lie together, and returns how many that leaves unused.
/// Pieces that are already closed stay apart from what they touch, so that each remains a solid of its own.
std::size_t weld(Mesh& mesh);

}  // namespace sinew
