// Convex polyhedra.
#pragma once

#include <cstdint>
#include <optional>
#include <sinew/internal/vectors.hpp>
#include <span>
#include <vector>

namespace sinew {

/// A convex polygon, anticlockwise from outside.
struct Face {
    Plane plane{};
    std::uint32_t first = 0;  ///< Into `Polytope::corners`.
    std::uint32_t count = 0;
};

/// Coplanar triangles are merged, so a box has six faces, and each vertex is a true corner.
struct Polytope {
    std::vector<Vec3> vertices{};
    std::vector<Face> faces{};
    std::vector<std::uint32_t> corners{};  ///< Into `vertices`.
};

inline std::span<const std::uint32_t> cornersOf(const Polytope& polytope, const Face& face) {
    return std::span(polytope.corners).subspan(face.first, face.count);
}

/// Empty if the points have no volume.
std::optional<Polytope> convexHull(std::span<const Vec3> points);

/// Vertex i is on the positive side of x, y and z where bits 0, 1 and 2 of i are set. The faces are -x, +x, -y...
Polytope boxPolytope(const Vec3& halfSize);

/// The part of `polytope` on the solid side of `plane`; nothing if that has no volume.
std::optional<Polytope> clipped(const Polytope& polytope, const Plane& plane);

/// Each point p goes to `p * scale + shift`. The scale is positive.
Polytope transformed(Polytope polytope, double scale, const Vec3& shift);

/// Without the vertices that no face uses.
Polytope compacted(Polytope polytope);

}  // namespace sinew
