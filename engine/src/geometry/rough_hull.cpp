#include "geometry/rough_hull.hpp"

#include <queue>

namespace sinew {
namespace {

constexpr double kTraceThickness = 1e-3;
/// A point may be taken when no other can be more than this many times as far out.
constexpr double kFarthestSlack = 1.02;

/// With 16 bits to a coordinate, which side of a facet a point is on comes out exactly in double precision.
/// Rounding there would let nearly flat facets disagree, and tear the hull open.
Vec3 snapped(const Vec3& point) {
    constexpr double kSteps = 65536;
    return Vec3(glm::ivec3(point * kSteps)) / kSteps;
}

std::vector<Vec3> snapped(std::vector<Vec3> points) {
    for (Vec3& point : points) point = snapped(point);
    return points;
}

}  // namespace

RoughHull::RoughHull(const std::vector<Vec3>& given, const HullLimits& limits) {
    std::vector<Vec3> points = snapped(given);
    Tetrahedron start = wideTetrahedron(points);
    if (start.height < kTraceThickness / 4) {
        points = snapped(thickened(given, kTraceThickness));
        start = wideTetrahedron(points);
    }
    const auto take = [&](std::size_t index) {
        vertices_.push_back(given[index % given.size()]);
        corners_.push_back(points[index]);
    };
    for (const std::size_t corner : start.corners) take(corner);
    addFacet(0, 1, 2);
    addFacet(1, 0, 3);
    addFacet(2, 1, 3);
    addFacet(0, 2, 3);

    // Distances only fall as the hull grows, so an old one is a bound, and just the largest needs measuring again.
    std::priority_queue<std::pair<double, std::size_t>> outside;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double distance = distanceTo(points[i]);
        if (distance > limits.close) outside.emplace(distance, i);
    }
    while (!outside.empty()) {
        const auto [bound, index] = outside.top();
        const double enough = vertices_.size() < limits.vertices ? limits.close : limits.loose;
        if (bound <= enough) break;
        outside.pop();
        const double distance = distanceTo(points[index]);
        if (distance <= enough) continue;
        if (outside.empty() || distance * kFarthestSlack >= outside.top().first) {
            take(index);
            coverLastCorner();
        } else {
            outside.emplace(distance, index);
        }
    }
}

void RoughHull::addFacet(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const Vec3 normal = areaVector({corners_[a], corners_[b], corners_[c]});
    facets_.push_back({.corners = {a, b, c}, .plane = {.normal = normal, .offset = glm::dot(normal, corners_[a])}});
}

/// Replaces the facets that see it with a cone from their outline.
void RoughHull::coverLastCorner() {
    const Vec3 eye = corners_.back();
    horizon_.clear();
    std::erase_if(facets_, [&](const Facet& facet) {
        if (signedDistance(facet.plane, eye) <= 0) return false;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = facet.corners[i];
            const std::uint32_t to = facet.corners[(i + 1) % 3];
            if (std::erase(horizon_, std::pair(to, from)) == 0) horizon_.emplace_back(from, to);
        }
        return true;
    });
    for (const auto& [from, to] : horizon_) addFacet(from, to, static_cast<std::uint32_t>(vertices_.size() - 1));
}

double RoughHull::volume() const {
    double sum = 0;
    for (const Facet& facet : facets_) sum += volumeUnder(triangle(facet), corners_[0]);
    return sum;
}

bool RoughHull::contains(const Vec3& point) const {
    return std::ranges::none_of(facets_, [&](const Facet& facet) { return signedDistance(facet.plane, point) > 0; });
}

double RoughHull::distanceTo(const Vec3& point) const {
    const Vec3 eye = snapped(point);
    double least = kInfinity;
    for (const Facet& facet : facets_) {
        if (signedDistance(facet.plane, eye) <= 0) continue;
        least = std::min(least, lengthSquared(closestPointOnTriangle(triangle(facet), point) - point));
    }
    return least < kInfinity ? std::sqrt(least) : 0;
}

std::vector<Vec3> thickened(std::vector<Vec3> points, double thickness) {
    for (int pass = 0; pass < 3; ++pass) {
        const Vec3 across = wideTetrahedron(points).normal;
        const auto heightOf = [&](const Vec3& point) { return glm::dot(across, point); };
        const auto [lowest, highest] = std::ranges::minmax(points, {}, heightOf);
        const double lacking = thickness - heightOf(highest - lowest);
        if (lacking < 0.1 * thickness) break;
        for (std::size_t i = 0, count = points.size(); i < count; ++i) {
            points.push_back(points[i] + across * (lacking / 2));
            points[i] -= across * (lacking / 2);
        }
    }
    return points;
}

}  // namespace sinew
