#include "lattice/pieces.hpp"

#include <sinew/internal/portable_sort.hpp>

#include "collision/proximity.hpp"
#include "geometry/disjoint_sets.hpp"
#include "geometry/moments.hpp"
#include "geometry/topology.hpp"

namespace sinew {
namespace {

/// Added to a piece's variance, as a fraction of the cell size squared, to keep it positive definite under rounding.
constexpr double kVarianceFloorFraction = 1e-10;

/// One part clipped to one box.
struct PartFragment {
    Polytope polytope{};
    std::uint32_t part = 0;
    glm::ivec3 box{0};
    Aabb bounds{};
    MassProperties mass{};
};

/// Bisects `fragment` at grid planes until it lies in one box. It spans the boxes from its own to `last`.
void clipToBoxes(PartFragment fragment, const glm::ivec3& last, const LatticeGrid& grid,
                 std::vector<PartFragment>& fragments) {
    const glm::ivec3 span = last - fragment.box;
    if (span == glm::ivec3{0}) {
        fragment.bounds = boxAround(fragment.polytope.vertices);
        fragment.mass = massOf(fragment.polytope);
        if (fragment.mass.volume > 0) fragments.push_back(std::move(fragment));
        return;
    }
    const int axis = span.x >= std::max(span.y, span.z) ? 0 : span.y >= span.z ? 1 : 2;
    glm::ivec3 lastBelow = last;
    glm::ivec3 firstAbove = fragment.box;
    lastBelow[axis] = fragment.box[axis] + span[axis] / 2;
    firstAbove[axis] = lastBelow[axis] + 1;
    const Plane plane{.normal = Mat3{1}[axis], .offset = grid.lowCornerOf(firstAbove)[axis]};
    if (auto below = clipped(fragment.polytope, plane))
        clipToBoxes({std::move(*below), fragment.part, fragment.box}, lastBelow, grid, fragments);
    if (auto above = clipped(fragment.polytope, flipped(plane)))
        clipToBoxes({std::move(*above), fragment.part, firstAbove}, last, grid, fragments);
}

std::uint32_t mortonCodeOf(const PartFragment& fragment) {
    std::uint32_t code = 0;
    for (int bit = 0; bit < 10; ++bit) {
        for (int axis = 0; axis < 3; ++axis)
            code |= static_cast<std::uint32_t>(fragment.box[axis] >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

/// In Morton order.
std::vector<PartFragment> fragmentsOf(std::span<const Polytope> parts, const LatticeGrid& grid) {
    std::vector<PartFragment> fragments;
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        const Aabb bounds = boxAround(parts[part].vertices);
        clipToBoxes({parts[part], part, grid.boxAt(bounds.low)}, grid.boxAt(bounds.high), grid, fragments);
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> order;
    order.reserve(fragments.size());
    for (std::uint32_t i = 0; i < fragments.size(); ++i) order.emplace_back(mortonCodeOf(fragments[i]), i);
    portable::sort(order);
    std::vector<PartFragment> sorted;
    sorted.reserve(fragments.size());
    for (const auto& [code, index] : order) sorted.push_back(std::move(fragments[index]));
    return sorted;
}

/// For fragments in one box, or in two that share a face. One convex part that is in both crosses that face.
bool fragmentsTouch(const PartFragment& a, const PartFragment& b, double tolerance) {
    return a.part == b.part ||
           (gapBetween(a.bounds, b.bounds) <= tolerance && gapBetween(a.polytope, b.polytope, tolerance) <= tolerance);
}

/// Takes the polytopes of `members`.
MaterialPiece pieceFrom(std::span<PartFragment> fragments, std::span<const std::uint32_t> members,
                        const LatticeGrid& grid) {
    MaterialPiece piece{.box = fragments[members.front()].box, .bounds = kEmptyBox};
    Moments moments(fragments[members.front()].mass.center);
    bool full = false;
    for (const std::uint32_t member : members) {
        PartFragment& fragment = fragments[member];
        moments.add(fragment.mass);
        full = full || fragment.mass.volume > (1 - 1e-9) * grid.boxVolume();
        piece.bounds = merged(piece.bounds, fragment.bounds);
        piece.fragments.push_back(std::move(fragment.polytope));
    }
    const MassProperties mass = moments.total();
    piece.volume = std::min(mass.volume, grid.boxVolume());
    piece.centroid = closestPointIn(piece.bounds, mass.center);
    piece.covariance = covarianceOf(mass);
    if (full) {
        piece.fragments = std::vector<Polytope>{};
        piece.centroid = middleOf(piece.bounds);
        piece.covariance = Mat3{0};
    }
    for (int axis = 0; axis < 3; ++axis) {
        const double side = grid.cellSize[axis];
        piece.covariance[axis][axis] += side * side * (full ? 1.0 / 12 : kVarianceFloorFraction);
    }
    return piece;
}

}  // namespace

Vec3 MaterialPiece::closestPoint(const Vec3& point) const {
    Vec3 closest = closestPointIn(bounds, point);
    double least = kInfinity;
    for (const Polytope& fragment : fragments) {
        const Vec3 candidate = closestPointIn(fragment, point);
        if (lengthSquared(candidate - point) >= least) continue;
        least = lengthSquared(candidate - point);
        closest = candidate;
        if (least == 0) break;
    }
    return closest;
}

CutMaterial cutIntoPieces(std::span<const Polytope> parts, const LatticeGrid& grid) {
    const double tolerance = kTouchingGapFraction * longestSide(grid.bounds);
    std::vector<PartFragment> fragments = fragmentsOf(parts, grid);
    Buckets inBox(grid.boxCount(), fragments.size(), [&](std::uint32_t i) { return grid.indexOf(fragments[i].box); });

    DisjointSets connected(fragments.size());
    for (std::uint32_t a = 0; a < fragments.size(); ++a) {
        for (const std::uint32_t b : inBox[grid.indexOf(fragments[a].box)]) {
            if (b < a && connected.find(a) != connected.find(b) &&
                fragmentsTouch(fragments[a], fragments[b], tolerance))
                connected.unite(a, b);
        }
    }
    CutMaterial cut{.pieceOfPart = std::vector<std::uint32_t>(parts.size())};
    std::vector<std::uint32_t> pieceOf(fragments.size());
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < fragments.size(); ++i) {
        pieceOf[i] = connected.find(i) == i ? count++ : pieceOf[connected.find(i)];
        cut.pieceOfPart[fragments[i].part] = pieceOf[i];
    }

    std::vector<std::vector<std::uint32_t>> neighbours(count);
    for (std::uint32_t a = 0; a < fragments.size(); ++a) {
        std::vector<std::uint32_t>& known = neighbours[pieceOf[a]];
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 next = fragments[a].box;
            if (++next[axis] == grid.counts[axis]) continue;
            for (const std::uint32_t b : inBox[grid.indexOf(next)]) {
                if (std::ranges::count(known, pieceOf[b]) > 0 || !fragmentsTouch(fragments[a], fragments[b], tolerance))
                    continue;
                known.push_back(pieceOf[b]);
                neighbours[pieceOf[b]].push_back(pieceOf[a]);
            }
        }
    }

    Buckets members(count, fragments.size(), [&](std::uint32_t i) { return pieceOf[i]; });
    cut.pieces.reserve(count);
    for (std::uint32_t piece = 0; piece < count; ++piece)
        cut.pieces.emplace_back(pieceFrom(fragments, members[piece], grid)).neighbours = std::move(neighbours[piece]);
    return cut;
}

}  // namespace sinew
