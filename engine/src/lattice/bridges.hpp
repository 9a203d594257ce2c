// Thin rods of material that make one body of parts that do not touch.
#pragma once

#include "lattice/pieces.hpp"

namespace sinew {

/// Rods along a minimum spanning tree over the face-connected components of `cut`, which was cut from `parts`.
std::vector<Polytope> bridgesFor(std::span<const Polytope> parts, const CutMaterial& cut, const LatticeGrid& grid);

}  // namespace sinew
