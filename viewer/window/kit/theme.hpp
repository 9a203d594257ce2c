// Colours, fonts and sizes.
#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>
#include <string>

namespace sinew::viewer::ui {

inline constexpr ImU32 kBarColor = IM_COL32(21, 24, 31, 255);
inline constexpr ImU32 kPanelColor = IM_COL32(30, 34, 43, 255);
inline constexpr ImU32 kWellColor = IM_COL32(43, 48, 61, 255);  ///< Behind a control.
inline constexpr ImU32 kHoverColor = IM_COL32(56, 63, 79, 255);
inline constexpr ImU32 kChosenColor = IM_COL32(86, 66, 50, 255);
inline constexpr ImU32 kVeilColor = IM_COL32(21, 24, 31, 205);  ///< Behind words on a picture.
inline constexpr ImU32 kTextColor = IM_COL32(228, 231, 238, 255);
inline constexpr ImU32 kDimColor = IM_COL32(148, 156, 173, 255);
inline constexpr ImU32 kAccentColor = IM_COL32(255, 166, 77, 255);
inline constexpr ImU32 kInfoColor = IM_COL32(104, 178, 255, 255);
inline constexpr ImU32 kWarningColor = IM_COL32(245, 205, 90, 255);
inline constexpr ImU32 kErrorColor = IM_COL32(255, 108, 108, 255);

enum class Weight : std::uint8_t { Regular, Bold };
enum class Font : std::uint8_t { Body, Small, Caps, Title };

// For each `Font`. Sizes are line heights at a scale of 1.
inline constexpr std::array<float, 4> kFontSizes{16, 14, 13, 19};
inline constexpr std::array<Weight, 4> kFontWeights{Weight::Regular, Weight::Regular, Weight::Bold, Weight::Bold};

/// The best font that this system has; empty if it has none that is known.
std::string fontFile(Weight weight);
void applyStyle(float scale);

/// A length at the present scale.
inline float px(float length) { return length * ImGui::GetFontSize() / kFontSizes[0]; }

}  // namespace sinew::viewer::ui
