#include "geometry/components.hpp"

#include <numbers>
#include <sinew/internal/portable_math.hpp>
#include <unordered_map>

namespace sinew {
namespace {

/// A surface whose holes exceed this fraction of its area is a sheet. For a hemisphere the fraction is 0.5.
constexpr double kSheetHoleFraction = 0.7;
/// A hole whose area is under this fraction of its squared perimeter is only a crack at a T-junction.
constexpr double kCrackFraction = 1e-6;
/// A closed surface thinner than this fraction of its size is a double-sided sheet.
constexpr double kFlatSolidFraction = 1e-6;
/// A containment test takes a pass over the outer surface, so only this many of the largest components get one. The
/// rest are classified by their AABBs.
constexpr std::size_t kMaxContainmentTests = 16;

/// Groups the boundary edges into loops, by union-find on their vertices.
Buckets boundaryLoopsOf(const Mesh& mesh, std::span<const std::uint32_t> boundary) {
    std::vector<std::uint32_t> parents(boundary.size());
    std::iota(parents.begin(), parents.end(), 0U);
    const auto root = [&](std::uint32_t i) {
        while (parents[i] != i) i = parents[i] = parents[parents[i]];
        return i;
    };
    std::unordered_map<std::uint32_t, std::uint32_t> firstEdgeAt;
    for (std::uint32_t i = 0; i < boundary.size(); ++i) {
        for (const std::uint32_t vertex : {edgeStart(mesh, boundary[i]), edgeEnd(mesh, boundary[i])}) {
            const std::uint32_t other = root(firstEdgeAt.try_emplace(vertex, i).first->second);
            parents[root(i)] = other;
        }
    }
    return {boundary.size(), boundary.size(), root};
}

/// Fills a hole with a fan about the centroid of its boundary loop, and returns the hole's projected area.
double fillHole(const Mesh& mesh, std::span<const std::uint32_t> edges, Component& component) {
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
        const Triangle cap{origin + sum / length, mesh.vertices[edgeEnd(mesh, edge)],
                           mesh.vertices[edgeStart(mesh, edge)]};
        component.caps.push_back(cap);
        opening += areaVector(cap);
    }
    if (glm::length(opening) > kCrackFraction * length * length) ++component.holes;
    return glm::length(opening);
}

/// Whether the generalized winding number at `point` exceeds 1/2. Solid angles are by Van Oosterom and Strackee's
/// formula.
bool containsPoint(const Mesh& mesh, const Component& component, const Vec3& point) {
    double halfAngles = 0;
    forEachFace(mesh, component, [&](const Triangle& face) {
        const Vec3 a = unitOr(face[0] - point, Vec3{0});
        const Vec3 b = unitOr(face[1] - point, Vec3{0});
        const Vec3 c = unitOr(face[2] - point, Vec3{0});
        halfAngles +=
            portable::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    });
    return std::abs(halfAngles) > std::numbers::pi;
}

bool liesWithin(const Mesh& mesh, const Component& inner, const Component& outer) {
    constexpr std::size_t kSamples = 4;
    for (std::size_t i = 0; i < kSamples; ++i) {
        const Vec3 sample = centroidOf(triangleOf(mesh, trianglesOf(mesh, inner)[i * inner.count / kSamples]));
        if (!containsPoint(mesh, outer, sample)) return false;
    }
    return true;
}

}  // namespace

Component componentOf(const Mesh& mesh, std::uint32_t first, std::uint32_t count,
                      std::span<const std::uint32_t> boundary) {
    Component component{.first = first, .count = count, .bounds = kEmptyBox};
    for (const TriangleIndices& corners : trianglesOf(mesh, component)) {
        component.area += areaOf(triangleOf(mesh, corners));
        component.bounds = merged(component.bounds, boxAround(triangleOf(mesh, corners)));
    }
    double openArea = 0;
    Buckets holes = boundaryLoopsOf(mesh, boundary);
    for (std::size_t hole = 0; hole < holes.size(); ++hole) {
        if (holes[hole].empty()) continue;
        for (std::uint32_t& edge : holes[hole]) edge = boundary[edge];
        openArea += fillHole(mesh, holes[hole], component);
    }
    forEachFace(mesh, component,
                [&](const Triangle& face) { component.volume += volumeUnder(face, middleOf(component.bounds)); });

    const bool flat = std::abs(component.volume) < kFlatSolidFraction * longestSide(component.bounds) * component.area;
    if (flat || openArea > kSheetHoleFraction * component.area) {
        component.kind = ComponentKind::Sheet;
        component.caps = {};
        component.volume = 0;
    }
    return component;
}

void findCavities(const Mesh& mesh, std::vector<Component>& components) {
    std::vector<Component*> bySize;
    for (Component& component : components) {
        if (component.kind == ComponentKind::Solid) bySize.push_back(&component);
    }
    std::ranges::stable_sort(bySize, {}, [](const Component* component) { return -std::abs(component->volume); });
    for (std::size_t i = 1; i < bySize.size(); ++i) {
        Component& inner = *bySize[i];
        for (std::size_t k = std::min(i, kMaxContainmentTests); k-- > 0;) {
            const Component& outer = *bySize[k];
            if (outer.kind != ComponentKind::Solid || outer.volume * inner.volume > 0) continue;
            if (!encloses(grown(outer.bounds, kCrackFraction * longestSide(outer.bounds)), inner.bounds)) continue;
            if (i < kMaxContainmentTests && !liesWithin(mesh, inner, outer)) continue;
            inner.kind = ComponentKind::Cavity;
            break;
        }
    }
}

}  // namespace sinew
