// The debug geometry of a stage, as marks. No graphics.
#pragma once

#include "render/marks.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

struct OverlayOptions {
    std::span<const BodyId> only{};  ///< Empty: every body.
    std::optional<int> treeLevel{};  ///< 0 is the root; none: every level.
};

/// As of the last step, so draw them over a `fraction` of 1.
Marks overlayMarks(const Stage& stage, const Overlays& overlays, const OverlayOptions& options = {});

/// How many levels the broad phase's tree has.
int treeLevels(const Stage& stage);

struct LegendEntry {
    Rgba color;
    std::string_view label;
};

/// What an overlay's colours mean.
std::vector<LegendEntry> legend(Overlay overlay);

}  // namespace sinew::viewer
