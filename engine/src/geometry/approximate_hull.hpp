// Approximate convex hulls with few vertices, by Quickhull stopped early.
#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

/// A hull stops growing when every point is within `tolerance` of it, or within `relaxedTolerance` once it has
/// `vertexBudget` vertices.
struct HullLimits {
    double tolerance = 0;
    std::size_t vertexBudget = 0;
    double relaxedTolerance = kInfinity;
};

/// The convex hull of a subset of the points. It takes in the furthest outside point until its limits are met.
/// The points must lie within about half a unit of the origin along each axis.
class ApproximateHull {
public:
    struct Facet {
        TriangleIndices corners{};
        Plane plane{};  ///< Its normal is as long as its area.
    };

    /// Needs at least one point. Coplanar points get a hull of minimal thickness.
    ApproximateHull(const std::vector<Vec3>& given, const HullLimits& limits);

    /// Some of the given points, unchanged.
    [[nodiscard]] const std::vector<Vec3>& vertices() const { return vertices_; }
    [[nodiscard]] const std::vector<Facet>& facets() const { return facets_; }
    [[nodiscard]] Triangle triangle(const Facet& facet) const {
        return {snappedVertices_[facet.corners[0]], snappedVertices_[facet.corners[1]],
                snappedVertices_[facet.corners[2]]};
    }

    [[nodiscard]] double volume() const;
    [[nodiscard]] bool contains(const Vec3& point) const;
    /// 0 inside.
    [[nodiscard]] double distanceTo(const Vec3& point) const;

private:
    void addFacet(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    void expandToLastVertex();

    std::vector<Vec3> vertices_;
    std::vector<Vec3> snappedVertices_;  ///< The vertices, snapped to the grid and thickened.
    std::vector<Facet> facets_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> horizon_;
};

/// Extrudes `points` along any direction in which they are thinner than `thickness`. Point i of the result is a
/// displaced copy of point i % n of the n given.
std::vector<Vec3> thickened(std::vector<Vec3> points, double thickness);

}  // namespace sinew
