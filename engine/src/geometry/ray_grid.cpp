#include "geometry/ray_grid.hpp"

#include <sinew/internal/portable_sort.hpp>
#include <sinew/internal/yield.hpp>
#include <utility>

namespace sinew {
namespace {

struct RayHit {
    double z = 0;
    std::uint32_t ray = 0;
    int windingChange = 0;  ///< The change in winding number: 1 on entering, -1 on leaving.
};

/// Where an edge crosses the scanline at `y`, as (x, z). The result does not depend on the edge's direction, so the two
/// faces that share it agree and no ray passes between them.
std::optional<glm::dvec2> scanlineCrossing(Vec3 from, Vec3 to, double y) {
    if (from.y > to.y) std::swap(from, to);
    if (y < from.y || y >= to.y) return std::nullopt;
    const Vec3 point = from + (to - from) * ((y - from.y) / (to.y - from.y));
    return glm::dvec2{point.x, point.z};
}

/// Rasterizes `face`, whose x and y are in grid units, and adds a hit for each ray that it covers.
void addHits(const Triangle& face, const glm::ivec2& count, std::vector<RayHit>& hits) {
    const auto firstFrom = [](double value, int limit) {
        return static_cast<int>(std::clamp<double>(std::ceil(value), 0, limit));
    };
    const auto [bottom, top] = std::minmax({face[0].y, face[1].y, face[2].y});
    for (int y = firstFrom(bottom, count.y); y < firstFrom(top, count.y); ++y) {
        glm::dvec2 rising{0};
        glm::dvec2 falling{0};
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& to = face[(i + 1) % 3];
            if (const auto point = scanlineCrossing(face[i], to, y)) (face[i].y < to.y ? rising : falling) = *point;
        }
        const auto [left, right] = std::minmax(rising.x, falling.x);
        for (int x = firstFrom(left, count.x); x < firstFrom(right, count.x); ++x) {
            hits.push_back({.z = glm::mix(rising.y, falling.y, (x - rising.x) / (falling.x - rising.x)),
                            .ray = static_cast<std::uint32_t>(y * count.x + x),
                            .windingChange = rising.x < falling.x ? 1 : -1});
        }
    }
}

}  // namespace

void forEachInterval(const Mesh& mesh, std::span<const Component> components, const RayGrid& grid,
                     const std::function<void(const RayInterval&)>& visit) {
    std::vector<RayHit> hits;
    for (const Component& component : components) {
        if (component.kind == ComponentKind::Sheet) continue;
        forEachFace(mesh, component, [&](Triangle face) {
            for (Vec3& corner : face) corner = {(glm::dvec2(corner) - grid.origin) / grid.spacing, corner.z};
            addHits(face, grid.count, hits);
        });
    }
    Buckets rays(static_cast<std::size_t>(grid.count.x) * grid.count.y, hits.size(),
                 [&](std::uint32_t i) { return hits[i].ray; });
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        yieldToHostSometimes();
        const auto along = rays[ray];
        portable::sort(along, {}, [&](std::uint32_t i) { return hits[i].z; });
        RayInterval interval{.ray = {ray % grid.count.x, ray / grid.count.x}};
        for (const std::uint32_t i : along) {
            interval.low = std::exchange(interval.high, hits[i].z);
            if (interval.windingNumber != 0) visit(interval);
            interval.windingNumber += hits[i].windingChange;
        }
    }
}

}  // namespace sinew
