#include "models/modelling.hpp"

#include <algorithm>
#include <numbers>
#include <sinew/internal/portable_math.hpp>

namespace sinew::models {
namespace {

using Distance = std::function<double(const Vec3&)>;

void addTriangle(Mesh& mesh, std::size_t a, std::size_t b, std::size_t c) {
    if (a == b || b == c || c == a) return;
    mesh.triangles.push_back(
        {static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b), static_cast<std::uint32_t>(c)});
}

/// A block's cross-section at a fraction of its height, shrunk by `inset`, with `bevel` cut from its corners.
Ring sectionOf(const Block& block, double fraction, double inset, double bevel) {
    const Vec3 middle = glm::mix(block.bottom, block.top, fraction);
    const Vec2 half = glm::mix(block.bottomSize, block.topSize, fraction) / 2.0 - inset;
    Ring ring;
    for (const Vec2& sign : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, -1}, Vec2{-1, 1}}) {
        const Vec2 cut = sign.x == sign.y ? Vec2{bevel, 0} : Vec2{0, bevel};
        for (const Vec2& corner : {sign * (half - cut), sign * (half - Vec2{cut.y, cut.x})}) {
            const Vec3 point = middle + Vec3{corner.x, 0, corner.y};
            if (ring.empty() || point != ring.back()) ring.push_back(point);
        }
    }
    return ring;
}

/// Projects `point` onto the zero set of `distance`, along its gradient.
Vec3 projected(const Distance& distance, Vec3 point) {
    constexpr double kStep = 1e-4;
    for (int pass = 0; pass < 4; ++pass) {
        const double here = distance(point);
        const Vec3 ahead{distance(point + Vec3{kStep, 0, 0}), distance(point + Vec3{0, kStep, 0}),
                         distance(point + Vec3{0, 0, kStep})};
        point -= here * glm::normalize(ahead - here);
    }
    return point;
}

/// Surface nets: a vertex in each cell that the surface crosses, and a quad around each grid edge that it crosses.
class SurfaceNet {
public:
    SurfaceNet(const Distance& distance, const Aabb& bounds, double spacing)
        : distance_(distance),
          origin_(bounds.low),
          spacing_(spacing),
          count_((bounds.high - bounds.low) / spacing + 1.0) {
        values_.resize(indexOf(count_ - 1) + 1);
        for (std::size_t i = 0; i < values_.size(); ++i) values_[i] = distance(positionOf(nodeOf(i)));
        cells_.resize(values_.size());
    }

    Mesh build() && {
        for (std::size_t i = 0; i < values_.size(); ++i) {
            for (int axis = 0; axis < 3; ++axis) crossEdge(nodeOf(i), axis);
        }
        for (const Cell& cell : cells_) {
            if (cell.crossings > 0) mesh_.vertices[cell.vertex] = projected(distance_, cell.sum / cell.crossings);
        }
        return std::move(mesh_);
    }

private:
    struct Cell {
        Vec3 sum{0};
        double crossings = 0;
        std::size_t vertex = 0;
    };

    [[nodiscard]] std::size_t indexOf(const glm::ivec3& node) const {
        return (static_cast<std::size_t>(node.x) * count_.y + node.y) * count_.z + node.z;
    }
    [[nodiscard]] glm::ivec3 nodeOf(std::size_t i) const {
        return {i / count_.z / count_.y, i / count_.z % count_.y, i % count_.z};
    }
    [[nodiscard]] Vec3 positionOf(const Vec3& node) const { return origin_ + node * spacing_; }

    void crossEdge(const glm::ivec3& node, int axis) {
        const auto unit = [&](int turn) {
            return glm::ivec3(glm::equal(glm::ivec3{0, 1, 2}, glm::ivec3{(axis + turn) % 3}));
        };
        if (node[axis] + 1 == count_[axis]) return;
        const double from = values_[indexOf(node)];
        const double to = values_[indexOf(node + unit(0))];
        if ((from < 0) == (to < 0)) return;
        const std::array around{node - unit(1) - unit(2), node - unit(2), node, node - unit(1)};
        std::array<std::size_t, 4> corners{};
        for (std::size_t i = 0; i < 4; ++i) {
            Cell& cell = cells_.at(indexOf(around[i]));
            if (cell.crossings == 0) {
                cell.vertex = mesh_.vertices.size();
                mesh_.vertices.emplace_back(0);
            }
            cell.sum += positionOf(Vec3(node) + Vec3(unit(0)) * (from / (from - to)));
            cell.crossings += 1;
            corners[from < 0 ? i : 3 - i] = cell.vertex;
        }
        addQuad(mesh_, corners);
    }

