// The triangles that the renderer draws for a body, worked out on the CPU for export.
#pragma once

#include "stage/stage.hpp"

namespace sinew::viewer {

/// In world space, deformed as the body is now. Cloth gives its faces; ropes and free particles have no triangles.
Mesh drawnMesh(const Stage& stage, BodyId body);

}  // namespace sinew::viewer
