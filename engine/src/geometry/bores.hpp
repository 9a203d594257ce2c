// Finds the bores of a mesh: hollows with straight walls all round, as in a cup, a nut or a lid. Other bodies are made
// to fit them closely. Lengths are fractions of the mesh's longest side.
#pragma once

#include "geometry/mesh_part.hpp"

namespace sinew {

/// A ball that spans a bore at one place.
struct Bore {
    Vec3 center{0};
    double radius = 0;
    Vec3 axis{0};  ///< A unit vector.
};

/// `field` is that of the same mesh.
std::vector<Bore> boresOf(std::span<const PartTriangle> surface, const DistanceField& field);

}  // namespace sinew
