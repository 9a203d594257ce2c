// Cracks come one at a time, and each ends at an earlier one, as in glass. The piece that looks largest from the blow
// cracks next, so sizes grow in proportion to the distance from it. A crack is radial, through the blow, or concentric,
// across the line to it: whichever leaves the less slender pieces.
#include "fracture/shatter.hpp"

#include <map>
#include <numeric>
#include <random>

#include "fracture/crack.hpp"

namespace sinew {
namespace {

/// Within this fraction of the shape's radius of gyration from the blow, pieces get no finer.
constexpr double kCoreFraction = 0.12;
/// A piece cracks radially until it is this many times longer than wide.
constexpr double kShardAspect = 1.5;
/// How far a crack may be from its ideal place, as a fraction of the piece's radius of gyration.
constexpr double kCrackScatter = 0.45;
/// A piece that this many cracks have failed to divide stays as it is.
constexpr int kMaxCrackTries = 6;

/// m
double gyrationRadiusOf(const MassProperties& mass) { return std::sqrt(traceOf(mass.inertia) / (2 * mass.volume)); }

/// m: the least and greatest distances in front of the plane.
std::pair<double, double> extentOf(const Piece& piece, const Plane& plane) {
    double low = kInfinity;
    double high = -kInfinity;
    for (const PiecePart& part : piece.parts) {
        for (const Vec3& vertex : part.polytope.vertices) {
            low = std::min(low, signedDistance(plane, vertex));
            high = std::max(high, signedDistance(plane, vertex));
        }
    }
    return {low, high};
}

class Shatterer {
public:
    Shatterer(const Shape& shape, const ShatterPattern& pattern)
        : limits_(shape, pattern.minVolume), random_(pattern.seed) {
        const MassProperties& mass = dataOf(shape).piece().mass;
        core_ = kCoreFraction * gyrationRadiusOf(mass);
        // In a pane the focus is beyond the middle, so the plug widens toward the back, as a Hertzian cone does.
        const double depth = std::sqrt(glm::dot(pattern.direction, covarianceOf(mass) * pattern.direction));
        focus_ = pattern.point + pattern.direction * std::min(2.5 * depth, core_);
    }

    [[nodiscard]] double distanceOf(const Piece& piece) const { return glm::distance(piece.mass.center, focus_); }
    /// 0 for a piece that is too small to divide.
    [[nodiscard]] double apparentSizeOf(const Piece& piece) const {
        if (piece.mass.volume < 3 * limits_.minVolume) return 0;
        return gyrationRadiusOf(piece.mass) /
               (std::midpoint(distanceOf(piece), distanceTo(piece.parts, focus_)) + core_);
    }

    /// Later tries are nearer the piece's centre, where they are surer to succeed.
    std::vector<Piece> divide(const Piece& piece) {
        std::vector<Piece> pieces;
        for (int tries = 0; pieces.empty() && tries < kMaxCrackTries; ++tries) {
            Plane plane = chooseCrack(piece);
            plane.offset += signedDistance(plane, piece.mass.center) * tries / (kMaxCrackTries - 1);
            pieces = crack(piece, plane, piece.mass.center - plane.normal * signedDistance(plane, piece.mass.center),
                           limits_);
        }
        return pieces;
    }

private:
    /// From -1 to 1, and the same with every standard library.
    double scatter() { return static_cast<double>(random_()) * 0x1p-31 - 1; }
    Vec3 scatterVector() { return Vec3{scatter(), scatter(), scatter()}; }

    Plane chooseCrack(const Piece& piece) {
        const MassProperties& mass = piece.mass;
        const double radius = gyrationRadiusOf(mass);
        const Mat3 covariance = covarianceOf(mass) / (radius * radius);
        const auto spreadAlong = [&](const Vec3& unit) {
            return radius * std::sqrt(std::max(glm::dot(unit, covariance * unit), 0.0));
        };
        // Multiplying by the covariance turns a direction toward the piece's length, so a plate is cut across.
        const Vec3 target = mass.center + covariance * scatterVector() * (2 * kCrackScatter * radius);
        const Vec3 radial = unitOr(target - focus_, {0, 1, 0});
        Vec3 across = scatterVector();
        for (int i = 0; i < 3; ++i) {
            if (i > 0) across = covariance * across;
            across = unitOr(across - radial * glm::dot(radial, across), perpendicular(radial));
        }
        if (kShardAspect * spreadAlong(across) > spreadAlong(radial)) return {across, glm::dot(across, focus_)};

        // The geometric mean of its nearest and farthest distances gives both pieces one apparent size.
        const Vec3 normal = unitOr(radial + covariance * scatterVector() * kCrackScatter, radial);
        const auto [low, high] = extentOf(piece, {normal, glm::dot(normal, focus_)});
        const double nearest = std::max(low, 0.0);
        const double distance = low < -core_ ? 0 : std::sqrt((nearest + core_) * (std::max(high, 0.0) + core_)) - core_;
        return {normal, glm::dot(normal, focus_) + distance + kCrackScatter * scatter() * (distance - nearest)};
    }

    CrackLimits limits_;
    std::mt19937 random_;
    Vec3 focus_{0};
    double core_ = 0;  ///< m
};

}  // namespace

std::vector<Piece> shatter(const Shape& shape, const ShatterPattern& pattern) {
    Shatterer shatterer(shape, pattern);
    std::multimap<double, Piece, std::greater<>> byApparentSize;
    const auto divide = [&](const Piece& piece) {
        std::vector<Piece> parts = shatterer.divide(piece);
        if (byApparentSize.size() + parts.size() > pattern.maxCount) return false;
        for (Piece& part : parts) {
            const double size = shatterer.apparentSizeOf(part);
            byApparentSize.emplace(size, std::move(part));
        }
        return !parts.empty();
    };
    if (!divide(dataOf(shape).piece())) return {};
    while (byApparentSize.size() < pattern.count && byApparentSize.begin()->first > 0) {
        Piece largest = std::move(byApparentSize.extract(byApparentSize.begin()).mapped());
        if (!divide(largest)) byApparentSize.emplace(0, std::move(largest));
    }
    std::vector<Piece> pieces;
    pieces.reserve(byApparentSize.size());
    for (auto& [size, piece] : byApparentSize) pieces.push_back(std::move(piece));
    std::ranges::stable_sort(pieces, {}, [&](const Piece& piece) { return shatterer.distanceOf(piece); });
    return pieces;
}

}  // namespace sinew
