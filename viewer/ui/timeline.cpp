#include "ui/timeline.hpp"

#include <algorithm>

namespace sinew::viewer::ui {

std::size_t PlaybackState::bytes() const {
    std::size_t sum = 0;
    for (const Stage::SavedState& stage : stages) sum += stage.bytes();
    return sum;
}

Timeline::Timeline(PlaybackState first, const TimelineLimits& limits) : limits_(limits) { reset(std::move(first)); }

const PlaybackState& Timeline::keyframeBefore(std::uint64_t step) const {
    const auto after =
        std::ranges::upper_bound(keyframes_, step, {}, [](const Keyframe& keyframe) { return keyframe.state.step(); });
    return std::prev(after)->state;
}

std::vector<std::uint64_t> Timeline::edits() const {
    std::vector<std::uint64_t> steps;
    for (const Keyframe& keyframe : keyframes_) {
        if (keyframe.edited) steps.push_back(keyframe.state.step());
    }
    return steps;
}

void Timeline::truncateAfter(std::uint64_t step) {
    while (keyframes_.back().state.step() > step) erase(keyframes_.size() - 1);
    records_.resize(step - first());
}

void Timeline::append(StepRecord record, const std::function<PlaybackState()>& save) {
    records_.push_back(std::move(record));
    if (last() - keyframes_.back().state.step() >= limits_.keyframeInterval) push(save(), false);
}

void Timeline::appendEdit(PlaybackState state) {
    const std::uint64_t step = state.step();
    if (step <= first() || step > last()) {
        reset(std::move(state));
        return;
    }
    truncateAfter(step);
    if (keyframes_.back().state.step() == step) erase(keyframes_.size() - 1);
    push(std::move(state), true);
}

void Timeline::reset(PlaybackState state) {
    keyframes_.clear();
    records_.clear();
    bytes_ = 0;
    push(std::move(state), false);
}

void Timeline::push(PlaybackState state, bool edited) {
    const std::size_t bytes = state.bytes();
    keyframes_.push_back({std::move(state), bytes, edited});
    bytes_ += bytes;
    while (keyframes_.size() > 1 && last() - keyframes_[1].state.step() >= limits_.maxSteps) erase(0);
    while (keyframes_.size() > 1 && bytes_ > limits_.bytes) erase(evictionCandidate());
}

void Timeline::erase(std::size_t index) {
    if (index == 0) {
        records_.erase(records_.begin(),
                       records_.begin() + static_cast<std::ptrdiff_t>(keyframes_[1].state.step() - first()));
    }
    bytes_ -= keyframes_[index].bytes;
    keyframes_.erase(keyframes_.begin() + static_cast<std::ptrdiff_t>(index));
}

/// The keyframe to evict: the oldest if `minSteps` would remain, or else the one whose neighbours are closest.
std::size_t Timeline::evictionCandidate() const {
    if (last() - keyframes_[1].state.step() >= limits_.minSteps) return 0;
    std::size_t best = 0;
    std::uint64_t smallestGap = std::numeric_limits<std::uint64_t>::max();
    for (std::size_t i = 1; i + 1 < keyframes_.size(); ++i) {
        const std::uint64_t gap = keyframes_[i + 1].state.step() - keyframes_[i - 1].state.step();
        if (keyframes_[i].edited || gap >= smallestGap) continue;
        best = i;
        smallestGap = gap;
    }
    return best;
}

}  // namespace sinew::viewer::ui
