#include "lattice/shell.hpp"

#include <map>
#include <set>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/portable_sort.hpp>

#include "geometry/repair.hpp"
#include "lattice/decimation.hpp"
#include "lattice/inset.hpp"
#include "lattice/primitive_surfaces.hpp"
#include "lattice/refinement.hpp"

namespace sinew {
namespace {

/// The radius is this fraction of the grid's spacing, and at most that of the thickness of the thin parts.
constexpr double kRadiusSpacingFraction = 0.05;
constexpr double kRadiusThicknessFraction = 0.35;
/// The thinnest parts are ignored up to this fraction of the area, so that a trinket does not set the radius.
constexpr double kIgnoredThinAreaFraction = 0.03;
/// The surface may be off by this fraction of the longest side, and at most that of the grid's spacing.
constexpr double kShellErrorSizeFraction = 0.015;
constexpr double kShellErrorSpacingFraction = 0.15;
/// A mesh that needs more vertices than this may be off by up to that fraction of the longest side instead.
constexpr std::size_t kShellVertexBudget = 155;
constexpr double kRelaxedShellErrorSizeFraction = 0.02;
/// Of the tolerance before it is relaxed: how closely the mesh that is inset follows the surface.
constexpr double kInsetToleranceFraction = 0.3;

/// In cells.
constexpr double kShellWeldDistance = 1e-7;

/// One leaf of the shape, or one component of a mesh, in the grid's frame.
struct ShellPatch {
    std::uint32_t leaf = 0;
    Mesh mesh{};                    ///< On the true surface. Empty for a round part.
    std::optional<Convex> round{};  ///< It is meshed once its depth is known.
    bool regular = false;           ///< The mesh is a box's grid, and stays so.
    bool sheet = false;             ///< The mesh is its mid-surface.
    std::size_t vertexBudget = kShellVertexBudget;
    double area = 0;               ///< m²
    double maxRadius = kInfinity;  ///< m
};

/// m
double toleranceFor(const LatticeGrid& grid, double sizeFraction) {
    return std::min(sizeFraction * longestSide(grid.bounds), kShellErrorSpacingFraction * grid.spacing);
}

/// m, the least over its faces' normals.
double widthOf(const Polytope& polytope) {
    double width = kInfinity;
    for (const Face& face : polytope.faces) {
        double depth = 0;
        for (const Vec3& vertex : polytope.vertices) depth = std::max(depth, -signedDistance(face.plane, vertex));
        width = std::min(width, depth);
    }
    return width;
}

bool hasSheet(const ShapeData& leaf) {
    return leaf.collisionMesh() != nullptr &&
           std::ranges::count(leaf.collisionMesh()->components, ComponentKind::Sheet, &Component::kind) > 0;
}

/// With its holes filled, as they are in the solid.
Mesh meshOfComponent(const Mesh& whole, const Component& component) {
    Mesh mesh;
    const auto triangles = trianglesOf(whole, component);
    std::uint32_t first = kNoIndex;
    std::uint32_t last = 0;
    for (const TriangleIndices& corners : triangles) {
        first = std::min(first, std::ranges::min(corners));
        last = std::max(last, std::ranges::max(corners));
    }
    mesh.vertices.assign(whole.vertices.begin() + first, whole.vertices.begin() + last + 1);
    for (const TriangleIndices& c : triangles) mesh.triangles.push_back({c[0] - first, c[1] - first, c[2] - first});
    removeUnusedVertices(mesh);

    // Caps are given by position.
    const auto keyOf = [](const Vec3& p) { return std::array{p.x, p.y, p.z}; };
    std::map<std::array<double, 3>, std::uint32_t> vertexAt;
    for (const Triangle& cap : component.caps) {
        for (const Vec3& corner : cap) vertexAt.emplace(keyOf(corner), kNoIndex);
    }
    for (std::uint32_t i = 0; i < mesh.vertices.size(); ++i) {
        if (const auto found = vertexAt.find(keyOf(mesh.vertices[i])); found != vertexAt.end()) found->second = i;
    }
    for (const Triangle& cap : component.caps) {
        if (areaOf(cap) == 0) continue;
        TriangleIndices& corners = mesh.triangles.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
            std::uint32_t& vertex = vertexAt[keyOf(cap[i])];
            if (vertex == kNoIndex) {
                vertex = static_cast<std::uint32_t>(mesh.vertices.size());
                mesh.vertices.push_back(cap[i]);
            }
            corners[i] = vertex;
        }
    }
    return mesh;
}

class ShellBuilder {
public:
    ShellBuilder(const ShapeData& shape, const Pose& frame, const LatticeGrid& grid)
        : grid_(grid), tolerance_(toleranceFor(grid, kShellErrorSizeFraction)) {
        forEachLeaf(shape, toLocal(frame, Pose{}), [&](const ShapeData& leaf, const Pose& pose) {
            addLeaf(leaf, pose);
            ++leafCount_;
        });
        partTree_.flush();
    }

