#include "collision/manifold.hpp"

#include <algorithm>
#include <limits>

#include "tuning.hpp"

namespace sinew {
namespace {

struct NearestPoint {
    std::size_t index = 0;
    float distanceSquared = std::numeric_limits<float>::infinity();
};

NearestPoint nearestPoint(const Manifold& manifold, const glm::vec3& armB) {
    NearestPoint nearest;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const glm::vec3 apart = manifold.points[i].armB - armB;
        nearest.index = glm::dot(apart, apart) < nearest.distanceSquared ? i : nearest.index;
        nearest.distanceSquared = std::min(nearest.distanceSquared, glm::dot(apart, apart));
    }
    return nearest;
}

}  // namespace

void transferWarmStart(const Manifold& old, std::span<Manifold> manifolds, float size) {
    Manifold* match = nullptr;
    float minCost = std::numeric_limits<float>::infinity();
    for (Manifold& manifold : manifolds) {
        const float cosine = glm::dot(manifold.normal, old.normal);
        const float squared = manifolds.size() > 1 ? nearestPoint(manifold, old.points[0].armB).distanceSquared : 0;
        // 1 - cos θ ≈ θ² / 2, so an angle θ between the normals costs as a distance of about 3 θ size.
        const float cost = squared + 20 * size * size * (1 - cosine);
        if (cosine > kWarmStartNormalCosine && cost < minCost) {
            minCost = cost;
            match = &manifold;
        }
    }
    if (match == nullptr) return;
    for (std::size_t i = 0; i < old.count; ++i) {
        if (old.normalForces[i] > 0)
            match->normalForces[nearestPoint(*match, old.points[i].armB).index] += old.normalForces[i];
    }
    for (std::size_t i = 0; i < match->count && old.restDepths != decltype(old.restDepths){}; ++i)
        match->restDepths[i] = old.restDepths[nearestPoint(old, match->points[i].armB).index];
    match->springRate = old.springRate;
    match->frictionForce += old.frictionForce;
    match->twistTorque += old.twistTorque;
    match->rollingTorque += old.rollingTorque;
}

}  // namespace sinew
