#include "lattice/bridges.hpp"

#include "collision/proximity.hpp"
#include "geometry/disjoint_sets.hpp"

namespace sinew {
namespace {

/// In cells.
constexpr double kBridgeWidth = 0.25;
constexpr int kBridgeProjections = 12;

/// Alternating projection from between the centres finds the middle of two parallel faces, where GJK finds a corner.
Polytope bridgeBetween(const Polytope& a, const Polytope& b, const LatticeGrid& grid) {
    Vec3 onB = (massOf(a).center + massOf(b).center) / 2.0;
    Vec3 onA{0};
    for (int i = 0; i < kBridgeProjections; ++i) {
        onA = closestPointIn(a, onB);
        onB = closestPointIn(b, onA);
    }
    std::vector<Vec3> points;
    for (const Vec3& end : {onA, onB}) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            const Vec3 offset = (Vec3(cornerOffset(corner)) - 0.5) * kBridgeWidth * grid.cellSize;
            points.push_back(closestPointIn(grid.bounds, end + offset));
        }
    }
    const Aabb box = boxAround(points);
    return convexHull(points).value_or(transformed(boxPolytope(sizeOf(box) / 2.0), 1, middleOf(box)));
}

}  // namespace

std::vector<Polytope> bridgesFor(std::span<const Polytope> parts, const CutMaterial& cut, const LatticeGrid& grid) {
    DisjointSets components(cut.pieces.size());
    for (std::uint32_t piece = 0; piece < cut.pieces.size(); ++piece) {
        for (const std::uint32_t other : cut.pieces[piece].neighbours) components.unite(piece, other);
    }

    // Prim's algorithm, which takes in a whole component at a time.
    struct Outsider {
        std::uint32_t part = 0;
        std::uint32_t component = 0;
        Aabb bounds{};
        double gap = kInfinity;     ///< m, to the tree
        std::uint32_t nearest = 0;  ///< The part of the tree at that gap.
    };
    std::vector<Outsider> outside;
    outside.reserve(parts.size());
    for (std::uint32_t part = 0; part < parts.size(); ++part)
        outside.push_back({part, components.find(cut.pieceOfPart[part]), boxAround(parts[part].vertices)});

    std::vector<Polytope> bridges;
    for (std::uint32_t component = outside.front().component;;) {
        const auto joined =
            std::ranges::stable_partition(outside, [&](const Outsider& part) { return part.component != component; });
        for (Outsider& other : std::span(outside.begin(), joined.begin())) {
            for (const Outsider& added : joined) {
                if (gapBetween(added.bounds, other.bounds) >= other.gap) continue;
                const double gap = gapBetween(parts[added.part], parts[other.part], other.gap);
                if (gap >= other.gap) continue;
                other.gap = gap;
                other.nearest = added.part;
            }
        }
        outside.erase(joined.begin(), joined.end());
        if (outside.empty()) return bridges;
        const Outsider& next = *std::ranges::min_element(outside, {}, &Outsider::gap);
        bridges.push_back(bridgeBetween(parts[next.nearest], parts[next.part], grid));
        component = next.component;
    }
}

}  // namespace sinew
