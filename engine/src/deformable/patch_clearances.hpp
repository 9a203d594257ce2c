// How far each patch of a solid's shell is, at rest, from the nearest part of the shell that it could meet.
#pragma once

#include "deformable/surface.hpp"

namespace sinew {

/// m between the meshes, for each patch, and at most `limit`.
std::vector<float> findPatchClearances(const SurfaceLayout& solid, float limit);

}  // namespace sinew
