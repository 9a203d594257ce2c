// The plane divides the convex parts, and those that touch form components. The one at the crack is cut out by a convex
// region: that plane, and a separating plane against each other component on its side.
#include "fracture/crack.hpp"

#include <numeric>
#include <sinew/internal/portable_sort.hpp>

#include "collision/proximity.hpp"
#include "geometry/disjoint_sets.hpp"
#include "lattice/pieces.hpp"

namespace sinew {
namespace {

/// A drawn mesh may reach this many gaps beyond its convex parts.
constexpr double kMeshOverhangGaps = 4;

/// Parts that touch.
struct PartGroup {
    std::vector<std::uint32_t> members{};  ///< Rising.
    double volume = 0;                     ///< m³
};

/// The smallest first.
std::vector<PartGroup> componentsOf(std::span<const PiecePart> parts, double gap) {
    std::vector<std::uint32_t> order(parts.size());
    std::iota(order.begin(), order.end(), 0U);
    portable::sort(order, {}, [&](std::uint32_t i) { return std::pair(parts[i].bounds.low.x, i); });
    DisjointSets sets(parts.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const PiecePart& a = parts[order[i]];
        const Aabb reach = grown(a.bounds, gap);
        for (std::size_t k = i + 1; k < order.size() && parts[order[k]].bounds.low.x <= reach.high.x; ++k) {
            const PiecePart& b = parts[order[k]];
            if (overlap(reach, b.bounds) && sets.find(order[i]) != sets.find(order[k]) &&
                gapBetween(a.polytope, b.polytope, gap) <= gap)
                sets.unite(order[i], order[k]);
        }
    }
    std::vector<PartGroup> groups(parts.size());
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        groups[sets.find(i)].members.push_back(i);
        groups[sets.find(i)].volume += parts[i].mass.volume;
    }
    std::erase_if(groups, [](const PartGroup& group) { return group.members.empty(); });
    std::ranges::stable_sort(groups, {}, &PartGroup::volume);
    return groups;
}

/// Adds planes until every part that is not of `group` is in front of one. False if the group's hull meets such a part.
bool addSeparatingPlanes(std::span<const PiecePart> parts, const PartGroup& group, double gap,
                         std::vector<Plane>& planes) {
    std::vector<Vec3> hull;
    for (const std::uint32_t member : group.members)
        hull.insert(hull.end(), parts[member].polytope.vertices.begin(), parts[member].polytope.vertices.end());
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const std::vector<Vec3>& vertices = parts[i].polytope.vertices;
        const auto excludes = [&](const Plane& plane) {
            return std::ranges::all_of(
                vertices, [&](const Vec3& vertex) { return signedDistance(plane, vertex) > kMeshOverhangGaps * gap; });
        };
        if (std::ranges::binary_search(group.members, i) || std::ranges::any_of(planes, excludes)) continue;
        const std::optional<Plane> plane = planeBetween(hull, vertices);
        if (!plane) return false;
        planes.push_back(*plane);
    }
    return true;
}

const PartGroup& nearestGroup(std::span<const PiecePart> parts, std::span<const PartGroup> groups, const Vec3& point) {
    return *std::ranges::min_element(groups, {}, [&](const PartGroup& group) {
        double least = kInfinity;
        for (const std::uint32_t member : group.members)
            least = std::min(least, distanceTo(parts.subspan(member, 1), point));
        return least;
    });
}

/// Cuts a region out of `from`. It and then the rest replace the last of `pieces`, if there is one. False, with no
/// change, if either is too small.
bool cutOut(std::vector<Piece>& pieces, const Piece& from, std::span<const Plane> planes,
            std::array<std::vector<PiecePart>, 2> parts, const CrackLimits& limits) {
    const auto isTooSmall = [&](const std::vector<PiecePart>& side) {
        return side.empty() || massOf(side).volume < limits.minVolume;
    };
    if (std::ranges::any_of(parts, isTooSmall) || planeCountOf(from) + planes.size() > kMaxPiecePlanes) return false;
    std::array<Piece, 2> sides = split(from, planes, std::move(parts));
    if (std::min(sides[0].mass.volume, sides[1].mass.volume) < limits.minVolume) return false;
    if (!pieces.empty()) pieces.pop_back();
    for (Piece& side : sides) pieces.push_back(std::move(side));
    return true;
}

/// Makes a piece of each component of the last of `pieces`. Returns how many had to stay with another.
std::size_t separateComponents(std::vector<Piece>& pieces, const CrackLimits& limits) {
    constexpr std::size_t kMaxSeparations = 16;
    while (true) {
        const Piece& rest = pieces.back();
        const std::vector<PartGroup> groups = componentsOf(rest.parts, limits.gap);
        const auto separate = [&](const PartGroup& group) {
            std::vector<Plane> planes;
            return group.volume >= limits.minVolume && addSeparatingPlanes(rest.parts, group, limits.gap, planes) &&
                   cutOut(pieces, rest, planes, split(rest.parts, planes), limits);
        };
        const std::span tried = std::span(groups).last(std::min(groups.size(), kMaxSeparations));
        if (groups.size() == 1 || pieces.size() > kMaxSeparations || std::ranges::none_of(tried, separate))
            return groups.size() - 1;
    }
}

}  // namespace

CrackLimits::CrackLimits(const Shape& shape, double volumeFraction) {
    const Solid& whole = dataOf(wholeOf(shape)).solid();
    minVolume = volumeFraction * whole.mass.volume;
    gap = kTouchingGapFraction * longestSide(whole.bounds);
}

std::vector<Piece> crack(const Piece& piece, const Plane& plane, const Vec3& point, const CrackLimits& limits) {
    std::array<std::vector<PiecePart>, 2> sides = split(piece.parts, {&plane, 1});
    if (sides[0].empty() || sides[1].empty()) return {};
    const std::array groups{componentsOf(sides[0], limits.gap), componentsOf(sides[1], limits.gap)};
    std::vector<Piece> pieces;
    if (groups[0].size() + groups[1].size() == 2) {
        cutOut(pieces, piece, {&plane, 1}, std::move(sides), limits);
        return pieces;
    }

    const std::array nearest{&nearestGroup(sides[0], groups[0], point), &nearestGroup(sides[1], groups[1], point)};
    const std::size_t smaller = nearest[0]->volume <= nearest[1]->volume ? 0 : 1;
    for (const std::size_t side : {smaller, 1 - smaller}) {
        std::vector<Plane> planes{side == 0 ? plane : flipped(plane)};
        if (nearest[smaller]->volume < limits.minVolume ||
            !addSeparatingPlanes(sides[side], *nearest[side], limits.gap, planes) ||
            !cutOut(pieces, piece, planes, split(piece.parts, planes), limits))
            continue;
        // A shape may have had parts that do not touch, but a crack must leave no more of them.
        const std::size_t loose = separateComponents(pieces, limits);
        if (loose == 0 || loose < componentsOf(piece.parts, limits.gap).size()) return pieces;
        pieces.clear();
    }
    return pieces;
}

double distanceTo(std::span<const PiecePart> parts, const Vec3& point) {
    double least = kInfinity;
    for (const PiecePart& part : parts) {
        if (glm::distance(closestPointIn(part.bounds, point), point) < least)
            least = std::min(least, glm::distance(closestPointIn(part.polytope, point), point));
    }
    return least;
}

}  // namespace sinew
