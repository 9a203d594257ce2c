#include "geometry/piece.hpp"

#include <numbers>

namespace sinew {
namespace {

/// A piece keeps a close hull, since it may yet be joined to another.
constexpr HullLimits kPieceLimits{.close = 0.002, .vertices = 64, .loose = 0.004};
/// A trial hull is good to this share of the hollow. A limit on vertices would hide the void of large sides.
constexpr double kTrialShare = 0.08;
constexpr double kOnPlane = 2e-4;
constexpr std::size_t kProbes = 2500;
constexpr std::size_t kFewestVoids = 40;
constexpr std::size_t kMostVoids = 300;
constexpr std::size_t kFacePlanes = 6;
constexpr int kValleyPlanes = 6;
/// Above 1, sharing a void evenly counts as progress. No single cut removes any of a ring's or a cup's.
constexpr double kEvenness = 1.4;
/// A sliver holds little void however deep the hollow that it spans, so depth has a cost of its own.
constexpr double kHollowWeight = 0.2;
/// A cut along one of the model's own faces leaves the neatest parts, so it wins a near tie.
constexpr double kFacePlaneDiscount = 0.9;

/// A point of the hull that lies outside the model.
struct Void {
    Vec3 point{0};
    double weight = 0;  ///< Grows with its depth. A piece's weights sum to 1.
};

/// Evenly spread points of the unit cube, by Roberts's R3 sequence.
Vec3 spread(std::size_t i) {
    return glm::fract(0.5 + static_cast<double>(i) * Vec3{0.8191725134, 0.6710436067, 0.5497004779});
}

std::vector<Vec3> probesWithin(const RoughHull& hull) {
    Vec3 middle{0};
    for (const RoughHull::Facet& facet : hull.facets()) middle += centroidOf(hull.triangle(facet));
    middle /= static_cast<double>(hull.facets().size());
    double total = 0;
    for (const RoughHull::Facet& facet : hull.facets()) total += std::abs(volumeUnder(hull.triangle(facet), middle));
    std::vector<Vec3> probes;
    double due = 0;
    for (const RoughHull::Facet& facet : hull.facets()) {
        const Triangle t = hull.triangle(facet);
        due += kProbes * std::abs(volumeUnder(t, middle)) / total;
        while (static_cast<double>(probes.size()) < due) {
            const Vec3 u = spread(probes.size());
            probes.push_back(
                glm::mix(middle, glm::mix(t[0], glm::mix(t[1], t[2], u.x), std::sqrt(u.y)), std::cbrt(u.z)));
        }
    }
    return probes;
}

std::vector<Void> voidsOf(const Piece& piece, const DistanceField& field) {
    std::vector<Void> voids;
    const auto probe = [&](const Vec3& point) {
        const double weight = field.at(point) - piece.hollow.distance / 4;
        if (weight > 0) voids.push_back({.point = point, .weight = weight});
    };
    for (const Vec3& point : probesWithin(piece.hull)) probe(point);
    if (voids.size() < kFewestVoids) {  // a small pit in a large piece
        for (std::size_t i = 0; i < kProbes; ++i) {
            const Vec3 point = piece.hollow.point + (spread(i) - 0.5) * (6 * piece.hollow.distance);
            if (piece.hull.contains(point)) probe(point);
        }
    }
    thinOut(voids, kMostVoids);
    double total = 0;
    for (const Void& sample : voids) total += sample.weight;
    for (Void& sample : voids) sample.weight /= total;
    return voids;
}

/// The distinct corners and edges of some triangles.
struct Wireframe {
    std::vector<Vec3> points;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
};

Wireframe wireframeOf(std::span<const Scrap> surface) {
    const auto cornerAt = [&](std::size_t corner) { return surface[corner / 3].triangle[corner % 3]; };
    std::vector<std::pair<std::uint64_t, std::size_t>> keys(3 * surface.size());
    for (std::size_t corner = 0; corner < keys.size(); ++corner) {
        const glm::vec<3, std::uint64_t> cell((cornerAt(corner) + 1.0) * 1e6 + 0.5);  // 21 bits each
        keys[corner] = {cell.x << 42U | cell.y << 21U | cell.z, corner};
    }
    std::ranges::sort(keys);
    Wireframe frame;
    std::vector<std::uint32_t> pointOf(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i == 0 || keys[i].first != keys[i - 1].first) frame.points.push_back(cornerAt(keys[i].second));
        pointOf[keys[i].second] = static_cast<std::uint32_t>(frame.points.size() - 1);
    }
    for (std::size_t corner = 0; corner < keys.size(); ++corner) {
        frame.edges.emplace_back(std::minmax(pointOf[corner], pointOf[corner - corner % 3 + (corner + 1) % 3]));
    }
    std::ranges::sort(frame.edges);
    frame.edges.erase(std::unique(frame.edges.begin(), frame.edges.end()), frame.edges.end());
    return frame;
}

/// Where a cell's corner lies inside the model, it is a corner of the piece too.
void addBuriedCorners(const Polytope& cell, const DistanceField& field, std::vector<Vec3>& points) {
    for (const Vec3& corner : cell.vertices) {
        if (field.at(corner) < -field.spacing() / 4) points.push_back(corner);
    }
}

/// The plane whose solid side is behind `plane` (side 0) or in front of it (side 1).
Plane facing(const Plane& plane, std::size_t side) {
    return side == 0 ? plane : Plane{.normal = -plane.normal, .offset = -plane.offset};
}

/// Tries planes on one piece, and keeps the one whose two hulls hold the least void.
class CutSearch {
public:
    CutSearch(const Piece& piece, const DistanceField& field)
        : piece_(piece), field_(field), frame_(wireframeOf(piece.surface)), voids_(voidsOf(piece, field)) {}

