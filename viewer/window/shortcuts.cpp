#include "window/shortcuts.hpp"

#include <algorithm>

namespace sinew::viewer::ui {
namespace {

void toggleFlag(bool& flag) { flag = !flag; }

void scaleTime(Editor& editor, double factor) {
    editor.session.timeScale = std::clamp(editor.session.timeScale * factor, kMinTimeScale, kMaxTimeScale);
}

void zoomPanels(Editor& editor, float change) { editor.zoom = std::clamp(editor.zoom + change, 0.75F, 2.5F); }

void cycleDemo(Editor& editor, int by) {
    const Demo* open = editor.session.source().demo;
    const auto count = std::ssize(demos());
    const auto found = open == nullptr ? demos().end() : std::ranges::find(demos(), open->name, &Demo::name);
    const auto index = found == demos().end() ? 0 : (found - demos().begin() + by + count) % count;
    editor.loader.openDemo(demos()[static_cast<std::size_t>(index)]);
}

void stepInspector(Editor& editor, int by) {
    if (editor.inspecting()) editor.inspector.movePage(by);
}

void frameAll(Editor& editor) {
    editor.session.frame();
    if (editor.inspecting()) editor.inspector.frame(editor.session);
}

/// Closes a dialog, or else cancels jobs, dismisses notices or deselects, in that order.
void escape(Editor& editor) {
    if (editor.exporting || editor.fileDialog || editor.helpOpen) {
        editor.exporting.reset();
        editor.fileDialog.reset();
        editor.helpOpen = false;
    } else if (editor.jobs.progress()) {
        editor.jobs.cancel();
    } else if (!editor.session.notices.all().empty()) {
        editor.session.notices.clear();
    } else {
        editor.session.select({});
        editor.tools.tool = Tool::Grab;
    }
}

ShortcutGroup mouseGestures() {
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

/// These are held down, so the demo reads them from its `Controls`.
ShortcutGroup gameKeys() { return {"Games", {{"Arrows", "Walk, or drive and steer"}, {"Z", "Jump, or brake"}}}; }

ShortcutGroup timeShortcuts() {
    return {"Time",
            {{"Space", "Pause or play", [](Editor& editor) { toggleFlag(editor.session.paused); }},
             {".", "Step forward", [](Editor& editor) { editor.session.stepForward(); }, true},
             {",", "Step back", [](Editor& editor) { editor.session.stepBack(); }, true},
             {"R", "Restart", [](Editor& editor) { editor.session.restart(); }},
             {"-", "Half as fast", [](Editor& editor) { scaleTime(editor, 0.5); }},
             {"+", "Twice as fast", [](Editor& editor) { scaleTime(editor, 2); }},
             {"=", "", [](Editor& editor) { scaleTime(editor, 2); }},
             {"]", "Next demo", [](Editor& editor) { cycleDemo(editor, 1); }},
             {"[", "Previous demo", [](Editor& editor) { cycleDemo(editor, -1); }}}};
}

ShortcutGroup buildShortcuts() {
    return {"Build",
            {{"1", "Grab", [](Editor& editor) { editor.tools.tool = Tool::Grab; }},
             {"2", "Shoot", [](Editor& editor) { editor.tools.tool = Tool::Shoot; }},
             {"3", "Add", [](Editor& editor) { editor.tools.tool = Tool::Add; }},
             {"D", "Drop the mesh again", [](Editor& editor) { editor.meshes.drop(1); }},
             {"H", "Pin or unpin", [](Editor& editor) { editor.session.togglePin(); }},
             {"S", "Snapping", [](Editor& editor) { toggleFlag(editor.tools.options.snap.on); }},
             {"Ctrl+A", "Select all",
              [](Editor& editor) { editor.session.select(foregroundBodies(editor.session.stage())); }},
             {"Ctrl+D", "Duplicate", [](Editor& editor) { editor.session.duplicateSelection(); }},
             {"Delete", "Delete", [](Editor& editor) { editor.session.removeSelection(); }},
             {"Ctrl+Z", "Undo", [](Editor& editor) { editor.session.undo(); }, true},
             {"Ctrl+Y", "Redo", [](Editor& editor) { editor.session.redo(); }, true},
             {"Ctrl+Shift+Z", "", [](Editor& editor) { editor.session.redo(); }, true}}};
}

ShortcutGroup fileShortcuts() {
    return {"Files",
            {{"Ctrl+O", "Open a mesh or scene", [](Editor& editor) { editor.openFileDialog(FileAction::Open); }},
             {"Ctrl+N", "Empty floor", [](Editor& editor) { editor.loader.openFloor(); }},
             {"Ctrl+S", "Save the scene", [](Editor& editor) { editor.openFileDialog(FileAction::SaveScene); }},
             {"Ctrl+E", "Export a mesh, clip or recording",
              [](Editor& editor) { editor.openFileDialog(FileAction::Export); }},
             {"F5", "Reload", [](Editor& editor) { editor.reload(); }},
             {"F12", "Screenshot", [](Editor& editor) { editor.wantsScreenshot = true; }},
             {"Ctrl+Q", "Quit", [](Editor& editor) { editor.wantsQuit = true; }}}};
}

ShortcutGroup viewShortcuts() {
    return {"View",
            {{"F", "Frame the selection, or all", frameAll},
             {"Tab", "Hide the panels", [](Editor& editor) { toggleFlag(editor.hidden); }},
             {"X", "See through", [](Editor& editor) { toggleFlag(editor.session.view.seeThrough); }},
             {"G", "GJK and EPA inspector",
              [](Editor& editor) { editor.showTab(editor.inspecting() ? Tab::Body : Tab::Collide); }},
             {"Right", "Its next iteration", [](Editor& editor) { stepInspector(editor, 1); }, true},
             {"Left", "Its previous one", [](Editor& editor) { stepInspector(editor, -1); }, true},
             {"Ctrl+=", "Larger panels", [](Editor& editor) { zoomPanels(editor, 0.25); }},
             {"Ctrl+-", "Smaller panels", [](Editor& editor) { zoomPanels(editor, -0.25); }},
             {"Esc", "Close, cancel or deselect", escape},
             {"?", "This list", [](Editor& editor) { toggleFlag(editor.helpOpen); }},
             {"F1", "", [](Editor& editor) { toggleFlag(editor.helpOpen); }}}};
}

ShortcutGroup overlayShortcuts() {
    ShortcutGroup group{"Overlays", {}};
    for (const Overlay overlay : kEnumValues<Overlay>) {
        group.shortcuts.push_back(
            {kOverlayKeys[overlay], nameOf(overlay), [overlay](Editor& editor) { toggleOverlay(editor, overlay); }});
    }
    return group;
}

}  // namespace

const std::vector<ShortcutGroup>& shortcutGroups() {
    static const std::vector<ShortcutGroup> groups{mouseGestures(),   gameKeys(),       viewShortcuts(),
                                                   timeShortcuts(),   buildShortcuts(), fileShortcuts(),
                                                   overlayShortcuts()};
    return groups;
}

void runShortcut(Editor& editor, std::string_view chord, bool repeated) {
    if ((editor.fileDialog || editor.exporting) && chord != "Esc") return;
    for (const ShortcutGroup& group : shortcutGroups()) {
        for (const Shortcut& shortcut : group.shortcuts) {
            if (shortcut.chord == chord && shortcut.run && (shortcut.repeats || !repeated)) shortcut.run(editor);
        }
    }
}

void toggleOverlay(Editor& editor, Overlay overlay) {
    Overlays& shown = editor.session.view.overlays;
    if (shown.erase(overlay) == 0) shown.insert(overlay);
}

}  // namespace sinew::viewer::ui
