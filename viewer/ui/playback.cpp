#include "ui/playback.hpp"

#include <algorithm>

namespace sinew::viewer::ui {
namespace {

constexpr std::size_t kMostUndos = 200;
constexpr std::size_t kUndoBytes = std::size_t{128} << 20U;

/// Keeps as many seconds at the act's rate as the default limits do at the default rate.
TimelineLimits limitsFor(const Act& act) {
    const double factor = std::clamp(act.scene.settings.rate / Settings{}.rate, 1.0, 100.0);
    TimelineLimits limits;
    for (std::uint64_t* steps : {&limits.longest, &limits.shortest, &limits.spacing}) {
        *steps = static_cast<std::uint64_t>(static_cast<double>(*steps) * factor);
    }
    return limits;
}

std::vector<Stage> stagesOf(const std::vector<Act>& acts) {
    std::vector<Stage> stages;
    stages.reserve(acts.size());
    for (const Act& act : acts) stages.emplace_back(act);
    return stages;
}

}  // namespace

Playback::Playback(const std::vector<Act>& acts) : Playback(acts, limitsFor(acts.front())) {}

Playback::Playback(const std::vector<Act>& acts, const TimelineLimits& limits)
    : stages_(stagesOf(acts)),
      hands_(acts.size()),
      start_(save()),
      timeline_(start_, limits),
      hook_(acts.front().hook),
      scripted_(std::ranges::any_of(acts, [](const Act& act) { return act.hook != nullptr; })) {
    for (const Actor& actor : stages_.front().actors()) firstBodies_.push_back(actor.id);
}

void Playback::step(const Input& input) {
    leaveFuture();
    for (Stage& stage : stages_) stage.rememberPoses();
    try {
        advance(input);
    } catch (const Error&) {
        restore(timeline_.momentBefore(timeline_.last()));
        replay(timeline_.last());
        throw;
    }
    Record record{input};
    resting_ = !scripted_ && !input.grab;
    for (const Stage& stage : stages_) {
        record.readings.push_back({debug::totals(stage.world()), debug::stageTimes(stage.world())});
        resting_ = resting_ && record.readings.back().totals.awakeBodies == 0;
    }
    timeline_.append(std::move(record), [this] { return save(); });
}

void Playback::seek(std::uint64_t step) {
    step = std::clamp(step, timeline_.first(), timeline_.last());
    const Moment& moment = timeline_.momentBefore(step);
    if (step < now() || moment.step() > now()) restore(moment);
    replay(step);
}

void Playback::restart() {
    // Edits are work, so a restart that would lose some can be undone.
    const auto lost = [&](const Version& version) {
        return version.run == run_ && version.moment.step() > start_.step();
    };
    if (std::ranges::any_of(undo_, lost)) remember({"restart", save(), start_, run_});
    ++run_;
    redo_.clear();
    restore(start_);
    timeline_.startAnew(start_);
}

void Playback::startHere() {
    leaveFuture();
    start_ = save();
    timeline_.startAnew(start_);
}

Act Playback::act(bool fromStart) {
    const Moment present = save();
    if (fromStart) restore(start_);
    const Stage& stage = stages_.front();
    Act act{stage.capture()};
    // A hook knows bodies by their place in the scene, which a removal would shift.
    if (std::ranges::all_of(firstBodies_, [&](BodyId body) { return stage.find(body) != nullptr; })) {
        act.hook = hook_;
        act.followsPointer = stage.followsPointer();
    }
    restore(present);
    return act;
}

void Playback::edit(const std::string& name, const Change& change, Lasting lasting) {
    Version before{name, save(), start_, run_};
    const bool atStart = now() == start_.step();
    try {
        if (lasting == Lasting::Always && !atStart) {
            restore(start_);
            for (Stage& stage : stages_) change(stage);
            start_ = save();
            restore(before.moment);
        }
        for (Stage& stage : stages_) change(stage);
    } catch (...) {
        restore(before.moment);
        start_ = before.start;
        throw;
    }
    leaveFuture();
    if (name != gesture_) remember(std::move(before));
    gesture_ = name;
    saved_ = false;
    Moment after = save();
    if (atStart) start_ = after;
    timeline_.jumpTo(std::move(after));
    resting_ = false;
    ++revision_;
}

Moment Playback::save() const {
    Moment moment{.hands = hands_};
    for (const Stage& stage : stages_) moment.stages.push_back(stage.save());
    return moment;
}

void Playback::restore(const Moment& moment) {
    for (std::size_t i = 0; i < stages_.size(); ++i) stages_[i].restore(moment.stages[i]);
    hands_ = moment.hands;
    resting_ = false;
    ++revision_;
}

void Playback::advance(const Input& input) {
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        hands_[i].follow(stages_[i].world(), input.grab);
        stages_[i].step(input.pointer);
    }
    ++revision_;
}

void Playback::replay(std::uint64_t step) {
    while (now() < step) advance(timeline_.record(now()).input);
}

void Playback::leaveFuture() {
    timeline_.cutAfter(now());
    redo_.clear();
    while (!undo_.empty() && undo_.back().run == run_ && undo_.back().moment.step() > now()) undo_.pop_back();
}

void Playback::remember(Version version) {
    undo_.push_back(std::move(version));
    std::size_t bytes = 0;
    for (const Version& kept : undo_) bytes += kept.moment.bytes() + kept.start.bytes();
    while (undo_.size() > kMostUndos || (undo_.size() > 1 && bytes > kUndoBytes)) {
        bytes -= undo_.front().moment.bytes() + undo_.front().start.bytes();
        undo_.pop_front();
    }
}

void Playback::travel(std::deque<Version>& from, std::deque<Version>& to) {
    if (from.empty()) return;
    Version version = std::move(from.back());
    from.pop_back();
    to.push_back({version.name, save(), start_, run_});
    restore(version.moment);
    start_ = std::move(version.start);
    if (version.run == run_) {
        timeline_.jumpTo(std::move(version.moment));
    } else {
        timeline_.startAnew(std::move(version.moment));
    }
    run_ = version.run;
    saved_ = false;
    endGesture();
}

}  // namespace sinew::viewer::ui
