// The colour palette for bodies, in sRGB.
#pragma once

#include <sinew/scene.hpp>

namespace sinew::viewer {

inline constexpr Color kCoral{236, 100, 84};
inline constexpr Color kOrange{244, 146, 66};
inline constexpr Color kAmber{246, 194, 76};
inline constexpr Color kGreen{128, 192, 104};
inline constexpr Color kTeal{48, 176, 166};
inline constexpr Color kBlue{66, 136, 214};
inline constexpr Color kViolet{138, 112, 206};
inline constexpr Color kPink{230, 116, 164};

inline constexpr Color kCream{240, 232, 216};
inline constexpr Color kWood{208, 160, 106};
inline constexpr Color kStone{150, 158, 172};
inline constexpr Color kIron{66, 72, 86};
inline constexpr Color kFloor{198, 202, 209};

/// In the viewer and in recordings.
inline constexpr float kSensorOpacity = 0.35F;

/// Cycles through the bright colours, ordered so that consecutive ones contrast.
Color paletteColor(std::size_t index);
/// From blue (0) through teal and amber to coral (1).
Color rampColor(double fraction);
Color blend(const Color& from, const Color& to, double fraction);

}  // namespace sinew::viewer
