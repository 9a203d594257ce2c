// Questions about two movers that need no manifold.
#pragma once

#include "collision/time_of_impact.hpp"

namespace sinew {

/// A ball to cast, whose radius can be changed without allocating. At 0 it casts a ray.
class Probe {
public:
    Probe();
    /// The mover is good until the next call.
    Mover cast(const Vec3& from, const Vec3& travel, double radius);

private:
    Collider ball_;
};

/// Where `moving` first comes within `tolerance` (m) of `target`, which stands still, as it travels without turning.
std::optional<Impact> castAgainst(const Mover& target, const Mover& moving, double tolerance);

/// The nearest two pieces of two movers, among those whose boxes are within `reach` (m), and their distance.
struct NearestPieces {
    PiecePair pieces{};
    double distance = kInfinity;
};
NearestPieces nearestPieces(const Mover& a, const Mover& b, double reach);

}  // namespace sinew
