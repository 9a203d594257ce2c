#include "collision/manifold.hpp"

#include <algorithm>
#include <limits>

namespace sinew {
namespace {

/// A manifold inherits the forces of one whose normal agrees to this cosine.
constexpr float kSameContact = 0.8F;

std::size_t nearestPoint(const Manifold& manifold, const glm::vec3& arm, float& squared) {
    std::size_t nearest = 0;
    squared = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const glm::vec3 apart = manifold.points[i].xyz - arm;
        nearest = glm::dot(apart, apart) < squared ? i : nearest;
        squared = std::min(squared, glm::dot(apart, apart));
    }
    return nearest;
}

}  // namespace

void inheritForces(const Manifold& old, std::span<Manifold> manifolds, float size) {
    Manifold* heir = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (Manifold& manifold : manifolds) {
        const float agreement = glm::dot(manifold.normal.xyz, old.normal.xyz);
        float squared = 0;
        if (manifolds.size() > 1) nearestPoint(manifold, old.points[0].xyz, squared);
        const float unlikeness = squared + 20 * size * size * (1 - agreement);
        if (agreement > kSameContact && unlikeness < least) {
            least = unlikeness;
            heir = &manifold;
        }
    }
    if (heir == nullptr) return;
    for (std::size_t i = 0; i < old.count; ++i) {
        float squared = 0;
        if (old.forces[i] > 0) heir->forces[nearestPoint(*heir, old.points[i].xyz, squared)] += old.forces[i];
    }
    heir->friction = {heir->friction.xyz + old.friction.xyz, heir->friction.w + old.friction.w};
    heir->rolling.xyz += old.rolling.xyz;
}

}  // namespace sinew
