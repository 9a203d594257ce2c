// Each hole is bridged to the loop around it, which leaves polygons for ear clipping (Eberly, "Triangulation by Ear
// Clipping", 2002).
#include "geometry/cross_section.hpp"

#include <glm/vec2.hpp>
#include <sinew/internal/portable_sort.hpp>

#include "geometry/triangulation.hpp"

namespace sinew {
namespace {

struct LoopCorner {
    glm::dvec2 point{0};
    std::uint32_t vertex = 0;
};
using PlanarLoop = std::vector<LoopCorner>;

/// Twice the area of the triangle, which is positive if it runs anticlockwise.
double orientation(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double twiceAreaOf(const PlanarLoop& loop) {
    double area = 0;
    for (std::size_t i = 2; i < loop.size(); ++i) area += orientation(loop[0].point, loop[i - 1].point, loop[i].point);
    return area;
}

/// The nearest edge that a ray along +x meets from inside.
struct LoopHit {
    PlanarLoop* loop = nullptr;
    std::size_t corner = 0;  ///< The end of that edge with the greater x.
    double x = kInfinity;
};

LoopHit castAlongX(std::vector<PlanarLoop>& loops, const glm::dvec2& origin) {
    LoopHit hit;
    for (PlanarLoop& loop : loops) {
        for (std::size_t i = 0, before = loop.size() - 1; i < loop.size(); before = i++) {
            const glm::dvec2& low = loop[before].point;
            const glm::dvec2& high = loop[i].point;
            if (low.y > origin.y || high.y <= origin.y) continue;
            const double x = low.x + (high.x - low.x) * (origin.y - low.y) / (high.y - low.y);
            if (x >= origin.x && x < hit.x) hit = {&loop, low.x > high.x ? before : i, x};
        }
    }
    return hit;
}

/// Whether the region at a corner opens toward `point`. A corner at the end of a bridge is in its loop twice.
bool opensToward(const PlanarLoop& loop, std::size_t corner, const glm::dvec2& point) {
    const glm::dvec2& before = loop[(corner + loop.size() - 1) % loop.size()].point;
    const glm::dvec2& at = loop[corner].point;
    const glm::dvec2& after = loop[(corner + 1) % loop.size()].point;
    const bool leftOfArrival = orientation(before, at, point) >= 0;
    const bool leftOfDeparture = orientation(at, after, point) >= 0;
    return orientation(before, at, after) >= 0 ? leftOfArrival && leftOfDeparture : leftOfArrival || leftOfDeparture;
}

/// Of the corners between the ray and the end of the edge that it met, the one at the least angle to the ray.
std::size_t visibleCorner(const LoopHit& hit, const glm::dvec2& origin) {
    const PlanarLoop& loop = *hit.loop;
    const glm::dvec2 end = loop[hit.corner].point;
    const glm::dvec2 foot{hit.x, origin.y};
    const double side = end.y > origin.y ? 1 : -1;
    std::size_t best = hit.corner;
    std::pair least{kInfinity, kInfinity};
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const glm::dvec2 arm = loop[i].point - origin;
        if (arm.x <= 0 || side * arm.y < 0 || side * orientation(foot, end, loop[i].point) < 0 ||
            side * orientation(end, origin, loop[i].point) < 0)
            continue;
        const std::pair rank{std::abs(arm.y) / arm.x, arm.x};
        if (rank >= least || !opensToward(loop, i, origin)) continue;
        least = rank;
        best = i;
    }
    return best;
}

/// `hole` starts at its greatest x, and any hole that reaches further is already part of a loop.
void bridge(std::vector<PlanarLoop>& loops, PlanarLoop hole) {
    const LoopHit hit = castAlongX(loops, hole.front().point);
    if (hit.loop == nullptr) return loops.push_back(std::move(hole));
    const std::size_t corner = visibleCorner(hit, hole.front().point);
    hole.push_back(hole.front());
    hole.push_back((*hit.loop)[corner]);
    hit.loop->insert(hit.loop->begin() + static_cast<std::ptrdiff_t>(corner) + 1, hole.begin(), hole.end());
}

}  // namespace

std::vector<std::vector<std::uint32_t>> loopsOf(std::vector<DirectedEdge> edges) {
    portable::sort(edges);
    std::vector<bool> used(edges.size());
    const auto unusedFrom = [&](std::uint32_t vertex) {
        auto i =
            static_cast<std::size_t>(std::ranges::lower_bound(edges, vertex, {}, &DirectedEdge::from) - edges.begin());
        while (i < edges.size() && used[i] && edges[i].from == vertex) ++i;
        return i < edges.size() && edges[i].from == vertex ? i : edges.size();
    };
    std::vector<std::vector<std::uint32_t>> loops;
    for (std::size_t first = 0; first < edges.size(); ++first) {
        if (used[first]) continue;
        std::vector<std::uint32_t>& loop = loops.emplace_back(1, edges[first].from);
        for (std::size_t i = first; i < edges.size(); i = unusedFrom(edges[i].to)) {
            used[i] = true;
            if (edges[i].to == loop.front()) break;
            loop.push_back(edges[i].to);
        }
    }
    return loops;
}

std::vector<TriangleIndices> fillCrossSection(std::span<const Vec3> vertices, const std::vector<DirectedEdge>& edges,
                                              const Vec3& normal) {
    const Vec3 u = perpendicular(normal);
    const Vec3 v = glm::cross(normal, u);
    std::vector<PlanarLoop> loops;
    std::vector<PlanarLoop> holes;
    for (const std::vector<std::uint32_t>& path : loopsOf(edges)) {
        PlanarLoop loop;
        loop.reserve(path.size());
        for (const std::uint32_t vertex : path) {
            const Vec3 arm = vertices[vertex] - vertices[edges.front().from];
            loop.push_back({{glm::dot(arm, u), glm::dot(arm, v)}, vertex});
        }
        (twiceAreaOf(loop) >= 0 ? loops : holes).push_back(std::move(loop));
    }
    const auto xOf = [](const LoopCorner& corner) { return corner.point.x; };
    for (PlanarLoop& hole : holes) std::ranges::rotate(hole, std::ranges::max_element(hole, {}, xOf));
    std::ranges::stable_sort(holes, std::greater{}, [&](const PlanarLoop& hole) { return xOf(hole.front()); });
    for (PlanarLoop& hole : holes) bridge(loops, std::move(hole));

    std::vector<TriangleIndices> triangles;
    std::vector<Vec3> polygon;
    for (const PlanarLoop& loop : loops) {
        polygon.clear();
        for (const LoopCorner& corner : loop) polygon.emplace_back(corner.point, 0);
        const std::size_t first = triangles.size();
        triangulate(polygon, triangles);
        for (TriangleIndices& corners : std::span(triangles).subspan(first)) {
            for (std::uint32_t& corner : corners) corner = loop[corner].vertex;
        }
    }
    return triangles;
}

}  // namespace sinew
