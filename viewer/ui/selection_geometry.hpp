// What is drawn over the selection: its joints, the arrows of its velocity and forces, and its trails.
#pragma once

#include "render/debug_geometry.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

/// How far back trails and plots reach.
inline constexpr double kTraceSeconds = 10;

/// The colour of a subject, or a channel, in the plots and the trails.
Rgba seriesColor(std::size_t index);

/// The first step whose readings the trails and the plots may need.
std::uint64_t firstTracedStep(const Playback& playback);

/// For the stage of that index. It is drawn on top of the bodies.
DebugGeometry selectionGeometry(const Session& session, std::size_t stage);
std::vector<LegendEntry> arrowLegend();

}  // namespace sinew::viewer::ui
