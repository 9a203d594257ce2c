#include "lattice/assembly.hpp"

#include <numeric>

#include "geometry/disjoint_sets.hpp"
#include "lattice/moment_fit.hpp"

namespace sinew {
namespace {

/// Of a node's lumped mass. The node that is lightest for its stiffness sets the stable step of an explicit solver.
constexpr double kMinNodeMassFraction = 0.5;
constexpr double kMaxNodeMassGain = 4;

/// Sets of piece corners, 8 x piece + corner, that are one node. Slivers take part, since their material joins too.
DisjointSets sharedCorners(std::span<const MaterialPiece> pieces) {
    DisjointSets corners(8 * pieces.size());
    for (std::uint32_t low = 0; low < pieces.size(); ++low) {
        for (const std::uint32_t high : pieces[low].neighbours) {
            const glm::ivec3 step = pieces[high].box - pieces[low].box;
            const int bit = step.x + 2 * step.y + 4 * step.z;
            for (int corner = 0; bit > 0 && corner < 8; ++corner) {
                if ((corner & bit) == 0) corners.unite(8 * low + corner + bit, 8 * high + corner);
            }
        }
    }
    return corners;
}

}  // namespace

Lattice assembleLattice(std::span<const MaterialPiece> pieces, const LatticeGrid& grid) {
    Lattice lattice{.cellSize = grid.cellSize};
    DisjointSets corners = sharedCorners(pieces);
    std::vector<std::uint32_t> nodeOf(8 * pieces.size(), kNoIndex);
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
        const MaterialPiece& piece = pieces[i];
        if (piece.isSliver()) continue;
        Cell cell{.volume = piece.volume,
                  .centroid = glm::clamp((piece.centroid - grid.lowCornerOf(piece.box)) / grid.cellSize, 0.0, 1.0),
                  .covariance = piece.covariance};
        for (unsigned corner = 0; corner < 8; ++corner) {
            std::uint32_t& node = nodeOf[corners.find(8 * i + corner)];
            if (node == kNoIndex) {
                node = static_cast<std::uint32_t>(lattice.nodes.size());
                lattice.nodes.push_back(grid.lowCornerOf(piece.box + cornerOffset(corner)));
            }
            cell.nodes[corner] = node;
        }
        lattice.cells.push_back(cell);
    }
    return lattice;
}

std::vector<double> lumpedMassFractions(const Lattice& lattice) {
    double volume = 0;
    for (const Cell& cell : lattice.cells) volume += cell.volume;
    std::vector<double> fractions(lattice.nodes.size());
    for (const Cell& cell : lattice.cells) {
        std::array<double, 8> gradients{};
        for (unsigned corner = 0; corner < 8; ++corner) {
            const Vec3 along = glm::mix(1.0 - cell.centroid, cell.centroid, Vec3(cornerOffset(corner)));
            gradients[corner] = glm::length(Vec3{along.y * along.z, along.z * along.x, along.x * along.y});
        }
        const double scale = cell.volume / volume / std::accumulate(gradients.begin(), gradients.end(), 0.0);
        for (unsigned corner = 0; corner < 8; ++corner) fractions[cell.nodes[corner]] += gradients[corner] * scale;
    }
    return fractions;
}

std::vector<double> nodeMassFractions(const Lattice& lattice, const LatticeGrid& grid, const Mat3& covariance) {
    const std::vector<double> prior = lumpedMassFractions(lattice);
    std::vector<double> floors = prior;
    for (double& floor : floors) floor *= kMinNodeMassFraction;
    return fitMassFractions({.points = lattice.nodes,
                             .prior = prior,
                             .floors = floors,
                             .maxGain = kMaxNodeMassGain,
                             .covariance = covariance,
                             .fitsVariance = glm::greaterThan(grid.counts, glm::ivec3{1})});
}

}  // namespace sinew
