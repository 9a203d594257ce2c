// Reads scenes and meshes again when their files change.
#pragma once

#include <set>

#include "ui/mesh_importer.hpp"
#include "ui/scene_loader.hpp"

namespace sinew::viewer::ui {

class HotReload {
public:
    /// Takes over `session.onLoad`, to watch the files of each scene.
    HotReload(Session& session, SceneLoader& loader, MeshImporter& meshes, FileWatcher& watcher);
    HotReload(const HotReload&) = delete;
    HotReload& operator=(const HotReload&) = delete;

    /// Polls the files if enough real time (s) has passed.
    void update(double seconds);

    bool enabled = true;

private:
    void watchScene();
    void fileChanged(const std::filesystem::path& file);

    Session& session_;
    SceneLoader& loader_;
    MeshImporter& meshes_;
    FileWatcher& watcher_;
    std::set<std::filesystem::path> sceneFiles_;  ///< The scene's file, and the meshes that it names.
    double sincePoll_ = 0;                        ///< s
};

}  // namespace sinew::viewer::ui