    std::optional<Plane> best() && {
        const Vec3 longest = wideTetrahedron(piece_.hull.vertices()).axis;
        for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}, longest}) {
            const auto [low, high] = extentAlong(axis);
            for (const double share : {0.5, 0.25, 0.75})
                consider({.normal = axis, .offset = glm::mix(low, high, share)});
        }
        considerValley(longest);
        if (best_) refine();
        considerFaces();
        return best_;
    }

private:
    [[nodiscard]] std::pair<double, double> extentAlong(const Vec3& axis) const {
        const auto [low, high] =
            std::ranges::minmax(piece_.hull.vertices(), {}, [&](const Vec3& p) { return glm::dot(axis, p); });
        return {glm::dot(axis, low), glm::dot(axis, high)};
    }

    /// Planes that run down through the deepest hollow.
    void considerValley(const Vec3& longest) {
        const Vec3 up = field_.outward(piece_.hollow.point);
        const Vec3 across = unitOr(longest - up * glm::dot(up, longest), perpendicular(up));
        for (int i = 0; i < kValleyPlanes; ++i) {
            const Vec3 normal = rotationBy(up * (std::numbers::pi * i / kValleyPlanes)) * across;
            consider({.normal = normal, .offset = glm::dot(normal, piece_.hollow.point)});
        }
    }

    void refine() {
        const auto [low, high] = extentAlong(best_->normal);
        for (const double share : {0.12, 0.06, 0.03}) {
            const Plane from = *best_;
            const double step = share * (high - low);
            if (!consider({.normal = from.normal, .offset = from.offset + step})) {
                consider({.normal = from.normal, .offset = from.offset - step});
            }
        }
    }

    /// The planes of the largest faces that lie within the hull.
    void considerFaces() {
        std::vector<std::pair<double, std::size_t>> bySize;
        bySize.reserve(piece_.surface.size());
        for (std::size_t i = 0; i < piece_.surface.size(); ++i)
            bySize.emplace_back(-areaOf(piece_.surface[i].triangle), i);
        std::ranges::sort(bySize);
        std::vector<Plane> tried;
        for (const auto& [area, index] : bySize) {
            if (tried.size() == kFacePlanes || area == 0) break;
            const Triangle& face = piece_.surface[index].triangle;
            const Vec3 normal = areaVector(face) / -area;
            const Plane plane{.normal = normal, .offset = glm::dot(normal, face[0])};
            const auto isLike = [&](const Plane& other) {
                return glm::dot(other.normal, normal) > 0.999 && std::abs(signedDistance(other, face[0])) < kOnPlane;
            };
            if (std::ranges::any_of(tried, isLike) ||
                extentAlong(normal).second - plane.offset < piece_.hollow.distance / 2)
                continue;
            tried.push_back(plane);
            consider(plane, kFacePlaneDiscount);
        }
    }

    /// A point on the plane belongs to each side that one of its edges leads to.
    [[nodiscard]] std::array<std::vector<Vec3>, 2> sidesOf(const Plane& plane) const {
        std::array<std::vector<Vec3>, 2> sides;
        std::vector<double> heights;
        heights.reserve(frame_.points.size());
        for (const Vec3& point : frame_.points) {
            const double height = signedDistance(plane, point);
            heights.push_back(std::abs(height) <= kOnPlane ? 0 : height);
            if (heights.back() != 0) sides[height > 0 ? 1 : 0].push_back(point);
        }
        for (const auto& [a, b] : frame_.edges) {
            if (heights[a] * heights[b] > 0 || heights[a] == heights[b]) continue;
            const Vec3 crossing = glm::mix(frame_.points[a], frame_.points[b], heights[a] / (heights[a] - heights[b]));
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
            const std::optional<Polytope> cell = clipped(piece_.cell, facing(plane, side));
            if (!cell) return false;
            addBuriedCorners(*cell, field_, sides[side]);
            const RoughHull hull(
                sides[side],
                {.close = std::max(kPieceLimits.close, kTrialShare * piece_.hollow.distance), .vertices = 100});
            double held = 0;
            for (const Void& sample : voids_) {
                if (signedDistance(facing(plane, side), sample.point) <= 0 && hull.contains(sample.point))
                    held += sample.weight;
            }
            cost += discount * std::pow(held, kEvenness);
            if (cost >= leastCost_) return false;
            cost += discount * kHollowWeight * std::min(hollowOf(hull, field_).distance / piece_.hollow.distance, 1.0);
            if (cost >= leastCost_) return false;
        }
        leastCost_ = cost;
        best_ = plane;
        return true;
    }

    const Piece& piece_;
    const DistanceField& field_;
    Wireframe frame_;
    std::vector<Void> voids_;
    std::optional<Plane> best_;
    double leastCost_ = kInfinity;
};

}  // namespace

