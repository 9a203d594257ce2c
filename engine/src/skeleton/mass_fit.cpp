// The most even shares with given means of some features f are proportional to exp(θ·f). Newton's method finds θ.
#include "skeleton/mass_fit.hpp"

#include <array>
#include <numeric>
#include <sinew/internal/vectors.hpp>

#include "geometry/linear_algebra.hpp"

namespace sinew {
namespace {

/// The three coordinates and their six products, each shifted so that its wanted mean is 0.
constexpr std::size_t kFeatures = 9;
using Features = std::array<double, kFeatures>;

/// A penalty on θ, so that a moment that the particles cannot reach is missed and no share vanishes in the attempt.
double slackOf(std::size_t feature) { return feature < 3 ? 1e-7 : 2e-3; }

/// Fills in the fractions, and returns the convex function of θ that the answer minimises.
double evaluate(std::span<const Features> features, const Features& theta, std::vector<double>& shares) {
    for (std::size_t i = 0; i < features.size(); ++i) {
        shares[i] = std::exp(std::inner_product(theta.begin(), theta.end(), features[i].begin(), 0.0));
    }
    const double total = std::reduce(shares.begin(), shares.end());
    for (double& share : shares) share /= total;
    double value = std::log(total);
    for (std::size_t k = 0; k < kFeatures; ++k) value += slackOf(k) * theta[k] * theta[k] / 2;
    return value;
}

std::vector<double> newtonStep(std::span<const Features> features, const Features& theta,
                               std::span<const double> shares) {
    Features mean{};
    for (std::size_t i = 0; i < features.size(); ++i) {
        for (std::size_t k = 0; k < kFeatures; ++k) mean[k] += shares[i] * features[i][k];
    }
    Features gradient{};
    SquareMatrix hessian(kFeatures);
    for (std::size_t k = 0; k < kFeatures; ++k) {
        gradient[k] = mean[k] + slackOf(k) * theta[k];
        hessian(k, k) = slackOf(k);
        for (std::size_t l = 0; l < kFeatures; ++l) {
            for (std::size_t i = 0; i < features.size(); ++i) {
                hessian(k, l) += shares[i] * (features[i][k] - mean[k]) * (features[i][l] - mean[l]);
            }
        }
    }
    return solvePositiveDefinite(hessian, gradient);
}

}  // namespace

std::vector<float> fitMassShares(std::span<const glm::vec3> particles, const Vec3& unitInertia) {
    const double radiusSquared = (unitInertia.x + unitInertia.y + unitInertia.z) / 2;
    const Vec3 deviation = glm::sqrt(glm::max(radiusSquared - unitInertia, 1e-8 * radiusSquared));
    std::vector<Features> features;
    for (const glm::vec3& particle : particles) {
        const Vec3 p = Vec3(particle) / deviation;
        features.push_back(
            {p.x, p.y, p.z, p.x * p.x - 1, p.y * p.y - 1, p.z * p.z - 1, p.x * p.y, p.y * p.z, p.z * p.x});
    }

    Features theta{};
    std::vector<double> shares(particles.size());
    std::vector<double> trialShares(particles.size());
    double value = evaluate(features, theta, shares);
    for (bool improved = true; improved;) {
        const std::vector<double> step = newtonStep(features, theta, shares);
        improved = false;
        for (int halvings = 0; halvings < 20 && !improved; ++halvings) {
            Features trial = theta;
            for (std::size_t k = 0; k < kFeatures; ++k) trial[k] -= std::ldexp(step[k], -halvings);
            const double trialValue = evaluate(features, trial, trialShares);
            improved = std::isfinite(trialValue) && trialValue < value - 1e-13;
            if (!improved) continue;
            theta = trial;
            value = trialValue;
            shares = trialShares;
        }
    }

    // A particle far out from the rest could still be left too light to bear a contact.
    const double least = 0.03 / static_cast<double>(shares.size());
    for (double& share : shares) share = std::max(share, least);
    const double total = std::reduce(shares.begin(), shares.end());
    std::vector<float> result;
    result.reserve(shares.size());
    for (const double share : shares) result.push_back(static_cast<float>(share / total));
    return result;
}

}  // namespace sinew
