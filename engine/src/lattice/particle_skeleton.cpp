#include "lattice/particle_skeleton.hpp"

#include <sinew/internal/portable_sort.hpp>

#include "geometry/disjoint_sets.hpp"
#include "lattice/assembly.hpp"
#include "lattice/moment_fit.hpp"

namespace sinew {
namespace {

constexpr std::size_t kMaxProxyCorners = 48;
constexpr std::size_t kMinParticleLinks = 3;
/// In cells: particles this near are merged, and one this near a corner moves to it.
constexpr double kParticleMergeDistance = 0.02;
constexpr double kCornerSnapDistance = 0.3;
/// How far a link may stray from the material, as a fraction of the grid's spacing.
constexpr double kLinkToleranceFraction = 0.03;
/// The tolerance doubles up to this many times for a particle that is short of links, as at the tip of a curved spout.
constexpr int kMaxLinkToleranceDoublings = 2;
/// Limits on a particle's mass, relative to its nodes'.
constexpr double kMinParticleMassFraction = 0.03;
constexpr double kMaxParticleMassGain = 20;

class ParticleBuilder {
public:
    ParticleBuilder(const Lattice& lattice, const CellLocator& locator)
        : lattice_(lattice), locator_(locator), grid_(locator.grid()), inCell_(lattice.cells.size()) {}

    ParticleSkeleton build(std::span<const Vec3> corners, const Mat3& covariance) && {
        placeAtNodes();
        placeAtCorners(corners);
        cellsOf_.resize(skeleton_.positions.size());
        linked_.resize(skeleton_.positions.size());
        for (std::uint32_t cell = 0; cell < inCell_.size(); ++cell) {
            for (const std::uint32_t particle : inCell_[cell]) cellsOf_[particle].push_back(cell);
        }
        linkCellEdges();
        for (int doublings = 0; doublings <= kMaxLinkToleranceDoublings; ++doublings, linkTolerance_ *= 2)
            linkNeighbours();

        std::vector<double> floors = prior_;
        for (double& floor : floors) floor *= kMinParticleMassFraction;
        skeleton_.massFractions = fitMassFractions({.points = skeleton_.positions,
                                                    .prior = prior_,
                                                    .floors = floors,
                                                    .maxGain = kMaxParticleMassGain,
                                                    .covariance = covariance});
        return std::move(skeleton_);
    }

private:
    std::uint32_t addParticle(const Vec3& position, std::uint32_t cell) {
        skeleton_.positions.push_back(position);
        skeleton_.cells.push_back(cell);
        prior_.push_back(0);
        return static_cast<std::uint32_t>(prior_.size() - 1);
    }

    void placeAtNodes() {
        const std::vector<Vec3>& nodes = lattice_.nodes;
        std::vector<Vec3> closest(nodes.size(), Vec3{kInfinity});
        std::vector<std::uint32_t> cellOf(nodes.size());
        for (std::uint32_t cell = 0; cell < lattice_.cells.size(); ++cell) {
            for (const std::uint32_t node : lattice_.cells[cell].nodes) {
                const Vec3 point = locator_.pieceOf(cell).closestPoint(nodes[node]);
                if (lengthSquared(point - nodes[node]) >= lengthSquared(closest[node] - nodes[node])) continue;
                closest[node] = point;
                cellOf[node] = cell;
            }
        }
        DisjointSets coincident(nodes.size());
        for (const Cell& cell : lattice_.cells) {
            for (const std::uint32_t a : cell.nodes) {
                for (const std::uint32_t b : cell.nodes) {
                    if (a < b && grid_.cellsAlong(closest[a] - closest[b]) < kParticleMergeDistance)
                        coincident.unite(a, b);
                }
            }
        }
        const std::vector<double> masses = lumpedMassFractions(lattice_);
        std::vector<std::uint32_t> particleOf(nodes.size());
        for (std::uint32_t node = 0; node < nodes.size(); ++node) {
            const std::uint32_t first = coincident.find(node);
            particleOf[node] = first == node ? addParticle(closest[node], cellOf[node]) : particleOf[first];
            prior_[particleOf[node]] += masses[node];
        }
        for (std::size_t cell = 0; cell < inCell_.size(); ++cell) {
            for (const std::uint32_t node : lattice_.cells[cell].nodes) inCell_[cell].push_back(particleOf[node]);
        }
    }

    void placeAtCorners(std::span<const Vec3> corners) {
        std::vector<Vec3>& positions = skeleton_.positions;
        std::vector<std::uint32_t> placed;
        for (const Vec3& corner : corners) {
            const std::uint32_t cell = locator_.cellAt(corner);
            const auto cellsTo = [&](std::uint32_t particle) { return grid_.cellsAlong(positions[particle] - corner); };
            const std::uint32_t nearest = std::ranges::min(inCell_[cell], {}, cellsTo);
            const bool isNearestCorner = std::ranges::none_of(corners, [&](const Vec3& other) {
                return grid_.cellsAlong(positions[nearest] - other) < cellsTo(nearest);
            });
            if (cellsTo(nearest) < kCornerSnapDistance && isNearestCorner && std::ranges::count(placed, nearest) == 0) {
                positions[nearest] = corner;
                skeleton_.cells[nearest] = cell;
                placed.push_back(nearest);
                continue;
            }
            placed.push_back(addParticle(corner, cell));
            inCell_[cell].push_back(placed.back());
            prior_.back() = prior_[nearest] / 4;
            prior_[nearest] -= prior_.back();
        }
    }

