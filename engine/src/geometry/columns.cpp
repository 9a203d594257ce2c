#include "geometry/columns.hpp"

#include <utility>

namespace sinew {
namespace {

struct Crossing {
    double z = 0;
    std::uint32_t ray = 0;
    int step = 0;  ///< 1 on the way in, -1 on the way out
};

/// Where an edge crosses the row at `y`, as (x, z). Both of its faces get the same answer, so no ray slips between.
std::optional<glm::dvec2> crossing(Vec3 from, Vec3 to, double y) {
    if (from.y > to.y) std::swap(from, to);
    if (y < from.y || y >= to.y) return std::nullopt;
    const Vec3 point = from + (to - from) * ((y - from.y) / (to.y - from.y));
    return glm::dvec2{point.x, point.z};
}

/// `face` has x and y in units of the grid.
void addHits(const Triangle& face, const glm::ivec2& count, std::vector<Crossing>& hits) {
    const auto firstFrom = [](double value, int limit) {
        return static_cast<int>(std::clamp<double>(std::ceil(value), 0, limit));
    };
    const auto [bottom, top] = std::minmax({face[0].y, face[1].y, face[2].y});
    for (int y = firstFrom(bottom, count.y); y < firstFrom(top, count.y); ++y) {
        glm::dvec2 rising{0};
        glm::dvec2 falling{0};
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& to = face[(i + 1) % 3];
            if (const auto point = crossing(face[i], to, y)) (face[i].y < to.y ? rising : falling) = *point;
        }
        const auto [left, right] = std::minmax(rising.x, falling.x);
        for (int x = firstFrom(left, count.x); x < firstFrom(right, count.x); ++x) {
            hits.push_back({.z = glm::mix(rising.y, falling.y, (x - rising.x) / (falling.x - rising.x)),
                            .ray = static_cast<std::uint32_t>(y * count.x + x),
                            .step = rising.x < falling.x ? 1 : -1});
        }
    }
}

}  // namespace

void forEachSpan(const Mesh& mesh, std::span<const Shell> shells, const ColumnGrid& grid,
                 const std::function<void(const ColumnSpan&)>& visit) {
    std::vector<Crossing> hits;
    for (const Shell& shell : shells) {
        if (shell.kind == ShellKind::Sheet) continue;
        forEachFace(mesh, shell, [&](Triangle face) {
            for (Vec3& corner : face) corner = {(glm::dvec2(corner) - grid.origin) / grid.spacing, corner.z};
            addHits(face, grid.count, hits);
        });
    }
    Groups rays(static_cast<std::size_t>(grid.count.x) * grid.count.y, hits.size(),
                [&](std::uint32_t i) { return hits[i].ray; });
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        const auto along = rays[ray];
        std::ranges::sort(along, {}, [&](std::uint32_t i) { return hits[i].z; });
        ColumnSpan span{.ray = {ray % grid.count.x, ray / grid.count.x}};
        for (const std::uint32_t i : along) {
            span.low = std::exchange(span.high, hits[i].z);
            if (span.winding != 0) visit(span);
            span.winding += hits[i].step;
        }
    }
}

}  // namespace sinew
