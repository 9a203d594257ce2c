#include "lattice/slivers.hpp"

#include <numeric>
#include <sinew/internal/portable_sort.hpp>

#include "collision/proximity.hpp"

namespace sinew {
namespace {

/// Of its box's volume.
constexpr double kMaxSliverFraction = 0.1;
/// A host has at least this many times the sliver's volume, so neither of two equal pieces is a sliver.
constexpr double kMinHostRatio = 1.5;
/// In cells: how far outside a host's box its points may lie. A thin feature reaches further, and so stays.
constexpr double kMaxExtrapolation = 0.3;

/// Whether the neighbours of `piece` stay face-connected without it, within the 27 boxes around it.
bool isBypassed(std::span<const MaterialPiece> pieces, std::uint32_t piece) {
    std::vector<std::uint32_t> around = pieces[piece].neighbours;
    std::erase_if(around, [&](std::uint32_t other) { return pieces[other].isSliver(); });
    std::vector<std::uint32_t> reached{around.front()};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const std::uint32_t next : pieces[reached[i]].neighbours) {
            const bool near = largest(magnitudes(Vec3(pieces[next].box - pieces[piece].box))) <= 1;
            if (near && next != piece && !pieces[next].isSliver() && std::ranges::count(reached, next) == 0)
                reached.push_back(next);
        }
    }
    return std::ranges::all_of(around, [&](std::uint32_t other) { return std::ranges::count(reached, other) > 0; });
}

/// The vertices and the centre of each fragment.
void addOutline(const MaterialPiece& piece, std::vector<Vec3>& points) {
    for (const Polytope& fragment : piece.fragments) {
        const std::vector<Vec3>& vertices = fragment.vertices;
        points.insert(points.end(), vertices.begin(), vertices.end());
        points.push_back(std::accumulate(vertices.begin(), vertices.end(), Vec3{0}) /
                         static_cast<double>(vertices.size()));
    }
}

/// A host may itself have become a sliver later. `slivers` is in the order in which they were found.
void resolveHosts(std::span<MaterialPiece> pieces, std::span<const std::uint32_t> slivers, double boxVolume) {
    for (std::size_t i = slivers.size(); i-- > 0;) {
        MaterialPiece& sliver = pieces[slivers[i]];
        std::vector<std::uint32_t> hosts;
        for (const std::uint32_t host : sliver.hosts) {
            if (!pieces[host].isSliver()) hosts.push_back(host);
            hosts.insert(hosts.end(), pieces[host].hosts.begin(), pieces[host].hosts.end());
        }
        portable::sortUnique(hosts);
        const double each = sliver.volume / static_cast<double>(hosts.size());
        for (const std::uint32_t host : hosts) pieces[host].volume = std::min(pieces[host].volume + each, boxVolume);
        sliver.hosts = std::move(hosts);
    }
}

}  // namespace

void markSlivers(std::span<MaterialPiece> pieces, const LatticeGrid& grid) {
    const auto isSmall = [&](std::uint32_t i) { return pieces[i].volume < kMaxSliverFraction * grid.boxVolume(); };
    std::vector<std::uint32_t> candidates;
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
        if (isSmall(i)) candidates.push_back(i);
    }
    std::ranges::stable_sort(candidates, {}, [&](std::uint32_t i) { return pieces[i].volume; });

    // The points that each small piece must cover: its own, and those of the slivers that it hosts.
    std::vector<std::vector<Vec3>> covered(pieces.size());
    std::vector<std::uint32_t> slivers;
    for (const std::uint32_t candidate : candidates) {
        MaterialPiece& piece = pieces[candidate];
        std::vector<std::uint32_t> hosts = piece.neighbours;
        std::erase_if(hosts, [&](std::uint32_t host) {
            return pieces[host].isSliver() || pieces[host].volume < kMinHostRatio * piece.volume;
        });
        if (hosts.empty()) continue;
        const auto reach = [&](std::uint32_t host, const Vec3& point) {
            return grid.cellsAlong(point - closestPointIn(grid.boundsOf(pieces[host].box), point));
        };
        const auto leastReach = [&](const Vec3& point) {
            double least = kInfinity;
            for (const std::uint32_t host : hosts) least = std::min(least, reach(host, point));
            return least;
        };
        std::vector<Vec3> points = std::move(covered[candidate]);
        addOutline(piece, points);
        if (std::ranges::any_of(points, [&](const Vec3& point) { return leastReach(point) > kMaxExtrapolation; }) ||
            !isBypassed(pieces, candidate))
            continue;
        for (const Vec3& point : points) {
            const double least = leastReach(point);
            for (const std::uint32_t host : hosts) {
                if (isSmall(host) && reach(host, point) < least + 1e-9) covered[host].push_back(point);
            }
        }
        piece.hosts = std::move(hosts);
        slivers.push_back(candidate);
    }
    resolveHosts(pieces, slivers, grid.boxVolume());
}

}  // namespace sinew
