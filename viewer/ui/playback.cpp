#include "ui/playback.hpp"

#include <algorithm>

namespace sinew::viewer::ui {
namespace {

constexpr std::size_t kMaxUndoEntries = 200;
constexpr std::size_t kMaxUndoBytes = std::size_t{128} << 20U;

/// Scales the default limits by the scenario's step rate, so that they cover the same number of seconds.
TimelineLimits limitsFor(const Scenario& scenario) {
    const double factor = std::clamp(scenario.scene.settings.rate / Settings{}.rate, 1.0, 100.0);
    TimelineLimits limits;
    for (std::uint64_t* steps : {&limits.maxSteps, &limits.minSteps, &limits.keyframeInterval}) {
        *steps = static_cast<std::uint64_t>(static_cast<double>(*steps) * factor);
    }
    return limits;
}

std::vector<Stage> stagesOf(const std::vector<Scenario>& scenarios) {
    std::vector<Stage> stages;
    stages.reserve(scenarios.size());
    const SharedHandles handles;
    for (const Scenario& scenario : scenarios) stages.emplace_back(scenario, handles);
    return stages;
}

}  // namespace

Playback::Playback(const std::vector<Scenario>& scenarios) : Playback(scenarios, limitsFor(scenarios.front())) {}

Playback::Playback(const std::vector<Scenario>& scenarios, const TimelineLimits& limits)
    : stages_(stagesOf(scenarios)),
      mouseJoints_(scenarios.size()),
      start_(save()),
      timeline_(start_, limits),
      hook_(scenarios.front().hook),
      scripted_(std::ranges::any_of(scenarios, [](const Scenario& scenario) { return scenario.hook != nullptr; })) {
    for (const Entity& entity : stages_.front().entities()) hookBodies_.push_back(entity.id);
}

void Playback::step(const StepInput& input) {
    discardFuture();
    for (Stage& stage : stages_) stage.storePreviousState();
    StepRecord record{input};
    try {
        advance(record);
    } catch (const Error&) {
        restore(timeline_.keyframeBefore(timeline_.last()));
        replay(timeline_.last());
        throw;
    }
    resting_ = !scripted_ && !input.grab;
    for (const Stage& stage : stages_) {
        record.stats.push_back({debug::totals(stage.world()), debug::stageTimes(stage.world())});
        resting_ = resting_ && record.stats.back().totals.awakeBodies == 0;
    }
    timeline_.append(std::move(record), [this] { return save(); });
}

void Playback::seek(std::uint64_t step) {
    step = std::clamp(step, timeline_.first(), timeline_.last());
    const PlaybackState& state = timeline_.keyframeBefore(step);
    if (step < now() || state.step() > now()) restore(state);
    replay(step);
}

void Playback::restart() {
    // A restart that would discard edits goes on the undo stack.
    const auto lost = [&](const UndoEntry& entry) { return entry.run == run_ && entry.state.step() > start_.step(); };
    if (std::ranges::any_of(undo_, lost)) pushUndo({"restart", save(), start_, run_});
    ++run_;
    redo_.clear();
    restore(start_);
    timeline_.reset(start_);
}

void Playback::setRestartPoint() {
    discardFuture();
    start_ = save();
    timeline_.reset(start_);
}

Scenario Playback::scenario(bool fromStart) {
    const PlaybackState present = save();
    if (fromStart) restore(start_);
    const Stage& stage = stages_.front();
    Scenario scenario{stage.capture()};
    // A hook refers to bodies by their index in the scene, so it is dropped if a removal has shifted them.
    if (std::ranges::all_of(hookBodies_, [&](BodyId body) { return stage.find(body) != nullptr; })) {
        scenario.hook = hook_;
        scenario.followsPointer = stage.followsPointer();
        scenario.player = stage.player();
    }
    restore(present);
    return scenario;
}

void Playback::edit(const std::string& name, const Change& change, EditScope scope) {
    UndoEntry before{name, save(), start_, run_};
    const bool atStart = now() == start_.step();
    const auto changeAll = [&, handles = SharedHandles()] {
        for (Stage& stage : stages_) handles.apply(stage.world(), [&] { change(stage); });
    };
    try {
        if (scope == EditScope::Persistent && !atStart) {
            restore(start_);
            changeAll();
            start_ = save();
            restore(before.state);
        }
        changeAll();
    } catch (...) {
        restore(before.state);
        start_ = before.start;
        throw;
    }
    discardFuture();
    if (name != gesture_) pushUndo(std::move(before));
    gesture_ = name;
    saved_ = false;
    PlaybackState after = save();
    if (atStart) start_ = after;
    timeline_.appendEdit(std::move(after));
    resting_ = false;
    ++revision_;
}

PlaybackState Playback::save() const {
    PlaybackState state{.mouseJoints = mouseJoints_};
    for (const Stage& stage : stages_) state.stages.push_back(stage.save());
    return state;
}

void Playback::restore(const PlaybackState& state) {
    for (std::size_t i = 0; i < stages_.size(); ++i) stages_[i].restore(state.stages[i]);
    mouseJoints_ = state.mouseJoints;
    resting_ = false;
    ++revision_;
}

void Playback::advance(const StepRecord& record) {
    const StepInput& input = record.input;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        mouseJoints_[i].update(stages_[i].world(), input.grab);
        record.handles.apply(stages_[i].world(), [&] { stages_[i].step(input.pointer, input.controls); });
    }
    ++revision_;
}

void Playback::replay(std::uint64_t step) {
    while (now() < step) advance(timeline_.record(now()));
}

void Playback::discardFuture() {
    timeline_.truncateAfter(now());
    redo_.clear();
    while (!undo_.empty() && undo_.back().run == run_ && undo_.back().state.step() > now()) undo_.pop_back();
}

void Playback::pushUndo(UndoEntry entry) {
    undo_.push_back(std::move(entry));
    std::size_t bytes = 0;
    for (const UndoEntry& kept : undo_) bytes += kept.state.bytes() + kept.start.bytes();
    while (undo_.size() > kMaxUndoEntries || (undo_.size() > 1 && bytes > kMaxUndoBytes)) {
        bytes -= undo_.front().state.bytes() + undo_.front().start.bytes();
        undo_.pop_front();
    }
}

/// Restores the last entry of `from`, and pushes the current state onto `to`.
void Playback::moveThroughHistory(std::deque<UndoEntry>& from, std::deque<UndoEntry>& to) {
    if (from.empty()) return;
    UndoEntry entry = std::move(from.back());
    from.pop_back();
    to.push_back({entry.name, save(), start_, run_});
    restore(entry.state);
    start_ = std::move(entry.start);
    if (entry.run == run_) {
        timeline_.appendEdit(std::move(entry.state));
    } else {
        timeline_.reset(std::move(entry.state));
    }
    run_ = entry.run;
    saved_ = false;
    endGesture();
}

}  // namespace sinew::viewer::ui
