// The drawn surface of a cloth, with its thickness.
#pragma once

#include <sinew/internal/shapes.hpp>
#include <span>

namespace sinew::viewer {

using Face = std::array<std::uint32_t, 3>;
/// From one particle to another.
using Edge = std::array<std::uint32_t, 2>;

/// For each vertex, the sum of its faces' normals, weighted by area. It is zero for a vertex that is in no face.
std::vector<Vec3> areaNormals(std::span<const Vec3> positions, std::span<const Face> faces);
/// The same at unit length.
std::vector<Vec3> vertexNormals(std::span<const Vec3> positions, std::span<const Face> faces);

/// The edges that have only one face, directed as in that face.
std::vector<Edge> borderOf(std::span<const Face> faces);

/// The faces, moved by `radius` (m) to each side along the vertex normals, and a hem around `border`. Both sides keep
/// the winding and normals of the faces, so the cloth's back is seen as back faces.
Surface clothSurface(std::span<const Vec3> positions, std::span<const Face> faces, std::span<const Edge> border,
                     double radius);

}  // namespace sinew::viewer
