#pragma once

#include "skeleton/skeleton.hpp"

namespace sinew {

/// The eigenvectors of the links' Laplacian, weighed by the particles' masses, but for the one that moves them all
/// alike.
Modes findModes(const Skeleton& skeleton);

}  // namespace sinew
