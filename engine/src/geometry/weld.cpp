#include "geometry/weld.hpp"

#include <bit>
#include <map>
#include <sinew/internal/yield.hpp>
#include <unordered_map>

#include "geometry/topology.hpp"

namespace sinew {
namespace {

/// The welding tolerance as a fraction of the mesh's size. It covers rounding to six digits.
constexpr double kWeldSizeFraction = 1.5e-6;
/// Its upper bound as a fraction of the mean edge length, so that fine detail in a very large mesh survives.
constexpr double kWeldEdgeFraction = 1e-3;

std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U;
    return bits ^ bits >> 29U;
}

/// A spatial hash with open addressing, which finds the first vertex inserted within the tolerance of a position.
class SpatialHash {
public:
    SpatialHash(std::span<const Vec3> vertices, double tolerance)
        : vertices_(vertices), tolerance_(tolerance), slots_(std::bit_ceil(2 * vertices.size()), kNoIndex) {}

    std::uint32_t findOrInsert(std::uint32_t vertex) {
        const Vec3& point = vertices_[vertex];
        const Cell low = cellOf(point - tolerance_);
        const Cell high = cellOf(point + tolerance_);
        for (std::int64_t x = low.x; x <= high.x; ++x) {
            for (std::int64_t y = low.y; y <= high.y; ++y) {
                for (std::int64_t z = low.z; z <= high.z; ++z) {
                    const std::uint32_t found = probe({x, y, z}, point);
                    if (found != kNoIndex) return found;
                }
            }
        }
        return probe(cellOf(point), point) = vertex;
    }

private:
    using Cell = glm::vec<3, std::int64_t>;

    /// Cells are much wider than the tolerance, so that most searches stay within one.
    [[nodiscard]] Cell cellOf(const Vec3& point) const {
        return Cell(glm::clamp(glm::round(point / (16 * tolerance_)), -1e18, 1e18));
    }

    /// The slot of a vertex at `point`, or else the cell's next free slot.
    std::uint32_t& probe(const Cell& cell, const Vec3& point) {
        std::uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis) hash = mixBits(hash + static_cast<std::uint64_t>(cell[axis]));
        for (;; ++hash) {
            std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
            if (slot == kNoIndex || largest(glm::abs(vertices_[slot] - point)) <= tolerance_) return slot;
        }
    }

    std::span<const Vec3> vertices_;
    double tolerance_;
    std::vector<std::uint32_t> slots_;
};

double weldTolerance(const Mesh& mesh) {
    Aabb box = kEmptyBox;
    double edges = 0;
    for (const TriangleIndices& corners : mesh.triangles) {
        const Triangle t = triangleOf(mesh, corners);
        box = merged(box, boxAround(t));
        edges += glm::distance(t[0], t[1]) + glm::distance(t[1], t[2]) + glm::distance(t[2], t[0]);
    }
    const double meanEdge = edges / static_cast<double>(3 * mesh.triangles.size());
    return std::max(std::min(kWeldSizeFraction * longestSide(box), kWeldEdgeFraction * meanEdge), 1e-100);
}

/// The weld group of each triangle. Only triangles of one group are welded, and all open components are in group 0.
std::vector<std::uint32_t> weldGroupsOf(const Mesh& mesh, const std::vector<std::uint32_t>& representative) {
    Topology topology = topologyOf(mesh);
    std::vector<bool> open(topology.componentCount);
    std::vector<std::uint64_t> signatures(topology.componentCount);
    for (std::uint32_t edge = 0; edge < topology.twins.size(); ++edge) {
        const std::uint32_t component = topology.componentOf[edge / 3];
        if (topology.twins[edge] == kNoIndex) open[component] = true;
        signatures[component] += mixBits(mixBits(representative[edgeStart(mesh, edge)] + 1));
    }
    // Copies of one closed component share a group, so that they are welded and then removed as duplicates.
    std::map<std::uint64_t, std::uint32_t> groupWith;
    std::vector<std::uint32_t> groups(topology.componentCount);
    for (std::uint32_t component = 0; component < topology.componentCount; ++component) {
        if (!open[component])
            groups[component] = groupWith.try_emplace(signatures[component], component + 1).first->second;
    }
    for (std::uint32_t& component : topology.componentOf) component = groups[component];
    return std::move(topology.componentOf);
}

}  // namespace

std::size_t weld(Mesh& mesh) {
    if (mesh.triangles.empty()) return 0;
    SpatialHash grid(mesh.vertices, weldTolerance(mesh));
    std::vector<std::uint32_t> representative(mesh.vertices.size(), kNoIndex);
    std::vector<std::uint32_t> groupAt(mesh.vertices.size(), kNoIndex);
    bool anyCoincident = false;
    for (const TriangleIndices& corners : mesh.triangles) {
        yieldToHostSometimes();
        for (const std::uint32_t vertex : corners) {
            if (representative[vertex] == kNoIndex) representative[vertex] = grid.findOrInsert(vertex);
            anyCoincident = anyCoincident || representative[vertex] != vertex;
        }
    }
    if (!anyCoincident) return 0;

    // The first group to reach a position uses its representative vertex. Each other group uses its own first vertex
    // there.
    const std::vector<std::uint32_t> groups = weldGroupsOf(mesh, representative);
    std::unordered_map<std::uint64_t, std::uint32_t> otherRepresentatives;
    std::vector<bool> replaced(mesh.vertices.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const std::uint32_t group = groups[triangle];
        yieldToHostSometimes();
        for (std::uint32_t& vertex : mesh.triangles[triangle]) {
            std::uint32_t shared = representative[vertex];
            if (groupAt[shared] == kNoIndex) groupAt[shared] = group;
            if (groupAt[shared] != group) {
                shared = otherRepresentatives.try_emplace(std::uint64_t{group} << 32U | shared, vertex).first->second;
            }
            if (shared != vertex) replaced[vertex] = true;
            vertex = shared;
        }
    }
    return static_cast<std::size_t>(std::count(replaced.begin(), replaced.end(), true));
}

}  // namespace sinew
