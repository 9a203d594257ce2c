// Builds scenes in background jobs, and gives them to the session. Failures become notices.
#pragma once

#include "ui/job_queue.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

/// Each call cancels any scene that is still loading.
class SceneLoader {
public:
    SceneLoader(Session& session, JobQueue& jobs) : session_(session), jobs_(jobs) {}

    void openFloor();
    /// `isDefault` is as in `SceneSource`.
    void openDemo(const Demo& demo, bool isDefault = false);
    void openFile(const std::filesystem::path& file);
    /// Rebuilds the open demo with other parameters.
    void setParameters(const Parameters& parameters);
    /// Reads the open scene's file again. The scene must have come from one.
    void reloadFile();
    /// Restarts the scene under `comparison`. One that begins uses the restart state or the current one, by
    /// `fromStart`.
    void compare(const Comparison& comparison, bool fromStart);

private:
    enum class Mode : std::uint8_t { Open, Reload };
    using MakeScenarios = std::function<std::vector<Scenario>(const Feedback&)>;

    void loadFile(const std::filesystem::path& file, Mode mode);
    void load(const SceneSource& source, MakeScenarios make, Mode mode);
    /// `make` runs on the worker thread, and `finish` on the main one.
    void addJob(const std::string& title, MakeScenarios make, std::function<void(Playback)> finish);

    Session& session_;
    JobQueue& jobs_;
};

}  // namespace sinew::viewer::ui
