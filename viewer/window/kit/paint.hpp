// Drawing in the current ImGui window. Text is drawn as it is, and never read as a format or a label.
#pragma once

#include <span>
#include <string_view>

#include "ui/layout.hpp"
#include "window/kit/theme.hpp"

namespace sinew::viewer::ui {

enum class Icon : std::uint8_t {
    None,
    Play,
    Pause,
    Back,
    Forward,
    Restart,
    Undo,
    Redo,
    Open,
    Save,
    Export,
    Camera,
    Frame,
    Help,
    Close,
    Arrow,
    Target,
    Plus,
    Grid,
    Globe,
    Sliders,
    Cube,
    Mesh,
    Layers,
    Collide,
    Split,
    Chart,
    File,
    Up,
};

inline ImVec2 im(const glm::vec2& point) { return {point.x, point.y}; }
inline glm::vec2 vec(const ImVec2& point) { return {point.x, point.y}; }
/// With its opacity multiplied.
ImU32 faded(ImU32 color, float opacity);

void paintBox(const Rect& rect, ImU32 color, float rounding = px(5));
void paintDot(const glm::vec2& center, float radius, ImU32 color);
void paintLine(std::span<const glm::vec2> points, ImU32 color, float width);
void paintIcon(Icon icon, const glm::vec2& center, float size, ImU32 color);

/// A `wrap` of 0 keeps each line whole.
glm::vec2 measureText(std::string_view text, Font font = Font::Body, float wrap = 0);
void paintText(std::string_view text, const glm::vec2& corner, ImU32 color, Font font = Font::Body, float wrap = 0);
/// One line, halfway down the rectangle and shortened to fit it. `align` is 0 for left and 1 for right.
void paintLabel(std::string_view text, const Rect& rect, float align, ImU32 color, Font font = Font::Body);

}  // namespace sinew::viewer::ui
