// Meshes as a modelling program has them: polygons over shared vertices, with texture coordinates at their corners.
#pragma once

#include <glm/vec2.hpp>
#include <sinew/shape.hpp>
#include <span>
#include <string>

namespace sinew {

/// The corners of all faces, one face after another.
struct PolygonFaces {
    std::vector<std::uint32_t> vertices{};  ///< For each corner.
    std::vector<std::uint32_t> uvs{};       ///< Likewise, or empty. A corner whose index is out of range has none.
    std::vector<std::uint32_t> ends{};      ///< One past each face's last corner; empty if all are triangles.

    [[nodiscard]] std::size_t count() const { return ends.empty() ? vertices.size() / 3 : ends.size(); }
    [[nodiscard]] std::size_t endOf(std::size_t face) const { return ends.empty() ? 3 * (face + 1) : ends[face]; }
};

struct PolygonMesh {
    std::vector<Vec3> vertices{};
    std::vector<glm::vec2> uvs{};
    PolygonFaces faces{};
};

/// The same vertices and triangles.
PolygonMesh polygonsOf(const Mesh& mesh);

/// In the shape's frame. A mesh from a file has that file's vertices, faces and texture coordinates in their order,
/// with no repairs. Any other shape is welded, and a compound's parts follow each other.
PolygonMesh polygonsOf(const Shape& shape);

/// Merges vertices at exactly the same position, and orders them by their first use.
PolygonMesh welded(PolygonMesh mesh);

struct ObjObject {
    std::string name{};
    PolygonMesh mesh{};
};

/// An OBJ file. Coordinates read back exactly.
std::string objTextOfPolygons(std::span<const ObjObject> objects);

}  // namespace sinew
