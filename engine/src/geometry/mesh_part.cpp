#include "geometry/mesh_part.hpp"

#include <numbers>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/portable_sort.hpp>

namespace sinew {
namespace {

/// Finer than the final hull, since the part may yet be merged with another.
constexpr HullLimits kSplitHullLimits{.tolerance = 0.002, .vertexBudget = 64, .relaxedTolerance = 0.004};
/// The tolerance of a candidate cut's hulls, as a fraction of the concavity. A fixed vertex budget would underestimate
/// the empty volume of large halves.
constexpr double kTrialToleranceFraction = 0.08;
/// The half thickness of a cutting plane.
constexpr double kPlaneThickness = 2e-4;
/// Points drawn in a hull to find its empty volume, and bounds on how many of those found are kept.
constexpr std::size_t kVolumeSamples = 2500;
constexpr std::size_t kMinEmptySamples = 40;
constexpr std::size_t kMaxEmptySamples = 300;
/// Candidate planes of each kind.
constexpr std::size_t kFacePlanes = 6;
constexpr int kConcavityPlanes = 6;
/// Cost grows as empty volume to this power. Above 1 it rewards dividing that volume evenly, which matters for a ring
/// or a cup, where no single cut removes any.
constexpr double kEmptyVolumeExponent = 1.4;
/// The weight of concavity in the cost. A sliver has little empty volume however concave it is.
constexpr double kConcavityWeight = 0.2;
/// Scales the cost of a cut along one of the mesh's own faces, which leaves the cleanest parts.
constexpr double kFacePlaneDiscount = 0.9;
/// Likewise for a plane that the caller expects to be good, and the cost under which it is. Halving a narrow sector of
/// a tube costs about 0.2.
constexpr double kLikelyPlaneDiscount = 0.8;
constexpr double kGoodCutCost = 0.45;

/// A sample of the empty volume: inside the hull but outside the mesh.
struct EmptySample {
    Vec3 point{0};
    double weight = 0;  ///< Grows with distance from the mesh. The weights of a part sum to 1.
};

/// Point `i` of Roberts's R3 low-discrepancy sequence in the unit cube.
Vec3 lowDiscrepancyPoint(std::size_t i) {
    return glm::fract(0.5 + static_cast<double>(i) * Vec3{0.8191725134, 0.6710436067, 0.5497004779});
}

/// Uniform in volume: each tetrahedron from the centre to a facet gets points in proportion to its own.
std::vector<Vec3> pointsWithin(const ApproximateHull& hull) {
    Vec3 middle{0};
    for (const ApproximateHull::Facet& facet : hull.facets()) middle += centroidOf(hull.triangle(facet));
    middle /= static_cast<double>(hull.facets().size());
    double total = 0;
    for (const ApproximateHull::Facet& facet : hull.facets())
        total += std::abs(volumeUnder(hull.triangle(facet), middle));
    std::vector<Vec3> points;
    double quota = 0;
    for (const ApproximateHull::Facet& facet : hull.facets()) {
        const Triangle t = hull.triangle(facet);
        quota += kVolumeSamples * std::abs(volumeUnder(t, middle)) / total;
        while (static_cast<double>(points.size()) < quota) {
            const Vec3 u = lowDiscrepancyPoint(points.size());
            points.push_back(
                glm::mix(middle, glm::mix(t[0], glm::mix(t[1], t[2], u.x), std::sqrt(u.y)), portable::cbrt(u.z)));
        }
    }
    return points;
}

std::vector<EmptySample> emptySamplesOf(const MeshPart& part, const DistanceField& field) {
    std::vector<EmptySample> samples;
    const auto trySample = [&](const Vec3& point) {
        const double weight = field.at(point) - part.concavity.distance / 4;
        if (weight > 0) samples.push_back({.point = point, .weight = weight});
    };
    for (const Vec3& point : pointsWithin(part.hull)) trySample(point);
    if (samples.size() < kMinEmptySamples) {  // A small dent in a large part: sample around it.
        for (std::size_t i = 0; i < kVolumeSamples; ++i) {
            const Vec3 point = part.concavity.point + (lowDiscrepancyPoint(i) - 0.5) * (6 * part.concavity.distance);
            if (part.hull.contains(point)) trySample(point);
        }
    }
    subsample(samples, kMaxEmptySamples);
    double total = 0;
    for (const EmptySample& sample : samples) total += sample.weight;
    for (EmptySample& sample : samples) sample.weight /= total;
    return samples;
}

/// The distinct vertices and edges of some triangles.
struct Wireframe {
    std::vector<Vec3> points;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
};

Wireframe wireframeOf(std::span<const PartTriangle> surface) {
    const auto cornerAt = [&](std::size_t corner) { return surface[corner / 3].triangle[corner % 3]; };
    std::vector<std::pair<std::uint64_t, std::size_t>> keys(3 * surface.size());
    for (std::size_t corner = 0; corner < keys.size(); ++corner) {
        const glm::vec<3, std::uint64_t> cell((cornerAt(corner) + 1.0) * 1e6 + 0.5);  // 21 bits each
        keys[corner] = {cell.x << 42U | cell.y << 21U | cell.z, corner};
    }
    portable::sort(keys);
    Wireframe wireframe;
    std::vector<std::uint32_t> pointOf(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i == 0 || keys[i].first != keys[i - 1].first) wireframe.points.push_back(cornerAt(keys[i].second));
        pointOf[keys[i].second] = static_cast<std::uint32_t>(wireframe.points.size() - 1);
    }
    for (std::size_t corner = 0; corner < keys.size(); ++corner) {
        wireframe.edges.emplace_back(std::minmax(pointOf[corner], pointOf[corner - corner % 3 + (corner + 1) % 3]));
    }
    portable::sortUnique(wireframe.edges);
    return wireframe;
}

/// A vertex of the cell that lies inside the mesh is a vertex of the part too.
void addInteriorCellVertices(const Polytope& cell, const DistanceField& field, std::vector<Vec3>& points) {
    for (const Vec3& corner : cell.vertices) {
        if (field.at(corner) < -field.spacing() / 4) points.push_back(corner);
    }
}

/// The half-space behind `plane` (side 0) or in front of it (side 1).
Plane halfSpace(const Plane& plane, std::size_t side) { return side == 0 ? plane : flipped(plane); }

/// Tries cutting planes on one part, and keeps the one of least cost. Each half costs
/// (its fraction of the empty volume)^kEmptyVolumeExponent + kConcavityWeight x its concavity relative to the whole
/// part's.
class CuttingPlaneSearch {
public:
    CuttingPlaneSearch(const MeshPart& part, const DistanceField& field)
        : part_(part),
          field_(field),
          wireframe_(wireframeOf(part.surface)),
          emptySamples_(emptySamplesOf(part, field)) {}

