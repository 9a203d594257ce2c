#pragma once

#include "geometry/repair.hpp"
#include "geometry/solid.hpp"

namespace sinew {

/// Of all that the mesh encloses, counted once where its pieces overlap, and of its sheets.
/// Nothing if the surface is so tangled that the result is no real body's.
std::optional<MassProperties> massOf(const RepairedMesh& mesh);

}  // namespace sinew
