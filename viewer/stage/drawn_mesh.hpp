// The triangles that are drawn for a body.
#pragma once

#include <sinew/internal/shapes.hpp>
#include <sinew/internal/skin.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer {

struct SkinnedSurface {
    Surface surface{};                   ///< Subdivided, so that it can bend.
    std::vector<SkinWeights> weights{};  ///< For each vertex.
};

/// Subdivides the shape's surface and binds it to the particles of `body`, any soft body of that shape.
SkinnedSurface skinnedSurface(const Shape& shape, const World& world, BodyId body);

/// In world space, deformed as the body is now. Cloth gives its faces; ropes and free particles have no triangles.
Mesh drawnMesh(const Stage& stage, BodyId body);

}  // namespace sinew::viewer