    std::optional<Plane> best(const std::optional<Plane>& likely) && {
        if (likely) {
            consider(*likely, kLikelyPlaneDiscount);
            considerFaces();
            if (bestCost_ < kGoodCutCost) return best_;
        }
        const Vec3 longest = initialSimplex(part_.hull.vertices()).axis;
        for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}, longest}) {
            const auto [low, high] = extentAlong(axis);
            for (const double fraction : {0.5, 0.25, 0.75})
                consider({.normal = axis, .offset = glm::mix(low, high, fraction)});
        }
        considerConcavityPlanes(longest);
        if (best_) refine();
        if (!likely) considerFaces();
        return best_;
    }

private:
    [[nodiscard]] std::pair<double, double> extentAlong(const Vec3& axis) const {
        const auto [low, high] =
            std::ranges::minmax(part_.hull.vertices(), {}, [&](const Vec3& p) { return glm::dot(axis, p); });
        return {glm::dot(axis, low), glm::dot(axis, high)};
    }

    /// A fan of planes that contain the most concave point and the field's gradient there.
    void considerConcavityPlanes(const Vec3& longest) {
        const Vec3 up = field_.gradientDirection(part_.concavity.point);
        const Vec3 across = unitOr(longest - up * glm::dot(up, longest), perpendicular(up));
        for (int i = 0; i < kConcavityPlanes; ++i) {
            const Vec3 normal = rotationBy(up * (std::numbers::pi * i / kConcavityPlanes)) * across;
            consider({.normal = normal, .offset = glm::dot(normal, part_.concavity.point)});
        }
    }

    /// A line search along the best plane's normal.
    void refine() {
        const auto [low, high] = extentAlong(best_->normal);
        for (const double fraction : {0.12, 0.06, 0.03}) {
            const Plane from = *best_;
            const double step = fraction * (high - low);
            if (!consider({.normal = from.normal, .offset = from.offset + step})) {
                consider({.normal = from.normal, .offset = from.offset - step});
            }
        }
    }

    /// The planes of the largest faces that lie well inside the hull.
    void considerFaces() {
        std::vector<std::pair<double, std::size_t>> bySize;
        bySize.reserve(part_.surface.size());
        for (std::size_t i = 0; i < part_.surface.size(); ++i)
            bySize.emplace_back(-areaOf(part_.surface[i].triangle), i);
        portable::sort(bySize);
        std::vector<Plane> tried;
        for (const auto& [area, index] : bySize) {
            if (tried.size() == kFacePlanes || area == 0) break;
            const Triangle& face = part_.surface[index].triangle;
            const Vec3 normal = areaVector(face) / -area;
            const Plane plane{.normal = normal, .offset = glm::dot(normal, face[0])};
            const auto isLike = [&](const Plane& other) {
                return glm::dot(other.normal, normal) > 0.999 &&
                       std::abs(signedDistance(other, face[0])) < kPlaneThickness;
            };
            if (std::ranges::any_of(tried, isLike) ||
                extentAlong(normal).second - plane.offset < part_.concavity.distance / 2)
                continue;
            tried.push_back(plane);
            consider(plane, kFacePlaneDiscount);
        }
    }

    /// A point on the plane belongs to each side that one of its edges leads to.
    [[nodiscard]] std::array<std::vector<Vec3>, 2> sidesOf(const Plane& plane) const {
        std::array<std::vector<Vec3>, 2> sides;
        std::vector<double> heights;
        heights.reserve(wireframe_.points.size());
        for (const Vec3& point : wireframe_.points) {
            const double height = signedDistance(plane, point);
            heights.push_back(std::abs(height) <= kPlaneThickness ? 0 : height);
            if (heights.back() != 0) sides[height > 0 ? 1 : 0].push_back(point);
        }
        for (const auto& [a, b] : wireframe_.edges) {
            if (heights[a] * heights[b] > 0 || heights[a] == heights[b]) continue;
            const Vec3 crossing =
                glm::mix(wireframe_.points[a], wireframe_.points[b], heights[a] / (heights[a] - heights[b]));
            if (std::min(heights[a], heights[b]) < 0) sides[0].push_back(crossing);
            if (std::max(heights[a], heights[b]) > 0) sides[1].push_back(crossing);
        }
        return sides;
    }

    /// Returns whether `plane` is the best so far.
    bool consider(const Plane& plane, double discount = 1) {
        std::array<std::vector<Vec3>, 2> sides = sidesOf(plane);
        if (sides[0].empty() || sides[1].empty()) return false;
        double cost = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            const std::optional<Polytope> cell = clipped(part_.cell, halfSpace(plane, side));
            if (!cell) return false;
            addInteriorCellVertices(*cell, field_, sides[side]);
            const ApproximateHull hull(
                sides[side],
                {.tolerance = std::max(kSplitHullLimits.tolerance, kTrialToleranceFraction * part_.concavity.distance),
                 .vertexBudget = 100});
            double emptyFraction = 0;
            for (const EmptySample& sample : emptySamples_) {
                if (signedDistance(halfSpace(plane, side), sample.point) <= 0 && hull.contains(sample.point))
                    emptyFraction += sample.weight;
            }
            cost += discount * portable::pow(emptyFraction, kEmptyVolumeExponent);
            if (cost >= bestCost_) return false;
            cost += discount * kConcavityWeight *
                    std::min(concavityOf(hull, field_).distance / part_.concavity.distance, 1.0);
            if (cost >= bestCost_) return false;
        }
        bestCost_ = cost;
        best_ = plane;
        return true;
    }

    const MeshPart& part_;
    const DistanceField& field_;
    Wireframe wireframe_;
    std::vector<EmptySample> emptySamples_;
    std::optional<Plane> best_;
    double bestCost_ = kInfinity;
};

}  // namespace

