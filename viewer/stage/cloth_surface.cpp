#include "stage/cloth_surface.hpp"

#include <algorithm>
#include <sinew/internal/portable_sort.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {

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

ClothSurface::ClothSurface(const BodyDef& cloth) : skin_(clothSkinOf(cloth)), faces_(cloth.faces) {
    const auto undirected = [](std::uint32_t a, std::uint32_t b) { return Edge{std::min(a, b), std::max(a, b)}; };
    std::vector<Edge> edges;
    for (const auto& [a, b, c] : faces_)
        edges.insert(edges.end(), {undirected(a, b), undirected(b, c), undirected(c, a)});
    portable::sort(edges);
    const std::vector<std::uint32_t>& indices = skin_.surface.indices;
    for (const SurfacePatch& patch : skin_.surface.patches) {
        std::vector<Edge>& border = borders_.emplace_back();
        for (std::size_t i = patch.firstIndex; i < patch.firstIndex + patch.indexCount; ++i) {
            const Edge edge{indices[i], indices[i % 3 == 2 ? i - 2 : i + 1]};
            if (std::ranges::equal_range(edges, undirected(skin_.particles[edge[0]], skin_.particles[edge[1]]))
                    .size() == 1)
                border.push_back(edge);
        }
    }
}

/// For each particle on the border, the direction in the surface that leads off it.
std::vector<Vec3> ClothSurface::borderNormals(std::span<const Vec3> positions, std::span<const Vec3> normals) const {
    std::vector<Vec3> outward(positions.size(), Vec3{0});
    for (const std::vector<Edge>& border : borders_) {
        for (const Edge& edge : border) {
            const std::array ends{skin_.particles[edge[0]], skin_.particles[edge[1]]};
            for (const std::uint32_t end : ends)
                outward[end] += glm::cross(positions[ends[1]] - positions[ends[0]], normals[end]);
        }
    }
    for (Vec3& direction : outward) direction = unitOr(direction, Vec3{0});
    return outward;
}

Surface ClothSurface::thickAt(std::span<const Vec3> positions, double radius) const {
    const std::vector<Vec3> normals = vertexNormals(positions, faces_);
    const std::vector<Vec3> outward = borderNormals(positions, normals);
    Surface surface{.origin = positions.front()};
    const auto addVertex = [&](std::uint32_t index, const Vec3& direction, double side) {
        SurfaceVertex& vertex = surface.vertices.emplace_back(skin_.surface.vertices[index]);
        vertex.position = positions[skin_.particles[index]] - surface.origin + direction * radius;
        vertex.normal = direction * side;
        return static_cast<std::uint32_t>(surface.vertices.size() - 1);
    };
    const auto count = static_cast<std::uint32_t>(skin_.particles.size());
    for (const double side : {1.0, -1.0}) {
        for (std::uint32_t i = 0; i < count; ++i) addVertex(i, normals[skin_.particles[i]] * side, side);
    }
    for (std::size_t i = 0; i < borders_.size(); ++i) {
        const SurfacePatch& thin = skin_.surface.patches[i];
        const auto start = static_cast<std::uint32_t>(surface.indices.size());
        for (const auto& [side, first] : {std::pair(1.0, 0U), std::pair(-1.0, count)}) {
            for (const std::uint32_t index : std::span(skin_.surface.indices).subspan(thin.firstIndex, thin.indexCount))
                surface.indices.push_back(first + index);
            for (const auto& [a, b] : borders_[i]) {
                const std::uint32_t hemA = addVertex(a, outward[skin_.particles[a]], side);
                const std::uint32_t hemB = addVertex(b, outward[skin_.particles[b]], side);
                surface.indices.insert(surface.indices.end(), {first + b, first + a, hemA, first + b, hemA, hemB});
            }
        }
        surface.patches.push_back({start, static_cast<std::uint32_t>(surface.indices.size()) - start, thin.material});
    }
    return surface;
}

}  // namespace sinew::viewer
