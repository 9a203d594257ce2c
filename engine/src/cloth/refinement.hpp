// Subdivides a sheet until it can drape.
#pragma once

#include <sinew/shape.hpp>

namespace sinew {

/// Halves each edge that is longer than `maxLength` (m), but for the diagonals of quads, so a rectangle becomes a grid.
/// The vertices keep their indices. Gives nothing if there would be more than `maxVertices`.
std::optional<Mesh> refinedSheet(const Mesh& sheet, double maxLength, std::size_t maxVertices);

}  // namespace sinew
