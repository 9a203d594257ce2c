// Render meshes: vertex attributes, normals and material ranges.
#pragma once

#include <sinew/internal/shapes.hpp>

#include "geometry/repair.hpp"
#include "geometry/solid.hpp"

namespace sinew {

struct MeshMaterial {
    Material material{};
    glm::vec2 uvScale{1};
    glm::vec2 uvOffset{0};
};

/// Indices into the lists of a `MeshAttributes`, or `kNoIndex`.
struct CornerAttributes {
    std::uint32_t color = kNoIndex;
    std::uint32_t uv = kNoIndex;
    std::uint32_t normal = kNoIndex;
};

struct TriangleAttributes {
    static constexpr std::uint32_t kFlat = 0;

    std::array<CornerAttributes, 3> corners{};
    std::uint32_t material = 0;
    /// Where corners have no normal, it is smooth with the faces of this group. With `kNoIndex` it goes by the angle.
    std::uint32_t smoothingGroup = kNoIndex;
};

/// The vertex attributes and materials of a mesh, indexed by face corner as in an OBJ file.
struct MeshAttributes {
    std::vector<glm::vec3> colors{};
    std::vector<glm::vec2> uvs{};
    std::vector<glm::vec3> normals{};
    std::vector<MeshMaterial> materials{MeshMaterial{}};  ///< The first is for faces that name none.
    std::vector<TriangleAttributes> triangles{};          ///< Empty for a plain mesh.
};

/// `attributes`, reordered to match the triangles of the repaired mesh.
MeshAttributes remappedAttributes(MeshAttributes attributes, std::span<const TriangleOrigin> origins);

/// Corners with no usable normal get a smooth one, split where faces meet at over `creaseAngle` radians.
Surface surfaceOf(const Mesh& mesh, double creaseAngle, const MeshAttributes& attributes = {});

/// For each triangle of a mesh, which one it is in the mesh's surface.
std::vector<std::uint32_t> placesInSurface(std::size_t triangleCount, const MeshAttributes& attributes);

/// Adds `part`, placed by `pose`.
void append(Surface& whole, const Surface& part, const Pose& pose);

}  // namespace sinew
