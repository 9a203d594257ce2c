// Convex hulls with few vertices, found quickly.
#pragma once

#include "geometry/triangles.hpp"

namespace sinew {

/// When a rough hull is good enough: within `close` of every point, or within `loose` once it has `vertices`.
struct HullLimits {
    double close = 0;
    std::size_t vertices = 0;
    double loose = kInfinity;
};

/// The hull of some of the points, which takes the one farthest outside it until its limits are met.
/// The points lie within about half a unit of the origin along each axis.
class RoughHull {
public:
    struct Facet {
        TriangleIndices corners{};
        Plane plane{};  ///< Its normal is as long as its area.
    };

    /// There is at least one point. If they are flat, the facets have a trace of thickness between them.
    RoughHull(const std::vector<Vec3>& given, const HullLimits& limits);

    /// Some of the given points, unchanged.
    [[nodiscard]] const std::vector<Vec3>& vertices() const { return vertices_; }
    [[nodiscard]] const std::vector<Facet>& facets() const { return facets_; }
    [[nodiscard]] Triangle triangle(const Facet& facet) const {
        return {corners_[facet.corners[0]], corners_[facet.corners[1]], corners_[facet.corners[2]]};
    }

    [[nodiscard]] double volume() const;
    [[nodiscard]] bool contains(const Vec3& point) const;
    /// 0 inside.
    [[nodiscard]] double distanceTo(const Vec3& point) const;

private:
    void addFacet(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    void coverLastCorner();

    std::vector<Vec3> vertices_;
    std::vector<Vec3> corners_;  ///< The vertices as the facets have them.
    std::vector<Facet> facets_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> horizon_;
};

/// `points`, doubled across any direction in which they are thinner than `thickness`. Copies follow in order.
std::vector<Vec3> thickened(std::vector<Vec3> points, double thickness);

}  // namespace sinew
