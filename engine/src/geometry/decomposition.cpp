// The model is cut until no piece's hull spans a hollow, and then neighbours are joined again wherever their common
// hull spans none either. Lengths are shares of the model's longest side.
#include "geometry/decomposition.hpp"

#include <queue>

#include "geometry/checks.hpp"
#include "geometry/stand_in.hpp"

namespace sinew {
namespace {

constexpr std::string_view kStage = "Finding convex parts";
/// A user's concave proxy has been simplified already, so it is followed more closely than a mesh.
constexpr double kProxyDetail = 0.75;
/// Just over the tolerance of a part's hull, so that both sides of a thin plate survive it.
constexpr double kLeastThickness = 1.2 * kPartLimits.close;
/// Cutting stops once it has handled this many times the triangles wanted. Only tangles and foliage get so far.
constexpr std::size_t kMostPasses = 60;
/// A join that deepens a hollow by no more than this factor may pass the goal by as much. That clears up crumbs.
constexpr double kNoWorse = 1.2;
/// The depth of hollow that a join is as bad as, if all of its volume is new. It keeps parts out of each other.
constexpr double kAddedVolumeCost = 0.04;
constexpr HullLimits kJoinLimits{.close = 0.003, .vertices = 48, .loose = 0.006};

/// What a level of detail asks for.
struct Goal {
    explicit Goal(double detail)
        : hollow(detail > 0 ? 0.01 / detail : kInfinity),
          parts(1 + static_cast<std::size_t>(46 * detail)),
          triangles(1000 + static_cast<std::size_t>(3000 * detail)) {}

    double hollow;          ///< The deepest that may be filled in.
    std::size_t parts;      ///< Beyond this many, hollows twice as deep may be.
    std::size_t triangles;  ///< Of the surface that is cut.

