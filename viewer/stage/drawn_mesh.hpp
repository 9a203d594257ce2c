// The triangles that the renderer draws for a body, worked out on the CPU for export.
#pragma once

#include <sinew/debug/skin.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer {

/// How each vertex of a skeleton's surface follows its particles.
std::vector<debug::SkinWeights> surfaceWeights(const World& world, BodyId skeleton, const debug::Surface& surface);

/// In world space, deformed as the body is now. Cloth gives its faces; ropes and free particles have no triangles.
Mesh drawnMesh(const Stage& stage, BodyId body);

}  // namespace sinew::viewer
