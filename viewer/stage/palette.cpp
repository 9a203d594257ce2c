#include "stage/palette.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::viewer {

Color paletteColor(std::size_t index) {
    constexpr std::array kColors{kCoral, kTeal, kAmber, kBlue, kPink, kGreen, kOrange, kViolet};
    return kColors[index % kColors.size()];
}

Color blend(const Color& from, const Color& to, double fraction) {
    Color color{};
    for (std::size_t i = 0; i < color.size(); ++i) {
        color[i] = static_cast<std::uint8_t>(std::lround(from[i] + (to[i] - from[i]) * fraction));
    }
    return color;
}

Color rampColor(double fraction) {
    constexpr std::array kStops{kBlue, kTeal, kGreen, kAmber, kOrange, kCoral};
    const double position = std::clamp(fraction, 0.0, 1.0) * (kStops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(position), kStops.size() - 2);
    return blend(kStops[stop], kStops[stop + 1], position - static_cast<double>(stop));
}

}  // namespace sinew::viewer
