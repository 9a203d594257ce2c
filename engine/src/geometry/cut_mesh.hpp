// Cutting a triangle mesh by planes, and closing the cuts.
#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

struct CutTriangle {
    /// A face that a cut made.
    static constexpr std::uint32_t kInside = kNoIndex - 1;
    /// It closes a hole in the uncut mesh, and is not drawn.
    static constexpr std::uint32_t kHidden = kNoIndex;

    TriangleIndices corners{};
    std::uint32_t source = kHidden;  ///< The triangle of the uncut shape's `Surface` that it lies in, or one of those.
    bool ofSheet = false;            ///< It encloses nothing, so a cut through it gets no cap.
};

/// Apart from the sheets, each edge is run as often one way as the other. It may intersect itself.
struct CutMesh {
    std::vector<Vec3> vertices{};
    std::vector<CutTriangle> triangles{};

    [[nodiscard]] Triangle operator[](const CutTriangle& triangle) const {
        return {vertices[triangle.corners[0]], vertices[triangle.corners[1]], vertices[triangle.corners[2]]};
    }
};

/// What lies behind all the planes, and the rest. Both are closed, and their volume integrals sum to the mesh's.
std::array<CutMesh, 2> split(const CutMesh& mesh, std::span<const Plane> planes);

}  // namespace sinew
