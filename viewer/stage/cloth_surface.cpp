#include "stage/cloth_surface.hpp"

#include <algorithm>
#include <sinew/internal/portable_sort.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {
namespace {

/// For each particle on the border, the direction in the surface that leads off it.
std::vector<Vec3> borderNormals(std::span<const Vec3> positions, std::span<const Vec3> normals,
                                std::span<const Edge> border) {
    std::vector<Vec3> outward(positions.size(), Vec3{0});
    for (const auto& [a, b] : border) {
        for (const std::uint32_t end : {a, b}) outward[end] += glm::cross(positions[b] - positions[a], normals[end]);
    }
    for (Vec3& direction : outward) direction = unitOr(direction, Vec3{0});
    return outward;
}

}  // namespace

std::vector<Vec3> areaNormals(std::span<const Vec3> positions, std::span<const Face> faces) {
    std::vector<Vec3> normals(positions.size(), Vec3{0});
    for (const auto& [a, b, c] : faces) {
        const Vec3 area = glm::cross(positions[b] - positions[a], positions[c] - positions[a]);
        for (const std::uint32_t corner : {a, b, c}) normals[corner] += area;
    }
    return normals;
}

std::vector<Vec3> vertexNormals(std::span<const Vec3> positions, std::span<const Face> faces) {
    std::vector<Vec3> normals = areaNormals(positions, faces);
    for (Vec3& normal : normals) normal = unitOr(normal, {0, 1, 0});
    return normals;
}

std::vector<Edge> borderOf(std::span<const Face> faces) {
    std::vector<Edge> edges;
    for (const auto& [a, b, c] : faces) edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
    const auto undirected = [](const Edge& edge) {
        return Edge{std::min(edge[0], edge[1]), std::max(edge[0], edge[1])};
    };
    portable::sort(edges, {}, undirected);
    std::vector<Edge> border;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto matches = [&](std::size_t other) { return undirected(edges[other]) == undirected(edges[i]); };
        if ((i == 0 || !matches(i - 1)) && (i + 1 == edges.size() || !matches(i + 1))) border.push_back(edges[i]);
    }
    return border;
}

Surface clothSurface(std::span<const Vec3> positions, std::span<const Face> faces, std::span<const Edge> border,
                     double radius) {
    const std::vector<Vec3> normals = vertexNormals(positions, faces);
    const std::vector<Vec3> outward = borderNormals(positions, normals, border);
    Surface surface{.origin = positions.front()};
    for (const double side : {1.0, -1.0}) {
        const auto addVertex = [&](std::size_t particle, const Vec3& direction) {
            surface.vertices.push_back(
                {.position = positions[particle] - surface.origin + direction * radius, .normal = direction * side});
            return static_cast<std::uint32_t>(surface.vertices.size() - 1);
        };
        const auto first = static_cast<std::uint32_t>(surface.vertices.size());
        for (std::size_t i = 0; i < positions.size(); ++i) addVertex(i, normals[i] * side);
        for (const auto& [a, b, c] : faces)
            surface.indices.insert(surface.indices.end(), {first + a, first + b, first + c});
        for (const auto& [a, b] : border) {
            const std::uint32_t hemA = addVertex(a, outward[a]);
            const std::uint32_t hemB = addVertex(b, outward[b]);
            surface.indices.insert(surface.indices.end(), {first + b, first + a, hemA, first + b, hemA, hemB});
        }
    }
    return surface;
}

}  // namespace sinew::viewer
