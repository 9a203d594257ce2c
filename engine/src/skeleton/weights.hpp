// How any point follows a cloud of particles, by moving least squares (Lancaster and Salkauskas, 1981).
#pragma once

#include <sinew/internal/skin.hpp>

#include "collision/vertex_kernels.hpp"

namespace sinew {

inline constexpr std::size_t kMaxSkeletonParticles = 96;

using Weights = SkinWeights;

/// Weights on the particles nearest `point` that sum to 1 and reproduce it. They change smoothly from point to point,
/// and at a particle they are all its own.
Weights weightsAt(const glm::vec3& point, std::span<const glm::vec3> particles);

/// Weights on the particles for a point that moves with some `vertices`, which have the weights `ofVertices`.
Weights weightsThrough(const glm::vec3& point, VertexBatches vertices, std::span<const Weights> ofVertices);

template <class Values>
auto blend(const Weights& weights, const Values& values) {
    auto sum = values[weights.particles[0]] * weights.weights[0];
    for (std::size_t i = 1; i < kSkinParticles; ++i) sum = sum + values[weights.particles[i]] * weights.weights[i];
    return sum;
}

/// The inverse of a sum of outer products, made safe for points that lie in a plane or a line.
inline glm::mat3 inverseSpread(const glm::mat3& spread) {
    const float trace = spread[0][0] + spread[1][1] + spread[2][2];
    if (trace <= 0) return glm::mat3{0};
    return glm::inverse(spread * (1 / trace) + glm::mat3{0.005F}) * (1 / trace);
}

}  // namespace sinew
