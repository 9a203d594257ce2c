// Where scenes and meshes come from and go to. Reading is done by jobs, whose failures become notices.
#pragma once

#include "ui/comparison.hpp"
#include "ui/disk.hpp"
#include "ui/jobs.hpp"
#include "ui/session.hpp"
#include "ui/shelf.hpp"

namespace sinew::viewer::ui {

/// What the running scene was made from.
struct Source {
    std::string title = "Empty floor";
    const Demo* demo = nullptr;
    Parameters parameters{};
    std::filesystem::path file{};  ///< A scene file, absolute.
    bool welcome = false;          ///< The user did not choose it, so it gives way to their first mesh.
};

class Library {
public:
    explicit Library(Session& session) : jobs(session.notices), session_(session) {}

    /// Finishes jobs and looks for changed files.
    void update(double seconds);
    [[nodiscard]] const Source& source() const { return source_; }

    void openFloor();
    void openDemo(const Demo& demo, bool welcome = false);
    /// Remakes the open demo.
    void setParameters(const Parameters& parameters);
    /// A scene file replaces the scene, and a mesh is dropped into it. `proxy` collides in each mesh's place.
    void openFiles(const std::vector<std::filesystem::path>& files, const std::filesystem::path& proxy = {});
    /// Reads the scene's file again, or else the current mesh's.
    void reload();
    /// Undoes the last edit. With none left, it brings back the last edited scene that another replaced.
    void undo();
    /// What that would undo; empty if nothing.
    [[nodiscard]] std::string_view nextUndo() const;
    /// If closing would lose edits, it warns and returns false, unless that warning is already on show.
    [[nodiscard]] bool mayClose();

    [[nodiscard]] const Comparison& comparison() const { return comparison_; }
    /// Restarts the scene in two versions. When a comparison begins, `fromStart` says which moment they share.
    void compare(const Comparison& comparison, bool fromStart);

    [[nodiscard]] const std::vector<ShelvedMesh>& meshes() const { return meshes_; }
    /// Null while there is none. The calls below act on it.
    [[nodiscard]] const ShelvedMesh* mesh() const { return meshes_.empty() ? nullptr : &meshes_[current_]; }
    void chooseMesh(std::size_t index) { current_ = index; }
    /// Makes a body's mesh the current one.
    void chooseMeshOf(BodyId body);
    /// Reads it again, and changes every copy of it.
    void reimport(const ImportOptions& options);
    void drop(int copies);
    /// Replaces the scene with it alone on a floor.
    void showAlone();

    // These throw `Error`.
    /// The present moment, with the camera and colours.
    void saveScene(const std::filesystem::path& file);
    /// The selection, or else everything but the ground, as it is drawn now.
    void exportMeshes(const std::filesystem::path& file);
    void exportProxy(const std::filesystem::path& file);

    Jobs jobs;
    bool followFiles = true;                ///< Whether a file that changes is read again.
    std::function<void()> onScene = [] {};  ///< Called when another scene has opened.
    std::function<void()> onMesh = [] {};   ///< Called when a mesh has been brought in.

private:
    using MakeActs = std::function<std::vector<Act>(const Feedback&)>;

    struct SetAside {
        Playback playback;
        Source source;
        Camera camera;
        Comparison comparison;
        Act uncompared;
    };

    void replace(Playback playback, bool keepCamera);
    void stageActs(const std::string& title, MakeActs make, std::function<void(Playback)> show);
    void open(const Source& source, MakeActs make, bool same);
    void adopt(const Source& source, Playback playback, bool same);
    void openSceneFile(const std::filesystem::path& file, bool same);
    void openMesh(const std::filesystem::path& file, const std::filesystem::path& proxy);
    void reimport(std::size_t index, const ImportOptions& options);
    void shelve(ShelvedMesh mesh);
    void watch(const ShelvedMesh& mesh);
    void fileChanged(const std::filesystem::path& file);

    Session& session_;
    Source source_;
    Comparison comparison_;
    Act uncompared_;
    std::optional<SetAside> setAside_;
    std::vector<ShelvedMesh> meshes_;
    std::size_t current_ = 0;
    FileWatch watch_;
    std::set<std::filesystem::path> sceneFiles_;  ///< The scene's file, and the meshes that it names.
    double sincePoll_ = 0;                        ///< s
};

}  // namespace sinew::viewer::ui
