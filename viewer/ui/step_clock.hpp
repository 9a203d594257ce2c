// The accumulator of a fixed-timestep loop.
#pragma once

#include <algorithm>
#include <cmath>

namespace sinew::viewer::ui {

/// The most real time (s) that one frame simulates. Without a cap, each slow frame would make the next slower.
inline constexpr double kMaxFrameSeconds = 0.1;

class StepClock {
public:
    /// Returns how many steps to take, at `rate` a second, after `seconds` of real time scaled by `timeScale`.
    [[nodiscard]] int advance(double seconds, double rate, double timeScale) {
        constexpr double kRounding = 1e-9;  // So that 60 frames of 1/60 s give 60 steps.
        accumulator_ += std::clamp(seconds, 0.0, kMaxFrameSeconds) * timeScale * rate;
        const double steps = std::floor(accumulator_ + kRounding);
        accumulator_ = std::max(accumulator_ - steps, 0.0);
        return static_cast<int>(steps);
    }

    /// How far real time has gone into the next step, from 0 to 1.
    [[nodiscard]] double fraction() const { return accumulator_; }

private:
    double accumulator_ = 0;  ///< In steps.
};

}  // namespace sinew::viewer::ui
