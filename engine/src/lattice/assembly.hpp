// From pieces of material to cells, nodes and masses, in the grid's frame.
#pragma once

#include "lattice/lattice.hpp"
#include "lattice/pieces.hpp"

namespace sinew {

/// A cell for each piece that is not a sliver, in order. The masses are left out.
Lattice assembleLattice(std::span<const MaterialPiece> pieces, const LatticeGrid& grid);

/// For each node, the fraction of the mass that it gets if each cell's is lumped by a blend of the trilinear weights at
/// its centroid (`trilinearFraction` of it) and equal eighths.
std::vector<double> lumpedMassFractions(const Lattice& lattice, double trilinearFraction);

/// For each node. They put the centre of mass at the origin, and come near `covariance` (m²).
std::vector<double> nodeMassFractions(const Lattice& lattice, const LatticeGrid& grid, const Mat3& covariance);

}  // namespace sinew
