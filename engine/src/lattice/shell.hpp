// The collision surface of a soft solid.
#pragma once

#include "lattice/cell_locator.hpp"
#include "lattice/embedding.hpp"

namespace sinew {

/// In the grid's frame, which is `frame` in the shape's.
Shell shellOf(const ShapeData& shape, const Pose& frame, const CellLocator& locator);

}  // namespace sinew
