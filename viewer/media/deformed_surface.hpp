#pragma once

#include "stage/stage.hpp"

namespace sinew::viewer {

/// What is drawn for a soft solid, a rope or a cloth, in the frame of the body's pose. Its triangles stay the same
/// until it tears. None for a body that keeps its shape.
std::optional<Surface> deformedSurfaceOf(const World& world, const Entity& entity);

}  // namespace sinew::viewer
