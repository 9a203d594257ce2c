#include "geometry/triangles.hpp"

namespace sinew {
namespace {

Vec3 closestPointOnSegment(const Vec3& from, const Vec3& to, const Vec3& point) {
    const Vec3 along = to - from;
    const double projection = glm::dot(point - from, along);
    if (projection <= 0) return from;
    const double squared = lengthSquared(along);
    return projection >= squared ? to : from + along * (projection / squared);
}

template <class Measure>
std::size_t indexOfMax(std::span<const Vec3> points, Measure measure) {
    std::size_t best = 0;
    double bestValue = -kInfinity;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double value = measure(points[i]);
        if (value > bestValue) {
            bestValue = value;
            best = i;
        }
    }
    return best;
}

}  // namespace

Vec3 closestPointOnTriangle(const Triangle& triangle, const Vec3& point) {
    const Vec3 normal = areaVector(triangle);
    Vec3 closest{0};
    double minSquared = kInfinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = triangle[i];
        const Vec3& to = triangle[(i + 1) % 3];
        if (glm::dot(glm::cross(to - from, point - from), normal) > 0) continue;  // inside this edge
        const Vec3 onEdge = closestPointOnSegment(from, to, point);
        const double squared = lengthSquared(onEdge - point);
        if (squared < minSquared) {
            minSquared = squared;
            closest = onEdge;
        }
    }
    if (minSquared < kInfinity) return closest;
    return point - normal * (glm::dot(point - triangle[0], normal) / lengthSquared(normal));
}

InitialSimplex initialSimplex(std::span<const Vec3> points) {
    const std::size_t a = indexOfMax(points, [&](const Vec3& p) { return lengthSquared(p - points[0]); });
    const Vec3 origin = points[a];
    const std::size_t b = indexOfMax(points, [&](const Vec3& p) { return lengthSquared(p - origin); });
    const Vec3 axis = unitOr(points[b] - origin, {1, 0, 0});
    const std::size_t c =
        indexOfMax(points, [&](const Vec3& p) { return lengthSquared(glm::cross(axis, p - origin)); });
    // On a line the cross product is rounding noise, which may point along the axis too.
    const Vec3 across = glm::cross(axis, points[c] - origin);
    const Vec3 normal = unitOr(across - axis * glm::dot(axis, across), perpendicular(axis));
    const std::size_t d = indexOfMax(points, [&](const Vec3& p) { return std::abs(glm::dot(normal, p - origin)); });
    const double height = glm::dot(normal, points[d] - origin);
    if (height > 0) return {.corners = {a, c, b, d}, .axis = axis, .normal = -normal, .height = height};
    return {.corners = {a, b, c, d}, .axis = axis, .normal = normal, .height = -height};
}

double surfaceArea(const Mesh& mesh) {
    double area = 0;
    for (const TriangleIndices& corners : mesh.triangles) area += areaOf(triangleOf(mesh, corners));
    return area;
}

void removeUnusedVertices(Mesh& mesh) {
    std::vector<std::uint32_t> remap(mesh.vertices.size(), kNoIndex);
    std::vector<Vec3> used;
    for (TriangleIndices& corners : mesh.triangles) {
        for (std::uint32_t& vertex : corners) {
            if (remap[vertex] == kNoIndex) {
                remap[vertex] = static_cast<std::uint32_t>(used.size());
                used.push_back(mesh.vertices[vertex]);
            }
            vertex = remap[vertex];
        }
    }
    mesh.vertices = std::move(used);
}

void append(Mesh& whole, const Mesh& part, const Pose& pose) {
    const auto base = static_cast<std::uint32_t>(whole.vertices.size());
    for (const Vec3& vertex : part.vertices) whole.vertices.push_back(toWorld(pose, vertex));
    for (const auto& [a, b, c] : part.triangles) whole.triangles.push_back({base + a, base + b, base + c});
}

}  // namespace sinew
