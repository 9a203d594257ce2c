// From pieces of material to cells, nodes and masses, in the grid's frame.
#pragma once

#include "lattice/lattice.hpp"
#include "lattice/pieces.hpp"

namespace sinew {

/// A cell for each piece that is not a sliver, in order. The masses are left out.
Lattice assembleLattice(std::span<const MaterialPiece> pieces, const LatticeGrid& grid);

/// For each node, the fraction of the mass that it gets if each cell shares its own as it does its stiffness: by the
/// gradients of the trilinear weights at its centroid. No node then vibrates much faster than those of a full cell.
std::vector<double> lumpedMassFractions(const Lattice& lattice);

/// For each node. They put the centre of mass at the origin, and come near `covariance` (m²).
std::vector<double> nodeMassFractions(const Lattice& lattice, const LatticeGrid& grid, const Mat3& covariance);

}  // namespace sinew
