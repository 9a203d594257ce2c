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

/// Subdivides a soft body's surface and binds it to its particles. It serves all bodies of that shape and resolution.
SkinnedSurface skinnedSurface(const World& world, const Entity& entity);

/// In world space, deformed as the body is now. Cloth gives its faces; ropes and free particles have no triangles.
Mesh drawnMesh(const Stage& stage, BodyId body);

}  // namespace sinew::viewer
