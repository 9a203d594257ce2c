#include "ui/timeline.hpp"

#include <algorithm>

namespace sinew::viewer::ui {

std::size_t Moment::bytes() const {
    std::size_t sum = 0;
    for (const Stage::Saved& stage : stages) sum += stage.bytes();
    return sum;
}

Timeline::Timeline(Moment first, const TimelineLimits& limits) : limits_(limits) { startAnew(std::move(first)); }

const Moment& Timeline::momentBefore(std::uint64_t step) const {
    const auto after = std::ranges::upper_bound(keys_, step, {}, [](const Key& key) { return key.moment.step(); });
    return std::prev(after)->moment;
}

std::vector<std::uint64_t> Timeline::edits() const {
    std::vector<std::uint64_t> steps;
    for (const Key& key : keys_) {
        if (key.edited) steps.push_back(key.moment.step());
    }
    return steps;
}

void Timeline::cutAfter(std::uint64_t step) {
    while (keys_.back().moment.step() > step) erase(keys_.size() - 1);
    records_.resize(step - first());
}

void Timeline::append(Record record, const std::function<Moment()>& save) {
    records_.push_back(std::move(record));
    if (last() - keys_.back().moment.step() >= limits_.spacing) push(save(), false);
}

void Timeline::jumpTo(Moment moment) {
    const std::uint64_t step = moment.step();
    if (step <= first() || step > last()) {
        startAnew(std::move(moment));
        return;
    }
    cutAfter(step);
    if (keys_.back().moment.step() == step) erase(keys_.size() - 1);
    push(std::move(moment), true);
}

void Timeline::startAnew(Moment moment) {
    keys_.clear();
    records_.clear();
    bytes_ = 0;
    push(std::move(moment), false);
}

void Timeline::push(Moment moment, bool edited) {
    const std::size_t bytes = moment.bytes();
    keys_.push_back({std::move(moment), bytes, edited});
    bytes_ += bytes;
    while (keys_.size() > 1 && last() - keys_[1].moment.step() >= limits_.longest) erase(0);
    while (keys_.size() > 1 && bytes_ > limits_.bytes) erase(leastNeeded());
}

void Timeline::erase(std::size_t index) {
    if (index == 0) {
        records_.erase(records_.begin(),
                       records_.begin() + static_cast<std::ptrdiff_t>(keys_[1].moment.step() - first()));
    }
    bytes_ -= keys_[index].bytes;
    keys_.erase(keys_.begin() + static_cast<std::ptrdiff_t>(index));
}

/// The oldest if enough would remain, or else the one whose neighbours are nearest together.
std::size_t Timeline::leastNeeded() const {
    if (last() - keys_[1].moment.step() >= limits_.shortest) return 0;
    std::size_t best = 0;
    std::uint64_t smallestGap = std::numeric_limits<std::uint64_t>::max();
    for (std::size_t i = 1; i + 1 < keys_.size(); ++i) {
        const std::uint64_t gap = keys_[i + 1].moment.step() - keys_[i - 1].moment.step();
        if (keys_[i].edited || gap >= smallestGap) continue;
        best = i;
        smallestGap = gap;
    }
    return best;
}

}  // namespace sinew::viewer::ui
