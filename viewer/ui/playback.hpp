// Steps one or more stages together, with a timeline for rewinding and an undo stack for edits.
#pragma once

#include "ui/timeline.hpp"

namespace sinew::viewer::ui {

/// Whether an edit survives a restart.
enum class EditScope : std::uint8_t {
    CurrentRun,  ///< Lost on restart, unless it is made before the first step.
    Persistent,  ///< Also applied to the state that a restart returns to.
};

/// A call that throws `Error` leaves everything as it was.
class Playback {
public:
    /// An edit, applied to each stage in turn. A body has the same handle in every stage.
    using Change = std::function<void(Stage&)>;

    explicit Playback(const std::vector<Scenario>& scenarios);
    Playback(const std::vector<Scenario>& scenarios, const TimelineLimits& limits);

    [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] std::uint64_t now() const { return stages_.front().steps(); }
    /// Steps per second.
    [[nodiscard]] double rate() const { return stages_.front().world().settings().rate; }
    /// Increases whenever the stages change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Whether everything is asleep and nothing but the user could wake it.
    [[nodiscard]] bool resting() const { return resting_; }

    /// Takes a step. After a rewind, this discards the recorded future.
    void step(const StepInput& input = {});
    /// Restores the recorded step nearest to `step`, bit for bit, and keeps the later ones.
    void seek(std::uint64_t step);
    void restart();
    /// Makes the current state the one that a restart returns to.
    void setRestartPoint();
    /// Captures the first stage as a scenario, in its restart state or its current one.
    [[nodiscard]] Scenario scenario(bool fromStart);

    /// Consecutive edits with the same name merge into one undo entry, until `endGesture` is called.
    void edit(const std::string& name, const Change& change, EditScope scope = EditScope::CurrentRun);
    void endGesture() { gesture_.clear(); }
    /// Restores the state from just before the last edit, which also rewinds time.
    void undo() { moveThroughHistory(undo_, redo_); }
    void redo() { moveThroughHistory(redo_, undo_); }
    /// The name of the edit that would be undone or redone; empty if there is none.
    [[nodiscard]] std::string_view nextUndo() const { return undo_.empty() ? std::string_view() : undo_.back().name; }
    [[nodiscard]] std::string_view nextRedo() const { return redo_.empty() ? std::string_view() : redo_.back().name; }
    /// Whether there are edits, and they have changed since `markSaved`.
    [[nodiscard]] bool unsaved() const { return !saved_ && !undo_.empty(); }
    void markSaved() { saved_ = true; }

private:
    struct UndoEntry {
        std::string name;
        PlaybackState state;  ///< Just before the edit.
        PlaybackState start;  ///< The restart state at that time.
        std::uint64_t run;
    };

    [[nodiscard]] PlaybackState save() const;
    void restore(const PlaybackState& state);
    void advance(const StepRecord& record);
    void replay(std::uint64_t step);
    void discardFuture();
    void pushUndo(UndoEntry entry);
    void moveThroughHistory(std::deque<UndoEntry>& from, std::deque<UndoEntry>& to);

    std::vector<Stage> stages_;
    std::vector<MouseJoint> mouseJoints_;
    PlaybackState start_;  ///< What a restart returns to.
    Timeline timeline_;
    StepHook hook_;                   ///< The first scenario's hook.
    std::vector<BodyId> hookBodies_;  ///< The bodies that the hook refers to.
    bool scripted_;                   ///< Whether any scenario has a hook.
    bool resting_ = false;
    bool saved_ = true;
    std::uint64_t revision_ = 0;
    std::uint64_t run_ = 0;  ///< Counts restarts, to tell which run an undo entry belongs to.
    std::deque<UndoEntry> undo_;
    std::deque<UndoEntry> redo_;
    std::string gesture_;  ///< The name of the edit that further ones merge into.
};

}  // namespace sinew::viewer::ui
