// A mesh made ready for decomposition.
#pragma once

#include "geometry/piece.hpp"
#include "geometry/repair.hpp"

namespace sinew {

/// A mesh as it collides, centred on the origin with a longest side of 1.
struct StandIn {
    Mesh mesh{};
    /// Sealed cavities are left out, and a surface with a wide, open mouth is a sheet, so that it can hold things.
    std::vector<Shell> shells{};
};

StandIn standInFor(const RepairedMesh& source);

/// The surface in about `triangles` triangles, or in more where so few would stray from it.
std::vector<Scrap> simplifiedSurface(const StandIn& model, std::size_t triangles);

/// Enough vertices to trace the model's convex hull closely: the ones that a floor can touch.
std::vector<Vec3> outermostPoints(const StandIn& model);

}  // namespace sinew
