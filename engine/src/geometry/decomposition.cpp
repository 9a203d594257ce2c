// Split, then merge. The concavity of a part is the greatest distance from its convex hull's surface to the mesh. The
// most concave part is split by a plane until all are within tolerance, and neighbours are then merged greedily while
// their common hull stays within it. Beside a bore the tolerance is tighter. Lengths are fractions of the mesh's
// longest side.
#include "geometry/decomposition.hpp"

#include <queue>
#include <sinew/internal/portable_sort.hpp>

#include "geometry/bores.hpp"
#include "geometry/normalized_mesh.hpp"
#include "geometry/progress.hpp"
#include "geometry/soles.hpp"

namespace sinew {
namespace {

constexpr std::string_view kDecompositionStage = "Finding convex parts";
/// A user's concave proxy has been simplified already, so it is followed more closely than a mesh.
constexpr double kProxyDetail = 0.75;
/// Just over the tolerance of a part's hull, so that simplifying the hull keeps both sides of a thin plate.
constexpr double kMinPartThickness = 1.2 * kPartHullLimits.tolerance;
/// Splitting stops once it has processed this multiple of the target triangle count. Only tangled meshes and foliage
/// reach it.
constexpr std::size_t kMaxSplitPasses = 60;
/// A merge may exceed the concavity tolerance by this factor if it also raises its parts' concavity by no more than
/// this factor. That absorbs tiny parts.
constexpr double kMergeSlack = 1.2;
/// Merge cost = concavity + this x the fraction of the merged hull's volume that is new. It discourages overlap between
/// parts.
constexpr double kAddedVolumeCost = 0.04;
/// A part that lines a bore may narrow it by this fraction of its radius, at the default detail, or by the least
/// concavity that the distance field can measure.
constexpr double kBoreTolerance = 0.016;
/// For a mesh with bores: how many times finer its distance field is, and how many times more parts it may have.
constexpr double kBoreFieldRefinement = 1.6;
constexpr std::size_t kBorePartFactor = 3;
constexpr HullLimits kMergedHullLimits{.tolerance = 0.003, .vertexBudget = 48, .relaxedTolerance = 0.006};

constexpr double concavityAt(double detail) { return detail > 0 ? 0.01 / detail : kInfinity; }
double defaultConcavity() { return concavityAt(MeshOptions{}.detail); }

/// The targets for one value of `MeshOptions::detail`.
struct DecompositionTargets {
    explicit DecompositionTargets(double detail)
        : concavity(concavityAt(detail)),
          parts(1 + static_cast<std::size_t>(46 * detail)),
          maxPartsBeforeMerging(4 * parts - 3),
          triangles(1000 + static_cast<std::size_t>(3000 * detail)) {}

    /// For a mesh with bores, whose walls are this thick. If that is under the doubled tolerance, as in cups that nest,
    /// no accuracy can be spared to save parts.
    void allowForBores(double wallThickness) {
        hasThinWalls = wallThickness < 2 * defaultConcavity();
        maxPartsBeforeMerging = 4 * parts * kBorePartFactor - 3;
        parts = hasThinWalls ? kBorePartFactor * parts : parts + parts / 3;
    }

    double concavity;   ///< The tolerance.
    std::size_t parts;  ///< With more parts than this, the tolerance doubles.
    std::size_t maxPartsBeforeMerging;
    std::size_t triangles;  ///< The surface is simplified to this many before splitting.
    bool hasThinWalls = false;
};

/// What a decomposition measures its parts against.
struct FitReference {
    DecompositionTargets targets;
    DistanceField field;
    Bores bores{};

