#include "window/editor.hpp"

#include <sinew/internal/path_text.hpp>

#include "ui/export.hpp"

namespace sinew::viewer::ui {

void Editor::showTab(Tab shown) {
    tab = shown;
    panelOpen = true;
    const std::vector<BodyId>& selection = session.selection();
    if (tab == Tab::Mesh && !selection.empty()) meshes.selectMeshOf(selection.back());
    if (tab != Tab::Collide) return;
    if (const std::optional<BodyPair> pair = pairToInspect(session.stage(), selection)) {
        session.select({pair->a, pair->b});
        session.paused = true;
        session.frame();
    }
}

std::vector<Rect> Editor::viewports() const {
    return splitView(layout.view, session.playback().stages().size() + (inspecting() ? 1 : 0), 2);
}

void Editor::openFileDialog(FileAction action) {
    using Mode = FileChooser::Mode;
    const std::string scene = utf8Of(pathFromUtf8(session.source().title).stem());
    switch (action) {
        case FileAction::Open:
            fileDialog = {action, {Mode::Read, {".obj", ".json", ".jsonc"}, folder}};
            break;
        case FileAction::ChooseProxy:
            fileDialog = {action, {Mode::Read, {".obj"}, meshes.current()->file.parent_path()}};
            break;
        case FileAction::SaveScene:
            fileDialog = {action, {Mode::Write, {".json", ".jsonc"}, folder}, scene + ".json"};
            break;
        case FileAction::ExportMeshes:
            fileDialog = {action, {Mode::Write, {".obj"}, folder}, scene + "-posed.obj"};
            break;
        case FileAction::ExportProxy:
            fileDialog = {action, {Mode::Write, {".obj"}, folder}, meshes.current()->imported.body.name + ".proxy.obj"};
            break;
    }
    helpOpen = false;
}

void Editor::submit(const std::string& name) {
    if (!fileDialog) return;
    const std::filesystem::path before = fileDialog->chooser.folder();
    const std::optional<std::filesystem::path> file = fileDialog->chooser.choose(name);
    fileDialog->focusName = true;
    if (fileDialog->chooser.folder() != before && fileDialog->name == name) fileDialog->name.clear();
    if (!file) return;
    switch (fileDialog->action) {
        case FileAction::Open:
            openFiles({*file});
            break;
        case FileAction::ChooseProxy: {
            ImportOptions options = meshes.current()->options;
            options.proxy = *file;
            options.generateProxy = false;
            meshes.reimport(options);
            break;
        }
        case FileAction::SaveScene:
            save(*file);
            break;
        case FileAction::ExportMeshes:
            exportMeshes(session, *file);
            break;
        case FileAction::ExportProxy:
            exportProxy(session, *meshes.current(), *file);
            break;
    }
    folder = file->parent_path();
    fileDialog.reset();
}

}  // namespace sinew::viewer::ui
