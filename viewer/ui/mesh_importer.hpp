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
    /// Reads the mesh of that index again, and replaces the shape of every copy of it.
    void reimport(std::size_t index, const ImportOptions& options);

    /// Frames the current mesh if an edit, an undo or a redo has changed its size so much that it cannot be seen well.
    void update();

    [[nodiscard]] std::size_t count() const { return meshes_.size(); }
    /// The version of a mesh that the document has, or else its latest.
    [[nodiscard]] const MeshAsset& at(std::size_t index) const;
    /// The mesh that the Mesh tab shows; null while there is none.
    [[nodiscard]] const MeshAsset* current() const { return meshes_.empty() ? nullptr : &at(current_); }
    void select(std::size_t index) { current_ = index; }
    /// Makes a body's mesh the current one, first measuring it if it came with the scene.
    void selectMeshOf(BodyId body);

    // These act on the current mesh, if there is one.
    void reimport(const ImportOptions& options);
    /// The copies are like the selected one, or else the last in the scene, in all but their place and motion.
    void drop(int copies);
    void dropAsCloth();
    /// Replaces the scene with the mesh on an empty floor.
    void showAlone();

    std::function<void()> onImport = [] {};  ///< Called when `importFile` has finished.

private:
    /// Every import of one file, since undo can bring an earlier one back. The latest is last.
    using Versions = std::deque<MeshAsset>;

    [[nodiscard]] DocumentBody bodyToDrop() const;
    void drop(const DocumentBody& body, int copies);
    void add(MeshAsset asset);
    void replace(MeshAsset fresh);
    void watch(const MeshAsset& asset);

    Session& session_;
    JobQueue& jobs_;
    FileWatcher& watcher_;
    std::deque<Versions> meshes_;
    std::size_t current_ = 0;
    const MeshAsset* shown_ = nullptr;  ///< `current` at the last `update`.
};

}  // namespace sinew::viewer::ui
