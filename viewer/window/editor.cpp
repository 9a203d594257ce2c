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
    std::vector<std::string> readable(kMeshExtensions.begin(), kMeshExtensions.end());
    switch (action) {
        case FileAction::Open:
            readable.insert(readable.end(), {".json", ".jsonc", ".sinew"});
            fileDialog = {action, {Mode::Read, readable, folder}};
            break;
        case FileAction::ChooseProxy:
            fileDialog = {action, {Mode::Read, readable, meshes.current()->file.parent_path()}};
            break;
        case FileAction::SaveScene:
            fileDialog = {action,
                          {Mode::Write, {".json", ".jsonc", ".sinew"}, folder},
                          scene + (extensionOf(session.source().file) == ".sinew" ? ".sinew" : ".json")};
            break;
        case FileAction::Export:
            fileDialog = {action,
                          {Mode::Write, {".obj", ".glb", ".gif", ".mp4", ".png", ".jpg", ".jpeg"}, folder},
                          scene + "-posed.obj"};
            break;
        case FileAction::ExportProxy:
            fileDialog = {action, {Mode::Write, {".obj"}, folder}, meshes.current()->imported.body.name + ".proxy.obj"};
            break;
    }
    helpOpen = false;
}

void Editor::exportTo(const std::filesystem::path& file) {
    if (extensionOf(file) == ".obj") return exportMeshes(session, file);
    if (std::ranges::count(kPictureExtensions, extensionOf(file)) == 0) {
        exporting.emplace(session, file, makeDraw());
        return;
    }
    requireExportable(session, file);
    writePicture(makeDraw()(), file);
    session.notices.post(Severity::Info, "Saved " + utf8Of(file));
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
        case FileAction::Export:
            exportTo(*file);
            break;
        case FileAction::ExportProxy:
            exportProxy(session, *meshes.current(), *file);
            break;
    }
    folder = file->parent_path();
    fileDialog.reset();
}

}  // namespace sinew::viewer::ui
