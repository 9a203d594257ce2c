// The editor without its window: everything that can run, and be tested, with no display.
#pragma once

#include "ui/hot_reload.hpp"
#include "ui/inspector.hpp"
#include "ui/timeline_export.hpp"
#include "ui/tools.hpp"

namespace sinew::viewer::ui {

struct EditorCore {
    /// Finishes background jobs and polls for changed files. An export of the timeline runs in their place.
    void update(double seconds);
    /// A scene file replaces the scene, and a mesh is dropped into it. `options` are for each mesh.
    void openFiles(const std::vector<std::filesystem::path>& files, const ImportOptions& options = {});
    /// Reads the scene's file again, or else the current mesh's.
    void reload();
    /// Saves the current state as a scene or a bundle, with the camera and colours. Throws `Error`.
    void save(const std::filesystem::path& file);

    Session session{};
    JobQueue jobs{session.notices};
    FileWatcher watcher{};
    SceneLoader loader{session, jobs};
    MeshImporter meshes{session, jobs, watcher};
    HotReload hotReload{session, loader, meshes, watcher};
    Tools tools{session};
    Inspector inspector{};
    std::optional<TimelineExport> exporting{};
};

}  // namespace sinew::viewer::ui