Peak hollowOf(const RoughHull& hull, const DistanceField& field) {
    Peak peak;
    for (const RoughHull::Facet& facet : hull.facets()) raisePeak(field, hull.triangle(facet), peak);
    return peak;
}

Piece pieceOf(Polytope cell, std::vector<Scrap> surface, const DistanceField& field) {
    std::vector<Vec3> points = wireframeOf(surface).points;
    addBuriedCorners(cell, field, points);
    RoughHull hull(points, kPieceLimits);
    const Peak hollow = hollowOf(hull, field);
    return {.cell = std::move(cell), .surface = std::move(surface), .hull = std::move(hull), .hollow = hollow};
}

std::optional<std::array<Piece, 2>> split(const Piece& piece, const DistanceField& field) {
    const std::optional<Plane> plane = CutSearch(piece, field).best();
    if (!plane) return std::nullopt;
    std::array<std::vector<Scrap>, 2> sides;
    for (const Scrap& scrap : piece.surface) {
        cutTriangle(scrap.triangle, *plane, kOnPlane, [&](const Triangle& part, bool behind) {
            sides[behind ? 0 : 1].push_back({.triangle = part, .sheet = scrap.sheet});
        });
    }
    if (sides[0].empty() || sides[1].empty()) return std::nullopt;
    const auto half = [&](std::size_t side) {
        return pieceOf(clipped(piece.cell, facing(*plane, side)).value(), std::move(sides[side]), field);
    };
    return std::array{half(0), half(1)};
}

}  // namespace sinew
