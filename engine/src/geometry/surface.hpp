// From triangles to something that can be drawn.
#pragma once

#include <sinew/internal/shapes.hpp>

#include "geometry/repair.hpp"
#include "geometry/solid.hpp"

namespace sinew {

struct Material {
    std::optional<glm::vec3> color{};  ///< sRGB
    std::filesystem::path texture{};
    glm::vec2 uvScale{1};
    glm::vec2 uvOffset{0};
};

/// Indices into the lists of a `Looks`, or `kNoIndex`.
struct CornerLooks {
    std::uint32_t color = kNoIndex;
    std::uint32_t uv = kNoIndex;
    std::uint32_t normal = kNoIndex;
};

struct TriangleLooks {
    std::array<CornerLooks, 3> corners{};
    std::uint32_t material = 0;
};

/// What a file says of a mesh beyond its shape.
struct Looks {
    std::vector<glm::vec3> colors{};
    std::vector<glm::vec2> uvs{};
    std::vector<glm::vec3> normals{};
    std::vector<Material> materials{Material{}};  ///< The first is for faces that name none.
    std::vector<TriangleLooks> triangles{};       ///< Empty for a plain mesh.
};

/// `looks`, for the triangles that repair has left.
Looks followingRepair(Looks looks, std::span<const TriangleOrigin> origins);

/// Corners with no usable normal get a smooth one, split where faces meet at over `creaseAngle` radians.
Surface surfaceOf(const Mesh& mesh, double creaseAngle, const Looks& looks = {});

/// Adds `part`, placed by `pose`.
void append(Surface& whole, const Surface& part, const Pose& pose);

/// A part's closed surface, in the shape's frame.
Mesh meshOf(const Convex& part);

}  // namespace sinew
