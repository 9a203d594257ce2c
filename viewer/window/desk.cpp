#include "window/desk.hpp"

#include "ui/text.hpp"

namespace sinew::viewer::ui {

void Desk::showTab(Tab shown) {
    tab = shown;
    panelOpen = true;
    const std::vector<BodyId>& selection = session.selection();
    if (tab == Tab::Mesh && !selection.empty()) library.chooseMeshOf(selection.back());
    if (tab != Tab::Collide) return;
    if (const std::optional<BodyPair> pair = pairToInspect(session.stage(), selection)) {
        session.select({pair->a, pair->b});
        session.paused = true;
        session.frame();
    }
}

std::vector<Rect> Desk::pictures() const {
    return splitView(layout.view, session.playback().stages().size() + (inspecting() ? 1 : 0), 2);
}

void Desk::browse(Errand errand) {
    using Mode = FileChooser::Mode;
    const std::string scene = utf8(pathFromUtf8(library.source().title).stem());
    switch (errand) {
        case Errand::Open:
            browser = {errand, {Mode::Read, {".obj", ".json", ".jsonc"}, folder}};
            break;
        case Errand::ChooseProxy:
            browser = {errand, {Mode::Read, {".obj"}, library.mesh()->file.parent_path()}};
            break;
        case Errand::SaveScene:
            browser = {errand, {Mode::Write, {".json", ".jsonc"}, folder}, scene + ".json"};
            break;
        case Errand::ExportMeshes:
            browser = {errand, {Mode::Write, {".obj"}, folder}, scene + "-posed.obj"};
            break;
        case Errand::ExportProxy:
            browser = {errand, {Mode::Write, {".obj"}, folder}, library.mesh()->imported.body.name + ".proxy.obj"};
            break;
    }
    helpOpen = false;
}

void Desk::submit(const std::string& name) {
    if (!browser) return;
    const std::filesystem::path before = browser->chooser.folder();
    const std::optional<std::filesystem::path> file = browser->chooser.choose(name);
    browser->focusName = true;
    if (browser->chooser.folder() != before && browser->name == name) browser->name.clear();
    if (!file) return;
    switch (browser->errand) {
        case Errand::Open:
            library.openFiles({*file});
            break;
        case Errand::ChooseProxy: {
            ImportOptions options = library.mesh()->options;
            options.proxy = *file;
            options.generateProxy = false;
            library.reimport(options);
            break;
        }
        case Errand::SaveScene:
            library.saveScene(*file);
            break;
        case Errand::ExportMeshes:
            library.exportMeshes(*file);
            break;
        case Errand::ExportProxy:
            library.exportProxy(*file);
            break;
    }
    folder = file->parent_path();
    browser.reset();
}

}  // namespace sinew::viewer::ui