FieldMaximum concavityOf(const ApproximateHull& hull, const DistanceField& field, double limit) {
    FieldMaximum maximum;
    for (const ApproximateHull::Facet& facet : hull.facets()) {
        if (field.at(centroidOf(hull.triangle(facet))) > limit) return {kInfinity, centroidOf(hull.triangle(facet))};
    }
    for (const ApproximateHull::Facet& facet : hull.facets()) {
        if (maximum.distance <= limit) updateMaximum(field, hull.triangle(facet), maximum);
    }
    return maximum;
}

MeshPart meshPartOf(Polytope cell, std::vector<PartTriangle> surface, const DistanceField& field) {
    std::vector<Vec3> points = wireframeOf(surface).points;
    addInteriorCellVertices(cell, field, points);
    ApproximateHull hull(points, kSplitHullLimits);
    const FieldMaximum concavity = concavityOf(hull, field);
    return {.cell = std::move(cell), .surface = std::move(surface), .hull = std::move(hull), .concavity = concavity};
}

std::optional<std::array<MeshPart, 2>> splitPart(const MeshPart& part, const DistanceField& field,
                                                 const std::optional<Plane>& likely) {
    const std::optional<Plane> plane = CuttingPlaneSearch(part, field).best(likely);
    if (!plane) return std::nullopt;
    std::array<std::vector<PartTriangle>, 2> sides;
    for (const PartTriangle& face : part.surface) {
        splitTriangle(face.triangle, *plane, kPlaneThickness, [&](const Triangle& fragment, bool behind) {
            sides[behind ? 0 : 1].push_back({.triangle = fragment, .sheet = face.sheet});
        });
    }
    if (sides[0].empty() || sides[1].empty()) return std::nullopt;
    const auto half = [&](std::size_t side) {
        return meshPartOf(clipped(part.cell, halfSpace(*plane, side)).value(), std::move(sides[side]), field);
    };
    return std::array{half(0), half(1)};
}

}  // namespace sinew
