// One crack through a piece. It runs in a plane, as far as the material does: one that takes off an ear spares the
// tail.
#pragma once

#include "geometry/piece.hpp"

namespace sinew {

/// What a crack must respect, from the shape that has not been cut.
struct CrackLimits {
    /// `volumeFraction` is of that shape.
    CrackLimits(const Shape& shape, double volumeFraction);

    double minVolume;  ///< m³, of a piece
    double gap;        ///< m. Parts that are nearer than this are joined.
};

/// The pieces that a crack in `plane` makes, where it passes nearest `point`. Each is connected, and they fill `piece`.
/// There are none if one would be too small.
std::vector<Piece> crack(const Piece& piece, const Plane& plane, const Vec3& point, const CrackLimits& limits);

/// m; 0 inside.
double distanceTo(std::span<const PiecePart> parts, const Vec3& point);

}  // namespace sinew