    [[nodiscard]] bool isInMaterial(const Vec3& from, const Vec3& to) const {
        const int steps = 2 + static_cast<int>(glm::distance(from, to) / (3 * linkTolerance_));
        for (int step = 1; step < steps; ++step) {
            if (!locator_.isNearMaterial(glm::mix(from, to, static_cast<double>(step) / steps), linkTolerance_))
                return false;
        }
        return true;
    }

    /// Does nothing if they are linked already, or if the link would leave the material.
    bool tryLink(std::uint32_t a, std::uint32_t b, bool knownInside = false) {
        const Vec3& from = skeleton_.positions[a];
        const Vec3& to = skeleton_.positions[b];
        if (from == to || std::ranges::count(linked_[a], b) > 0 || !(knownInside || isInMaterial(from, to)))
            return false;
        linked_[a].push_back(b);
        linked_[b].push_back(a);
        skeleton_.links.push_back({.a = std::min(a, b), .b = std::max(a, b), .length = glm::distance(from, to)});
        return true;
    }

    void linkCellEdges() {
        for (std::uint32_t cell = 0; cell < inCell_.size(); ++cell) {
            const MaterialPiece& piece = locator_.pieceOf(cell);
            const Aabb box = grown(piece.bounds, 1e-9 * grid_.spacing);
            const auto isInFullBox = [&](std::uint32_t particle) {
                const Vec3& position = skeleton_.positions[particle];
                return piece.fragments.empty() && overlap(box, {position, position});
            };
            for (unsigned corner = 0; corner < 8; ++corner) {
                for (const unsigned bit : {1U, 2U, 4U}) {
                    if ((corner & bit) != 0) continue;
                    const std::uint32_t a = inCell_[cell][corner];
                    const std::uint32_t b = inCell_[cell][corner | bit];
                    tryLink(a, b, isInFullBox(a) && isInFullBox(b));
                }
            }
        }
    }

    /// The particles up to two cells away, nearest first.
    [[nodiscard]] std::vector<std::uint32_t> particlesAround(std::uint32_t particle) const {
        std::vector<std::uint32_t> found{particle};
        for (int ring = 0; ring < 2; ++ring) {
            for (const std::uint32_t inner : std::vector(found)) {
                for (const std::uint32_t cell : cellsOf_[inner])
                    found.insert(found.end(), inCell_[cell].begin(), inCell_[cell].end());
            }
            portable::sortUnique(found);
        }
        const std::vector<Vec3>& positions = skeleton_.positions;
        std::ranges::stable_sort(found, {},
                                 [&](std::uint32_t i) { return lengthSquared(positions[i] - positions[particle]); });
        return found;
    }

    /// Gives each particle enough links, then joins what is still apart.
    void linkNeighbours() {
        const auto count = static_cast<std::uint32_t>(linked_.size());
        for (std::uint32_t particle = 0; particle < count; ++particle) {
            if (linked_[particle].size() >= kMinParticleLinks) continue;
            for (const std::uint32_t other : particlesAround(particle)) {
                if (tryLink(particle, other) && linked_[particle].size() >= kMinParticleLinks) break;
            }
        }
        DisjointSets components(count);
        for (const Link& link : skeleton_.links) components.unite(link.a, link.b);
        for (std::uint32_t particle = 0; particle < count; ++particle) {
            if (components.find(particle) == 0) continue;
            for (const std::uint32_t other : particlesAround(particle)) {
                if (components.find(particle) != components.find(other) && tryLink(particle, other))
                    components.unite(particle, other);
            }
        }
    }

    const Lattice& lattice_;
    const CellLocator& locator_;
    const LatticeGrid& grid_;
    double linkTolerance_ = kLinkToleranceFraction * grid_.spacing;  ///< m
    ParticleSkeleton skeleton_;
    std::vector<double> prior_;                        ///< Mass fractions, before the fit.
    std::vector<std::vector<std::uint32_t>> inCell_;   ///< The particles of each cell's 8 nodes, then of its corners.
    std::vector<std::vector<std::uint32_t>> cellsOf_;  ///< The inverse of that.
    std::vector<std::vector<std::uint32_t>> linked_;
};

}  // namespace

std::vector<Vec3> proxyCornersOf(const ShapeData& shape, const Pose& frame) {
    const double tolerance = 1e-6 * longestSide(shape.solid().bounds);
    std::vector<Vec3> corners;
    const auto add = [&](std::span<const Vec3> points, const Pose& pose) {
        for (std::size_t i = 0; i < points.size() && corners.size() <= kMaxProxyCorners; ++i) {
            const Vec3 point = toWorld(pose, points[i]);
            if (std::ranges::none_of(corners,
                                     [&](const Vec3& known) { return glm::distance(known, point) < tolerance; }))
                corners.push_back(point);
        }
    };
    forEachLeaf(shape, toLocal(frame, Pose{}), [&](const ShapeData& leaf, const Pose& pose) {
        const auto* source = std::get_if<MeshSource>(&leaf.source());
        if (source != nullptr && source->proxy && source->proxy->vertices.size() <= kMaxProxyCorners)
            return add(source->proxy->vertices, pose);
        for (const Convex& part : leaf.solid().parts) add(part.polytope.vertices, toWorld(pose, part.pose));
    });
    if (corners.size() > kMaxProxyCorners) corners.clear();
    return corners;
}

ParticleSkeleton particleSkeletonOf(const Lattice& lattice, const CellLocator& locator, std::span<const Vec3> corners,
                                    const Mat3& covariance) {
    return ParticleBuilder(lattice, locator).build(corners, covariance);
}

}  // namespace sinew
