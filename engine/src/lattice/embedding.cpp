#include "lattice/embedding.hpp"

#include <sinew/internal/portable_math.hpp>

#include "geometry/facets.hpp"
#include "lattice/assembly.hpp"
#include "lattice/bridges.hpp"
#include "lattice/cell_locator.hpp"
#include "lattice/particle_skeleton.hpp"
#include "lattice/shell.hpp"
#include "lattice/slivers.hpp"

namespace sinew {
namespace {

/// By default a cell's box has the solid's volume over `kDefaultFullCells`, unless that exceeds either other limit.
constexpr double kDefaultFullCells = 30;
constexpr int kMaxDefaultResolution = 10;
constexpr std::size_t kMaxDefaultCells = 70;
/// A comb or foliage has too many cells at any resolution, and must still be able to bend.
constexpr int kMinDefaultResolution = 3;
/// Node indices fit 16 bits.
constexpr std::size_t kMaxLatticeNodes = 65535;

/// In `frame`.
std::vector<Polytope> polytopesOf(const Solid& solid, const Pose& frame) {
    std::vector<Polytope> polytopes;
    polytopes.reserve(solid.parts.size());
    for (Convex part : solid.parts) {
        part.pose = toLocal(frame, part.pose);
        polytopes.push_back(facetedPart(part, facetCountFor(solid)));
    }
    return polytopes;
}

/// One face-connected whole, with its slivers marked.
std::vector<MaterialPiece> connectedPieces(std::vector<Polytope> parts, const LatticeGrid& grid) {
    CutMaterial cut = cutIntoPieces(parts, grid);
    const std::vector<Polytope> bridges = bridgesFor(parts, cut, grid);
    if (!bridges.empty()) {
        parts.insert(parts.end(), bridges.begin(), bridges.end());
        cut = cutIntoPieces(parts, grid);
    }
    markSlivers(cut.pieces, grid);
    return std::move(cut.pieces);
}

/// The lattice without its masses, and the locator, in `frame`.
Embedding cutToBudget(const Solid& solid, const Pose& frame, int resolution) {
    const std::vector<Polytope> parts = polytopesOf(solid, frame);
    const Aabb bounds = boundsInFrame(solid, frame);
    const bool isDefault = resolution <= 0;
    if (isDefault) {
        const double across = longestSide(bounds) / portable::cbrt(solid.mass.volume / kDefaultFullCells);
        resolution =
            static_cast<int>(std::lround(std::clamp<double>(across, kMinDefaultResolution, kMaxDefaultResolution)));
    }
    while (true) {
        const LatticeGrid grid = gridOver(bounds, resolution);
        std::vector<MaterialPiece> pieces = connectedPieces(parts, grid);
        Lattice lattice = assembleLattice(pieces, grid);
        double excess = static_cast<double>(lattice.nodes.size()) / kMaxLatticeNodes;
        if (isDefault && resolution > kMinDefaultResolution)
            excess = std::max(excess, static_cast<double>(lattice.cells.size()) / kMaxDefaultCells);
        if (excess <= 1 || resolution == 1)
            return {.lattice = std::move(lattice), .locator = std::make_shared<CellLocator>(grid, std::move(pieces))};
        // The count falls no faster than the cube of the resolution.
        resolution = std::clamp(static_cast<int>(resolution / portable::cbrt(excess)),
                                std::min(kMinDefaultResolution, resolution - 1), resolution - 1);
    }
}

/// m², about the centre of mass, along the axes of `frame`.
Mat3 covarianceInFrame(const MassProperties& mass, const Pose& frame) {
    const Mat3 axes = glm::mat3_cast(frame.orientation);
    const Mat3 inertia = glm::transpose(axes) * mass.inertia * axes / mass.volume;
    return Mat3{traceOf(inertia) / 2} - inertia;
}

}  // namespace

std::uint32_t Embedding::cellAt(const Vec3& point) const { return locator->cellAt(point * lattice.axes); }

Vec3 Embedding::materialNear(std::uint32_t cell, const Vec3& point) const {
    return lattice.axes * locator->pieceOf(cell).closestPoint(point * lattice.axes);
}

Embedding embed(const ShapeData& shape, const Collider& collider, int resolution) {
    const Solid& solid = shape.solid();
    const Pose frame = gridFrameOf(solid, collider.frame);
    const Mat3 covariance = covarianceInFrame(solid.mass, frame);

    Embedding embedding = cutToBudget(solid, frame, resolution);
    Lattice& lattice = embedding.lattice;
    const CellLocator& locator = *embedding.locator;
    lattice.massFractions = nodeMassFractions(lattice, locator.grid(), covariance);
    embedding.shell = shellOf(shape, frame, locator);
    embedding.particles = particleSkeletonOf(lattice, locator, proxyCornersOf(shape, frame), covariance);

    // From the grid's frame to the body's.
    lattice.axes = glm::mat3_cast(toLocal(collider.frame, frame).orientation);
    for (std::vector<Vec3>* points : {&lattice.nodes, &embedding.shell.vertices, &embedding.particles.positions}) {
        for (Vec3& point : *points) point = lattice.axes * point;
    }
    return embedding;
}

}  // namespace sinew
