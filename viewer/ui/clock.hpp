// Turns the time between frames into a whole number of fixed steps.
#pragma once

#include <algorithm>
#include <cmath>

namespace sinew::viewer::ui {

/// The most real time (s) that one frame makes up for. Without a cap, each slow frame would make the next slower.
inline constexpr double kLongestCatchUp = 0.1;

class StepClock {
public:
    /// How many steps, at `rate` a second, fall due when `seconds` of real time pass at `timeScale`.
    [[nodiscard]] int advance(double seconds, double rate, double timeScale) {
        constexpr double kRounding = 1e-9;  // Sixty sixtieths must make sixty steps.
        owed_ += std::clamp(seconds, 0.0, kLongestCatchUp) * timeScale * rate;
        const double due = std::floor(owed_ + kRounding);
        owed_ = std::max(owed_ - due, 0.0);
        return static_cast<int>(due);
    }

    /// How far real time has gone into the next step, from 0 to 1.
    [[nodiscard]] double fraction() const { return owed_; }

private:
    double owed_ = 0;  ///< Steps.
};

}  // namespace sinew::viewer::ui
