// What the user is looking at and has chosen, and the commands that need no file or pointer. Failures throw `Error`.
#pragma once

#include "render/camera.hpp"
#include "ui/clock.hpp"
#include "ui/edits.hpp"
#include "ui/notices.hpp"
#include "ui/playback.hpp"

namespace sinew::viewer::ui {

inline constexpr double kSlowestTime = 1.0 / 32;
inline constexpr double kFastestTime = 4;

struct ViewOptions {
    Overlays overlays{};
    bool selectionOnly = false;
    bool seeThrough = false;
    std::optional<int> treeLevel{};
};

class Session {
public:
    /// On an empty floor.
    Session();

    /// Returns what was running before.
    Playback show(Playback playback, bool keepCamera = false);
    [[nodiscard]] const Playback& playback() const { return playback_; }
    /// The stage that the panels describe. An edit is made to every stage, so that they stay comparable.
    [[nodiscard]] const Stage& stage() const { return playback_.stages()[focus_]; }
    [[nodiscard]] std::size_t focus() const { return focus_; }
    void setFocus(std::size_t stage);
    /// Grows whenever `stage` changes.
    [[nodiscard]] std::uint64_t revision() const { return pastRevisions_ + playback_.revision(); }
    [[nodiscard]] Act act(bool fromStart) { return playback_.act(fromStart); }

    /// Takes the steps that fall due, but stops once they have cost `patience` seconds.
    void advance(double seconds, double patience = std::numeric_limits<double>::infinity());
    /// Whether `advance` would do anything.
    [[nodiscard]] bool running() const;
    /// How far between the last two steps to draw.
    [[nodiscard]] double fraction() const { return running() ? clock_.fraction() : 1; }
    /// The share of the speed asked for that the machine has lately kept up.
    [[nodiscard]] double pace() const { return pace_; }

    // These pause.
    void stepForward();
    void stepBack();
    void seek(std::uint64_t step);
    void undo();
    void redo();

    void restart();
    void startHere() { playback_.startHere(); }
    /// Fits the selection in the picture, or else everything.
    void frame();
    /// In place of the one that a scene just shown would open with.
    void setCamera(const Camera& chosen);
    /// Of each stage's picture.
    [[nodiscard]] double aspect() const { return aspect_; }
    /// Draws the camera back as the picture narrows, so that the subject stays in it.
    void setAspect(double aspect);

    /// In the order chosen. Every one is on `stage`.
    [[nodiscard]] const std::vector<BodyId>& selection() const { return selection_; }
    void select(std::vector<BodyId> bodies);
    /// Selects the spot's body alone, or else adds it to the selection or takes it out.
    void select(const Spot& spot, bool extend);

    void edit(const std::string& name, const Playback::Change& change, Lasting lasting = Lasting::ThisRun);
    /// Applies `change` to each selected body.
    void editSelection(const std::string& name, const std::function<void(Stage&, BodyId)>& change, Lasting lasting);
    /// Remakes each selected body, for good, from its edited description.
    void redefineSelection(const std::string& name, const std::function<void(SceneBody&)>& change);
    /// Returns the bodies that `make` added to `stage`.
    std::vector<BodyId> add(const std::string& name, const std::function<std::vector<BodyId>(Stage&)>& make);
    void endGesture() { playback_.endGesture(); }
    void markSaved() { playback_.markSaved(); }
    void duplicateSelection();
    void removeSelection();
    /// Whether the last body or particle that was selected is pinned.
    [[nodiscard]] bool selectionPinned() const;
    void togglePin();
    void setGravity(const Vec3& gravity);

    Camera camera{};
    bool paused = false;
    double timeScale = 1;
    Input input{};  ///< For the steps to come.
    ViewOptions view{};
    Notices notices{};

private:
    [[nodiscard]] Spot pinSpot(BodyId body) const;
    void dropMissingSelection();

    Playback playback_;
    StepClock clock_;
    std::size_t focus_ = 0;
    std::uint64_t pastRevisions_ = 0;
    double pace_ = 1;
    double aspect_ = 16.0 / 9;
    bool justShown_ = true;  ///< The camera has yet to meet the new scene's pictures.
    std::optional<Grab> lastGrab_;
    std::vector<BodyId> selection_;
    Spot clicked_;
};

}  // namespace sinew::viewer::ui
