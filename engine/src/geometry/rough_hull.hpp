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

    /// `points` is not empty. Flat ones are given a trace of thickness.
    RoughHull(std::vector<Vec3> points, const HullLimits& limits);

    [[nodiscard]] const std::vector<Vec3>& vertices() const { return vertices_; }
    [[nodiscard]] const std::vector<Facet>& facets() const { return facets_; }
    [[nodiscard]] Triangle triangle(const Facet& facet) const {
        return {vertices_[facet.corners[0]], vertices_[facet.corners[1]], vertices_[facet.corners[2]]};
    }

    [[nodiscard]] double volume() const;
    [[nodiscard]] bool contains(const Vec3& point) const;
    /// 0 inside.
    [[nodiscard]] double distanceTo(const Vec3& point) const;

private:
    void addFacet(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    void addVertex(const Vec3& point);

    std::vector<Vec3> vertices_;
    std::vector<Facet> facets_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> horizon_;
};

/// `points`, doubled across any direction in which they are thinner than `thickness`.
std::vector<Vec3> thickened(std::vector<Vec3> points, double thickness);

}  // namespace sinew