    /// m. A shape made only of sheets gets their half thickness.
    [[nodiscard]] double radius() const {
        std::vector<std::pair<double, double>> limits = partLimits_;
        double area = 0;
        for (const ShellPatch& patch : patches_) {
            limits.emplace_back(patch.maxRadius, patch.area);
            area += patch.area;
        }
        portable::sort(limits);
        double ignored = 0;
        const auto limit = std::ranges::find_if(
            limits, [&](const auto& entry) { return (ignored += entry.second) >= kIgnoredThinAreaFraction * area; });
        if (std::ranges::all_of(patches_, &ShellPatch::sheet)) return limit->first;
        return std::min(limit->first, kRadiusSpacingFraction * grid_.spacing);
    }

    [[nodiscard]] bool hasSheets() const { return std::ranges::any_of(patches_, &ShellPatch::sheet); }

    /// The patches, moved `radius` (m) under the surface.
    [[nodiscard]] Mesh mesh(double radius) const {
        Mesh whole;
        for (const ShellPatch& patch : patches_) {
            const double depth = patch.sheet ? 0 : std::min(radius, patch.maxRadius);
            Mesh mesh = patch.round ? roundSurface(*patch.round, depth, grid_) : patch.mesh;
            // Trimming comes first, so that the sides of abutting leaves still meet after the inset.
            std::erase_if(mesh.triangles, [&](const TriangleIndices& corners) {
                return isBuried(triangleOf(mesh, corners), patch.leaf, patch.round ? depth : 0);
            });
            if (mesh.triangles.empty()) continue;
            if (!patch.round && !patch.sheet) insetSurface(mesh, depth);
            if (!patch.round && !patch.regular) {
                mesh = remeshed(std::move(mesh), grid_,
                                {.tolerance = tolerance_,
                                 .vertexBudget = patch.vertexBudget,
                                 .relaxedTolerance = toleranceFor(grid_, kRelaxedShellErrorSizeFraction),
                                 .depth = depth});
            }
            append(whole, mesh);
        }
        return whole;
    }

private:
    struct LeafPart {
        std::uint32_t leaf = 0;
        const Convex* convex = nullptr;
        Pose pose{};  ///< In the grid's frame.
    };

    void addLeaf(const ShapeData& leaf, const Pose& pose) {
        const std::vector<Convex>& parts = leaf.solid().parts;
        for (const Convex& part : parts) {
            const LeafPart placed{.leaf = leafCount_, .convex = &part, .pose = toWorld(pose, part.pose)};
            Convex moved = part;
            moved.pose = placed.pose;
            partTree_.insert(static_cast<std::uint32_t>(parts_.size()),
                             toFloatAabb(grown(boundsOf(moved), tolerance_)));
            parts_.push_back(placed);
        }
        Convex first = parts.front();
        first.pose = toWorld(pose, first.pose);
        const Vec3 size = sizeOf(boundsOf(first));
        const bool isAlignedBox = parts.size() == 1 && !hasSheet(leaf) && first.polytope.vertices.size() == 8 &&
                                  std::abs(leaf.solid().mass.volume / (size.x * size.y * size.z) - 1) < 1e-5;
        if (first.kind == ConvexKind::Box) {
            addBox(first.pose, first.halfSize);
        } else if (isAlignedBox) {
            addBox({.position = middleOf(boundsOf(first))}, size / 2.0);
        } else if (leaf.collisionMesh() != nullptr) {
            addMesh(leaf, pose);
        } else if (first.kind == ConvexKind::Hull) {
            addSurface(smoothed(meshOf(first)), widthOf(first.polytope));
        } else {
            const Vec3& half = first.halfSize;
            const double thickness = 2 * (first.kind == ConvexKind::Cylinder ? smallest(half) : half.x);
            patches_.push_back({.leaf = leafCount_,
                                .round = first,
                                .area = surfaceArea(roundSurface(first, 0, grid_)),
                                .maxRadius = kRadiusThicknessFraction * thickness});
        }
    }

    /// Without the detail that is finer than the inset, which would fold over.
    [[nodiscard]] Mesh smoothed(Mesh mesh) const {
        return simplified(std::move(mesh), grid_, kInsetToleranceFraction * tolerance_);
    }

    ShellPatch& addSurface(Mesh mesh, double thickness) {
        const double area = surfaceArea(mesh);
        return patches_.emplace_back(ShellPatch{.leaf = leafCount_,
                                                .mesh = std::move(mesh),
                                                .area = area,
                                                .maxRadius = kRadiusThicknessFraction * thickness});
    }

    void addBox(const Pose& pose, const Vec3& halfSize) {
        Mesh mesh = boxSurface(pose, halfSize, grid_);
        splitLongEdges(mesh, grid_);
        addSurface(std::move(mesh), 2 * smallest(halfSize)).regular = true;
    }

