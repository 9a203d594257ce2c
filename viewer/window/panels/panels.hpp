// Everything that ImGui draws.
#pragma once

#include "ui/text.hpp"
#include "window/desk.hpp"
#include "window/kit/widgets.hpp"

namespace sinew::viewer::ui {

/// Lays the window out and draws all of the below that is showing.
void drawInterface(Desk& desk);

void drawToolbar(Desk& desk);
void drawTransport(Desk& desk);
/// Takes its room from the top of the view.
void drawHeading(Desk& desk);
/// The captions and legend on the pictures, and the mouse in them.
void drawViews(Desk& desk);
/// Takes its room from the foot of the panel, if that is open.
void drawNotices(Desk& desk);
void drawDialogs(Desk& desk);

// The tabs.
void drawDemos(Desk& desk);
void drawWorld(Desk& desk);
void drawCompare(Desk& desk);
void drawTools(Desk& desk);
void drawBody(Desk& desk);
void drawMesh(Desk& desk);
void drawOverlays(Desk& desk);
void drawInspector(Desk& desk);
void drawPlots(Desk& desk);

/// A button that does what a key does, and names the key in its tooltip.
void chordButton(Desk& desk, std::string_view label, std::string_view chord, ButtonStyle style = {});
/// Its name, or else its kind and number.
std::string titleOf(const Actor& actor);
/// "mesh-pile" becomes "Mesh pile".
std::string spoken(std::string_view name);

}  // namespace sinew::viewer::ui