    [[nodiscard]] std::size_t mostPieces() const { return 4 * parts - 3; }
};

/// The hull of each shell, if every one is a convex solid with at most `mostVertices`.
std::optional<std::vector<Polytope>> convexShells(const RepairedMesh& source, std::size_t mostVertices) {
    constexpr double kVolumeTolerance = 2e-4;
    std::vector<Polytope> hulls;
    for (const Shell& shell : source.shells) {
        if (shell.kind != ShellKind::Solid || shell.count > 2 * mostVertices) return std::nullopt;
        std::vector<std::uint32_t> used;
        for (const TriangleIndices& corners : trianglesOf(source.mesh, shell))
            used.insert(used.end(), corners.begin(), corners.end());
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        std::vector<Vec3> points(used.size());
        std::ranges::transform(used, points.begin(), [&](std::uint32_t i) { return source.mesh.vertices[i]; });
        std::optional<Polytope> hull = convexHull(points);
        if (!hull || std::abs(massOf(*hull).volume - shell.volume) > kVolumeTolerance * shell.volume)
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

/// One or more pieces under one hull.
struct Cluster {
    RoughHull hull;
    double hollow = 0;
    bool sheet = false;
    bool joined = false;  ///< Into a later cluster.
};

/// Always cuts the piece with the deepest hollow.
std::vector<Cluster> cutUp(const StandIn& model, const DistanceField& field, const Goal& goal,
                           const Feedback& feedback) {
    // Cutting further than the goal gives joining a choice. Shallower hollows than the field resolves are its noise.
    const double shallow = 0.8 * std::max(goal.hollow, field.spacing());
    std::vector<Piece> pieces{pieceOf(boxPolytope(Vec3{1}), simplifiedSurface(model, goal.triangles), field)};
    for (std::size_t handled = 0; pieces.size() < goal.mostPieces() && handled < kMostPasses * goal.triangles;) {
        reportProgress(feedback, kStage,
                       0.2 + 0.7 * static_cast<double>(pieces.size()) / static_cast<double>(goal.mostPieces()));
        Piece& worst = *std::ranges::max_element(pieces, {}, [](const Piece& piece) { return piece.hollow.distance; });
        if (worst.hollow.distance <= shallow) break;
        handled += worst.surface.size();
        if (auto halves = split(worst, field)) {
            worst = std::move((*halves)[0]);
            pieces.push_back(std::move((*halves)[1]));
        } else {
            worst.hollow = {};
        }
    }
    std::vector<Cluster> clusters;
    clusters.reserve(pieces.size());
    for (Piece& piece : pieces) {
        clusters.push_back({.hull = std::move(piece.hull),
                            .hollow = piece.hollow.distance,
                            .sheet = std::ranges::any_of(piece.surface, &Scrap::sheet)});
    }
    return clusters;
}

Cluster unionOf(const Cluster& a, const Cluster& b, const DistanceField& field) {
    std::vector<Vec3> points = a.hull.vertices();
    points.insert(points.end(), b.hull.vertices().begin(), b.hull.vertices().end());
    RoughHull hull(points, kJoinLimits);
    const double hollow = hollowOf(hull, field).distance;
    return {.hull = std::move(hull), .hollow = hollow, .sheet = a.sheet || b.sheet};
}

/// A join that could be made.
struct Offer {
    bool needsCrowding = false;  ///< Its hollow is allowed only while there are too many parts.
    double cost = 0;
    std::size_t a = 0;
    std::size_t b = 0;
    friend auto operator<=>(const Offer&, const Offer&) = default;
};

/// Always joins the two neighbours whose common hull adds least to what they are.
void joinUp(std::vector<Cluster>& clusters, const DistanceField& field, const Goal& goal, const Feedback& feedback) {
    const double worst = std::ranges::max_element(clusters, {}, &Cluster::hollow)->hollow;
    const double allowed = std::max(goal.hollow, worst);
    const double allowedWhenCrowded = std::max(2 * goal.hollow, worst);
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
    const auto offerToEarlier = [&](std::size_t a) {
        reportProgress(feedback, kStage, 0.9);
        const Aabb reach = grown(boxAround(clusters[a].hull.vertices()), allowed);
        for (std::size_t b = 0; b < a; ++b) {
            if (clusters[b].joined || !overlap(reach, boxAround(clusters[b].hull.vertices()))) continue;
            const Cluster both = unionOf(clusters[a], clusters[b], field);
            if (both.hollow > allowedWhenCrowded) continue;
            const double added = 1 - (clusters[a].hull.volume() + clusters[b].hull.volume()) / both.hull.volume();
            const bool noWorse = both.hollow <= kNoWorse * std::max(clusters[a].hollow, clusters[b].hollow) &&
                                 both.hollow <= kNoWorse * allowed;
            offers.push({.needsCrowding = both.hollow > allowed && !noWorse,
                         .cost = both.hollow + kAddedVolumeCost * added,
                         .a = a,
                         .b = b});
        }
    };
    for (std::size_t i = 0; i < clusters.size(); ++i) offerToEarlier(i);
    for (std::size_t count = clusters.size(); !offers.empty();) {
        const auto [needsCrowding, cost, a, b] = offers.top();
        offers.pop();
        if (needsCrowding && count <= goal.parts) break;
        if (clusters[a].joined || clusters[b].joined) continue;
        clusters[a].joined = clusters[b].joined = true;
        clusters.push_back(unionOf(clusters[a], clusters[b], field));
        offerToEarlier(clusters.size() - 1);
        --count;
    }
    std::erase_if(clusters, [](const Cluster& cluster) { return cluster.joined; });
}

/// Simplifying blunts tips and rims, so each point that a floor can touch goes back to its nearest cluster.
std::vector<std::vector<Vec3>> cornersOf(const std::vector<Cluster>& clusters, const StandIn& model) {
    std::vector<std::vector<Vec3>> corners(clusters.size());
    for (std::size_t i = 0; i < clusters.size(); ++i) corners[i] = clusters[i].hull.vertices();
    for (const Vec3& point : outermostPoints(model)) {
        const auto nearest = std::ranges::min_element(
            clusters, {}, [&](const Cluster& cluster) { return cluster.hull.distanceTo(point); });
        corners[static_cast<std::size_t>(nearest - clusters.begin())].push_back(point);
    }
    return corners;
}

std::vector<Convex> cutAndJoined(const RepairedMesh& source, const StandIn& model, const Goal& goal,
                                 const Feedback& feedback) {
    reportProgress(feedback, kStage, 0);
    const DistanceField field(model.mesh, model.shells);
    reportProgress(feedback, kStage, 0.1);
    std::vector<Cluster> clusters = cutUp(model, field, goal, feedback);
    joinUp(clusters, field, goal, feedback);
    std::vector<std::vector<Vec3>> corners = cornersOf(clusters, model);
    std::vector<Polytope> hulls;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        const double thickness = clusters[i].sheet ? kSheetThicknessShare : kLeastThickness;
        const RoughHull rough(thickened(std::move(corners[i]), thickness), kPartLimits);
        hulls.push_back(
            transformed(convexHull(rough.vertices()).value(), longestSide(source.bounds), middleOf(source.bounds)));
    }
    return partsFrom(hulls);
}

}  // namespace

std::vector<Convex> decomposed(const RepairedMesh& mesh, double detail, const Feedback& feedback) {
    const Goal goal(detail);
    const StandIn model = standInFor(mesh);
    const bool solid =
        std::ranges::all_of(model.shells, [](const Shell& shell) { return shell.kind == ShellKind::Solid; });
    if (solid && mesh.shells.size() <= goal.parts) {
        // A model built of a few simple convex pieces keeps them exactly.
        if (const auto hulls = convexShells(mesh, mesh.shells.size() == 1 ? 130 : 32)) return partsFrom(*hulls);
    }
    return cutAndJoined(mesh, model, goal, feedback);
}

std::vector<Convex> partsOfProxy(const RepairedMesh& proxy, const Feedback& feedback) {
    constexpr std::size_t kMostParts = 1000;
    constexpr std::size_t kMostVertices = 4000;
    const auto hulls = proxy.shells.size() <= kMostParts ? convexShells(proxy, kMostVertices) : std::nullopt;
    return hulls ? partsFrom(*hulls) : cutAndJoined(proxy, standInFor(proxy), Goal(kProxyDetail), feedback);
}

}  // namespace sinew
