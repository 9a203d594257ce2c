#include "geometry/triangles.hpp"

namespace sinew {
namespace {

Vec3 nearestOnSegment(const Vec3& from, const Vec3& to, const Vec3& point) {
    const Vec3 along = to - from;
    const double reach = glm::dot(point - from, along);
    if (reach <= 0) return from;
    const double squared = lengthSquared(along);
    return reach >= squared ? to : from + along * (reach / squared);
}

template <class Measure>
std::size_t farthest(std::span<const Vec3> points, Measure measure) {
    std::size_t best = 0;
    double most = -kInfinity;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double value = measure(points[i]);
        if (value > most) {
            most = value;
            best = i;
        }
    }
    return best;
}

}  // namespace

Vec3 closestPointOnTriangle(const Triangle& triangle, const Vec3& point) {
    const Vec3 normal = areaVector(triangle);
    Vec3 nearest{0};
    double least = kInfinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = triangle[i];
        const Vec3& to = triangle[(i + 1) % 3];
        if (glm::dot(glm::cross(to - from, point - from), normal) > 0) continue;  // inside this edge
        const Vec3 onEdge = nearestOnSegment(from, to, point);
        const double squared = lengthSquared(onEdge - point);
        if (squared < least) {
            least = squared;
            nearest = onEdge;
        }
    }
    if (least < kInfinity) return nearest;
    return point - normal * (glm::dot(point - triangle[0], normal) / lengthSquared(normal));
}

Tetrahedron wideTetrahedron(std::span<const Vec3> points) {
    const std::size_t a = farthest(points, [&](const Vec3& p) { return lengthSquared(p - points[0]); });
    const Vec3 origin = points[a];
    const std::size_t b = farthest(points, [&](const Vec3& p) { return lengthSquared(p - origin); });
    const Vec3 axis = unitOr(points[b] - origin, {1, 0, 0});
    const std::size_t c = farthest(points, [&](const Vec3& p) { return lengthSquared(glm::cross(axis, p - origin)); });
    // On a line the cross product is rounding noise, which may point along the axis too.
    const Vec3 across = glm::cross(axis, points[c] - origin);
    const Vec3 normal = unitOr(across - axis * glm::dot(axis, across), perpendicular(axis));
    const std::size_t d = farthest(points, [&](const Vec3& p) { return std::abs(glm::dot(normal, p - origin)); });
    const double height = glm::dot(normal, points[d] - origin);
    if (height > 0) return {.corners = {a, c, b, d}, .axis = axis, .normal = -normal, .height = height};
    return {.corners = {a, b, c, d}, .axis = axis, .normal = normal, .height = -height};
}

void append(Mesh& whole, const Mesh& part, const Pose& pose) {
    const auto base = static_cast<std::uint32_t>(whole.vertices.size());
    for (const Vec3& vertex : part.vertices) whole.vertices.push_back(toWorld(pose, vertex));
    for (const auto& [a, b, c] : part.triangles) whole.triangles.push_back({base + a, base + b, base + c});
}

}  // namespace sinew
