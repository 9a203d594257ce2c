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

void Editor::chooseTool(Tool tool) {
    tools.choose(tool);
    if (panelOpen && (tool == Tool::Shoot || tool == Tool::Add || tool == Tool::Join)) showTab(Tab::Tools);
}

std::vector<Rect> Editor::viewports() const {
    return splitView(layout.view, session.playback().stages().size() + (inspecting() ? 1 : 0), 2);
}

bool Editor::hasKey(std::string_view chord) const {
    if (!browser || chord == "Ctrl+Shift+Z") return true;
    if (chord.starts_with("Ctrl+"))
        return chord.size() == 6 && kBrowserControlKeys.find(chord.back()) != std::string_view::npos;
    return chord != "Tab" && chord != "F1" && chord != "F5" && chord != "F12";
}

void Editor::openFileDialog(FileAction action) {
    helpOpen = false;
    if (browser && action == FileAction::Open)
        return browser->pickFiles([this](const Browser::Files& files) { openFiles(files); });
    if (browser && action == FileAction::ChooseProxy) {
        return browser->pickFiles([this](const Browser::Files& files) {
            const auto mesh = std::ranges::find_if(files, isMeshFile);
            useProxy(mesh != files.end() ? *mesh : files.front());
        });
    }
    using Mode = FileChooser::Mode;
    const std::string scene = utf8Of(pathFromUtf8(session.source().title).stem());
    const std::filesystem::path& file = session.source().file;
    std::vector<std::string> readable(kMeshExtensions.begin(), kMeshExtensions.end());
    switch (action) {
        case FileAction::Open:
            readable.insert(readable.end(), kSceneExtensions.begin(), kSceneExtensions.end());
            fileDialog = {action, {Mode::Read, readable, folder}};
            break;
        case FileAction::ChooseProxy:
            fileDialog = {action, {Mode::Read, readable, meshes.current()->file.parent_path()}};
            break;
        case FileAction::SaveScene:
            if (browser) {
                // A download cannot refer to the files of its meshes.
                std::vector<std::string> kinds{".sinew"};
                if (!needsMeshFiles(session.document())) kinds.insert(kinds.begin(), ".json");
                fileDialog = {action, {Mode::Write, kinds, folder}, scene + kinds.front()};
                break;
            }
            fileDialog = {action,
                          {Mode::Write,
                           {kSceneExtensions.begin(), kSceneExtensions.end()},
                           file.empty() ? folder : file.parent_path()},
                          file.empty() ? scene + ".json" : utf8Of(file.filename())};
            break;
        case FileAction::Export:
            fileDialog = {action,
                          {Mode::Write, {".obj", ".glb", ".gif", ".mp4", ".png", ".jpg", ".jpeg", ".csv"}, folder},
                          scene + "-posed.obj"};
            break;
        case FileAction::ExportTable:
            fileDialog = {action, {Mode::Write, {".csv"}, folder}, scene + ".csv"};
            break;
        case FileAction::ExportProxy:
            fileDialog = {action, {Mode::Write, {".obj"}, folder}, meshes.current()->imported.body.name + ".proxy.obj"};
            break;
    }
    // On a phone, the focus would bring up a keyboard that is seldom needed.
    fileDialog->focusName = !isOnPhone();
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
    if (file) finishDialog(*file);
}

void Editor::download(std::string name) {
    if (!fileDialog || name.empty()) return;
    std::ranges::replace(name, '/', '-');
    if (!fileDialog->chooser.accepts(pathFromUtf8(name))) name += fileDialog->chooser.extensions().front();
    submit(name);
}

void Editor::confirmReplace() {
    if (fileDialog && !fileDialog->chooser.toReplace().empty()) finishDialog(fileDialog->chooser.toReplace());
}

void Editor::saveOrAsk() {
    if (!ownsFile()) return openFileDialog(FileAction::SaveScene);
    save(std::filesystem::path(session.source().file));
}

void Editor::useProxy(const std::filesystem::path& file) {
    ImportOptions options = meshes.current()->options;
    options.proxy = file;
    options.generateProxy = false;
    meshes.reimport(options);
}

void Editor::finishDialog(const std::filesystem::path& file) {
    switch (fileDialog->action) {
        case FileAction::Open:
            openFiles({file});
            break;
        case FileAction::ChooseProxy:
            useProxy(file);
            break;
        case FileAction::SaveScene:
            save(file);
            break;
        case FileAction::Export:
        case FileAction::ExportTable:
            exportTo(file);
            break;
        case FileAction::ExportProxy:
            exportProxy(session, *meshes.current(), file);
            break;
    }
    folder = file.parent_path();
    fileDialog.reset();
}

}  // namespace sinew::viewer::ui
