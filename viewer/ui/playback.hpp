// Runs a copy of a document on one or more stages, with a timeline for rewinding.
#pragma once

#include "ui/timeline.hpp"

namespace sinew::viewer::ui {

/// The stages show the present document at every step: each is the recorded state, with the edits made since then.
/// So no edit changes the timeline, until a step is taken from it. A call that throws `Error` changes nothing.
class Playback {
public:
    /// A stage for each of `sides`, or with none, for each of the document's own.
    explicit Playback(DocumentPtr document, const std::vector<Side>& sides = {},
                      const std::optional<TimelineLimits>& limits = std::nullopt);
    explicit Playback(const std::vector<Scenario>& scenarios)
        : Playback(std::make_shared<const Document>(documentOf(scenarios))) {}

    [[nodiscard]] const DocumentPtr& document() const { return document_; }
    /// A body has the same handle in every stage.
    [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] std::uint64_t now() const { return stages_.front().steps(); }
    /// Steps per second.
    [[nodiscard]] double rate() const { return stages_.front().world().settings().rate; }
    /// Increases whenever the stages change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Whether the stages are as the timeline has them, with no later edit.
    [[nodiscard]] bool isAsRecorded() const { return !edited_; }
    /// Whether everything is asleep and nothing but the user could wake it.
    [[nodiscard]] bool resting() const { return resting_; }

    /// Takes a step. After a rewind, this discards the recorded future.
    void step(const StepInput& input = {});
    /// Goes to the recorded step nearest to `step`, and keeps the later ones. It comes back bit for bit, unless the
    /// document has changed since.
    void seek(std::uint64_t step);
    /// Likewise, but without those changes. Call `seek` before anything else.
    void seekAsRecorded(std::uint64_t step);
    /// Starts again from the document.
    void restart();

    /// Changes to an edited version of the document, which has the same script.
    void edit(DocumentPtr document);
    /// Likewise for undo and redo. It starts from the recorded state, so a body that comes back is as it was.
    void revert(DocumentPtr document);

    /// Has each step record the readings of these, on each stage.
    void watch(const std::vector<Subject>& subjects);
    [[nodiscard]] const std::vector<Subject>& watched() const { return watched_; }
    /// Replays, for about `seconds`, the steps since `first` that have no such readings. Returns whether any are left.
    bool measureSince(std::uint64_t first, double seconds);

private:
    [[nodiscard]] PlaybackState save() const;
    void restore(const PlaybackState& state);
    void advance(const StepRecord& record);
    void measure(StepRecord& record) const;
    void showDocument();

    DocumentPtr document_;
    DocumentPtr shown_;  ///< What the stages run.
    std::vector<Side> sides_;
    std::vector<Stage> stages_;
    std::vector<MouseJoint> mouseJoints_;
    Timeline timeline_;
    std::vector<Subject> watched_;
    bool edited_ = false;  ///< Whether the stages differ from the recorded step.
    bool resting_ = false;
    std::uint64_t revision_ = 0;
};

}  // namespace sinew::viewer::ui
