// The split step of convex decomposition. Lengths are fractions of the mesh's longest side.
#pragma once

#include "geometry/approximate_hull.hpp"
#include "geometry/distance_field.hpp"

namespace sinew {

/// For the final hull of a part. Only round parts exceed the vertex budget.
inline constexpr HullLimits kPartHullLimits{.tolerance = 0.005, .vertexBudget = 24, .relaxedTolerance = 0.012};

struct PartTriangle {
    Triangle triangle{};
    bool sheet = false;  ///< Whether it comes from a sheet, which needs thickness.
};

/// The intersection of a mesh with a convex cell.
struct MeshPart {
    Polytope cell{};
    std::vector<PartTriangle> surface{};
    ApproximateHull hull;
    FieldMaximum concavity{};  ///< Where the hull is furthest outside the mesh.
};

/// `surface` is not empty, and lies in `cell`.
MeshPart meshPartOf(Polytope cell, std::vector<PartTriangle> surface, const DistanceField& field);

/// The search may end at any value over `limit`.
FieldMaximum concavityOf(const ApproximateHull& hull, const DistanceField& field, double limit = kInfinity);

/// Splits by the best cutting plane found. Empty if no candidate leaves triangles on both sides. A `likely` plane
/// is favoured, and spares the search if it is good.
std::optional<std::array<MeshPart, 2>> splitPart(const MeshPart& part, const DistanceField& field,
                                                 const std::optional<Plane>& likely);

}  // namespace sinew
