// The particles and links that show a lattice to users, in the grid's frame.
#pragma once

#include "lattice/cell_locator.hpp"
#include "lattice/embedding.hpp"

namespace sinew {

/// The corners of a simple proxy, in `frame`; none if it has many.
std::vector<Vec3> proxyCornersOf(const ShapeData& shape, const Pose& frame);

/// It has a particle at each of `corners`. `covariance` (m²) is the solid's.
ParticleSkeleton particleSkeletonOf(const Lattice& lattice, const CellLocator& locator, std::span<const Vec3> corners,
                                    const Mat3& covariance);

}  // namespace sinew
