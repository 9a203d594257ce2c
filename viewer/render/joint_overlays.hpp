// The overlays that draw joints: their axes and limits, and their loads.
#pragma once

#include <span>

#include "render/debug_geometry.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

void drawJointAxes(const Stage& stage, std::span<const JointId> joints, DebugGeometry& geometry);
/// Colours each by its load over its strength. One that cannot break goes by the greatest force on any that cannot.
void drawJointLoads(const Stage& stage, std::span<const JointId> joints, DebugGeometry& geometry);

}  // namespace sinew::viewer