    const Distance& distance_;
    Vec3 origin_;
    double spacing_;
    glm::ivec3 count_;
    std::vector<double> values_;
    std::vector<Cell> cells_;
    Mesh mesh_;
};

}  // namespace

void addQuad(Mesh& mesh, std::array<std::size_t, 4> corners) {
    addTriangle(mesh, corners[0], corners[1], corners[2]);
    addTriangle(mesh, corners[0], corners[2], corners[3]);
}

void append(Mesh& whole, const Mesh& part) {
    const std::size_t base = whole.vertices.size();
    whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
    for (const auto& [a, b, c] : part.triangles) addTriangle(whole, base + a, base + b, base + c);
}

Mesh loft(const std::vector<Ring>& rings, bool loop) {
    Mesh mesh;
    std::vector<std::size_t> starts;
    for (const Ring& ring : rings) {
        starts.push_back(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), ring.begin(), ring.end());
    }
    const auto at = [&](std::size_t ring, std::size_t i) { return starts[ring] + i % rings[ring].size(); };
    for (std::size_t ring = 0; ring + (loop ? 0 : 1) < rings.size(); ++ring) {
        const std::size_t next = (ring + 1) % rings.size();
        for (std::size_t i = 0; i < std::max(rings[ring].size(), rings[next].size()); ++i) {
            addQuad(mesh, {at(ring, i), at(ring, i + 1), at(next, i + 1), at(next, i)});
        }
    }
    if (loop) return mesh;
    const std::size_t last = rings.size() - 1;
    for (std::size_t i = 2; i < rings[0].size(); ++i) addTriangle(mesh, at(0, 0), at(0, i), at(0, i - 1));
    for (std::size_t i = 2; i < rings[last].size(); ++i) addTriangle(mesh, at(last, 0), at(last, i - 1), at(last, i));
    return mesh;
}

Ring circle(double radius, double y, int sides) {
    Ring ring(radius > 0 ? sides : 1);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / sides;
        ring[i] = {radius * portable::sin(angle), y, radius * portable::cos(angle)};
    }
    return ring;
}

Mesh lathe(const std::vector<Vec2>& profile, int sides) {
    std::vector<Ring> rings;
    rings.reserve(profile.size());
    for (const Vec2& point : profile) rings.push_back(circle(point.x, point.y, sides));
    return loft(rings, profile.front().x > 0);
}

std::vector<Vec2> arc(const Vec2& center, const Vec2& radii, double from, double to, int steps) {
    std::vector<Vec2> points;
    for (int i = 0; i <= steps; ++i) {
        const double angle = from + (to - from) * i / steps;
        points.push_back(center + radii * Vec2{portable::cos(angle), portable::sin(angle)});
    }
    return points;
}

Mesh tube(const std::vector<Vec3>& path, double firstRadius, double lastRadius, int sides) {
    std::vector<Ring> rings;
    const std::size_t last = path.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const Vec3 along = glm::normalize(path[std::min(i + 1, last)] - path[i == 0 ? 0 : i - 1]);
        const Vec3 across = glm::normalize(glm::cross(along, {0, 0, 1}));
        const Mat3 frame{across, along, glm::cross(across, along)};
        const double radius = glm::mix(firstRadius, lastRadius, static_cast<double>(i) / static_cast<double>(last));
        for (Vec3& point : rings.emplace_back(circle(radius, 0, sides))) point = path[i] + frame * point;
    }
    return loft(rings);
}

Block upright(const Vec3& middle, const Vec3& size) {
    const Vec3 half{0, size.y / 2, 0};
    return {.bottom = middle - half, .bottomSize = {size.x, size.z}, .top = middle + half, .topSize = {size.x, size.z}};
}

Mesh blocks(const std::vector<Block>& list, double bevel) {
    Mesh mesh;
    for (const Block& block : list) {
        const double fraction = bevel / (block.top.y - block.bottom.y);
        std::vector<Ring> rings{sectionOf(block, fraction, 0, bevel), sectionOf(block, 1 - fraction, 0, bevel)};
        if (bevel > 0) {
            rings.insert(rings.begin(), sectionOf(block, 0, bevel, bevel / 2));
            rings.push_back(sectionOf(block, 1, bevel, bevel / 2));
        }
        append(mesh, loft(rings));
    }
    return mesh;
}

Mesh contour(const Distance& distance, const Aabb& bounds, double spacing) {
    return SurfaceNet(distance, bounds, spacing).build();
}

}  // namespace sinew::models
