// Drawing primitives for the current ImGui window. Text is literal: "%" and "##" have no special meaning.
#pragma once

#include <span>
#include <string_view>

#include "ui/layout.hpp"
#include "window/widgets/theme.hpp"

namespace sinew::viewer::ui {

inline ImVec2 toImVec(const glm::vec2& point) { return {point.x, point.y}; }
inline glm::vec2 toGlm(const ImVec2& point) { return {point.x, point.y}; }
/// Multiplies the colour's alpha.
ImU32 withOpacity(ImU32 color, float opacity);

void paintBox(const Rect& rect, ImU32 color, float rounding = px(5));
void paintDot(const glm::vec2& center, float radius, ImU32 color);
void paintLine(std::span<const glm::vec2> points, ImU32 color, float width);

/// A `wrap` width of 0 disables wrapping.
glm::vec2 measureText(std::string_view text, Font font = Font::Body, float wrap = 0);
void paintText(std::string_view text, const glm::vec2& corner, ImU32 color, Font font = Font::Body, float wrap = 0);
/// Draws one line, vertically centred and truncated to fit. `align` is 0 for left and 1 for right.
void paintLabel(std::string_view text, const Rect& rect, float align, ImU32 color, Font font = Font::Body);

}  // namespace sinew::viewer::ui
