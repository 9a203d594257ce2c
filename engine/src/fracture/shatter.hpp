// The pattern in which a brittle shape breaks.
#pragma once

#include "geometry/piece.hpp"

namespace sinew {

/// In the shape's frame.
struct ShatterPattern {
    Vec3 point{0};      ///< m, on the surface
    Vec3 direction{0};  ///< Of the blow: a unit vector into the material.
    std::size_t count = 2;
    double minVolume = 0;  ///< Of a piece, as a fraction of the shape that has not been cut.
    std::uint32_t seed = 0;
    /// A crack may free more than two pieces, and so pass `count`, but never this.
    std::size_t maxCount = SIZE_MAX;
};

/// About `pattern.count` pieces that fill the shape, nearest the blow first; or none, if it is too small to break.
std::vector<Piece> shatter(const Shape& shape, const ShatterPattern& pattern);

}  // namespace sinew
