// The mass above the floors is spread in proportion to (prior - floor) exp(θ·f), where the features f are the three
// coordinates and their six products. Newton's method finds the θ that gives the features their wanted means.
#include "lattice/moment_fit.hpp"

#include <array>
#include <numeric>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/vectors.hpp>

#include "geometry/linear_algebra.hpp"

namespace sinew {
namespace {

constexpr std::size_t kMomentCount = 9;
using MomentVector = std::array<double, kMomentCount>;

/// Penalties on θ². A feature's mean misses by its penalty times its θ, so one that is out of reach leaves θ finite.
constexpr double kCenterPenalty = 1e-10;
constexpr double kMinCovariancePenalty = 2e-4;
constexpr double kMaxCovariancePenalty = 100;
/// In standard deviations of the points.
constexpr double kCenterTolerance = 1e-7;
constexpr int kMaxNewtonSteps = 60;
constexpr int kMaxFloorHalvings = 8;

/// For each point, scaled to order 1 and shifted so that the wanted mean is 0.
std::vector<MomentVector> momentFeatures(const MomentFit& fit) {
    Vec3 spread{0};
    for (std::size_t i = 0; i < fit.points.size(); ++i) spread += fit.prior[i] * fit.points[i] * fit.points[i];
    spread = glm::max(spread, 1e-24 * largest(spread));
    // An error in a variance counts relative to the smaller of the two moments of inertia that it enters.
    const Vec3 inertia = spread + glm::min(Vec3{spread.y, spread.z, spread.x}, Vec3{spread.z, spread.x, spread.y});
    std::vector<MomentVector> features(fit.points.size());
    for (std::size_t i = 0; i < features.size(); ++i) {
        const Vec3& p = fit.points[i];
        for (int a = 0; a < 3; ++a) {
            const int b = (a + 1) % 3;
            features[i][a] = p[a] / std::sqrt(spread[a]);
            features[i][3 + a] = fit.fitsVariance[a] ? (p[a] * p[a] - fit.covariance[a][a]) / inertia[a] : 0;
            features[i][6 + a] = (p[a] * p[b] - fit.covariance[a][b]) / std::sqrt(inertia[a] * inertia[b]);
        }
    }
    return features;
}

MomentVector weightedSum(std::span<const MomentVector> features, std::span<const double> weights) {
    MomentVector sum{};
    for (std::size_t i = 0; i < features.size(); ++i) {
        for (std::size_t k = 0; k < kMomentCount; ++k) sum[k] += weights[i] * features[i][k];
    }
    return sum;
}

/// Minimises the convex dual, log Σ w exp(θ·f) + θ·offset + Σ penalty θ² / 2.
class EntropyDual {
public:
    EntropyDual(std::span<const MomentVector> features, std::span<const double> weights, const MomentVector& offset,
                double covariancePenalty)
        : features_(features), weights_(weights), offset_(offset), covariancePenalty_(covariancePenalty) {}

    /// The tilted weights, which sum to 1.
    [[nodiscard]] std::vector<double> solve() const {
        MomentVector theta{};
        std::vector<double> tilted(weights_.size());
        std::vector<double> trialTilted(weights_.size());
        double value = evaluate(theta, tilted);
        for (int iteration = 0; iteration < kMaxNewtonSteps; ++iteration) {
            const std::vector<double> step = newtonStep(theta, tilted);
            const double before = value;
            for (int halvings = 0; halvings < 40; ++halvings) {
                MomentVector trial = theta;
                for (std::size_t k = 0; k < kMomentCount; ++k) trial[k] -= std::ldexp(step[k], -halvings);
                const double trialValue = evaluate(trial, trialTilted);
                // The last step gains less than the rounding error, and must still be taken.
                if (!(trialValue < value + 1e-12)) continue;
                theta = trial;
                value = trialValue;
                tilted.swap(trialTilted);
                break;
            }
            if (value > before - 1e-13) break;
        }
        return tilted;
    }

private:
    [[nodiscard]] double penalty(std::size_t k) const { return k < 3 ? kCenterPenalty : covariancePenalty_; }

