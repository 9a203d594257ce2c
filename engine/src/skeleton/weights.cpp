#include "skeleton/weights.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace sinew {

namespace {

/// Bounds the mean square of the weights' tilt. A point far outside its particles would magnify their every tremor.
constexpr float kMaxWeightLeverage = 3;

/// Over `total` particles, of which number `i` is at `armTo(i)` from the point.
template <class ArmTo>
Weights fitWeights(std::size_t total, const ArmTo& armTo) {
    constexpr std::size_t kCount = kSkinParticles;
    // One more than is used, in order: the last sets the distance at which influence has faded.
    std::array<float, kCount + 1> squared;
    std::array<std::uint16_t, kCount + 1> nearest{};
    squared.fill(std::numeric_limits<float>::infinity());
    for (std::size_t i = 0; i < total; ++i) {
        const float distance = glm::dot(armTo(i), armTo(i));
        if (distance >= squared[kCount]) continue;
        std::size_t slot = kCount;
        for (; slot > 0 && squared[slot - 1] > distance; --slot) {
            squared[slot] = squared[slot - 1];
            nearest[slot] = nearest[slot - 1];
        }
        squared[slot] = distance;
        nearest[slot] = static_cast<std::uint16_t>(i);
    }

    Weights result;
    std::copy_n(nearest.begin(), kCount, result.particles.begin());
    const std::size_t count = std::min(kCount, total);
    const float fade = 1.02F * squared[std::min(kCount, total - 1)];
    if (squared[0] <= 1e-10F * fade) {
        result.weights[0] = 1;
        return result;
    }

    float sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const float falloff = 1 - squared[i] / fade;
        result.weights[i] = falloff * falloff * squared[0] / squared[i];
        sum += result.weights[i];
    }
    glm::vec3 middle{0};
    for (std::size_t i = 0; i < count; ++i) {
        result.weights[i] /= sum;
        middle += armTo(nearest[i]) * result.weights[i];
    }
    glm::mat3 spread{0};
    std::array<glm::vec3, kCount> arms;
    for (std::size_t i = 0; i < count; ++i) {
        arms[i] = armTo(nearest[i]) - middle;
        spread += glm::outerProduct(arms[i] * result.weights[i], arms[i]);
    }
    // Tilting the weights moves their mean from `middle` to the point, and keeps their sum.
    glm::vec3 tilt = inverseSpread(spread) * -middle;
    const float leverage = glm::dot(tilt, spread * tilt);
    if (leverage > kMaxWeightLeverage) tilt *= std::sqrt(kMaxWeightLeverage / leverage);
    for (std::size_t i = 0; i < count; ++i) result.weights[i] *= 1 + glm::dot(tilt, arms[i]);
    return result;
}

}  // namespace

Weights weightsAt(const glm::vec3& point, std::span<const glm::vec3> particles) {
    return fitWeights(particles.size(), [&](std::size_t i) { return particles[i] - point; });
}

Weights weightsThrough(const glm::vec3& point, VertexBatches vertices, std::span<const Weights> ofVertices) {
    const Weights onVertices =
        fitWeights(ofVertices.size(), [&](std::size_t i) { return pointOf(vertices, i) - point; });
    if (onVertices.weights[0] == 1) return ofVertices[onVertices.particles[0]];

    using Term = std::pair<float, std::uint16_t>;
    std::array<Term, kSkinParticles * kSkinParticles + 1> terms{};
    std::array<std::uint8_t, kMaxSkeletonParticles> slots{};  // 0 for a particle that has none yet.
    std::uint8_t count = 0;
    for (std::size_t i = 0; i < kSkinParticles; ++i) {
        const Weights& onParticles = ofVertices[onVertices.particles[i]];
        for (std::size_t j = 0; j < kSkinParticles; ++j) {
            std::uint8_t& slot = slots[onParticles.particles[j]];
            if (slot == 0) slot = ++count;
            terms[slot] = {terms[slot].first + onVertices.weights[i] * onParticles.weights[j],
                           onParticles.particles[j]};
        }
    }
    std::ranges::sort(std::span(terms).first(count + 1), std::greater{},
                      [](const Term& term) { return std::abs(term.first); });

    Weights result;
    float total = 0;
    for (std::size_t i = 0; i < kSkinParticles; ++i) {
        std::tie(result.weights[i], result.particles[i]) = terms[i];
        total += terms[i].first;
    }
    result.weights[0] += 1 - total;
    return result;
}

}  // namespace sinew