    /// How many times more the concavity of this hull counts, if it lines a bore.
    [[nodiscard]] double weightOf(const ApproximateHull& hull) const {
        const Bore* bore = bores.linedBy(hull);
        if (bore == nullptr) return 1;
        return std::max(1.0, std::min(defaultConcavity() / (kBoreTolerance * bore->radius),
                                      targets.concavity / (0.6 * field.spacing())));
    }
};

/// The hull of each component, if all are convex solids of at most `maxVertices` vertices.
std::optional<std::vector<Polytope>> convexComponents(const RepairedMesh& source, std::size_t maxVertices) {
    constexpr double kVolumeTolerance = 2e-4;
    std::vector<Polytope> hulls;
    for (const Component& component : source.components) {
        if (component.kind != ComponentKind::Solid || component.count > 2 * maxVertices) return std::nullopt;
        std::vector<std::uint32_t> used;
        for (const TriangleIndices& corners : trianglesOf(source.mesh, component))
            used.insert(used.end(), corners.begin(), corners.end());
        portable::sortUnique(used);
        std::vector<Vec3> points(used.size());
        std::ranges::transform(used, points.begin(), [&](std::uint32_t i) { return source.mesh.vertices[i]; });
        std::optional<Polytope> hull = convexHull(points);
        if (!hull || std::abs(massOf(*hull).volume - component.volume) > kVolumeTolerance * component.volume)
            return std::nullopt;
        hulls.push_back(std::move(*hull));
    }
    return hulls;
}

std::vector<Convex> partsFrom(const std::vector<Polytope>& hulls) {
    std::vector<Convex> parts(hulls.size());
    std::ranges::transform(hulls, parts.begin(), hullPart);
    return parts;
}

/// One or more parts that share a hull.
struct Cluster {
    ApproximateHull hull;
    double concavity = 0;  ///< Times its weight.
    bool sheet = false;
    bool merged = false;  ///< Into a cluster later in the list.
};

/// Repeatedly splits the most concave part.
std::vector<Cluster> splitParts(std::vector<PartTriangle> surface, const FitReference& fit, const Feedback& feedback) {
    const DecompositionTargets& targets = fit.targets;
    const DistanceField& field = fit.field;
    // Splitting below the tolerance gives merging more choices. Concavity under the grid spacing is sampling noise.
    const double splitTolerance = 0.8 * std::max(targets.concavity, field.spacing());
    const auto weightedConcavityOf = [&](const MeshPart& part) {
        return part.concavity.distance * fit.weightOf(part.hull);
    };
    std::vector<MeshPart> parts{meshPartOf(boxPolytope(Vec3{1}), std::move(surface), field)};
    std::vector<double> concavities{weightedConcavityOf(parts[0])};
    for (std::size_t processed = 0;
         parts.size() < targets.maxPartsBeforeMerging && processed < kMaxSplitPasses * targets.triangles;) {
        reportProgress(
            feedback, kDecompositionStage,
            0.2 + 0.7 * static_cast<double>(parts.size()) / static_cast<double>(targets.maxPartsBeforeMerging));
        const auto greatest = std::ranges::max_element(concavities);
        if (*greatest <= splitTolerance) break;
        MeshPart& worst = parts[static_cast<std::size_t>(greatest - concavities.begin())];
        processed += worst.surface.size();
        if (auto halves = splitPart(worst, field, fit.bores.radialPlaneOf(worst))) {
            worst = std::move((*halves)[0]);
            *greatest = weightedConcavityOf(worst);
            concavities.push_back(weightedConcavityOf(parts.emplace_back(std::move((*halves)[1]))));
        } else {
            *greatest = 0;
        }
    }
    std::vector<Cluster> clusters;
    clusters.reserve(parts.size());
    for (MeshPart& part : parts) {
        clusters.push_back({.hull = std::move(part.hull),
                            .concavity = concavities[clusters.size()],
                            .sheet = std::ranges::any_of(part.surface, &PartTriangle::sheet)});
    }
    return clusters;
}

Cluster unionOf(const Cluster& a, const Cluster& b, const FitReference& fit, double limit = kInfinity) {
    std::vector<Vec3> points = a.hull.vertices();
    points.insert(points.end(), b.hull.vertices().begin(), b.hull.vertices().end());
    ApproximateHull hull(points, kMergedHullLimits);
    // As a last resort, a union that comes no further into any bore than its parts did has the ordinary tolerance.
    const bool narrowsBore =
        fit.targets.hasThinWalls || fit.bores.isAnyNarrowed(hull, a.hull, b.hull, kMergedHullLimits.tolerance / 10);
    const double weight = fit.weightOf(hull);
    const double distance = concavityOf(hull, fit.field, narrowsBore ? limit / weight : limit).distance;
    const double concavity =
        narrowsBore ? distance * weight : std::clamp(2 * fit.targets.concavity, distance, distance * weight);
    return {.hull = std::move(hull), .concavity = concavity, .sheet = a.sheet || b.sheet};
}

/// Two clusters that could be merged. The least candidate is merged first.
struct MergeCandidate {
    bool exceedsTolerance = false;  ///< Allowed only while there are too many parts.
    double cost = 0;
    std::size_t a = 0;
    std::size_t b = 0;
    friend auto operator<=>(const MergeCandidate&, const MergeCandidate&) = default;
};

/// Repeatedly merges the two neighbours with the least merge cost.
void mergeClusters(std::vector<Cluster>& clusters, const FitReference& fit, const Feedback& feedback) {
    const DecompositionTargets& targets = fit.targets;
    const double worst = std::ranges::max_element(clusters, {}, &Cluster::concavity)->concavity;
    const double tolerance = std::max(targets.concavity, worst);
    const double relaxedTolerance = std::max(2 * targets.concavity, worst);
    std::priority_queue<MergeCandidate, std::vector<MergeCandidate>, std::greater<>> candidates;
    const auto pairWithEarlier = [&](std::size_t a) {
        reportProgress(feedback, kDecompositionStage, 0.9);
        const Aabb searchBox = grown(boxAround(clusters[a].hull.vertices()), tolerance);
        for (std::size_t b = 0; b < a; ++b) {
            if (clusters[b].merged || !overlap(searchBox, boxAround(clusters[b].hull.vertices()))) continue;
            const Cluster both = unionOf(clusters[a], clusters[b], fit, relaxedTolerance);
            if (both.concavity > relaxedTolerance) continue;
            const double added = 1 - (clusters[a].hull.volume() + clusters[b].hull.volume()) / both.hull.volume();
            const bool withinSlack =
                both.concavity <= kMergeSlack * std::max(clusters[a].concavity, clusters[b].concavity) &&
                both.concavity <= kMergeSlack * tolerance;
            candidates.push({.exceedsTolerance = both.concavity > tolerance && !withinSlack,
                             .cost = both.concavity + kAddedVolumeCost * added,
                             .a = a,
                             .b = b});
        }
    };
    for (std::size_t i = 0; i < clusters.size(); ++i) pairWithEarlier(i);
    for (std::size_t count = clusters.size(); !candidates.empty();) {
        const auto [exceedsTolerance, cost, a, b] = candidates.top();
        candidates.pop();
        if (exceedsTolerance && count <= targets.parts) break;
        if (clusters[a].merged || clusters[b].merged) continue;
        clusters[a].merged = clusters[b].merged = true;
        clusters.push_back(unionOf(clusters[a], clusters[b], fit));
        pairWithEarlier(clusters.size() - 1);
        --count;
    }
    std::erase_if(clusters, [](const Cluster& cluster) { return cluster.merged; });
}

/// Whether the other clusters reach within `tolerance` of all of this one. It is sampled along each line between two
/// of its vertices.
bool isCovered(const Cluster& cluster, const std::vector<Cluster>& clusters, double tolerance) {
    const auto isNearAnother = [&](const Vec3& point) {
        return std::ranges::any_of(clusters, [&](const Cluster& other) {
            return &other != &cluster && other.hull.distanceTo(point) <= tolerance;
        });
    };
    const std::vector<Vec3>& vertices = cluster.hull.vertices();
    if (!std::ranges::all_of(vertices, isNearAnother)) return false;
    for (std::size_t a = 0; a < vertices.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const int steps = 1 + static_cast<int>(glm::distance(vertices[a], vertices[b]) / tolerance);
            for (int i = 1; i < steps; ++i)
                if (!isNearAnother(glm::mix(vertices[a], vertices[b], static_cast<double>(i) / steps))) return false;
        }
    }
    return true;
}

/// Cuts through a bore leave chips, as of a fillet, that would narrow it if merged. While there are too many parts,
/// those that add less than a hull's own error are left out, the smallest first.
void dropCoveredClusters(std::vector<Cluster>& clusters, std::size_t parts) {
    if (clusters.size() <= parts) return;
    std::ranges::stable_sort(clusters, {}, [](const Cluster& cluster) { return cluster.hull.volume(); });
    for (auto cluster = clusters.begin(); cluster != clusters.end() && clusters.size() > parts;) {
        cluster =
            isCovered(*cluster, clusters, kPartHullLimits.relaxedTolerance) ? clusters.erase(cluster) : cluster + 1;
    }
}

/// For each cluster, the points that are nearest to it.
std::vector<std::vector<Vec3>> sharedOut(const std::vector<Vec3>& points, const std::vector<Cluster>& clusters) {
    std::vector<std::vector<Vec3>> shares(clusters.size());
    for (const Vec3& point : points) {
        const auto nearest = std::ranges::min_element(
            clusters, {}, [&](const Cluster& cluster) { return cluster.hull.distanceTo(point); });
        shares[static_cast<std::size_t>(nearest - clusters.begin())].push_back(point);
    }
    return shares;
}

/// m: 2 V / A, which for a shell is the thickness of its wall.
double meanThicknessOf(const RepairedMesh& mesh) {
    double volume = 0;
    double area = 0;
    for (const Component& component : mesh.components) {
        volume += component.volume;
        area += component.area;
    }
    return 2 * volume / area;
}

std::vector<Convex> splitAndMerge(const RepairedMesh& source, const NormalizedMesh& normalized,
                                  const DecompositionTargets& targets, const Feedback& feedback) {
    reportProgress(feedback, kDecompositionStage, 0);
    std::vector<PartTriangle> surface = simplifiedSurface(normalized, targets.triangles);
    FitReference fit{targets, DistanceField(normalized.mesh, normalized.components)};
    if (targets.parts > 1) fit.bores = Bores(surface, fit.field);
    if (!fit.bores.empty()) {
        fit.targets.allowForBores(meanThicknessOf(source) / longestSide(source.bounds));
        fit.field = DistanceField(normalized.mesh, normalized.components, kBoreFieldRefinement);
    }
    reportProgress(feedback, kDecompositionStage, 0.1);
    std::vector<Cluster> clusters = splitParts(std::move(surface), fit, feedback);
    mergeClusters(clusters, fit, feedback);
    if (!fit.bores.empty()) dropCoveredClusters(clusters, fit.targets.parts);
    // Simplification blunts tips and rims, and tilts soles. So the original's extreme points join the hulls before
    // those are simplified, and its soles' corners afterwards.
    std::vector<std::vector<Vec3>> corners = sharedOut(extremePoints(normalized), clusters);
    std::vector<std::vector<Vec3>> soles = sharedOut(soleCornersOf(normalized.mesh), clusters);
    std::vector<Polytope> hulls;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        const double thickness = clusters[i].sheet ? kSheetThicknessFraction : kMinPartThickness;
        corners[i].insert(corners[i].begin(), clusters[i].hull.vertices().begin(), clusters[i].hull.vertices().end());
        const ApproximateHull simplified(thickened(std::move(corners[i]), thickness), kPartHullLimits);
        soles[i].insert(soles[i].begin(), simplified.vertices().begin(), simplified.vertices().end());
        hulls.push_back(transformed(convexHull(soles[i]).value(), longestSide(source.bounds), middleOf(source.bounds)));
    }
    return partsFrom(hulls);
}

}  // namespace

std::vector<Convex> decomposed(const RepairedMesh& mesh, double detail, const Feedback& feedback) {
    const DecompositionTargets targets(detail);
    const NormalizedMesh normalized = normalizedMeshOf(mesh);
    const bool solid = std::ranges::all_of(
        normalized.components, [](const Component& component) { return component.kind == ComponentKind::Solid; });
    if (solid && mesh.components.size() <= targets.parts) {
        // A mesh made of a few simple convex components keeps them exactly.
        if (const auto hulls = convexComponents(mesh, mesh.components.size() == 1 ? 130 : 32)) return partsFrom(*hulls);
    }
    return splitAndMerge(mesh, normalized, targets, feedback);
}

std::vector<Convex> partsOfProxy(const RepairedMesh& proxy, const Feedback& feedback) {
    constexpr std::size_t kMaxParts = 1000;
    constexpr std::size_t kMaxPartVertices = 4000;
    const auto hulls = proxy.components.size() <= kMaxParts ? convexComponents(proxy, kMaxPartVertices) : std::nullopt;
    return hulls ? partsFrom(*hulls)
                 : splitAndMerge(proxy, normalizedMeshOf(proxy), DecompositionTargets(kProxyDetail), feedback);
}

}  // namespace sinew
