// Builds the debug geometry of each overlay. No OpenGL.
#pragma once

#include "render/debug_geometry.hpp"
#include "stage/overlay.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

struct OverlayOptions {
    std::span<const BodyId> only{};  ///< Empty: every body.
    std::optional<int> treeLevel{};  ///< 0 is the root; none: every level.
};

/// Shows the last step without interpolation, so draw the bodies with a `fraction` of 1.
DebugGeometry overlayGeometry(const Stage& stage, const Overlays& overlays, const OverlayOptions& options = {});

/// How many levels the broad phase's tree has.
int treeLevels(const Stage& stage);

/// What an overlay's colours mean.
std::vector<LegendEntry> legend(Overlay overlay);

}  // namespace sinew::viewer
