// The controls that the panels are made of. One that takes a label uses it as its ImGui ID as well, and returns
// whether the user changed it.
#pragma once

#include <functional>

#include "render/overlays.hpp"
#include "window/kit/paint.hpp"

namespace sinew::viewer::ui {

struct PaneStyle {
    ImU32 color = kPanelColor;
    glm::vec2 padding{14, 12};  ///< At a scale of 1.
    bool scrolls = false;
    bool onTop = false;
};

/// An ImGui window that stays in its rectangle.
void pane(const char* id, const Rect& rect, const PaneStyle& style, const std::function<void()>& content);
/// Scopes the IDs of a list's item.
void item(std::size_t index, const std::function<void()>& content);
void enabledIf(bool enabled, const std::function<void()>& content);

/// The width left on this line.
float room();
/// That of each of `count` equal controls that share a line.
float share(int count);
/// Takes up room, and returns where.
Rect reserve(const glm::vec2& size);
Rect lastRect();

void text(std::string_view words, ImU32 color = kTextColor, Font font = Font::Body);
void hint(std::string_view words);
void heading(std::string_view words);
void fact(std::string_view label, std::string_view value);
/// For the control before it.
void tooltip(std::string_view words);
/// Coloured dots with their meanings, wrapped to `width`. An entry with no opacity is a title for those after it.
/// Returns the size that they take; with no corner, it draws nothing.
glm::vec2 paintLegend(std::span<const LegendEntry> entries, const std::optional<glm::vec2>& corner, float width);
void legendRow(std::span<const LegendEntry> entries);
ImU32 packed(const Rgba& color);

enum class Look : std::uint8_t { Raised, Flat, Chosen, Primary };

struct ButtonStyle {
    Icon icon = Icon::None;
    Look look = Look::Raised;
    float width = 0;  ///< 0 fits the contents.
    float align = 0.5;
    bool iconOnly = false;
    std::string_view tip{};
};

bool button(std::string_view label, const ButtonStyle& style = {});
/// Flat, with its label as its tooltip.
bool iconButton(Icon icon, std::string_view label);
/// An area that takes clicks and draws nothing.
bool hotspot(std::string_view id, const glm::vec2& size);

/// Puts a label at the start of the line, and has the next control fill the rest.
void labelled(std::string_view label);
bool toggle(std::string_view label, bool& on, std::string_view key = {});

/// Returns whether Enter was pressed. `value` follows the typing.
bool textField(std::string_view id, const char* prompt, std::string& value);

struct Range {
    double low = 0;
    double high = 1;
    const char* format = "%.2f";
    bool logarithmic = false;
};

/// Ctrl+click types a value.
bool bareSlider(std::string_view id, double& value, const Range& range);
bool slider(std::string_view label, double& value, const Range& range = {});
bool slider(std::string_view label, int& value, int low, int high, bool logarithmic = false);

/// One of a few, with up to `columns` on a line.
bool choice(std::string_view id, std::size_t& chosen, std::initializer_list<std::string_view> names, int columns);

template <typename Enum>
bool choice(std::string_view id, Enum& chosen, std::initializer_list<std::string_view> names, int columns = 4) {
    auto index = static_cast<std::size_t>(chosen);
    const bool changed = choice(id, index, names, columns);
    chosen = static_cast<Enum>(index);
    return changed;
}

}  // namespace sinew::viewer::ui
