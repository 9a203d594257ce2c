// Stages that run on one clock, with their past and the user's edits.
#pragma once

#include "ui/timeline.hpp"

namespace sinew::viewer::ui {

/// How long an edit lasts.
enum class Lasting : std::uint8_t {
    ThisRun,  ///< Until a restart, unless it is made at the very start.
    Always,   ///< It is made to the start as well.
};

/// A call that throws `Error` leaves everything as it was.
class Playback {
public:
    /// Is applied to each stage in turn.
    using Change = std::function<void(Stage&)>;

    explicit Playback(const std::vector<Act>& acts);
    Playback(const std::vector<Act>& acts, const TimelineLimits& limits);

    [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] std::uint64_t now() const { return stages_.front().steps(); }
    /// Steps per second.
    [[nodiscard]] double rate() const { return stages_.front().world().settings().rate; }
    /// Grows whenever the stages change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Whether everything is asleep and nothing but the user could wake it.
    [[nodiscard]] bool resting() const { return resting_; }

    /// Takes a new step. If the present was in the past, the old future is forgotten.
    void step(const Input& input = {});
    /// Goes to the nearest step that the timeline holds, exactly as it was, and keeps the future.
    void seek(std::uint64_t step);
    void restart();
    /// Makes the present the moment to restart from.
    void startHere();
    /// The first stage as an act of its own: as it starts, or else as it is now.
    [[nodiscard]] Act act(bool fromStart);

    /// Edits with one name are undone together, until `endGesture` is called.
    void edit(const std::string& name, const Change& change, Lasting lasting = Lasting::ThisRun);
    void endGesture() { gesture_.clear(); }
    /// Returns to the moment before the last edit.
    void undo() { travel(undo_, redo_); }
    void redo() { travel(redo_, undo_); }
    /// The edits' names; empty if there is none.
    [[nodiscard]] std::string_view nextUndo() const { return undo_.empty() ? std::string_view() : undo_.back().name; }
    [[nodiscard]] std::string_view nextRedo() const { return redo_.empty() ? std::string_view() : redo_.back().name; }
    /// Whether there are edits, and they have changed since `markSaved`.
    [[nodiscard]] bool unsaved() const { return !saved_ && !undo_.empty(); }
    void markSaved() { saved_ = true; }

private:
    struct Version {
        std::string name;
        Moment moment;
        Moment start;
        std::uint64_t run;
    };

    [[nodiscard]] Moment save() const;
    void restore(const Moment& moment);
    void advance(const Input& input);
    void replay(std::uint64_t step);
    void leaveFuture();
    void remember(Version version);
    void travel(std::deque<Version>& from, std::deque<Version>& to);

    std::vector<Stage> stages_;
    std::vector<Hand> hands_;
    Moment start_;
    Timeline timeline_;
    StepHook hook_;                    ///< The first act's.
    std::vector<BodyId> firstBodies_;  ///< Those that it expects.
    bool scripted_;
    bool resting_ = false;
    bool saved_ = true;
    std::uint64_t revision_ = 0;
    std::uint64_t run_ = 0;  ///< How many restarts led to the present.
    std::deque<Version> undo_;
    std::deque<Version> redo_;
    std::string gesture_;
};

}  // namespace sinew::viewer::ui
