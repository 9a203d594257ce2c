// The Tools tab: the options of the mouse tools.
#include "ui/document/body_properties.hpp"
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

void drawNewBody(NewBody& body) {
    heading("New body");
    radioGroup("primitive", body.primitive, 3);
    slider("Size", body.size, {0.01, 10, "%.2f m", true});
    if (body.primitive == Primitive::Cloth) return hint("It starts above the point that you click.");
    enabledIf(!body.isStatic, [&] { slider("Softness", body.softness, {0, kMaxSoftness}); });
    toggle("Static scenery", body.isStatic);
    tooltip("Nothing moves it.");
    if (body.primitive != Primitive::Wheel || body.isStatic) return;
    hint("Click the side of a body, and the wheel is hinged to it there.");
    toggle("In pairs", body.inPairs);
    tooltip("Another goes on the far side.");
    toggle("Driven by the arrow keys", body.isDriven);
}

}  // namespace

void drawTools(Editor& editor) {
    ToolOptions& options = editor.tools.options;
    heading("Tool");
    if (Tool tool = editor.tools.tool(); radioGroup("tool", tool, 3))
        editor.defer([&editor, tool] { editor.tools.choose(tool); });
    switch (editor.tools.tool()) {
        case Tool::Grab:
            hint(
                "Drag a body or a particle to pull it, and let go to throw it. While paused, drag a body to slide it, "
                "or select it or a joint and use the arrows and rings.");
            break;
        case Tool::Shoot:
            heading("Shot");
            slider("Radius", options.shotRadius, {0.005, 5, "%.3f m", true});
            slider("Speed", options.shotSpeed, {1, 500, "%.0f m/s", true});
            slider("Softness", options.shotSoftness, {0, kMaxSoftness});
            break;
        case Tool::Add:
            drawNewBody(options.body);
            break;
        case Tool::Join:
            heading("New joint");
            radioGroup("joint", options.joint, 3);
            hint(infoOf(options.joint).description);
            hint("Click a body, and then another. The ground or the air stands for the world.");
            break;
        case Tool::Resize:
            hint("Click a body, and drag the handle on one of its faces. Body takes sizes as numbers.");
            break;
        case Tool::Select:
            hint("Drag a rectangle round bodies. A click adds a body or a joint, or takes it out.");
            break;
    }
    heading("Placing");
    toggle("Jointed bodies move together", editor.tools.manipulator.withJointed);
    toggle("Snap", options.snap.on, "S");
    enabledIf(options.snap.on, [&] {
        slider("Grid", options.snap.distance, {0.001, 2, "%.3f m", true});
        slider("Angle", options.snap.degrees, {1, 90, "%.0f°"});
    });
}

}  // namespace sinew::viewer::ui
