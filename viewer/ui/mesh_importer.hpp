// Imports meshes in background jobs, and keeps their copies in the scene up to date. Failures become notices.
#pragma once

#include "ui/file_watcher.hpp"
#include "ui/job_queue.hpp"
#include "ui/mesh_asset.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

class MeshImporter {
public:
    /// Each mesh's files are added to `watcher`.
    MeshImporter(Session& session, JobQueue& jobs, FileWatcher& watcher)
        : session_(session), jobs_(jobs), watcher_(watcher) {}

    /// Reads a mesh and drops it into the scene.
    void importFile(const std::filesystem::path& file, const ImportOptions& options);
    /// Reads one of `all` again, and replaces the shape of every copy of it.
    void reimport(std::size_t index, const ImportOptions& options);

    [[nodiscard]] const std::vector<MeshAsset>& all() const { return assets_; }
    /// The mesh that the Mesh tab shows; null while there is none.
    [[nodiscard]] const MeshAsset* current() const { return assets_.empty() ? nullptr : &assets_[current_]; }
    void select(std::size_t index) { current_ = index; }
    /// Makes a body's mesh the current one, first adding it to `all` if it came with the scene.
    void selectMeshOf(BodyId body);

    // These act on the current mesh, if there is one.
    void reimport(const ImportOptions& options);
    void drop(int copies);
    void dropAsCloth();
    /// Replaces the scene with the mesh on an empty floor.
    void showAlone();

    std::function<void()> onImport = [] {};  ///< Called when `importFile` has finished.

private:
    void add(MeshAsset asset);
    void replace(MeshAsset fresh);
    void watch(const MeshAsset& asset);

    Session& session_;
    JobQueue& jobs_;
    FileWatcher& watcher_;
    std::vector<MeshAsset> assets_;
    std::size_t current_ = 0;
};

}  // namespace sinew::viewer::ui
