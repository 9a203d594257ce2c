// The input to convex decomposition.
#pragma once

#include "geometry/mesh_part.hpp"
#include "geometry/repair.hpp"

namespace sinew {

/// A mesh centred on the origin and scaled to a longest side of 1.
struct NormalizedMesh {
    Mesh mesh{};
    /// Sealed cavities are left out. A surface with a wide opening, such as a cup with no thickness, becomes a sheet so
    /// that it can hold things.
    std::vector<Component> components{};
};

/// Whether a component collides as a sheet. `area` (m²) is the whole mesh's.
bool collidesAsSheet(const Mesh& mesh, const Component& component, double area);

NormalizedMesh normalizedMeshOf(const RepairedMesh& source);

/// The surface simplified to about `triangles` triangles, or to more if the error would be too large.
std::vector<PartTriangle> simplifiedSurface(const NormalizedMesh& normalized, std::size_t triangles);

/// The vertices of a close approximation to the convex hull: those that can touch a floor.
std::vector<Vec3> extremePoints(const NormalizedMesh& normalized);

}  // namespace sinew
