#include "skeleton/cells.hpp"

#include <numbers>
#include <sinew/error.hpp>

#include "geometry/linear_algebra.hpp"

namespace sinew {
namespace {

constexpr int kRoundSides = 24;
/// Every cell is tested for collision, so a solid gets no more than this many, or two for each part.
constexpr std::size_t kFewCells = 12;
/// A cell whose inner radius is under this fraction of the cell size is a plate or a rod.
constexpr double kThin = 0.12;

/// A part's own axes, and its extent along them.
struct Grid {
    Mat3 axes{1};
    Aabb extent = kEmptyBox;

    [[nodiscard]] glm::ivec3 counts(double cellSize) const {
        return glm::max(glm::ivec3(sizeOf(extent) / cellSize + 0.499), 1);
    }
};

struct Slice {
    Polytope polytope;
    glm::ivec3 place{0};
};

Grid gridFor(const Convex& part, const Polytope& polytope) {
    const bool hull = part.kind == ConvexKind::Hull;
    Grid grid{.axes = glm::mat3_cast(hull ? principalAxes(massOf(polytope).inertia) : part.pose.orientation)};
    for (const Vec3& vertex : polytope.vertices) grid.extent = merged(grid.extent, vertex * grid.axes);
    return grid;
}

/// Two cells across a compact shape, and up to eight along a slender one.
double chooseCellSize(const Solid& solid, std::span<const Grid> grids) {
    const Vec3 size = sizeOf(solid.bounds);
    double cellSize = std::max(largest(size) / 8, std::cbrt(size.x * size.y * size.z) / 2);
    while (true) {
        std::size_t cells = 0;
        for (const Grid& grid : grids) {
            const glm::ivec3 counts = grid.counts(cellSize);
            cells += static_cast<std::size_t>(counts.x) * counts.y * counts.z;
        }
        if (cells <= std::max(kFewCells, 2 * grids.size())) return cellSize;
        cellSize *= 1.1;
    }
}

/// The middle of a thin cell can sag out through its faces, and must then collide too.
void addCenterAsVertex(Part& cell) {
    HullTopology& topology = cell.topology;
    cell.vertices.push_back(cell.center);
    for (std::uint32_t face = 0; face < topology.faces.size(); ++face) topology.facesAt.push_back(face);
    topology.firstFaceAt.push_back(static_cast<std::uint32_t>(topology.facesAt.size()));
}

std::vector<Slice> slice(const Polytope& polytope, const Grid& grid, double cellSize) {
    const glm::ivec3 counts = grid.counts(cellSize);
    std::vector<Slice> slices{{.polytope = polytope}};
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<Slice> finer;
        for (const Slice& whole : slices) {
            std::optional<Polytope> rest = whole.polytope;
            for (glm::ivec3 place = whole.place; rest && place[axis] < counts[axis]; ++place[axis]) {
                const double cut = grid.extent.low[axis] + sizeOf(grid.extent)[axis] * (place[axis] + 1) / counts[axis];
                const bool last = place[axis] + 1 == counts[axis];
                const std::optional<Polytope> below = last ? rest : clipped(*rest, {grid.axes[axis], cut});
                if (below) finer.push_back({*below, place});
                if (!last) rest = clipped(*rest, {-grid.axes[axis], -cut});
            }
        }
        slices = std::move(finer);
    }
    return slices;
}

}  // namespace

Polytope faceted(const Convex& part, int sides) {
    std::vector<Vec3> points = part.polytope.vertices;
    if (points.empty()) {
        const double straight = part.kind == ConvexKind::Sphere ? 0 : part.halfSize.y;
        const int rings = part.kind == ConvexKind::Cylinder ? 0 : std::max(sides / 6, 1);
        for (int ring = 0; ring <= rings; ++ring) {
            const double latitude = rings == 0 ? 0 : std::numbers::pi / 2 * ring / rings;
            const double across = part.halfSize.x * std::cos(latitude);
            const double height = straight + part.halfSize.x * std::sin(latitude);
            for (int side = 0; side < (ring > 0 && ring == rings ? 1 : sides); ++side) {
                const double angle = 2 * std::numbers::pi * side / sides;
                points.emplace_back(across * std::cos(angle), height, across * std::sin(angle));
                if (height > 0) points.push_back(points.back() * Vec3{1, -1, 1});
            }
        }
    }
    for (Vec3& point : points) point = toWorld(part.pose, point);
    std::optional<Polytope> polytope = convexHull(points);
    if (!polytope) throw Error("shape has a part too thin to hold particles");
    return std::move(*polytope);
}

CutSolid cutIntoCells(const Solid& solid, const Pose& frame) {
    CutSolid cut;
    std::vector<Grid> grids;
    for (const Convex& part : solid.parts) {
        cut.parts.push_back(faceted(part, kRoundSides));
        cut.innerRadii.push_back(makePart(part, frame).innerRadius);
        grids.push_back(gridFor(part, cut.parts.back()));
    }
    cut.cellSize = chooseCellSize(solid, grids);

    Cells& cells = cut.cells;
    cells.firstBatch = {0};
    for (std::size_t part = 0; part < cut.parts.size(); ++part) {
        const std::vector<Slice> slices = slice(cut.parts[part], grids[part], cut.cellSize);
        const auto first = static_cast<std::uint32_t>(cells.parts.size());
        for (const Slice& cell : slices) {
            Part& made = cells.parts.emplace_back(makePart({.polytope = cell.polytope}, frame));
            if (made.innerRadius < kThin * cut.cellSize) addCenterAsVertex(made);
            cells.firstBatch.push_back(cells.firstBatch.back() + batchesFor(made.vertices.size()));
            std::vector<std::uint32_t>& siblings = cells.siblings.emplace_back();
            for (std::uint32_t other = 0; other < slices.size(); ++other) {
                const glm::ivec3 apart = glm::abs(slices[other].place - cell.place);
                if (apart.x + apart.y + apart.z == 1) siblings.push_back(first + other);
            }
        }
    }
    return cut;
}

}  // namespace sinew
