// Convex parts that stand in for a mesh and keep its hollows.
#pragma once

#include "geometry/repair.hpp"
#include "geometry/solid.hpp"

namespace sinew {

/// At least one part, and the same ones on every run. `detail` is as in `MeshOptions`.
std::vector<Convex> decomposed(const RepairedMesh& mesh, double detail, const Feedback& feedback);

/// The pieces of a user's proxy, exactly, if all are convex; otherwise a close decomposition.
std::vector<Convex> partsOfProxy(const RepairedMesh& proxy, const Feedback& feedback);

}  // namespace sinew
