#include "window/widgets/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/text.hpp>
#include <utility>

#include "window/font_atlas.hpp"

namespace sinew::viewer::ui {
namespace {

float lineHeight() { return ImGui::GetFrameHeight(); }

Font fontToFit(std::string_view content, float width) {
    return measureText(content).x > width ? Font::Small : Font::Body;
}

void pushId(std::string_view id) { ImGui::PushID(id.data(), id.data() + id.size()); }

/// A phone's keyboard shortens the panel, which could push the last field out of it.
void keepInViewIfActive() {
    static float height = 0;
    if (ImGui::IsItemActive() && std::exchange(height, ImGui::GetWindowHeight()) != ImGui::GetWindowHeight() &&
        !ImGui::IsItemActivated() && ImGui::GetIO().WantTextInput)
        ImGui::SetScrollHereY();
}

ImU32 fillOf(ButtonVariant variant, bool hovered) {
    switch (variant) {
        case ButtonVariant::Selected:
            return kSelectedColor;
        case ButtonVariant::Primary:
            return hovered ? IM_COL32(255, 186, 112, 255) : kAccentColor;
        case ButtonVariant::Flat:
            return hovered ? kControlColor : 0;
        case ButtonVariant::Raised:
            break;
    }
    return hovered ? kHoverColor : kControlColor;
}

}  // namespace

void pane(const char* id, const Rect& rect, const PaneStyle& style, const std::function<void()>& content) {
    if (rect.empty()) return;
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                             ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNavFocus;
    if (!style.scrolls) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    if (!style.onTop) flags |= ImGuiWindowFlags_NoBringToFrontOnFocus;
    if (!style.takesFocus) flags |= ImGuiWindowFlags_NoFocusOnAppearing;
    ImGui::SetNextWindowPos(toImVec(rect.low));
    ImGui::SetNextWindowSize(toImVec(rect.size()));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, style.color);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, toImVec(glm::round(style.padding * px(1))));
    const bool shown = ImGui::Begin(id, nullptr, flags);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (shown) content();
    ImGui::End();
}

void withId(std::size_t index, const std::function<void()>& content) {
    ImGui::PushID(static_cast<int>(index));
    content();
    ImGui::PopID();
}

void enabledIf(bool enabled, const std::function<void()>& content) {
    ImGui::BeginDisabled(!enabled);
    content();
    ImGui::EndDisabled();
}

float availableWidth() { return std::max(ImGui::GetContentRegionAvail().x, 1.0F); }

float columnWidth(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return std::max(std::floor((availableWidth() + gap) / static_cast<float>(count) - gap), 1.0F);
}

Rect reserve(const glm::vec2& size) {
    ImGui::Dummy(toImVec(size));
    return lastRect();
}

Rect lastRect() { return {toGlm(ImGui::GetItemRectMin()), toGlm(ImGui::GetItemRectMax())}; }

void text(std::string_view content, ImU32 color, Font font) {
    const float wrap = availableWidth();
    paintText(content, reserve(measureText(content, font, wrap)).low, color, font, wrap);
}

void hint(std::string_view content) { text(content, kDimColor, Font::Small); }

void heading(std::string_view content) {
    if (ImGui::GetCursorPosY() > px(20)) reserve({0, px(3)});
    text(upperCase(content), kDimColor, Font::Caps);
}

void labelValue(std::string_view label, std::string_view value) {
    Rect line = reserve({availableWidth(), measureText(label).y});
    paintLabel(label, line.cutLeft(measureText(label).x + px(8)), 0, kDimColor);
    paintLabel(value, line, 1, kTextColor, fontToFit(value, line.size().x));
}

void tooltip(std::string_view content) {
    if (content.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyMouseDown()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(9), px(7)});
    ImGui::BeginTooltip();
    const float wrap = px(260);
    paintText(content, reserve(measureText(content, Font::Small, wrap)).low, kTextColor, Font::Small, wrap);
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

