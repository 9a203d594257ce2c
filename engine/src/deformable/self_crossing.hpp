// Whether the shell of a solid passes through itself.
#pragma once

#include "deformable/surface.hpp"

namespace sinew {

/// Faces that are joined do not count.
bool crossesItself(const SurfaceLayout& solid, const DeformedSurface& surface);

}  // namespace sinew
