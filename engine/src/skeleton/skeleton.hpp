// The particles and links that fill a shape. All skeletons of one shape share them, whatever their mass and softness.
#pragma once

#include "collision/swept_collider.hpp"
#include "skeleton/soft_kernels.hpp"

namespace sinew {

struct SkeletonLink {
    std::uint16_t a = 0;
    std::uint16_t b = 0;
    float length = 0;  ///< m
    /// 1/m². Times the body's mass and the square of its speed of sound, it is the spring's N/m.
    float stiffness = 0;
};

struct Skeleton {
    std::vector<glm::vec3> particles{};  ///< m, in the body's frame
    std::vector<float> shares{};         ///< Of the mass; they sum to 1.
    std::vector<SkeletonLink> links{};

    std::vector<LinkBatch> linkBatches{};
    std::vector<TetrahedronBatch> tetrahedra{};
    Modes modes{};

    /// What a soft body collides as. A ball or drum stays one round part, so that it rolls.
    Cells cells{};
    std::vector<Weights> cellWeights{};  ///< For each lane of the cells' vertices; none if it is round.
    CellSkin skin{};

    float size = 0;     ///< m, the longest side of the shape's bounds
    float spacing = 0;  ///< m between particles, roughly

    [[nodiscard]] bool isRound() const { return cellWeights.empty(); }
};

Skeleton makeSkeleton(const Solid& solid, const Collider& collider);

}  // namespace sinew
