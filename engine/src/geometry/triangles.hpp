// Small operations on triangles and point sets.
#pragma once

#include <sinew/shape.hpp>
#include <span>

#include "geometry/vectors.hpp"

namespace sinew {

using Triangle = std::array<Vec3, 3>;
using TriangleIndices = std::array<std::uint32_t, 3>;

inline constexpr std::uint32_t kNoIndex = ~0U;

inline Triangle triangleOf(const Mesh& mesh, const TriangleIndices& corners) {
    return {mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]};
}

/// The normal, as long as the triangle's area.
inline Vec3 areaVector(const Triangle& t) { return 0.5 * glm::cross(t[1] - t[0], t[2] - t[0]); }
inline double areaOf(const Triangle& t) { return glm::length(areaVector(t)); }
inline Vec3 centroidOf(const Triangle& t) { return (t[0] + t[1] + t[2]) / 3.0; }
/// The signed volume between `apex` and a triangle that faces away from it.
inline double volumeUnder(const Triangle& t, const Vec3& apex) { return glm::dot(areaVector(t), t[0] - apex) / 3; }

inline Aabb boxAround(std::span<const Vec3> points) {
    Aabb box = kEmptyBox;
    for (const Vec3& point : points) box = merged(box, point);
    return box;
}

inline double longestSide(const Aabb& box) { return largest(sizeOf(box)); }

Vec3 nearestOnTriangle(const Triangle& triangle, const Vec3& point);

/// Four of some points, far apart. The first three are anticlockwise seen from the side away from the fourth.
struct Tetrahedron {
    std::array<std::size_t, 4> corners{};
    Vec3 normal{0};     ///< Of the first three; some direction across the points if they lie on a line.
    double height = 0;  ///< Of the fourth. It is within a small factor of the points' least width.
};

/// `points` is not empty.
Tetrahedron wideTetrahedron(std::span<const Vec3> points);

/// Adds the triangles of `part`, with vertices of their own.
void append(Mesh& whole, const Mesh& part, const Pose& pose = {});

}  // namespace sinew
