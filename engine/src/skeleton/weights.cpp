#include "skeleton/weights.hpp"

#include <algorithm>
#include <limits>

namespace sinew {

Weights weightsAt(const glm::vec3& point, std::span<const glm::vec3> particles) {
    constexpr std::size_t kCount = debug::kSkinParticles;
    // One more than is used, in order: the last sets the distance at which influence has faded.
    std::array<float, kCount + 1> squared;
    std::array<std::uint16_t, kCount + 1> nearest{};
    squared.fill(std::numeric_limits<float>::infinity());
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const float distance = glm::dot(particles[i] - point, particles[i] - point);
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
    const std::size_t count = std::min(kCount, particles.size());
    const float fade = 1.02F * squared[std::min(kCount, particles.size() - 1)];
    if (squared[0] <= 1e-10F * fade) {
        result.weights[0] = 1;
        return result;
    }

    float total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const float falloff = 1 - squared[i] / fade;
        result.weights[i] = falloff * falloff * squared[0] / squared[i];
        total += result.weights[i];
    }
    glm::vec3 middle{0};
    for (std::size_t i = 0; i < count; ++i) {
        result.weights[i] /= total;
        middle += (particles[nearest[i]] - point) * result.weights[i];
    }
    glm::mat3 spread{0};
    std::array<glm::vec3, kCount> arms;
    for (std::size_t i = 0; i < count; ++i) {
        arms[i] = particles[nearest[i]] - point - middle;
        spread += glm::outerProduct(arms[i] * result.weights[i], arms[i]);
    }
    // Tilting the weights moves their mean from `middle` to the point, and keeps their sum.
    const glm::vec3 tilt = inverseSpread(spread) * -middle;
    for (std::size_t i = 0; i < count; ++i) result.weights[i] *= 1 + glm::dot(tilt, arms[i]);
    return result;
}

}  // namespace sinew
