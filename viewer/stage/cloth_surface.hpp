// The drawn surface of a cloth, with its thickness.
#pragma once

#include <sinew/internal/skin.hpp>
#include <span>

namespace sinew::viewer {

using Face = std::array<std::uint32_t, 3>;

/// For each vertex, the sum of its faces' normals, weighted by area. It is zero for a vertex that is in no face.
std::vector<Vec3> areaNormals(std::span<const Vec3> positions, std::span<const Face> faces);
/// The same at unit length.
std::vector<Vec3> vertexNormals(std::span<const Vec3> positions, std::span<const Face> faces);

class ClothSurface {
public:
    explicit ClothSurface(const BodyDef& cloth);

    [[nodiscard]] const ClothSkin& skin() const { return skin_; }
    /// The faces, moved by `radius` (m) to each side along the vertex normals, and a hem around the border. Both sides
    /// keep the winding and normals of the faces, so the cloth's back is seen as back faces.
    [[nodiscard]] Surface thickAt(std::span<const Vec3> positions, double radius) const;

private:
    /// From one vertex of the skin to another.
    using Edge = std::array<std::uint32_t, 2>;

    [[nodiscard]] std::vector<Vec3> borderNormals(std::span<const Vec3> positions, std::span<const Vec3> normals) const;

    ClothSkin skin_;
    std::vector<Face> faces_;
    /// For each patch of the skin: the edges that have only one face, directed as in that face.
    std::vector<std::vector<Edge>> borders_;
};

}  // namespace sinew::viewer
