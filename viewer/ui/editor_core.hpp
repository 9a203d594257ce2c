// The editor without its window: everything that can run, and be tested, with no display.
#pragma once

#include <sinew/internal/mesh_files.hpp>

#include "ui/hot_reload.hpp"
#include "ui/inspector.hpp"
#include "ui/timeline_export.hpp"
#include "ui/tools.hpp"

namespace sinew::viewer::ui {

inline constexpr std::array<std::string_view, 3> kSceneExtensions{".json", ".jsonc", kBundleExtension};

/// Goes by the extension.
bool isSceneFile(const std::filesystem::path& file);

class EditorCore {
public:
    /// Finishes background jobs, polls for changed files and keeps the recovery copies. An export of the timeline runs
    /// in their place.
    /// With `holdsJobs`, the scene is left as it is.
    void update(double seconds, bool holdsJobs = false);
    /// A scene file replaces the scene, and each mesh that it does not use is dropped into it. `options` are for each
    /// mesh.
    void openFiles(const std::vector<std::filesystem::path>& files, const ImportOptions& options = {});
    /// Gives `share` a link to the document and the view, once that is made.
    void makeLink(std::function<void(const SceneLink&)> share);
    /// Reads the scene's file again, or else the current mesh's.
    void reload();
    /// Saves the document as a scene or a bundle, with the camera and colours. Throws `Error`.
    void save(const std::filesystem::path& file);
    /// Whether this viewer was the last to write the document's file, which can then be saved over without asking.
    [[nodiscard]] bool ownsFile() const;
    void copy();
    void paste();

    Session session{};
    JobQueue jobs{session.notices};
    FileWatcher watcher{};
    SceneLoader loader{session, jobs};
    MeshImporter meshes{session, jobs, watcher};
    HotReload hotReload{session, loader, meshes, watcher};
    Tools tools{session};
    Inspector inspector{};
    Recovery recovery{session.notices};
    std::optional<TimelineExport> exporting{};
    std::optional<Document> clipboard{};

private:
    /// The project that was last saved to each file, and the file's time then.
    std::map<std::filesystem::path, std::pair<std::uint64_t, std::filesystem::file_time_type>> written_;
};

}  // namespace sinew::viewer::ui
