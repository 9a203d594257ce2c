// Slivers: pieces with too little material to be worth a cell.
#pragma once

#include "lattice/pieces.hpp"

namespace sinew {

/// Gives hosts to each small piece that lies close against larger neighbours and that no connection depends on. Its
/// volume goes to them, as far as their boxes allow.
void markSlivers(std::span<MaterialPiece> pieces, const LatticeGrid& grid);

}  // namespace sinew
