#include "geometry/normalized_mesh.hpp"

#include <meshoptimizer.h>

#include <numbers>

namespace sinew {
namespace {

/// A component can be an open container only if it has this fraction of the mesh's area.
constexpr double kMinContainerAreaFraction = 0.2;
/// The container's opening has at least this fraction of the component's area.
constexpr double kMinOpeningAreaFraction = 0.06;
/// As a fraction of the mesh's size.
constexpr float kSimplifyError = 0.003F;
/// A surface that will not simplify to this multiple of the target count, such as foliage, is subsampled instead.
constexpr std::size_t kMaxOverTarget = 5;
constexpr HullLimits kExtremePointLimits{.tolerance = 0.003, .vertexBudget = 1000};

/// Whether no triangle intersects the sphere.
bool isSphereEmpty(const Mesh& mesh, const Vec3& center, double radius) {
    const Aabb bounds = grown({.low = center, .high = center}, radius);
    return std::ranges::none_of(mesh.triangles, [&](const TriangleIndices& corners) {
        const Triangle t = triangleOf(mesh, corners);
        return overlap(boxAround(t), bounds) && glm::distance(closestPointOnTriangle(t, center), center) < radius;
    });
}

/// Whether one of its holes is large, and not blocked by other triangles of the mesh.
bool hasWideOpening(const Mesh& mesh, const Component& component) {
    for (std::size_t first = 0, last = 0; first < component.caps.size(); first = last) {
        const Vec3 middle = component.caps[first][0];
        Vec3 opening{0};
        for (; last < component.caps.size() && component.caps[last][0] == middle; ++last)
            opening += areaVector(component.caps[last]);
        const double area = glm::length(opening);
        if (area > kMinOpeningAreaFraction * component.area &&
            isSphereEmpty(mesh, middle, std::sqrt(area / std::numbers::pi) / 2))
            return true;
    }
    return false;
}

std::vector<unsigned> simplifiedIndices(const Mesh& mesh, std::vector<unsigned> indices, std::size_t triangles) {
    if (indices.size() <= 3 * triangles) return indices;
    const std::vector<glm::vec3> positions(mesh.vertices.begin(), mesh.vertices.end());
    std::vector<unsigned> fewer(indices.size());
    fewer.resize(meshopt_simplify(fewer.data(), indices.data(), indices.size(), &positions[0].x, positions.size(),
                                  sizeof(glm::vec3), 3 * triangles, kSimplifyError, 0, nullptr));
    return fewer.empty() ? indices : fewer;
}

}  // namespace

bool collidesAsSheet(const Mesh& mesh, const Component& component, double area) {
    return component.kind == ComponentKind::Sheet ||
           (component.area > kMinContainerAreaFraction * area && hasWideOpening(mesh, component));
}

NormalizedMesh normalizedMeshOf(const RepairedMesh& source) {
    const Vec3 middle = middleOf(source.bounds);
    const double size = longestSide(source.bounds);
    NormalizedMesh normalized{.mesh = source.mesh};
    for (Vec3& vertex : normalized.mesh.vertices) vertex = (vertex - middle) / size;
    double area = 0;
    for (const Component& component : source.components) area += component.area;
    for (const Component& component : source.components) {
        Component scaled{.kind = component.kind, .first = component.first, .count = component.count};
        if (collidesAsSheet(source.mesh, component, area)) {
            scaled.kind = ComponentKind::Sheet;
        } else {
            for (const auto& [a, b, c] : component.caps)
                scaled.caps.push_back({(a - middle) / size, (b - middle) / size, (c - middle) / size});
        }
        if (scaled.kind != ComponentKind::Cavity) normalized.components.push_back(std::move(scaled));
    }
    return normalized;
}

std::vector<PartTriangle> simplifiedSurface(const NormalizedMesh& normalized, std::size_t triangles) {
    std::vector<PartTriangle> surface;
    std::vector<unsigned> indices;
    std::vector<bool> onSheet(normalized.mesh.vertices.size());
    for (const Component& component : normalized.components) {
        for (const Triangle& cap : component.caps) surface.push_back({.triangle = cap});
        for (const TriangleIndices& corners : trianglesOf(normalized.mesh, component)) {
            indices.insert(indices.end(), corners.begin(), corners.end());
            for (const std::uint32_t vertex : corners) onSheet[vertex] = component.kind == ComponentKind::Sheet;
        }
    }
    indices = simplifiedIndices(normalized.mesh, std::move(indices), triangles);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        surface.push_back({.triangle = triangleOf(normalized.mesh, {indices[i], indices[i + 1], indices[i + 2]}),
                           .sheet = onSheet[indices[i]]});
    }
    subsample(surface, kMaxOverTarget * triangles);
    return surface;
}

std::vector<Vec3> extremePoints(const NormalizedMesh& normalized) {
    // Vertex clustering: one vertex from each grid cell represents the rest.
    constexpr std::size_t kCells = 300;
    std::vector<bool> taken(kCells * kCells * kCells);
    std::vector<Vec3> points;
    for (const Vec3& vertex : normalized.mesh.vertices) {
        const glm::vec<3, std::size_t> cell(
            glm::clamp((vertex + 0.5) * static_cast<double>(kCells), 0.0, kCells - 1.0));
        const std::size_t index = (cell.x * kCells + cell.y) * kCells + cell.z;
        if (!taken[index]) points.push_back(vertex);
        taken[index] = true;
    }
    return ApproximateHull(points, kExtremePointLimits).vertices();
}

}  // namespace sinew
