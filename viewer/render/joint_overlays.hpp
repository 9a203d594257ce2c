// The overlays that draw joints: their axes and limits, and their loads.
#pragma once

#include <span>

#include "render/debug_geometry.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

/// Each is drawn at the size of its bodies, or at `minSize` (m) if that is more.
void drawJointAxes(const Stage& stage, std::span<const JointId> joints, DebugGeometry& geometry, double minSize = 0);
/// Colours each by its load over its strength. One that cannot break goes by the greatest force on any that cannot.
void drawJointLoads(const Stage& stage, std::span<const JointId> joints, DebugGeometry& geometry);

}  // namespace sinew::viewer
