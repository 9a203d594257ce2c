// Two boxes that meet on a face, as most do, need neither GJK nor general clipping.
#pragma once

#include "collision/patch.hpp"

namespace sinew {

/// The corners of the area in which the boxes face each other.
struct BoxPatch {
    std::array<PatchPoint, 8> points;
    std::size_t count = 0;
};

/// Tries the face that best separates them. Beyond `reach` (m), only its normal and a lower bound are found. Nothing if
/// they are nearest somewhere else, as at crossed edges.
std::optional<Separation> separateByFaces(const PlacedConvex& a, const PlacedConvex& b, double reach, BoxPatch& patch);

}  // namespace sinew
