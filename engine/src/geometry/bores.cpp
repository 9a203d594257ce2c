#include "geometry/bores.hpp"

#include <numbers>

namespace sinew {
namespace {

/// Points of the surface from which to look across, and how many must find a bore for that to be no accident.
constexpr std::size_t kBoreSamples = 400;
constexpr std::size_t kMinBoreSamples = 3;
/// A narrower hollow is a groove or a pinhole.
constexpr double kMinBoreRadius = 0.03;
/// A part that reaches within this many radii of the centre lines the bore.
constexpr double kBoreReach = 1.25;
/// Opposite walls face each other to this cosine, which allows a taper of 15 degrees.
constexpr double kOppositeWallCosine = 0.86;
/// A wall is straight if its normal keeps to this cosine over this many radii. The hole of a torus is no bore.
constexpr double kStraightWallCosine = 0.997;
constexpr double kStraightWallLength = 0.3;

/// Where a ray first meets the surface.
struct WallHit {
    double distance = kInfinity;
    Vec3 normal{0};  ///< Toward the ray. Zero for a miss.
};

/// Möller and Trumbore's test, on every triangle. Walls nearer than `least` are passed through.
WallHit firstWall(std::span<const PartTriangle> surface, const Vec3& from, const Vec3& direction, double least = 0) {
    WallHit hit;
    for (const PartTriangle& face : surface) {
        const auto& [a, b, c] = face.triangle;
        const Vec3 normal = glm::cross(b - a, c - a);
        const double along = -glm::dot(direction, normal);
        const double distance = glm::dot(from - a, normal) / along;
        if (!(distance > least && distance < hit.distance)) continue;
        const Vec3 moment = glm::cross(from - a, direction);
        const double u = glm::dot(c - a, moment) / along;
        const double v = -glm::dot(b - a, moment) / along;
        if (u >= 0 && v >= 0 && u + v <= 1) hit = {distance, glm::normalize(normal) * glm::sign(along)};
    }
    return hit;
}

/// The bore that lies in front of this point of a wall, if there is one.
std::optional<Bore> boreAt(std::span<const PartTriangle> surface, const DistanceField& field, const Vec3& point,
                           const Vec3& normal) {
    const WallHit opposite = firstWall(surface, point, normal, 1e-6);
    if (opposite.distance < 2 * kMinBoreRadius || -glm::dot(opposite.normal, normal) < kOppositeWallCosine)
        return std::nullopt;
    const Vec3 across = glm::normalize(normal - opposite.normal);
    const double radius = opposite.distance / 2;
    const Vec3 center = point + across * radius;
    if (field.at(center) < radius / 4) return std::nullopt;
    const auto isWalledToward = [&](const Vec3& direction) {
        return firstWall(surface, center, glm::normalize(direction)).distance < 1.8 * radius;
    };
    const auto isStraightAlong = [&](const Vec3& axis) {
        const WallHit wall = firstWall(surface, center + axis * (kStraightWallLength * radius), -across);
        return wall.distance < 1.2 * radius && glm::dot(wall.normal, normal) > kStraightWallCosine;
    };
    constexpr int kTurns = 6;
    for (int turn = 0; turn < kTurns; ++turn) {
        const Vec3 sideways = rotationBy(across * (std::numbers::pi * turn / kTurns)) * perpendicular(across);
        const WallHit left = firstWall(surface, center, sideways);
        if (left.distance > 1.5 * radius) continue;
        const WallHit right = firstWall(surface, center, -sideways);
        if (right.distance > 1.5 * radius || -glm::dot(left.normal, right.normal) < kOppositeWallCosine) continue;
        const Vec3 axis = unitOr(glm::cross(across, left.normal - right.normal), sideways);
        const Vec3 side = glm::cross(axis, across);
        if ((isStraightAlong(axis) || isStraightAlong(-axis)) &&
            std::ranges::all_of(std::array{across + side, across - side, side - across, -across - side},
                                isWalledToward))
            return Bore{center, radius, axis};
    }
    return std::nullopt;
}

}  // namespace

Bores::Bores(std::span<const PartTriangle> surface, const DistanceField& field) {
    double area = 0;
    for (const PartTriangle& face : surface) area += areaOf(face.triangle);
    double quota = 0;
    std::size_t tried = 0;
    for (const auto& [triangle, sheet] : surface) {
        for (quota += kBoreSamples * areaOf(triangle) / area; static_cast<double>(tried) < quota; ++tried) {
            const glm::dvec2 u = glm::fract(0.5 + static_cast<double>(tried) * glm::dvec2{0.7548776662, 0.5698402910});
            const Vec3 point = glm::mix(triangle[0], glm::mix(triangle[1], triangle[2], u.x), std::sqrt(u.y));
            const Vec3 normal = unitOr(areaVector(triangle), {0, 1, 0});
            std::optional<Bore> bore = boreAt(surface, field, point, normal);
            if (!bore && sheet) bore = boreAt(surface, field, point, -normal);
            if (bore) bores_.push_back(*bore);
        }
    }
    if (bores_.size() < kMinBoreSamples) bores_.clear();
    std::ranges::stable_sort(bores_, {}, &Bore::radius);
}

const Bore* Bores::linedBy(const ApproximateHull& hull) const {
    const Aabb box = boxAround(hull.vertices());
    const auto found = std::ranges::find_if(bores_, [&](const Bore& bore) {
        const double reach = kBoreReach * bore.radius;
        return overlap(grown({bore.center, bore.center}, reach), box) && hull.distanceTo(bore.center) < reach;
    });
    return found != bores_.end() ? &*found : nullptr;
}

std::optional<Plane> Bores::radialPlaneOf(const MeshPart& part) const {
    const Bore* bore = linedBy(part.hull);
    if (bore == nullptr) return std::nullopt;
    const Vec3 normal = unitOr(glm::cross(bore->axis, part.concavity.point - bore->center), perpendicular(bore->axis));
    return Plane{normal, glm::dot(normal, bore->center)};
}

bool Bores::isAnyNarrowed(const ApproximateHull& whole, const ApproximateHull& a, const ApproximateHull& b,
                          double tolerance) const {
    return std::ranges::any_of(bores_, [&](const Bore& bore) {
        const double room = whole.distanceTo(bore.center) + tolerance;
        return room < bore.radius && room < a.distanceTo(bore.center) && room < b.distanceTo(bore.center);
    });
}

}  // namespace sinew