    void addMesh(const ShapeData& leaf, const Pose& pose) {
        const RepairedMesh& source = *leaf.collisionMesh();
        const double scale = leaf.model() ? std::get<MeshSource>(leaf.source()).options.scale : 1;
        double area = 0;
        for (const Component& component : source.components) area += component.area;
        for (const Component& component : source.components) {
            Mesh mesh = meshOfComponent(source.mesh, component);
            for (Vec3& vertex : mesh.vertices) vertex = toWorld(pose, scale * vertex);
            // 2 V / A is the thickness of a plate, and less than that of anything else.
            ShellPatch& patch =
                addSurface(smoothed(std::move(mesh)), 2 * scale * std::abs(component.volume) / component.area);
            patch.vertexBudget = static_cast<std::size_t>(kShellVertexBudget * component.area / area);
            patch.sheet = component.kind == ComponentKind::Sheet;
            if (patch.sheet) patch.maxRadius = kSheetThicknessFraction * scale * longestSide(source.bounds) / 2;
        }
        if (hasSheet(leaf)) return;
        for (const Convex& part : leaf.solid().parts)
            partLimits_.emplace_back(kRadiusThicknessFraction * widthOf(part.polytope), surfaceArea(meshOf(part)));
    }

    static bool holds(const LeafPart& part, const Vec3& point, double margin) {
        const Vec3 local = toLocal(part.pose, point);
        const Convex& convex = *part.convex;
        if (!convex.polytope.faces.empty()) {
            return std::ranges::all_of(convex.polytope.faces,
                                       [&](const Face& face) { return signedDistance(face.plane, local) <= margin; });
        }
        const double beyond = std::max(std::abs(local.y) - convex.halfSize.y, 0.0);
        const double across = portable::hypot(local.x, local.z);
        if (convex.kind == ConvexKind::Cylinder) return std::max(beyond, across - convex.halfSize.x) <= margin;
        return portable::hypot(across, beyond) <= convex.halfSize.x + margin;
    }

    /// Whether the space just outside a triangle, which lies `depth` (m) under the surface of `leaf`, is within one
    /// part of another leaf. So faces that abut are buried, and faces that are flush are not.
    [[nodiscard]] bool isBuried(Triangle triangle, std::uint32_t leaf, double depth) const {
        if (leafCount_ == 1) return false;
        const double margin = 1e-5 * smallest(grid_.cellSize);
        // A facet's normal leans from a round surface's, so lifting by the depth alone would stop short of it.
        const Vec3 lift = (1.1 * depth + 4 * margin) * glm::normalize(areaVector(triangle));
        for (Vec3& corner : triangle) corner += lift;
        bool buried = false;
        partTree_.query(toFloatAabb({triangle[0], triangle[0]}), [&](std::uint32_t i) {
            buried = buried || (parts_[i].leaf != leaf && std::ranges::all_of(triangle, [&](const Vec3& corner) {
                                    return holds(parts_[i], corner, margin);
                                }));
        });
        return buried;
    }

    const LatticeGrid& grid_;
    double tolerance_;  ///< m
    std::uint32_t leafCount_ = 0;
    std::vector<ShellPatch> patches_;
    std::vector<LeafPart> parts_;
    AabbTree partTree_;
    std::vector<std::pair<double, double>> partLimits_;  ///< The greatest radius (m) and the area (m²) of mesh parts.
};

/// Merges coincident vertices, and drops degenerate and repeated triangles and unused vertices.
void weldShell(Mesh& mesh, const LatticeGrid& grid) {
    std::map<std::array<double, 3>, std::uint32_t> vertexAt;
    std::vector<std::uint32_t> welded(mesh.vertices.size());
    for (std::uint32_t i = 0; i < welded.size(); ++i) {
        const Vec3 key = glm::round((mesh.vertices[i] - grid.bounds.low) / grid.cellSize / kShellWeldDistance);
        welded[i] = vertexAt.emplace(std::array{key.x, key.y, key.z}, i).first->second;
    }
    for (TriangleIndices& corners : mesh.triangles) {
        for (std::uint32_t& vertex : corners) vertex = welded[vertex];
    }
    std::set<TriangleIndices> seen;
    std::erase_if(mesh.triangles, [&](TriangleIndices corners) {
        Triangle inCells = triangleOf(mesh, corners);
        for (Vec3& corner : inCells) corner /= grid.cellSize;
        portable::sort(corners);
        return !(areaOf(inCells) > 1e-9 * lengthSquared(sizeOf(boxAround(inCells)))) || !seen.insert(corners).second;
    });
    removeUnusedVertices(mesh);
}

}  // namespace

Shell shellOf(const ShapeData& shape, const Pose& frame, const CellLocator& locator) {
    const ShellBuilder builder(shape, frame, locator.grid());
    Shell shell{.radius = builder.radius(), .hasInside = !builder.hasSheets()};
    Mesh mesh = builder.mesh(shell.radius);
    weldShell(mesh, locator.grid());
    for (const Vec3& vertex : mesh.vertices) shell.vertexCells.push_back(locator.cellAt(vertex));
    for (const TriangleIndices& corners : mesh.triangles)
        shell.triangleCells.push_back(locator.cellAt(centroidOf(triangleOf(mesh, corners))));
    shell.vertices = std::move(mesh.vertices);
    shell.triangles = std::move(mesh.triangles);
    return shell;
}

}  // namespace sinew
