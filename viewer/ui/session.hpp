// The open scene, with its camera, selection, playback controls, edits and undo. Failures throw `Error`.
#pragma once

#include <filesystem>

#include "demos/demo.hpp"
#include "render/camera.hpp"
#include "ui/comparison.hpp"
#include "ui/edits.hpp"
#include "ui/notices.hpp"
#include "ui/playback.hpp"
#include "ui/step_clock.hpp"

namespace sinew::viewer::ui {

inline constexpr double kMinTimeScale = 1.0 / 32;
inline constexpr double kMaxTimeScale = 4;

struct ViewOptions {
    Overlays overlays{};
    bool selectionOnly = false;
    bool seeThrough = false;
    std::optional<int> treeLevel{};
};

/// Where the running scene came from.
struct SceneSource {
    std::string title = "Empty floor";
    const Demo* demo = nullptr;
    Parameters parameters{};
    std::filesystem::path file{};  ///< A scene file, absolute.
    bool isDefault = false;        ///< Opened at startup unasked, so the first imported mesh replaces it.
};

/// An open scene, with its history.
struct Document {
    Playback playback;
    SceneSource source{};
    Comparison comparison{};
    Scenario baseline{};  ///< During a comparison, the scenario that both sides were made from.
};

class Session {
public:
    /// Starts on an empty floor.
    Session();

    /// Switches to another scene: resets the camera and the view options, and plays.
    void open(Document document);
    /// Switches to a new version of the same scene. It keeps the view options, and the camera unless it is a demo.
    void reload(Document document);
    /// Switches to the same scene under `comparison`, and plays. `baseline` is as in `Document`.
    void showComparison(Playback playback, const Comparison& comparison, Scenario baseline);
    /// Returns whether the window may close. With unsaved edits, it warns and refuses unless that warning is showing.
    [[nodiscard]] bool confirmClose();

    [[nodiscard]] const Playback& playback() const { return document_.playback; }
    [[nodiscard]] const SceneSource& source() const { return document_.source; }
    /// Changes only `source`, so that the sliders show the new values while the demo is being rebuilt.
    void setParameters(const Parameters& parameters) { document_.source.parameters = parameters; }
    [[nodiscard]] const Comparison& comparison() const { return document_.comparison; }
    /// The stage that the panels describe. An edit is made to every stage, so that they stay comparable.
    [[nodiscard]] const Stage& stage() const { return document_.playback.stages()[focus_]; }
    /// The index of that stage among those shown side by side.
    [[nodiscard]] std::size_t focus() const { return focus_; }
    void setFocus(std::size_t stage);
    /// Increases whenever `stage` changes.
    [[nodiscard]] std::uint64_t revision() const { return pastRevisions_ + document_.playback.revision(); }
    /// The scenario to make a comparison from: that of the running comparison, or else as `Playback::scenario`.
    [[nodiscard]] Scenario baseline(bool fromStart);

    /// Takes the steps for `seconds` of real time, but stops once they have taken `timeBudget` seconds to compute.
    void advance(double seconds, double timeBudget = std::numeric_limits<double>::infinity());
    /// Whether `advance` would do anything.
    [[nodiscard]] bool running() const;
    /// The interpolation fraction between the last two steps.
    [[nodiscard]] double fraction() const { return running() ? clock_.fraction() : 1; }
    /// The achieved / requested simulation speed, smoothed over recent frames.
    [[nodiscard]] double speedFraction() const { return speedFraction_; }

    /// Sets the keys that are down, for a scene with a player. One that is let go before a step still counts in it.
    void setControls(const Controls& held);

    // These pause.
    void stepForward();
    void stepBack();
    void seek(std::uint64_t step);
    /// Undoes the last edit. With none left, it reopens the last edited document that another replaced.
    void undo();
    void redo();

    /// The name of what `undo` would undo; empty if nothing.
    [[nodiscard]] std::string_view nextUndo() const;
    void restart();
    void setRestartPoint() { document_.playback.setRestartPoint(); }
    /// Fits the selection in the viewport, or every body if nothing is selected.
    void frame();
    /// The width / height of each stage's viewport.
    [[nodiscard]] double aspect() const { return aspect_; }
    /// Zooms out as the viewport narrows, so that the same width of the scene stays visible.
    void setAspect(double aspect);

    /// In the order of selection. Every one is on `stage`.
    [[nodiscard]] const std::vector<BodyId>& selection() const { return selection_; }
    void select(std::vector<BodyId> bodies);
    /// Selects only the anchor's body or, with `extend`, toggles it in the selection.
    void select(const BodyPoint& anchor, bool extend);

    void edit(const std::string& name, const Playback::Change& change, EditScope scope = EditScope::CurrentRun);
    /// Applies `change` to each selected body.
    void editSelection(const std::string& name, const std::function<void(Stage&, BodyId)>& change, EditScope scope);
    /// Applies `change` to each selected body's description, as a persistent edit.
    void redefineSelection(const std::string& name, const std::function<void(SceneBody&)>& change);
    /// Returns the bodies that `make` added to `stage`.
    std::vector<BodyId> add(const std::string& name, const std::function<std::vector<BodyId>(Stage&)>& make);
    void endGesture() { document_.playback.endGesture(); }
    void markSaved() { document_.playback.markSaved(); }
    void duplicateSelection();
    void removeSelection();
    /// Whether the last body or particle that was selected is pinned.
    [[nodiscard]] bool selectionPinned() const;
    void togglePin();
    void setGravity(const Vec3& gravity);
    /// Hz, as in `Settings`.
    void setMaxSubstepRate(double rate);

    Camera camera{};
    bool paused = false;
    double timeScale = 1;
    StepInput input{};  ///< Fed to each new step.
    ViewOptions view{};
    Notices notices{};
    std::function<void()> onLoad = [] {};  ///< Called by `open` and `reload`.
    std::function<void()> onOpen = [] {};  ///< Called by `open`.

private:
    /// The bottom of the undo history, below the edits of the open document.
    struct ReplacedDocument {
        Document document;
        Camera camera;
    };

    void replaceDocument(Document document, bool keepCamera);
    [[nodiscard]] BodyPoint pinAnchor(BodyId body) const;
    void dropMissingSelection();

    Document document_;
    std::optional<ReplacedDocument> replaced_;
    StepClock clock_;
    std::size_t focus_ = 0;
    std::uint64_t pastRevisions_ = 0;
    double speedFraction_ = 1;
    double aspect_ = 16.0 / 9;
    bool needsFraming_ = true;  ///< The next `setAspect` frames the scene, once its viewport is known.
    std::optional<Grab> lastGrab_;
    Controls heldControls_;
    std::vector<BodyId> selection_;
    BodyPoint clicked_;
};

}  // namespace sinew::viewer::ui
