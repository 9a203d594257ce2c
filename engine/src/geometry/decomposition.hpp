// Approximate convex decomposition of a mesh.
#pragma once

#include "geometry/repair.hpp"
#include "geometry/solid.hpp"

namespace sinew {

/// At least one part, and the same ones on every run. `detail` is as in `MeshOptions`.
std::vector<Convex> decomposed(const RepairedMesh& mesh, double detail, const Feedback& feedback);

/// The connected components of a user's proxy, unchanged, if all are convex. Otherwise a fine decomposition of it.
std::vector<Convex> partsOfProxy(const RepairedMesh& proxy, const Feedback& feedback);

}  // namespace sinew
