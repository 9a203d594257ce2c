// From a shape's drawn surface to a mesh that can be cut, and from a piece of that mesh back to a drawn surface.
#pragma once

#include "geometry/cut_mesh.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {

/// With its holes closed, as they are in its solid.
CutMesh cutMeshOf(const ShapeData& shape);

/// Each point keeps the normal, texture coordinates and colour that it has in `whole`. The broken faces come last.
Surface surfaceOfPiece(const CutMesh& mesh, const Surface& whole);

}  // namespace sinew
