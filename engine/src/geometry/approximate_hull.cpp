#include "geometry/approximate_hull.hpp"

#include <queue>
#include <sinew/internal/yield.hpp>

namespace sinew {
namespace {

constexpr double kMinHullThickness = 1e-3;
/// A point is added when no other can be more than this factor further out.
constexpr double kFarthestSlack = 1.02;

/// With 16 bits to a coordinate, the orientation test of a point against a facet is exact in double precision. With
/// rounding, nearly coplanar facets could disagree about visibility and leave a gap in the hull.
Vec3 snapped(const Vec3& point) {
    constexpr double kSteps = 65536;
    return Vec3(glm::ivec3(point * kSteps)) / kSteps;
}

std::vector<Vec3> snapped(std::vector<Vec3> points) {
    for (Vec3& point : points) point = snapped(point);
    return points;
}

}  // namespace

ApproximateHull::ApproximateHull(const std::vector<Vec3>& given, const HullLimits& limits) {
    std::vector<Vec3> points = snapped(given);
    InitialSimplex start = initialSimplex(points);
    if (start.height < kMinHullThickness / 4) {
        points = snapped(thickened(given, kMinHullThickness));
        start = initialSimplex(points);
    }
    const auto addVertex = [&](std::size_t index) {
        vertices_.push_back(given[index % given.size()]);
        snappedVertices_.push_back(points[index]);
    };
    for (const std::size_t corner : start.corners) addVertex(corner);
    addFacet(0, 1, 2);
    addFacet(1, 0, 3);
    addFacet(2, 1, 3);
    addFacet(0, 2, 3);

    // Lazy evaluation: distances only fall as the hull grows, so a stale one is an upper bound, and only the largest
    // needs recomputing.
    std::priority_queue<std::pair<double, std::size_t>> outside;
    for (std::size_t i = 0; i < points.size(); ++i) {
        yieldToHostSometimes();
        const double distance = distanceTo(points[i]);
        if (distance > limits.tolerance) outside.emplace(distance, i);
    }
    while (!outside.empty()) {
        yieldToHost();
        const auto [bound, index] = outside.top();
        const double tolerance = vertices_.size() < limits.vertexBudget ? limits.tolerance : limits.relaxedTolerance;
        if (bound <= tolerance) break;
        outside.pop();
        const double distance = distanceTo(points[index]);
        if (distance <= tolerance) continue;
        if (outside.empty() || distance * kFarthestSlack >= outside.top().first) {
            addVertex(index);
            expandToLastVertex();
        } else {
            outside.emplace(distance, index);
        }
    }
}

void ApproximateHull::addFacet(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const Vec3 normal = areaVector({snappedVertices_[a], snappedVertices_[b], snappedVertices_[c]});
    facets_.push_back(
        {.corners = {a, b, c}, .plane = {.normal = normal, .offset = glm::dot(normal, snappedVertices_[a])}});
}

/// Replaces the facets visible from the newest vertex with a cone from it to their horizon.
void ApproximateHull::expandToLastVertex() {
    const Vec3 eye = snappedVertices_.back();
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

double ApproximateHull::volume() const {
    double sum = 0;
    for (const Facet& facet : facets_) sum += volumeUnder(triangle(facet), snappedVertices_[0]);
    return sum;
}

bool ApproximateHull::contains(const Vec3& point) const {
    return std::ranges::none_of(facets_, [&](const Facet& facet) { return signedDistance(facet.plane, point) > 0; });
}

double ApproximateHull::distanceTo(const Vec3& point) const {
    const Vec3 eye = snapped(point);
    double minSquared = kInfinity;
    for (const Facet& facet : facets_) {
        if (signedDistance(facet.plane, eye) <= 0) continue;
        minSquared = std::min(minSquared, lengthSquared(closestPointOnTriangle(triangle(facet), point) - point));
    }
    return minSquared < kInfinity ? std::sqrt(minSquared) : 0;
}

std::vector<Vec3> thickened(std::vector<Vec3> points, double thickness) {
    for (int pass = 0; pass < 3; ++pass) {
        const Vec3 across = initialSimplex(points).normal;
        const auto heightOf = [&](const Vec3& point) { return glm::dot(across, point); };
        const auto [lowest, highest] = std::ranges::minmax(points, {}, heightOf);
        const double deficit = thickness - heightOf(highest - lowest);
        if (deficit < 0.1 * thickness) break;
        for (std::size_t i = 0, count = points.size(); i < count; ++i) {
            points.push_back(points[i] + across * (deficit / 2));
            points[i] -= across * (deficit / 2);
        }
    }
    return points;
}

}  // namespace sinew
