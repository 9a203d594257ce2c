// The open document and its run, with the camera, the selection, the playback controls and undo. Failures throw
// `Error`.
#pragma once

#include "ui/comparison.hpp"
#include "ui/document/history.hpp"
#include "ui/notices.hpp"
#include "ui/playback.hpp"
#include "ui/selection.hpp"
#include "ui/step_clock.hpp"

namespace sinew::viewer::ui {

inline constexpr double kMinTimeScale = 1.0 / 32;
inline constexpr double kMaxTimeScale = 4;

struct ViewOptions {
    Overlays overlays{};
    bool selectionOnly = false;
    bool seeThrough = false;
    std::optional<int> treeLevel{};
    // For the selection.
    bool arrows = false;
    bool trails = false;
    bool pairAlone = false;  ///< While the inspector is shown.
};

class Session {
public:
    using Change = std::function<void(Document&)>;

    /// Starts on an empty floor.
    Session();

    /// Switches to another scene, and resets the camera and the view options. It plays, unless there is only a floor.
    void open(Playback playback, SceneSource source = {});
    /// Switches to another of `history().projects()`, and pauses.
    void reopen(std::uint64_t project);
    /// Makes a document that has another script the next revision of this one, and runs it from its start.
    void replace(const std::string& name, Playback playback);
    /// Runs the document from its start under `comparison`, and plays.
    void compare(const Comparison& comparison);
    /// Returns whether the window may close. With unsaved edits, it warns and refuses unless that warning is showing.
    [[nodiscard]] bool confirmClose();
    /// Notes that the document is as in `file`, which becomes its name. With none, only that it needs no saving.
    void markSaved(const std::filesystem::path& file = {});

    [[nodiscard]] const Document& document() const { return *playback_.document(); }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const SceneSource& source() const { return history_.project().source; }
    [[nodiscard]] bool unsaved() const { return history_.project().unsaved(); }
    [[nodiscard]] const Playback& playback() const { return playback_; }
    [[nodiscard]] const Comparison& comparison() const { return comparison_; }
    /// The stage that is measured, and that the tools work on.
    [[nodiscard]] const Stage& stage() const { return playback_.stages()[focus_]; }
    /// The index of that stage among those shown side by side.
    [[nodiscard]] std::size_t focus() const { return focus_; }
    void setFocus(std::size_t stage);
    /// Increases whenever `stage` changes.
    [[nodiscard]] std::uint64_t revision() const { return pastRevisions_ + playback_.revision(); }

    /// Takes the steps for `seconds` of real time, but stops once they have taken `timeBudget` seconds to compute.
    void advance(double seconds, double timeBudget = std::numeric_limits<double>::infinity());
    /// Whether `advance` would do anything.
    [[nodiscard]] bool running() const;
    /// The interpolation fraction between the last two steps.
    [[nodiscard]] double fraction() const { return running() ? clock_.fraction() : 1; }
    /// The achieved / requested simulation speed, smoothed over recent frames.
    [[nodiscard]] double speedFraction() const { return speedFraction_; }
    /// Those that drive the scene's player, and its joints.
    [[nodiscard]] HeldKeys usedKeys() const;
    /// Sets the keys that are down, for a player and for joints. One that is let go before a step still counts in it.
    void holdKeys(const HeldKeys& held);

    // These pause.
    void stepForward();
    void stepBack();
    void seek(std::uint64_t step);
    /// As `Playback::seekAsRecorded`.
    void seekAsRecorded(std::uint64_t step);

    void restart();
    /// As `Playback::measureSince`, for the first few of the selection.
    bool measureSince(std::uint64_t first, double seconds) { return playback_.measureSince(first, seconds); }

    /// Changes a copy of the document, and makes that the next revision.
    void edit(const std::string& name, const Change& change);
    /// Likewise, for an edit that goes by where `bodies` are seen. In a run, the document first takes their poses.
    void editInPlace(const std::string& name, const ItemSet& bodies, const Change& change);
    void endGesture() { history_.endGesture(); }
    /// Makes the run's state the document.
    void keepMoment();
    void undo();
    void redo();

    [[nodiscard]] const Selection& selected() const { return selection_; }
    /// The selected bodies that are on `stage`, in the order of selection.
    [[nodiscard]] const std::vector<BodyId>& selection() const { return selection_.onStage(); }
    void select(const std::vector<BodyId>& bodies);
    void selectItems(const ItemSet& bodies, const ItemSet& joints = {});
    /// Selects only the subject or, with `extend`, toggles it. The rest is as in `Selection`.
    void select(const Subject& subject, bool extend, std::optional<std::size_t> particle = {}, bool endB = false);

    /// Fits the selection in the viewport, or every body if nothing is selected.
    void frame();
    /// The width / height of each stage's viewport.
    [[nodiscard]] double aspect() const { return aspect_; }
    /// Zooms out as the viewport narrows, so that the same width of the scene stays visible.
    void setAspect(double aspect);
    /// The body that the camera keeps up with, in place of a demo's player.
    [[nodiscard]] const std::optional<Subject>& followed() const { return followed_; }
    void follow(const std::optional<Subject>& body);
    /// Moves the camera to keep up with it, as it is at that fraction of the last step.
    void updateCamera(double fraction);

    Camera camera{};
    bool paused = false;
    double timeScale = 1;
    StepInput input{};  ///< Fed to each new step.
    ViewOptions view{};
    Notices notices{};
    std::function<void()> onOpen = [] {};  ///< Called when another project is shown.
    std::function<void()> onLoad = [] {};  ///< Likewise, and also when its file may have changed.

private:
    void run(Playback playback);
    void step(const StepInput& next);
    void travel(const std::function<void()>& move);
    void showProject();
    void updateSelection();

    Playback playback_;
    History history_;
    Comparison comparison_;
    Selection selection_;
    std::optional<Subject> followed_;
    StepClock clock_;
    std::size_t focus_ = 0;
    std::uint64_t pastRevisions_ = 0;
    double speedFraction_ = 1;
    double aspect_ = 16.0 / 9;
    bool needsFraming_ = true;  ///< The next `setAspect` frames the scene, once its viewport is known.
    std::optional<Grab> lastGrab_;
    HeldKeys lastKeys_;  ///< Of the last step.
    HeldKeys heldKeys_;
    bool playerTookOver_ = false;
};

}  // namespace sinew::viewer::ui
