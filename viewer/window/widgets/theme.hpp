// Colours, fonts and sizes.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <sinew/internal/enum_table.hpp>

#include "window/system_fonts.hpp"

namespace sinew::viewer::ui {

inline constexpr ImU32 kBarColor = IM_COL32(21, 24, 31, 255);
inline constexpr ImU32 kPanelColor = IM_COL32(30, 34, 43, 255);
inline constexpr ImU32 kControlColor = IM_COL32(43, 48, 61, 255);  ///< The background of a control.
inline constexpr ImU32 kHoverColor = IM_COL32(56, 63, 79, 255);
inline constexpr ImU32 kSelectedColor = IM_COL32(86, 66, 50, 255);
inline constexpr ImU32 kCaptionBackground = IM_COL32(21, 24, 31, 205);  ///< The background of text over a viewport.
inline constexpr ImU32 kTextColor = IM_COL32(228, 231, 238, 255);
inline constexpr ImU32 kDimColor = IM_COL32(148, 156, 173, 255);
inline constexpr ImU32 kAccentColor = IM_COL32(255, 166, 77, 255);
inline constexpr ImU32 kInfoColor = IM_COL32(104, 178, 255, 255);
inline constexpr ImU32 kWarningColor = IM_COL32(245, 205, 90, 255);
inline constexpr ImU32 kErrorColor = IM_COL32(255, 108, 108, 255);

enum class Font : std::uint8_t { Body, Small, Caps, Title, Count };

struct FontStyle {
    float size;  ///< The line height at a scale of 1.
    Weight weight;
};

inline constexpr EnumTable<Font, FontStyle> kFonts{
    {Font::Body, {16, Weight::Regular}},
    {Font::Small, {14, Weight::Regular}},
    {Font::Caps, {13, Weight::Bold}},
    {Font::Title, {19, Weight::Bold}},
};

void applyStyle(float scale);

/// Converts a length at a scale of 1 to window units.
inline float px(float length) { return length * ImGui::GetFontSize() / kFonts[Font::Body].size; }

}  // namespace sinew::viewer::ui
