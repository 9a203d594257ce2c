#include "ui/editor_core.hpp"

#include <algorithm>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/whole_file.hpp>

namespace sinew::viewer::ui {
namespace fs = std::filesystem;
namespace {

/// Whether `file` is a material, a texture, a buffer or a proxy that was dropped along with a mesh among `files`.
bool isCompanion(const fs::path& file, const std::vector<fs::path>& files) {
    if (!isMeshFile(file)) {
        const std::set<std::string> kinds{".mtl", ".png", ".jpg", ".jpeg", ".tga", ".bmp", ".gif", ".bin"};
        return kinds.contains(extensionOf(file)) && std::ranges::any_of(files, isMeshFile);
    }
    return std::ranges::any_of(files, [&](fs::path owner) { return owner.replace_extension(".proxy.obj") == file; });
}

}  // namespace

void EditorCore::update(double seconds) {
    if (exporting) {
        constexpr double kExportSeconds = 0.1;
        bool goesOn = false;
        session.notices.tryRun([&] { goesOn = !exporting->advance(kExportSeconds); });
        if (!goesOn) exporting.reset();
        return;
    }
    jobs.collect();
    hotReload.update(seconds);
}

void EditorCore::openFiles(const std::vector<fs::path>& files, const ImportOptions& options) {
    // Scenes first, so that the meshes are dropped into them.
    for (const fs::path& file : files) {
        if (!isMeshFile(file) && !isCompanion(file, files)) loader.openFile(file);
    }
    for (const fs::path& file : files) {
        if (isMeshFile(file) && !isCompanion(file, files)) meshes.importFile(file, options);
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
    refuseToReplace(file, session.stage().files());
    saveScene(scene, file);
    session.markSaved();
    watcher.watch(fs::absolute(file));  // So that this write does not trigger a reload.
    session.notices.post(Severity::Info, "Saved " + utf8Of(file));
}

}  // namespace sinew::viewer::ui
