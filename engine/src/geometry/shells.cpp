#include "geometry/shells.hpp"

#include <numbers>
#include <unordered_map>

namespace sinew {
namespace {

/// Holes as large as this share of the surface make it a sheet. A hemisphere's is a half.
constexpr double kSheetLidShare = 0.7;
/// A hole narrower than this share of its length is only a seam, where corners lie along another face's edge.
constexpr double kSeamShare = 1e-6;
/// A closed surface thinner than this share of its size is the two sides of a sheet.
constexpr double kFlatShellFraction = 1e-6;
/// Telling a cavity from a solid takes a pass over what surrounds it, so smaller ones go by their bounds alone.
constexpr std::size_t kCarefulShells = 16;

/// Sorts the edges of `rim` into the holes that they run around.
Groups holesOf(const Mesh& mesh, std::span<const std::uint32_t> rim) {
    std::vector<std::uint32_t> parents(rim.size());
    std::iota(parents.begin(), parents.end(), 0U);
    const auto root = [&](std::uint32_t i) {
        while (parents[i] != i) i = parents[i] = parents[parents[i]];
        return i;
    };
    std::unordered_map<std::uint32_t, std::uint32_t> firstEdgeAt;
    for (std::uint32_t i = 0; i < rim.size(); ++i) {
        for (const std::uint32_t vertex : {edgeStart(mesh, rim[i]), edgeEnd(mesh, rim[i])}) {
            const std::uint32_t other = root(firstEdgeAt.try_emplace(vertex, i).first->second);
            parents[root(i)] = other;
        }
    }
    return {rim.size(), rim.size(), root};
}

/// Returns the area of the opening.
double closeHole(const Mesh& mesh, std::span<const std::uint32_t> edges, Shell& shell) {
    const Vec3 origin = mesh.vertices[edgeStart(mesh, edges[0])];
    Vec3 sum{0};
    double length = 0;
    for (const std::uint32_t edge : edges) {
        const Vec3 from = mesh.vertices[edgeStart(mesh, edge)] - origin;
        const Vec3 to = mesh.vertices[edgeEnd(mesh, edge)] - origin;
        sum += (from + to) / 2.0 * glm::distance(from, to);
        length += glm::distance(from, to);
    }
    Vec3 opening{0};
    for (const std::uint32_t edge : edges) {
        const Triangle lid{origin + sum / length, mesh.vertices[edgeEnd(mesh, edge)],
                           mesh.vertices[edgeStart(mesh, edge)]};
        shell.lids.push_back(lid);
        opening += areaVector(lid);
    }
    if (glm::length(opening) > kSeamShare * length * length) ++shell.holes;
    return glm::length(opening);
}

/// Whether the shell wraps `point`, by the solid angle of its faces (Van Oosterom and Strackee's formula).
bool wraps(const Mesh& mesh, const Shell& shell, const Vec3& point) {
    double halfAngles = 0;
    forEachFace(mesh, shell, [&](const Triangle& face) {
        const Vec3 a = unitOr(face[0] - point, Vec3{0});
        const Vec3 b = unitOr(face[1] - point, Vec3{0});
        const Vec3 c = unitOr(face[2] - point, Vec3{0});
        halfAngles += std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    });
    return std::abs(halfAngles) > std::numbers::pi;
}

bool liesWithin(const Mesh& mesh, const Shell& inner, const Shell& outer) {
    constexpr std::size_t kSamples = 4;
    for (std::size_t i = 0; i < kSamples; ++i) {
        const Vec3 sample = centroidOf(triangleOf(mesh, trianglesOf(mesh, inner)[i * inner.count / kSamples]));
        if (!wraps(mesh, outer, sample)) return false;
    }
    return true;
}

}  // namespace

Shell shellOf(const Mesh& mesh, std::uint32_t first, std::uint32_t count, std::span<const std::uint32_t> rim) {
    Shell shell{.first = first, .count = count, .bounds = kEmptyBox};
    for (const TriangleIndices& corners : trianglesOf(mesh, shell)) {
        shell.area += areaOf(triangleOf(mesh, corners));
        shell.bounds = merged(shell.bounds, boxAround(triangleOf(mesh, corners)));
    }
    double openArea = 0;
    Groups holes = holesOf(mesh, rim);
    for (std::size_t hole = 0; hole < holes.size(); ++hole) {
        if (holes[hole].empty()) continue;
        for (std::uint32_t& edge : holes[hole]) edge = rim[edge];
        openArea += closeHole(mesh, holes[hole], shell);
    }
    forEachFace(mesh, shell, [&](const Triangle& face) { shell.volume += volumeUnder(face, middleOf(shell.bounds)); });

    const bool flat = std::abs(shell.volume) < kFlatShellFraction * longestSide(shell.bounds) * shell.area;
    if (flat || openArea > kSheetLidShare * shell.area) {
        shell.kind = ShellKind::Sheet;
        shell.lids = {};
        shell.volume = 0;
    }
    return shell;
}

void findCavities(const Mesh& mesh, std::vector<Shell>& shells) {
    std::vector<Shell*> bySize;
    for (Shell& shell : shells) {
        if (shell.kind == ShellKind::Solid) bySize.push_back(&shell);
    }
    std::ranges::stable_sort(bySize, {}, [](const Shell* shell) { return -std::abs(shell->volume); });
    for (std::size_t i = 1; i < bySize.size(); ++i) {
        Shell& inner = *bySize[i];
        for (std::size_t k = std::min(i, kCarefulShells); k-- > 0;) {
            const Shell& outer = *bySize[k];
            if (outer.kind != ShellKind::Solid || outer.volume * inner.volume > 0) continue;
            if (!encloses(grown(outer.bounds, kSeamShare * longestSide(outer.bounds)), inner.bounds)) continue;
            if (i < kCarefulShells && !liesWithin(mesh, inner, outer)) continue;
            inner.kind = ShellKind::Cavity;
            break;
        }
    }
}

}  // namespace sinew
