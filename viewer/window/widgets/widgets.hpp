// The controls that the panels are made of. One that takes a label uses it as its ImGui ID as well, and returns
// whether the user changed it.
#pragma once

#include <functional>

#include "render/debug_geometry.hpp"
#include "window/widgets/icons.hpp"
#include "window/widgets/paint.hpp"

namespace sinew::viewer::ui {

struct PaneStyle {
    ImU32 color = kPanelColor;
    glm::vec2 padding{14, 12};  ///< At a scale of 1.
    bool scrolls = false;
    bool onTop = false;
    bool takesFocus = false;  ///< When it appears, which ends any typing elsewhere.
};

/// An ImGui window fixed to a rectangle.
void pane(const char* id, const Rect& rect, const PaneStyle& style, const std::function<void()>& content);
/// Runs `content` in its own ImGui ID scope, for an item of a list.
void withId(std::size_t index, const std::function<void()>& content);
void enabledIf(bool enabled, const std::function<void()>& content);

/// The width left on this line.
float availableWidth();
/// The width of each of `count` equal controls that share a line.
float columnWidth(int count);
/// Reserves space in the layout, and returns its rectangle.
Rect reserve(const glm::vec2& size);
Rect lastRect();

void text(std::string_view content, ImU32 color = kTextColor, Font font = Font::Body);
void hint(std::string_view content);
void heading(std::string_view content);
void labelValue(std::string_view label, std::string_view value);
/// Attaches a tooltip to the previous control.
void tooltip(std::string_view content);
/// Draws coloured dots with labels, wrapped to `width`, and returns their size. An entry with zero alpha is a title.
/// With no `corner`, it only measures.
glm::vec2 paintLegend(std::span<const LegendEntry> entries, const std::optional<glm::vec2>& corner, float width);
void legendRow(std::span<const LegendEntry> entries);
ImU32 toImColor(const Rgba& color);

enum class ButtonVariant : std::uint8_t { Raised, Flat, Selected, Primary };

struct ButtonStyle {
    Icon icon = Icon::None;
    ButtonVariant variant = ButtonVariant::Raised;
    float width = 0;  ///< 0 fits the contents.
    float align = 0.5;
    bool iconOnly = false;
    std::string_view tip{};
};

bool button(std::string_view label, const ButtonStyle& style = {});
/// Flat, with its label as its tooltip.
bool iconButton(Icon icon, std::string_view label);
/// An area that takes clicks and draws nothing.
bool invisibleButton(std::string_view id, const glm::vec2& size);

inline constexpr float kLabelFraction = 0.4F;
/// Puts a label in that fraction of the line, and has the next control fill the rest.
void rowLabel(std::string_view label, float fraction = kLabelFraction);
bool toggle(std::string_view label, bool& on, std::string_view key = {});

/// Returns whether Enter was pressed. `value` follows the typing.
bool textField(std::string_view id, const char* prompt, std::string& value);

/// Shows `value`, and returns what was typed in its place when Enter is pressed or the field is left.
std::optional<std::string> entryField(std::string_view id, const char* prompt, const std::string& value);

struct Range {
    double low = 0;
    double high = 1;
    const char* format = "%.2f";
    bool logarithmic = false;
};

/// Ctrl+click types a value. So does a click on the label, where there is one.
bool unlabelledSlider(std::string_view id, double& value, const Range& range);
bool slider(std::string_view label, double& value, const Range& range = {});
bool slider(std::string_view label, int& value, int low, int high, bool logarithmic = false);

/// A group of radio buttons, with up to `columns` on a line.
bool radioGroup(std::string_view id, std::size_t& chosen, std::span<const std::string_view> names, int columns);

/// A button for each value of an enum, labelled by `nameOf`. `count` leaves out the values from that one on.
template <typename Enum>
bool radioGroup(std::string_view id, Enum& chosen, int columns = 4, std::size_t count = kEnumCount<Enum>) {
    auto index = static_cast<std::size_t>(chosen);
    const bool changed = radioGroup(id, index, std::span(kEnumNames<Enum>).first(count), columns);
    chosen = static_cast<Enum>(index);
    return changed;
}

}  // namespace sinew::viewer::ui