glm::vec2 paintLegend(std::span<const LegendEntry> entries, const std::optional<glm::vec2>& corner, float width) {
    glm::vec2 at{0};
    glm::vec2 size{0};
    for (const LegendEntry& entry : entries) {
        const bool isTitle = entry.color.a == 0;
        const glm::vec2 indent{isTitle ? 0 : px(13), 0};
        const glm::vec2 extent = measureText(entry.label, Font::Small) + indent;
        if (at.x > 0 && at.x + extent.x > width) at = {0, at.y + extent.y + px(3)};
        if (corner) paintText(entry.label, *corner + at + indent, isTitle ? kAccentColor : kTextColor, Font::Small);
        if (corner && !isTitle) {
            const glm::vec2 dot = *corner + at + glm::vec2{px(4), extent.y / 2};
            paintDot(dot, px(5),
                     withOpacity(kTextColor, 0.8F));  // A light rim, so that dark colours show on the panel.
            paintDot(dot, px(4), toImColor(entry.color));
        }
        size = glm::max(size, at + extent);
        at.x += extent.x + px(11);
    }
    return size;
}

void legendRow(std::span<const LegendEntry> entries) {
    reserve(paintLegend(entries, toGlm(ImGui::GetCursorScreenPos()), availableWidth()));
}

ImU32 toImColor(const Rgba& color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1}); }

bool invisibleButton(std::string_view id, const glm::vec2& size) {
    pushId(id);
    const bool clicked = ImGui::InvisibleButton("hotspot", toImVec(glm::max(size, 1.0F)));
    ImGui::PopID();
    return clicked;
}

bool button(std::string_view label, const ButtonStyle& style) {
    const float margin = px(style.iconOnly ? 7 : 9);
    const float iconWidth = style.icon == Icon::None ? 0 : px(style.iconOnly ? 16 : 23);
    const float content = iconWidth + (style.iconOnly ? 0 : measureText(label).x);
    const bool clicked =
        invisibleButton(label, {style.width > 0 ? style.width : std::ceil(content + 2 * margin), lineHeight() + px(2)});
    Rect rect = lastRect();
    paintBox(rect, fillOf(style.variant, ImGui::IsItemHovered()));
    const ImU32 foreground = style.variant == ButtonVariant::Primary    ? kBarColor
                             : style.variant == ButtonVariant::Selected ? kAccentColor
                                                                        : kTextColor;
    rect.cutLeft(std::max(glm::mix(margin, rect.size().x - content - margin, style.align), px(3)));
    paintIcon(style.icon, {rect.low.x + px(8), rect.at({0, 0.5}).y}, px(16), foreground);
    rect.cutLeft(iconWidth);
    if (!style.iconOnly) paintLabel(label, rect, 0, foreground, fontToFit(label, rect.size().x));
    tooltip(style.tip);
    return clicked;
}

bool iconButton(Icon icon, std::string_view label) {
    return button(label, {.icon = icon, .variant = ButtonVariant::Flat, .iconOnly = true, .tip = label});
}

void rowLabel(std::string_view label, float fraction) {
    const Rect cell = reserve({std::round(fraction * availableWidth()), lineHeight()});
    paintLabel(label, cell, 0, kTextColor, fontToFit(label, cell.size().x - px(4)));
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(availableWidth());
}

bool toggle(std::string_view label, bool& on, std::string_view key) {
    const bool clicked = invisibleButton(label, {availableWidth(), px(20)});
    on = on != clicked;
    Rect line = lastRect();
    const glm::vec2 left = line.at({0, 0.5});
    const ImU32 off = ImGui::IsItemHovered() ? withOpacity(kDimColor, 0.5) : kHoverColor;
    paintBox({left - glm::vec2{0, px(8)}, left + glm::vec2{px(28), px(8)}}, on ? kAccentColor : off, px(8));
    paintDot(left + glm::vec2{px(on ? 20 : 8), 0}, px(5.5), on ? kBarColor : kDimColor);
    line.cutLeft(px(38));
    paintLabel(label, line, 0, kTextColor);
    paintLabel(key, line, 1, kDimColor, Font::Small);
    return clicked;
}

