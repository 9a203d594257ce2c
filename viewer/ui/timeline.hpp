// The recent past, in bounded memory: a whole moment now and then, and the little that happened at each step between.
#pragma once

#include <deque>
#include <sinew/debug/internals.hpp>

#include "ui/hand.hpp"

namespace sinew::viewer::ui {

/// All that the user feeds into one step.
struct Input {
    std::optional<Ray> pointer{};
    std::optional<Grab> grab{};
};

/// What was measured on one stage after one step.
struct Reading {
    debug::Totals totals{};
    std::vector<debug::StageTime> times{};
};

struct Record {
    Input input{};
    std::vector<Reading> readings{};  ///< For each stage.
};

/// Every stage at one step.
struct Moment {
    std::vector<Stage::Saved> stages{};
    std::vector<Hand> hands{};

    [[nodiscard]] std::uint64_t step() const { return stages.front().steps(); }
    [[nodiscard]] std::size_t bytes() const;
};

struct TimelineLimits {
    std::size_t bytes = std::size_t{256} << 20U;
    std::uint64_t longest = 3600;  ///< Steps. Older ones are forgotten.
    /// Steps. To keep this many within `bytes`, moments are thinned out, which makes seeking slower.
    std::uint64_t shortest = 900;
    std::uint64_t spacing = 12;  ///< Steps between moments.
};

class Timeline {
public:
    explicit Timeline(Moment first, const TimelineLimits& limits = {});

    [[nodiscard]] std::uint64_t first() const { return keys_.front().moment.step(); }
    [[nodiscard]] std::uint64_t last() const { return first() + records_.size(); }
    /// Held by the moments.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    /// The step that led from `step` to the next. `step` is at least `first` and less than `last`.
    [[nodiscard]] const Record& record(std::uint64_t step) const { return records_[step - first()]; }
    /// The latest moment from which replaying the records reaches `step`.
    [[nodiscard]] const Moment& momentBefore(std::uint64_t step) const;
    /// The steps at which something was edited.
    [[nodiscard]] std::vector<std::uint64_t> edits() const;

    /// Forgets all that follows `step`.
    void cutAfter(std::uint64_t step);
    /// Adds a step at the end. `save` is called if the moment after it should be kept.
    void append(Record record, const std::function<Moment()>& save);
    /// Ends the timeline on a moment that replaying would not give. If it is out of reach, the timeline starts anew.
    void jumpTo(Moment moment);
    void startAnew(Moment moment);

private:
    struct Key {
        Moment moment;
        std::size_t bytes;
        bool edited;  ///< It cannot be replayed, so it is never thinned out.
    };

    void push(Moment moment, bool edited);
    void erase(std::size_t index);
    [[nodiscard]] std::size_t leastNeeded() const;

    TimelineLimits limits_;
    std::deque<Key> keys_;
    std::deque<Record> records_;
    std::size_t bytes_ = 0;
};

}  // namespace sinew::viewer::ui
