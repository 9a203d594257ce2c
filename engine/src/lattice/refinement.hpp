// Longest-edge bisection of a triangle mesh.
#pragma once

#include "lattice/grid.hpp"

namespace sinew {

/// In cells, along any axis. A longer edge could not follow the lattice as it bends.
inline constexpr double kMaxShellEdge = 1.3;

/// Splits edges at their middles until none spans more than `kMaxShellEdge`. The mesh stays conforming.
void splitLongEdges(Mesh& mesh, const LatticeGrid& grid);

}  // namespace sinew
