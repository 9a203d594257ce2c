// The particles and links that fill a shape. All skeletons of one shape share them, whatever their mass and softness.
#pragma once

#include "collision/mover.hpp"
#include "skeleton/weights.hpp"

namespace sinew {

struct SkeletonLink {
    std::uint16_t a = 0;
    std::uint16_t b = 0;
    float length = 0;  ///< m
    /// 1/m². Times the body's mass and the square of its speed of sound, it is the spring's N/m.
    float stiffness = 0;
    /// 1/m. Strain is measured against the length, or against the usual spacing if the link is much shorter.
    float perLength = 0;
};

/// Four nearby particles. Links cannot tell a body from its mirror image, but the sign of their volume can.
struct VolumeGuard {
    std::array<std::uint16_t, 4> corners{};
    float perVolume = 0;  ///< 1 / `tripleProduct` at rest
};

inline float tripleProduct(const std::array<std::uint16_t, 4>& corners, std::span<const glm::vec3> points) {
    const glm::vec3& origin = points[corners[0]];
    return glm::dot(glm::cross(points[corners[1]] - origin, points[corners[2]] - origin), points[corners[3]] - origin);
}

struct Skeleton {
    std::vector<glm::vec3> particles{};  ///< m, in the body's frame
    std::vector<float> shares{};         ///< Of the mass; they sum to 1.
    std::vector<float> perShares{};      ///< Their reciprocals.
    std::vector<SkeletonLink> links{};
    std::vector<VolumeGuard> tetrahedra{};

    /// What a soft body collides as. A ball or drum stays one round part, so that it rolls.
    Cells cells{};
    std::vector<Weights> cellWeights{};  ///< For each vertex of each cell; none if it is round.

    float size = 0;                 ///< m, the longest side of the shape's bounds
    float spacing = 0;              ///< m between particles, roughly
    float topFrequencySquared = 0;  ///< 1/m²: of the fastest vibration, over the square of the speed of sound
    glm::vec3 center{0};            ///< m, of the particles' mass: the origin, to within the fit
    glm::mat3 perGyration{0};       ///< 1/m², the inverse of their inertia per unit mass
};

Skeleton makeSkeleton(const Solid& solid, const Collider& collider);

}  // namespace sinew
