#include "geometry/weld.hpp"

#include <bit>
#include <map>
#include <unordered_map>

#include "geometry/topology.hpp"

namespace sinew {
namespace {

/// Vertices lie together within this share of the mesh's size, which covers rounding to six digits...
constexpr double kWeldShareOfSize = 1.5e-6;
/// ...but never beyond this share of the mean edge, so that fine detail on a wide site survives.
constexpr double kWeldShareOfEdge = 1e-3;

std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U;
    return bits ^ bits >> 29U;
}

/// Finds the first vertex seen at each place.
class Places {
public:
    Places(std::span<const Vec3> vertices, double tolerance)
        : vertices_(vertices), tolerance_(tolerance), slots_(std::bit_ceil(2 * vertices.size()), kNoIndex) {}

    std::uint32_t firstAt(std::uint32_t vertex) {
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
        for (int axis = 0; axis < 3; ++axis) hash = mixed(hash + static_cast<std::uint64_t>(cell[axis]));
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
    return std::max(std::min(kWeldShareOfSize * longestSide(box), kWeldShareOfEdge * meanEdge), 1e-100);
}

/// For each triangle, a number that it shares with those it may join: 0 unless its shell is closed.
std::vector<std::uint32_t> familiesOf(const Mesh& mesh, const std::vector<std::uint32_t>& placeOf) {
    Topology topology = topologyOf(mesh);
    std::vector<bool> open(topology.shellCount);
    std::vector<std::uint64_t> signatures(topology.shellCount);
    for (std::uint32_t edge = 0; edge < topology.twins.size(); ++edge) {
        const std::uint32_t shell = topology.shellOf[edge / 3];
        if (topology.twins[edge] == kNoIndex) open[shell] = true;
        signatures[shell] += mixed(mixed(placeOf[edgeStart(mesh, edge)] + 1));
    }
    // Copies of one closed shell are one family, so that they weld and are then dropped as repeats.
    std::map<std::uint64_t, std::uint32_t> familyWith;
    std::vector<std::uint32_t> families(topology.shellCount);
    for (std::uint32_t shell = 0; shell < topology.shellCount; ++shell) {
        if (!open[shell]) families[shell] = familyWith.try_emplace(signatures[shell], shell + 1).first->second;
    }
    for (std::uint32_t& shell : topology.shellOf) shell = families[shell];
    return std::move(topology.shellOf);
}

}  // namespace

std::size_t weld(Mesh& mesh) {
    if (mesh.triangles.empty()) return 0;
    Places places(mesh.vertices, weldTolerance(mesh));
    std::vector<std::uint32_t> placeOf(mesh.vertices.size(), kNoIndex);
    std::vector<std::uint32_t> familyAt(mesh.vertices.size(), kNoIndex);
    bool anyTogether = false;
    for (const TriangleIndices& corners : mesh.triangles) {
        for (const std::uint32_t vertex : corners) {
            if (placeOf[vertex] == kNoIndex) placeOf[vertex] = places.firstAt(vertex);
            anyTogether = anyTogether || placeOf[vertex] != vertex;
        }
    }
    if (!anyTogether) return 0;

    // The first family to reach a place takes its first vertex; any other takes its own first vertex there.
    const std::vector<std::uint32_t> families = familiesOf(mesh, placeOf);
    std::unordered_map<std::uint64_t, std::uint32_t> latecomers;
    std::vector<bool> replaced(mesh.vertices.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const std::uint32_t family = families[triangle];
        for (std::uint32_t& vertex : mesh.triangles[triangle]) {
            std::uint32_t shared = placeOf[vertex];
            if (familyAt[shared] == kNoIndex) familyAt[shared] = family;
            if (familyAt[shared] != family) {
                shared = latecomers.try_emplace(std::uint64_t{family} << 32U | shared, vertex).first->second;
            }
            if (shared != vertex) replaced[vertex] = true;
            vertex = shared;
        }
    }
    return static_cast<std::size_t>(std::count(replaced.begin(), replaced.end(), true));
}

}  // namespace sinew
