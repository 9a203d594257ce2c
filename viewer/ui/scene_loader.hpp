// Builds scenes in background jobs, and gives them to the session. Failures become notices.
#pragma once

#include "ui/job_queue.hpp"
#include "ui/recovery.hpp"
#include "ui/scene_link.hpp"

namespace sinew::viewer::ui {

/// Each call cancels any scene that is still loading.
class SceneLoader {
public:
    SceneLoader(Session& session, JobQueue& jobs) : session_(session), jobs_(jobs) {}

    void openFloor();
    /// `isDefault` is as in `SceneSource`.
    void openDemo(const Demo& demo, bool isDefault = false);
    /// Opens the demo this many places on in the list from the one that is loading, or else the open one.
    void cycleDemo(int by);
    void openFile(const std::filesystem::path& file);
    /// Throws `Error` at once for a wrong demo or slider; a wrong view is left out, with a notice. With no demo and no
    /// scene, it opens the default demo.
    void openLink(const SceneLink& link);
    void recover(Recovery& recovery, const Recovery::Offer& offer);
    /// Those that the open demo is being rebuilt with, or else its present ones.
    [[nodiscard]] const Parameters& parameters() const;
    /// Rebuilds the open demo, with all that was added to it.
    void setParameters(const Parameters& parameters);
    /// Reads the open scene's file again, as an edit that can be undone. The scene must have come from one.
    void reloadFile();

private:
    using Make = std::function<Document(const Feedback&)>;
    /// What the job in hand is making.
    struct Request {
        const Demo* demo = nullptr;
        Parameters parameters{};
    };

    void open(const SceneSource& source, Make make);
    /// `make` runs in the background, and `finish` between frames.
    void addJob(const std::string& title, Request request, Make make, std::function<void(Playback)> finish);
    [[nodiscard]] bool isLoading() const { return jobs_.has("scene"); }

    Session& session_;
    JobQueue& jobs_;
    Request request_;
};

}  // namespace sinew::viewer::ui
