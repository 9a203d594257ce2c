// Small operations on triangles and point sets.
#pragma once

#include <sinew/internal/vectors.hpp>
#include <sinew/shape.hpp>
#include <span>

#include "geometry/index.hpp"
#include "geometry/polytope.hpp"

namespace sinew {

using Triangle = std::array<Vec3, 3>;
using TriangleIndices = std::array<std::uint32_t, 3>;

inline Triangle triangleOf(const Mesh& mesh, const TriangleIndices& corners) {
    return {mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]};
}

inline bool hasCorner(const TriangleIndices& corners, std::uint32_t vertex) {
    return corners[0] == vertex || corners[1] == vertex || corners[2] == vertex;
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

/// Keeps at most `maxCount` items, evenly spaced.
template <class Item>
void subsample(std::vector<Item>& items, std::size_t maxCount) {
    if (items.size() <= maxCount) return;
    for (std::size_t i = 0; i < maxCount; ++i) items[i] = items[i * items.size() / maxCount];
    items.resize(maxCount);
}

Vec3 closestPointOnTriangle(const Triangle& triangle, const Vec3& point);

/// Splits `t` by `plane` into up to three triangles, and calls `take(fragment, behind)` for each. Corners within
/// `tolerance` lie on the plane. A coplanar triangle goes to the side that it faces away from.
template <class Take>
void splitTriangle(const Triangle& t, const Plane& plane, double tolerance, Take take) {
    std::array<double, 3> heights{};
    for (std::size_t i = 0; i < 3; ++i) {
        const double height = signedDistance(plane, t[i]);
        heights[i] = std::abs(height) <= tolerance ? 0 : height;
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    if (lowest == 0 && highest == 0) return take(t, glm::dot(areaVector(t), plane.normal) > 0);
    if (lowest >= 0 || highest <= 0) return take(t, highest <= 0);
    for (const double side : {-1.0, 1.0}) {
        std::array<Vec3, 4> polygon{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t next = (i + 1) % 3;
            if (side * heights[i] >= 0) polygon[count++] = t[i];
            if (heights[i] * heights[next] >= 0) continue;
            polygon[count++] = glm::mix(t[i], t[next], heights[i] / (heights[i] - heights[next]));
        }
        for (std::size_t i = 2; i < count; ++i) take(Triangle{polygon[0], polygon[i - 1], polygon[i]}, side < 0);
    }
}

/// Quickhull's initial simplex: four well separated points. The first three are anticlockwise seen from the side away
/// from the fourth.
struct InitialSimplex {
    std::array<std::size_t, 4> corners{};
    Vec3 axis{0};       ///< From the first extreme point to the one furthest from it.
    Vec3 normal{0};     ///< Of the first three; some direction across the points if they lie on a line.
    double height = 0;  ///< Of the fourth over the first three; within a small factor of the set's width.
};

/// `points` is not empty.
InitialSimplex initialSimplex(std::span<const Vec3> points);

double surfaceArea(const Mesh& mesh);

/// Drops the vertices that no triangle uses.
void removeUnusedVertices(Mesh& mesh);

/// Adds the triangles of `part`, with vertices of their own.
void append(Mesh& whole, const Mesh& part, const Pose& pose = {});

}  // namespace sinew
