#include "geometry/stand_in.hpp"

#include <meshoptimizer.h>

#include <numbers>

namespace sinew {
namespace {

/// Only a shell with this share of the model's area can be a vessel, and its mouth has this share of its own.
constexpr double kVesselShare = 0.2;
constexpr double kMouthShare = 0.06;
constexpr float kSimplifyError = 0.003F;
/// A surface that will not simplify to this many times the count wanted, such as foliage, is thinned out instead.
constexpr std::size_t kMostOverTarget = 5;
constexpr HullLimits kOutlineLimits{.close = 0.003, .vertices = 1000};

bool isClear(const Mesh& mesh, const Vec3& center, double radius) {
    const Aabb reach = grown({.low = center, .high = center}, radius);
    return std::ranges::none_of(mesh.triangles, [&](const TriangleIndices& corners) {
        const Triangle t = triangleOf(mesh, corners);
        return overlap(boxAround(t), reach) && glm::distance(closestPointOnTriangle(t, center), center) < radius;
    });
}

/// Whether one of its holes is wide, with nothing else of the model across it.
bool hasMouth(const Mesh& mesh, const Shell& shell) {
    for (std::size_t first = 0, last = 0; first < shell.lids.size(); first = last) {
        const Vec3 middle = shell.lids[first][0];
        Vec3 opening{0};
        for (; last < shell.lids.size() && shell.lids[last][0] == middle; ++last)
            opening += areaVector(shell.lids[last]);
        const double area = glm::length(opening);
        if (area > kMouthShare * shell.area && isClear(mesh, middle, std::sqrt(area / std::numbers::pi) / 2))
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

StandIn standInFor(const RepairedMesh& source) {
    const Vec3 middle = middleOf(source.bounds);
    const double size = longestSide(source.bounds);
    StandIn model{.mesh = source.mesh};
    for (Vec3& vertex : model.mesh.vertices) vertex = (vertex - middle) / size;
    double area = 0;
    for (const Shell& shell : source.shells) area += shell.area;
    for (const Shell& shell : source.shells) {
        Shell scaled{.kind = shell.kind, .first = shell.first, .count = shell.count};
        if (shell.area > kVesselShare * area && hasMouth(source.mesh, shell)) {
            scaled.kind = ShellKind::Sheet;
        } else {
            for (const auto& [a, b, c] : shell.lids)
                scaled.lids.push_back({(a - middle) / size, (b - middle) / size, (c - middle) / size});
        }
        if (scaled.kind != ShellKind::Cavity) model.shells.push_back(std::move(scaled));
    }
    return model;
}

std::vector<Scrap> simplifiedSurface(const StandIn& model, std::size_t triangles) {
    std::vector<Scrap> surface;
    std::vector<unsigned> indices;
    std::vector<bool> onSheet(model.mesh.vertices.size());
    for (const Shell& shell : model.shells) {
        for (const Triangle& lid : shell.lids) surface.push_back({.triangle = lid});
        for (const TriangleIndices& corners : trianglesOf(model.mesh, shell)) {
            indices.insert(indices.end(), corners.begin(), corners.end());
            for (const std::uint32_t vertex : corners) onSheet[vertex] = shell.kind == ShellKind::Sheet;
        }
    }
    indices = simplifiedIndices(model.mesh, std::move(indices), triangles);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        surface.push_back({.triangle = triangleOf(model.mesh, {indices[i], indices[i + 1], indices[i + 2]}),
                           .sheet = onSheet[indices[i]]});
    }
    thinOut(surface, kMostOverTarget * triangles);
    return surface;
}

std::vector<Vec3> outermostPoints(const StandIn& model) {
    // One vertex from each small cell stands for the rest.
    constexpr std::size_t kCells = 300;
    std::vector<bool> taken(kCells * kCells * kCells);
    std::vector<Vec3> points;
    for (const Vec3& vertex : model.mesh.vertices) {
        const glm::vec<3, std::size_t> cell(
            glm::clamp((vertex + 0.5) * static_cast<double>(kCells), 0.0, kCells - 1.0));
        const std::size_t index = (cell.x * kCells + cell.y) * kCells + cell.z;
        if (!taken[index]) points.push_back(vertex);
        taken[index] = true;
    }
    return RoughHull(points, kOutlineLimits).vertices();
}

}  // namespace sinew