    double evaluate(const MomentVector& theta, std::vector<double>& tilted) const {
        for (std::size_t i = 0; i < tilted.size(); ++i)
            tilted[i] = std::inner_product(theta.begin(), theta.end(), features_[i].begin(), 0.0);
        const double peak = std::ranges::max(tilted);
        for (std::size_t i = 0; i < tilted.size(); ++i) tilted[i] = weights_[i] * portable::exp(tilted[i] - peak);
        const double total = std::accumulate(tilted.begin(), tilted.end(), 0.0);
        for (double& weight : tilted) weight /= total;
        double value = peak + portable::log(total);
        for (std::size_t k = 0; k < kMomentCount; ++k) value += theta[k] * (offset_[k] + penalty(k) * theta[k] / 2);
        return value;
    }

    [[nodiscard]] std::vector<double> newtonStep(const MomentVector& theta, std::span<const double> tilted) const {
        const MomentVector mean = weightedSum(features_, tilted);
        MomentVector gradient{};
        SquareMatrix hessian(kMomentCount);
        for (std::size_t k = 0; k < kMomentCount; ++k) {
            gradient[k] = mean[k] + offset_[k] + penalty(k) * theta[k];
            hessian(k, k) = penalty(k);
        }
        for (std::size_t i = 0; i < tilted.size(); ++i) {
            for (std::size_t k = 0; k < kMomentCount; ++k) {
                const double weighted = tilted[i] * (features_[i][k] - mean[k]);
                for (std::size_t l = 0; l < kMomentCount; ++l) hessian(l, k) += weighted * (features_[i][l] - mean[l]);
            }
        }
        return solvePositiveDefinite(hessian, gradient);
    }

    std::span<const MomentVector> features_;
    std::span<const double> weights_;
    MomentVector offset_;
    double covariancePenalty_;
};

std::vector<double> fractionsAbove(std::vector<double> floors, std::span<const double> prior,
                                   std::span<const MomentVector> features, double covariancePenalty) {
    const double free = 1 - std::accumulate(floors.begin(), floors.end(), 0.0);
    MomentVector offset = weightedSum(features, floors);
    for (double& moment : offset) moment /= free;
    std::vector<double> weights(floors.size());
    for (std::size_t i = 0; i < floors.size(); ++i) weights[i] = prior[i] - floors[i];
    const std::vector<double> tilted = EntropyDual(features, weights, offset, covariancePenalty).solve();
    for (std::size_t i = 0; i < floors.size(); ++i) floors[i] += free * tilted[i];
    return floors;
}

}  // namespace

std::vector<double> fitMassFractions(const MomentFit& fit) {
    const std::vector<MomentVector> features = momentFeatures(fit);
    const auto isCentered = [&](std::span<const double> fractions) {
        const MomentVector mean = weightedSum(features, fractions);
        return glm::length(Vec3{mean[0], mean[1], mean[2]}) < kCenterTolerance;
    };
    const auto isWithinGain = [&](std::span<const double> fractions) {
        return std::ranges::equal(fractions, fit.prior,
                                  [&](double got, double prior) { return got <= fit.maxGain * prior; });
    };

    std::vector<double> floors(fit.floors.begin(), fit.floors.end());
    std::vector<double> centered = fractionsAbove(floors, fit.prior, features, kMaxCovariancePenalty);
    for (int halvings = 0; halvings < kMaxFloorHalvings && !isCentered(centered); ++halvings) {
        for (double& floor : floors) floor /= 2;
        centered = fractionsAbove(floors, fit.prior, features, kMaxCovariancePenalty);
    }
    for (double penalty = kMinCovariancePenalty; penalty < kMaxCovariancePenalty; penalty *= 4) {
        std::vector<double> fractions = fractionsAbove(floors, fit.prior, features, penalty);
        if (isCentered(fractions) && isWithinGain(fractions)) return fractions;
    }
    return centered;
}

}  // namespace sinew
