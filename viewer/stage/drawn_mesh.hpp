// The triangles that are drawn for a body.
#pragma once

#include <sinew/internal/skin.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer {

struct SkinnedSurface {
    Surface surface{};                   ///< With its long edges split, so that it can bend.
    std::vector<SkinWeights> weights{};  ///< For each vertex.
};

/// `body` is any deforming body of that shape.
SkinnedSurface skinnedSurface(const Shape& shape, const World& world, BodyId body);

/// In world space, deformed as the body is now. Cloth gives its faces; ropes and free particles have no triangles.
Mesh drawnMesh(const Stage& stage, BodyId body);

}  // namespace sinew::viewer
