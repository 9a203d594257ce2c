#include "window/shortcuts.hpp"

#include <algorithm>

namespace sinew::viewer::ui {
namespace {

void flip(bool& flag) { flag = !flag; }

void scaleTime(Desk& desk, double factor) {
    desk.session.timeScale = std::clamp(desk.session.timeScale * factor, kSlowestTime, kFastestTime);
}

void zoomPanels(Desk& desk, float change) { desk.zoom = std::clamp(desk.zoom + change, 0.75F, 2.5F); }

void turnDemo(Desk& desk, int by) {
    const Demo* open = desk.library.source().demo;
    const auto count = std::ssize(demos());
    const auto found = open == nullptr ? demos().end() : std::ranges::find(demos(), open->name, &Demo::name);
    const auto index = found == demos().end() ? 0 : (found - demos().begin() + by + count) % count;
    desk.library.openDemo(demos()[static_cast<std::size_t>(index)]);
}

void turnPage(Desk& desk, int by) {
    if (desk.inspecting()) desk.inspector.turnBy(by);
}

void frameAll(Desk& desk) {
    desk.session.frame();
    if (desk.inspecting()) desk.inspector.frame(desk.session);
}

/// Undoes the topmost thing that is in the way.
void escape(Desk& desk) {
    if (desk.browser || desk.helpOpen) {
        desk.browser.reset();
        desk.helpOpen = false;
    } else if (desk.library.jobs.progress()) {
        desk.library.jobs.cancel();
    } else if (!desk.session.notices.all().empty()) {
        desk.session.notices.clear();
    } else {
        desk.session.select({});
        desk.tools.tool = Tool::Grab;
    }
}

ShortcutGroup mouse() {
    return {"Mouse",
            {{"Click", "Select"},
             {"Shift+click", "Select more"},
             {"Drag a body", "Pull and throw it"},
             {"... paused", "Slide it, or use its handles"},
             {"Drag", "Orbit; or right-drag"},
             {"Shift+drag", "Pan; or middle-drag"},
             {"Wheel", "Zoom, or carry a body away"},
             {"Ctrl+click", "Type a slider's value"}}};
}

ShortcutGroup playing() {
    return {"Time",
            {{"Space", "Pause or play", [](Desk& desk) { flip(desk.session.paused); }},
             {".", "Step forward", [](Desk& desk) { desk.session.stepForward(); }, true},
             {",", "Step back", [](Desk& desk) { desk.session.stepBack(); }, true},
             {"R", "Restart", [](Desk& desk) { desk.session.restart(); }},
             {"-", "Half as fast", [](Desk& desk) { scaleTime(desk, 0.5); }},
             {"+", "Twice as fast", [](Desk& desk) { scaleTime(desk, 2); }},
             {"=", "", [](Desk& desk) { scaleTime(desk, 2); }},
             {"]", "Next demo", [](Desk& desk) { turnDemo(desk, 1); }},
             {"[", "Previous demo", [](Desk& desk) { turnDemo(desk, -1); }}}};
}

ShortcutGroup building() {
    return {"Build",
            {{"1", "Grab", [](Desk& desk) { desk.tools.tool = Tool::Grab; }},
             {"2", "Shoot", [](Desk& desk) { desk.tools.tool = Tool::Shoot; }},
             {"3", "Add", [](Desk& desk) { desk.tools.tool = Tool::Add; }},
             {"D", "Drop the mesh again", [](Desk& desk) { desk.library.drop(1); }},
             {"H", "Pin or unpin", [](Desk& desk) { desk.session.togglePin(); }},
             {"S", "Snapping", [](Desk& desk) { flip(desk.tools.options.snap.on); }},
             {"Ctrl+A", "Select all", [](Desk& desk) { desk.session.select(subjects(desk.session.stage())); }},
             {"Ctrl+D", "Duplicate", [](Desk& desk) { desk.session.duplicateSelection(); }},
             {"Delete", "Delete", [](Desk& desk) { desk.session.removeSelection(); }},
             {"Ctrl+Z", "Undo", [](Desk& desk) { desk.library.undo(); }, true},
             {"Ctrl+Y", "Redo", [](Desk& desk) { desk.session.redo(); }, true},
             {"Ctrl+Shift+Z", "", [](Desk& desk) { desk.session.redo(); }, true}}};
}

ShortcutGroup files() {
    return {"Files",
            {{"Ctrl+O", "Open a mesh or scene", [](Desk& desk) { desk.browse(Errand::Open); }},
             {"Ctrl+N", "Empty floor", [](Desk& desk) { desk.library.openFloor(); }},
             {"Ctrl+S", "Save the scene", [](Desk& desk) { desk.browse(Errand::SaveScene); }},
             {"Ctrl+E", "Export as OBJ", [](Desk& desk) { desk.browse(Errand::ExportMeshes); }},
             {"F5", "Reload", [](Desk& desk) { desk.library.reload(); }},
             {"F12", "Screenshot", [](Desk& desk) { desk.wantsScreenshot = true; }},
             {"Ctrl+Q", "Quit", [](Desk& desk) { desk.wantsQuit = true; }}}};
}

ShortcutGroup view() {
    return {
        "View",
        {{"F", "Frame the selection, or all", frameAll},
         {"Tab", "Hide the panels", [](Desk& desk) { flip(desk.hidden); }},
         {"X", "See through", [](Desk& desk) { flip(desk.session.view.seeThrough); }},
         {"G", "GJK and EPA inspector", [](Desk& desk) { desk.showTab(desk.inspecting() ? Tab::Body : Tab::Collide); }},
         {"Right", "Its next iteration", [](Desk& desk) { turnPage(desk, 1); }, true},
         {"Left", "Its previous one", [](Desk& desk) { turnPage(desk, -1); }, true},
         {"Ctrl+=", "Larger panels", [](Desk& desk) { zoomPanels(desk, 0.25); }},
         {"Ctrl+-", "Smaller panels", [](Desk& desk) { zoomPanels(desk, -0.25); }},
         {"Esc", "Close, cancel or deselect", escape},
         {"?", "This list", [](Desk& desk) { flip(desk.helpOpen); }},
         {"F1", "", [](Desk& desk) { flip(desk.helpOpen); }}}};
}

ShortcutGroup overlays() {
    ShortcutGroup group{"Overlays", {}};
    for (std::size_t i = 0; i < kOverlays.size(); ++i) {
        group.shortcuts.push_back(
            {kOverlayKeys[i], kOverlays[i].name, [i](Desk& desk) { toggleOverlay(desk, kOverlays[i].overlay); }});
    }
    return group;
}

}  // namespace

const std::vector<ShortcutGroup>& shortcutGroups() {
    static const std::vector<ShortcutGroup> groups{mouse(), view(), playing(), building(), files(), overlays()};
    return groups;
}

void pressChord(Desk& desk, std::string_view chord, bool repeated) {
    if (desk.browser && chord != "Esc") return;
    for (const ShortcutGroup& group : shortcutGroups()) {
        for (const Shortcut& shortcut : group.shortcuts) {
            if (shortcut.chord == chord && shortcut.run && (shortcut.repeats || !repeated)) shortcut.run(desk);
        }
    }
}

void toggleOverlay(Desk& desk, Overlay overlay) {
    Overlays& shown = desk.session.view.overlays;
    if (shown.erase(overlay) == 0) shown.insert(overlay);
}

}  // namespace sinew::viewer::ui
