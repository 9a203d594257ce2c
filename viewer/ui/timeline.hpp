// Recent history in bounded memory: periodic keyframes, and each step's input for replaying between them.
#pragma once

#include <deque>
#include <sinew/debug/internals.hpp>

#include "ui/document/document.hpp"
#include "ui/measurement.hpp"
#include "ui/mouse_joint.hpp"

namespace sinew::viewer::ui {

/// The user's input to one step.
struct StepInput {
    std::optional<Ray> pointer{};
    std::optional<Grab> grab{};
    std::optional<Controls> controls{};
    HeldKeys keys{};
    std::vector<SceneBody> shots{};  ///< They are added to the run, and not to its document.
};

/// Measurements of one stage after one step, for the plots.
struct StepStats {
    debug::Totals totals{};
    std::vector<debug::StageTime> times{};
    std::vector<Reading> readings{};  ///< Of each of `Playback::watched`; none until they have been measured.
};

struct StepRecord {
    StepInput input{};
    std::vector<StepStats> stats{};  ///< For each stage.
    SharedHandles handles{};  ///< So that a replay gives its pieces the same handles, which later input may name.
};

/// A snapshot of every stage at one step.
struct PlaybackState {
    std::vector<Stage::SavedState> stages{};
    std::vector<MouseJoint> mouseJoints{};
    DocumentPtr document{};  ///< The version that the stages ran.

    [[nodiscard]] std::uint64_t step() const { return stages.front().steps(); }
    [[nodiscard]] std::size_t bytes() const;
};

struct TimelineLimits {
    std::size_t bytes = std::size_t{256} << 20U;
    std::uint64_t maxSteps = 3600;  ///< Older steps are dropped.
    /// Keyframes are thinned out to keep this many steps within `bytes`, which makes seeking slower.
    std::uint64_t minSteps = 900;
    std::uint64_t keyframeInterval = 12;  ///< Steps between keyframes.
};

class Timeline {
public:
    explicit Timeline(PlaybackState first, const TimelineLimits& limits = {});

    [[nodiscard]] std::uint64_t first() const { return keyframes_.front().state.step(); }
    [[nodiscard]] std::uint64_t last() const { return first() + records_.size(); }
    /// The memory used by the keyframes.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    /// The step that led from `step` to the next. `step` is at least `first` and less than `last`.
    [[nodiscard]] const StepRecord& record(std::uint64_t step) const { return records_[step - first()]; }
    [[nodiscard]] StepRecord& record(std::uint64_t step) { return records_[step - first()]; }
    /// The last keyframe at or before `step`.
    [[nodiscard]] const PlaybackState& keyframeBefore(std::uint64_t step) const;
    /// The steps at which something was edited.
    [[nodiscard]] std::vector<std::uint64_t> edits() const;

    /// Discards everything after `step`.
    void truncateAfter(std::uint64_t step);
    /// Appends a step. `save` is called if a keyframe is due.
    void append(StepRecord record, const std::function<PlaybackState()>& save);
    /// Ends the timeline on an edited state, which replay cannot reproduce. A state outside the timeline resets it.
    void appendEdit(PlaybackState state);
    void reset(PlaybackState state);

private:
    struct Keyframe {
        PlaybackState state;
        std::size_t bytes;
        bool edited;  ///< It cannot be replayed, so it is never thinned out.
    };

    void push(PlaybackState state, bool edited);
    void erase(std::size_t index);
    [[nodiscard]] std::size_t evictionCandidate() const;

    TimelineLimits limits_;
    std::deque<Keyframe> keyframes_;
    std::deque<StepRecord> records_;
    std::size_t bytes_ = 0;
};

}  // namespace sinew::viewer::ui
