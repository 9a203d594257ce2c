#include "window/shortcuts.hpp"

#include <algorithm>

#include "ui/selection_edits.hpp"

namespace sinew::viewer::ui {
namespace {

void toggleFlag(bool& flag) { flag = !flag; }

void scaleTime(Editor& editor, double factor) {
    editor.session.timeScale = std::clamp(editor.session.timeScale * factor, kMinTimeScale, kMaxTimeScale);
}

void zoomPanels(Editor& editor, float change) { editor.zoom = std::clamp(editor.zoom + change, 0.75F, 2.5F); }

void look(Editor& editor, View view) {
    editor.session.camera.look(view);
    editor.session.camera.orthographic = true;
}

void toggleFollow(Editor& editor) {
    Session& session = editor.session;
    if (session.followed()) return session.follow(std::nullopt);
    if (session.selection().empty()) throw Error("Select a body for the camera to follow.");
    session.follow(Subject::of(session.stage().entity(session.selection().back())));
}

void cut(Editor& editor) {
    editor.copy();
    removeSelection(editor.session);
}

void stepInspector(Editor& editor, int by) {
    if (editor.inspecting()) editor.inspector.movePage(by);
}

void frameAll(Editor& editor) {
    editor.session.frame();
    if (editor.inspecting()) editor.inspector.frame(editor.session);
}

/// Closes a dialog, or else cancels jobs or a joint, dismisses notices or deselects, in that order.
void escape(Editor& editor) {
    if (editor.exporting || editor.fileDialog || editor.helpOpen) {
        editor.exporting.reset();
        editor.fileDialog.reset();
        editor.helpOpen = false;
    } else if (editor.jobs.progress()) {
        editor.jobs.cancel();
    } else if (editor.tools.firstEnd()) {
        editor.tools.cancelJoint();
    } else if (!editor.session.notices.all().empty()) {
        editor.session.notices.clear();
    } else {
        editor.session.select({});
        editor.chooseTool(Tool::Grab);
    }
}

ShortcutGroup mouseGestures() {
    return {"Mouse and touch",
            {{"Click", "Select"},
             {"Shift+click", "Select more"},
             {"Ctrl+drag", "Select in a rectangle"},
             {"Drag a body", "Pull and throw it"},
             {"... paused", "Slide it, or use its handles"},
             {"Drag", "Orbit; or right-drag"},
             {"Shift+drag", "Pan; or middle-drag"},
             {"Wheel", "Zoom, or carry a body away"},
             {"Ctrl+click", "Type a value; or click its name"},
             {"Two fingers", "Pan, and pinch to zoom"}}};
}

/// These are held down, so the demo reads them from its `Controls`.
ShortcutGroup gameKeys() { return {"Games", {{"Arrows", "Walk, or drive and steer"}, {"Z", "Jump, or brake"}}}; }

ShortcutGroup timeShortcuts() {
    return {"Time",
            {{"Space", "Pause or play", [](Editor& editor) { toggleFlag(editor.session.paused); }},
             {".", "Step forward", [](Editor& editor) { editor.session.stepForward(); }, true},
             {",", "Step back", [](Editor& editor) { editor.session.stepBack(); }, true},
             {"R", "Restart", [](Editor& editor) { editor.session.restart(); }},
             {"Ctrl+K", "Keep this moment", [](Editor& editor) { editor.session.keepMoment(); }},
             {"-", "Half as fast", [](Editor& editor) { scaleTime(editor, 0.5); }},
             {"+", "Twice as fast", [](Editor& editor) { scaleTime(editor, 2); }},
             {"=", "", [](Editor& editor) { scaleTime(editor, 2); }},
             {"]", "Next demo", [](Editor& editor) { editor.loader.cycleDemo(1); }},
             {"[", "Previous demo", [](Editor& editor) { editor.loader.cycleDemo(-1); }}}};
}

ShortcutGroup buildShortcuts() {
    return {"Build",
            {{"1", "Grab", [](Editor& editor) { editor.chooseTool(Tool::Grab); }},
             {"2", "Shoot", [](Editor& editor) { editor.chooseTool(Tool::Shoot); }},
             {"3", "Add", [](Editor& editor) { editor.chooseTool(Tool::Add); }},
             {"4", "Join", [](Editor& editor) { editor.chooseTool(Tool::Join); }},
             {"5", "Resize", [](Editor& editor) { editor.chooseTool(Tool::Resize); }},
             {"6", "Select several", [](Editor& editor) { editor.chooseTool(Tool::Select); }},
             {"D", "Drop the mesh again", [](Editor& editor) { editor.meshes.drop(1); }},
             {"H", "Pin or unpin", [](Editor& editor) { togglePin(editor.session); }},
             {"S", "Snapping", [](Editor& editor) { toggleFlag(editor.tools.options.snap.on); }},
             {"Ctrl+A", "Select all",
              [](Editor& editor) { editor.session.select(foregroundBodies(editor.session.stage())); }},
             {"Ctrl+D", "Duplicate", [](Editor& editor) { duplicateSelection(editor.session); }},
             {"Ctrl+X", "Cut", cut},
             {"Ctrl+C", "Copy", [](Editor& editor) { editor.copy(); }},
             {"Ctrl+V", "Paste", [](Editor& editor) { editor.paste(); }},
             {"Delete", "Delete", [](Editor& editor) { removeSelection(editor.session); }},
             {"Ctrl+Z", "Undo", [](Editor& editor) { editor.session.undo(); }, true},
             {"Ctrl+Y", "Redo", [](Editor& editor) { editor.session.redo(); }, true},
             {"Ctrl+Shift+Z", "", [](Editor& editor) { editor.session.redo(); }, true}}};
}

ShortcutGroup fileShortcuts() {
    return {"Files",
            {{"Ctrl+O", "Open a mesh or scene", [](Editor& editor) { editor.openFileDialog(FileAction::Open); }},
             {"Ctrl+N", "Empty floor", [](Editor& editor) { editor.loader.openFloor(); }},
             {"Ctrl+S", "Save the scene", [](Editor& editor) { editor.saveOrAsk(); }},
             {"Ctrl+Shift+S", "Save as", [](Editor& editor) { editor.openFileDialog(FileAction::SaveScene); }},
             {"Ctrl+E", "Export a mesh, clip or recording",
              [](Editor& editor) { editor.openFileDialog(FileAction::Export); }},
             {"F5", "Reload", [](Editor& editor) { editor.reload(); }},
             {"F12", "Screenshot", [](Editor& editor) { editor.wantsScreenshot = true; }},
             {"Ctrl+Q", "Quit", [](Editor& editor) { editor.wantsQuit = true; }}}};
}

ShortcutGroup viewShortcuts() {
    return {"View",
            {{"F", "Frame the selection, or all", frameAll},
             {"7", "From the front", [](Editor& editor) { look(editor, View::Front); }},
             {"8", "From the side", [](Editor& editor) { look(editor, View::Side); }},
             {"9", "From above", [](Editor& editor) { look(editor, View::Top); }},
             {"0", "Orthographic", [](Editor& editor) { toggleFlag(editor.session.camera.orthographic); }},
             {"W", "Follow the selection", toggleFollow},
             {"U", "Its arrows", [](Editor& editor) { toggleFlag(editor.session.view.arrows); }},
             {"Y", "Its trails", [](Editor& editor) { toggleFlag(editor.session.view.trails); }},
             {"Tab", "Hide the panels", [](Editor& editor) { toggleFlag(editor.hidden); }},
             {"X", "See through", [](Editor& editor) { toggleFlag(editor.session.view.seeThrough); }},
             {"G", "GJK and EPA inspector",
              [](Editor& editor) { editor.showTab(editor.inspecting() ? Tab::Body : Tab::Collide); }},
             {"Right", "Its next iteration", [](Editor& editor) { stepInspector(editor, 1); }, true},
             {"Left", "Its previous one", [](Editor& editor) { stepInspector(editor, -1); }, true},
             {"Ctrl+=", "Larger panels", [](Editor& editor) { zoomPanels(editor, 0.25); }},
             {"Ctrl++", "", [](Editor& editor) { zoomPanels(editor, 0.25); }},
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
    static const std::vector<ShortcutGroup> groups{mouseGestures(), gameKeys(),      overlayShortcuts(),
                                                   viewShortcuts(), fileShortcuts(), timeShortcuts(),
                                                   buildShortcuts()};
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
