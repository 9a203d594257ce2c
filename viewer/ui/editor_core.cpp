#include "ui/editor_core.hpp"

#include <algorithm>
#include <sinew/internal/path_text.hpp>

#include "ui/file_chooser.hpp"

namespace sinew::viewer::ui {
namespace fs = std::filesystem;
namespace {

/// Whether `file` is a material, a texture or a proxy that was dropped along with a mesh among `files`.
bool isCompanion(const fs::path& file, const std::vector<fs::path>& files) {
    if (!isObjFile(file)) {
        const std::set<std::string> kinds{".mtl", ".png", ".jpg", ".jpeg", ".tga", ".bmp"};
        return kinds.contains(extensionOf(file)) && std::ranges::any_of(files, isObjFile);
    }
    return std::ranges::any_of(files, [&](fs::path owner) { return owner.replace_extension(".proxy.obj") == file; });
}

}  // namespace

void EditorCore::update(double seconds) {
    jobs.collect();
    hotReload.update(seconds);
}

void EditorCore::openFiles(const std::vector<fs::path>& files, const fs::path& proxy) {
    // Scenes first, so that the meshes are dropped into them.
    for (const fs::path& file : files) {
        if (!isObjFile(file) && !isCompanion(file, files)) loader.openFile(file);
    }
    for (const fs::path& file : files) {
        if (isObjFile(file) && !isCompanion(file, files)) meshes.importFile(file, proxy);
    }
}

void EditorCore::reload() {
    if (!session.source().file.empty()) {
        loader.reloadFile();
    } else if (meshes.current() != nullptr) {
        meshes.reimport(meshes.current()->options);
    }
}

void EditorCore::save(const fs::path& file) {
    Scene scene = session.stage().capture();
    scene.camera = session.camera.placement();
    saveScene(scene, file);
    session.markSaved();
    watcher.watch(fs::absolute(file));  // So that this write does not trigger a reload.
    session.notices.post(Severity::Info, "Saved " + utf8Of(file));
}

}  // namespace sinew::viewer::ui
