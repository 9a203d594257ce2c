// Everything that ImGui draws.
#pragma once

#include "window/editor.hpp"
#include "window/widgets/widgets.hpp"

namespace sinew::viewer::ui {

/// Lays the window out and draws all of the below that is showing.
void drawInterface(Editor& editor);

void drawToolbar(Editor& editor);
void drawTransport(Editor& editor);
/// Cuts its space from the top of the view.
void drawHeading(Editor& editor);
/// Draws the viewports' captions and legends, and handles the mouse in them.
void drawViewportOverlays(Editor& editor);
void drawViewControls(Editor& editor);
/// Cuts its space from the bottom of the panel, if that is open.
void drawNotices(Editor& editor);
/// `done` is from 0 to 1.
void paintProgressBar(Rect bar, double done);
void drawDialogs(Editor& editor);

// The tabs.
void drawDemos(Editor& editor);
void drawWorld(Editor& editor);
void drawCompare(Editor& editor);
void drawTools(Editor& editor);
void drawList(Editor& editor);
void drawBody(Editor& editor);
void drawMesh(Editor& editor);
void drawOverlays(Editor& editor);
void drawInspector(Editor& editor);
void drawPlots(Editor& editor);

// Parts of the Body tab.
void drawProperties(Editor& editor, const BodyDef& def);
void drawJoint(Editor& editor, ItemId joint);
void drawTraceToggles(Editor& editor);

inline constexpr float kVectorLabelFraction = 0.33F;
// Labelled fields. When a number has been typed into one, `apply` is called after the frame, with its index.
void numberRow(Editor& editor, std::string_view label, std::span<const double> values,
               const std::function<void(int, double)>& apply);
void numberRow(Editor& editor, std::string_view label, const Vec3& values,
               const std::function<void(int, double)>& apply);
void numberRow(Editor& editor, std::string_view label, double value, const std::function<void(double)>& apply);
void readingRow(std::string_view label, std::span<const double> values, std::string_view unit);

/// A button that does what a key does, and names the key in its tooltip.
void shortcutButton(Editor& editor, std::string_view label, std::string_view chord, ButtonStyle style = {});
/// "mesh-pile" becomes "Mesh pile".
std::string displayName(std::string_view name);

}  // namespace sinew::viewer::ui