bool textField(std::string_view id, const char* prompt, std::string& value) {
    const auto follow = [](ImGuiInputTextCallbackData* edit) {
        static_cast<std::string*>(edit->UserData)->assign(edit->Buf, static_cast<std::size_t>(edit->BufTextLen));
        return 0;
    };
    requestGlyphs(value);
    std::array<char, 4096> buffer{};
    value.copy(buffer.data(), buffer.size() - 1);
    pushId(id);
    const bool entered = ImGui::InputTextWithHint(
        "##text", prompt, buffer.data(), buffer.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackEdit,
        follow, &value);
    ImGui::PopID();
    return entered;
}

std::optional<std::string> entryField(std::string_view id, const char* prompt, const std::string& value) {
    // What is being typed, and where. Only one field is active at a time.
    static std::pair<ImGuiID, std::string> typed;
    pushId(id);
    const ImGuiID own = ImGui::GetID("##entry");
    requestGlyphs(value);
    std::array<char, 1024> buffer{};
    (typed.first == own ? typed.second : value).copy(buffer.data(), buffer.size() - 1);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(5), ImGui::GetStyle().FramePadding.y});
    if (ImGui::InputTextWithHint("##entry", prompt, buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll))
        typed = {own, buffer.data()};
    keepInViewIfActive();
    ImGui::PopStyleVar();
    ImGui::PopID();
    if (ImGui::IsItemActive() || typed.first != own) return std::nullopt;
    const std::string text = std::exchange(typed, {}).second;
    return ImGui::IsItemDeactivated() && text != value ? std::optional(text) : std::nullopt;
}

bool unlabelledSlider(std::string_view id, double& value, const Range& range) {
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    Rect track{corner, corner + glm::vec2{ImGui::CalcItemWidth(), lineHeight()}};
    const double within = std::clamp(value, range.low, range.high);
    const double filled = range.logarithmic ? std::log(within / range.low) / std::log(range.high / range.low)
                                            : (within - range.low) / (range.high - range.low);
    paintBox(track, kControlColor);
    if (filled > 0)
        paintBox(track.cutLeft(static_cast<float>(filled) * track.size().x), withOpacity(kAccentColor, 0.36F));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, withOpacity(kTextColor, 0.06F));
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, withOpacity(kTextColor, 0.06F));
    pushId(id);
    const ImGuiSliderFlags flags =
        ImGuiSliderFlags_AlwaysClamp | (range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    const bool changed =
        ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &range.low, &range.high, range.format, flags);
    keepInViewIfActive();
    ImGui::PopID();
    ImGui::PopStyleColor(3);
    if (!std::isfinite(value)) value = within;
    return changed;
}

bool slider(std::string_view label, double& value, const Range& range) {
    rowLabel(label);
    const bool wasClickedHere = lastRect().contains(toGlm(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]));
    if (wasClickedHere && ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Left))
        ImGui::SetKeyboardFocusHere();
    return unlabelledSlider(label, value, range);
}

bool slider(std::string_view label, int& value, int low, int high, bool logarithmic) {
    double real = value;
    slider(label, real, {static_cast<double>(low), static_cast<double>(high), "%.0f", logarithmic});
    return std::exchange(value, static_cast<int>(std::lround(real))) != std::lround(real);
}

bool radioGroup(std::string_view id, std::size_t& chosen, std::span<const std::string_view> names, int columns) {
    const std::size_t before = chosen;
    const std::size_t perLine = std::min(names.size(), static_cast<std::size_t>(columns));
    pushId(id);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), ImGui::GetStyle().ItemSpacing.y});
    const float width = columnWidth(static_cast<int>(perLine));
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i % perLine != 0) ImGui::SameLine();
        // A name as short as "mm" is a symbol.
        if (button(names[i].size() > 2 ? capitalized(names[i]) : std::string(names[i]),
                   {.variant = i == before ? ButtonVariant::Selected : ButtonVariant::Raised, .width = width}))
            chosen = i;
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
    ImGui::PopID();
    return chosen != before;
}

}  // namespace sinew::viewer::ui
