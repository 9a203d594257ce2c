#include "ui/playback.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "ui/document/stage_sync.hpp"

namespace sinew::viewer::ui {
namespace {

/// Scales the default limits by the step rate, so that they cover the same number of seconds.
TimelineLimits limitsFor(const Settings& settings) {
    const double factor = std::clamp(settings.rate / Settings{}.rate, 1.0, 100.0);
    TimelineLimits limits;
    for (std::uint64_t* steps : {&limits.maxSteps, &limits.minSteps, &limits.keyframeInterval}) {
        *steps = static_cast<std::uint64_t>(static_cast<double>(*steps) * factor);
    }
    return limits;
}

std::vector<Stage> stagesOf(const Document& document, const std::vector<Side>& sides) {
    std::vector<Stage> stages;
    stages.reserve(sides.size());
    const SharedHandles handles;
    for (const Side& side : sides) stages.emplace_back(scenarioOf(document, side), handles);
    return stages;
}

}  // namespace

Playback::Playback(DocumentPtr document, const std::vector<Side>& sides, const std::optional<TimelineLimits>& limits)
    : document_(std::move(document)),
      shown_(document_),
      sides_(sides.empty() ? document_->script->sides : sides),
      stages_(stagesOf(*document_, sides_)),
      mouseJoints_(sides_.size()),
      timeline_(save(), limits.value_or(limitsFor(document_->settings))) {}

void Playback::step(const StepInput& input) {
    // A run from the start is made afresh, so that it is that of the saved scene, bit for bit.
    if (edited_ && now() == 0) restart();
    if (std::exchange(edited_, false)) timeline_.appendEdit(save());
    timeline_.truncateAfter(now());
    for (Stage& stage : stages_) stage.storePreviousState();
    StepRecord record{input};
    try {
        advance(record);
    } catch (const Error&) {
        edited_ = true;
        seek(timeline_.last());
        throw;
    }
    resting_ = !document_->script->scenario.hook && !input.grab;
    for (const Stage& stage : stages_) {
        record.stats.push_back({debug::totals(stage.world()), debug::stageTimes(stage.world())});
        resting_ = resting_ && record.stats.back().totals.awakeBodies == 0;
    }
    measure(record);
    timeline_.append(std::move(record), [this] { return save(); });
}

void Playback::seek(std::uint64_t step) {
    seekAsRecorded(step);
    showDocument();
}

void Playback::seekAsRecorded(std::uint64_t step) {
    step = std::clamp(step, timeline_.first(), timeline_.last());
    const PlaybackState& state = timeline_.keyframeBefore(step);
    if (std::exchange(edited_, false) || step < now() || state.step() > now()) restore(state);
    while (now() < step) advance(timeline_.record(now()));
}

void Playback::restart() {
    std::ranges::move(stagesOf(*document_, sides_), stages_.begin());
    std::ranges::fill(mouseJoints_, MouseJoint());
    shown_ = document_;
    edited_ = resting_ = false;
    ++revision_;
    timeline_.reset(save());
}

void Playback::edit(DocumentPtr document) {
    DocumentPtr before = std::exchange(document_, std::move(document));
    try {
        showDocument();
    } catch (...) {
        document_ = std::move(before);
        seek(now());
        throw;
    }
}

void Playback::revert(DocumentPtr document) {
    seekAsRecorded(now());
    edit(std::move(document));
}

void Playback::showDocument() {
    if (shown_ == document_) return;
    edited_ = true;
    resting_ = false;
    ++revision_;
    const SharedHandles handles;
    for (std::size_t i = 0; i < stages_.size(); ++i)
        handles.apply(stages_[i].world(), [&] { syncStage(stages_[i], sides_[i], *shown_, *document_); });
    shown_ = document_;
}

void Playback::watch(const std::vector<Subject>& subjects) {
    if (subjects == watched_) return;
    watched_ = subjects;
    for (std::uint64_t step = timeline_.first(); step < timeline_.last(); ++step) {
        for (StepStats& stats : timeline_.record(step).stats) stats.readings = {};
    }
}

bool Playback::measureSince(std::uint64_t first, double seconds) {
    first = std::max(first, timeline_.first());
    std::uint64_t end = timeline_.last();
    const auto findGap = [&] {
        while (end > first && timeline_.record(end - 1).stats.front().readings.size() == watched_.size()) --end;
        return end > first;
    };
    if (!findGap()) return false;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    const PlaybackState present = save();
    const bool wasResting = resting_;
    do {
        restore(timeline_.keyframeBefore(end - 1));
        while (now() < end) {
            StepRecord& record = timeline_.record(now());
            advance(record);
            measure(record);
        }
    } while (findGap() && std::chrono::steady_clock::now() < deadline);
    restore(present);
    resting_ = wasResting;
    return findGap();
}

void Playback::measure(StepRecord& record) const {
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        std::vector<Reading>& readings = record.stats[i].readings;
        readings.clear();
        for (const Subject& subject : watched_) readings.push_back(readingOf(stages_[i], subject));
    }
}

PlaybackState Playback::save() const {
    PlaybackState state{.mouseJoints = mouseJoints_, .document = shown_};
    for (const Stage& stage : stages_) state.stages.push_back(stage.save());
    return state;
}

void Playback::restore(const PlaybackState& state) {
    for (std::size_t i = 0; i < stages_.size(); ++i) stages_[i].restore(state.stages[i]);
    mouseJoints_ = state.mouseJoints;
    shown_ = state.document;
    resting_ = false;
    ++revision_;
}

void Playback::advance(const StepRecord& record) {
    const StepInput& input = record.input;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        Stage& stage = stages_[i];
        mouseJoints_[i].update(stage, input.grab);
        stage.holdKeys(input.keys);
        record.handles.apply(stage.world(), [&] {
            for (SceneBody shot : input.shots) {
                if (sides_[i].adaptBody) sides_[i].adaptBody(ItemId::None, shot);
                stage.add(shot);
            }
            stage.step(input.pointer, input.controls);
        });
    }
    ++revision_;
}

}  // namespace sinew::viewer::ui
