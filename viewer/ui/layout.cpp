#include "ui/layout.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::viewer::ui {
namespace {

// At a scale of 1.
constexpr float kBarHeight = 44;
constexpr float kTabsWidth = 62;
constexpr float kPanelWidth = 292;

constexpr float kMaxPanelFraction = 0.5F;  ///< Of the room beside the tabs.

constexpr float kMaxCompactWidth = 600;
constexpr float kMinCompactHeight = 0.8F;  ///< In widths. Under 1, for when a keyboard covers part of the screen.
constexpr float kToolRowHeight = 34;
constexpr float kSheetFraction = 0.45F;  ///< Of the room between the bars.
constexpr float kTypingFraction = 0.7F;

}  // namespace

Rect Rect::cutLeft(float width) {
    const Rect strip{low, {std::min(low.x + std::round(width), high.x), high.y}};
    low.x = strip.high.x;
    return strip;
}

Rect Rect::cutTop(float height) {
    const Rect strip{low, {high.x, std::min(low.y + std::round(height), high.y)}};
    low.y = strip.high.y;
    return strip;
}

Rect Rect::cutBottom(float height) {
    const Rect strip{{low.x, std::max(high.y - std::round(height), low.y)}, high};
    high.y = strip.low.y;
    return strip;
}

Layout arrange(const glm::vec2& window, float scale, Panels panels) {
    Layout layout{.view = {glm::vec2{0}, window}};
    layout.compact = window.x < kMaxCompactWidth * scale && window.y > kMinCompactHeight * window.x;
    if (panels == Panels::Hidden) return layout;
    if (panels == Panels::PanelOnly) {
        layout.compact = true;
        layout.panel = layout.view.cutBottom(kTypingFraction * window.y);
        return layout;
    }
    if (layout.compact) {
        layout.toolbar = layout.view.cutTop((kBarHeight + kToolRowHeight) * scale);
        layout.tabs = layout.view.cutBottom(kBarHeight * scale);
        if (panels == Panels::All)
            layout.panel = layout.view.cutBottom(kSheetFraction * (layout.view.size().y - kBarHeight * scale));
        layout.transport = layout.view.cutBottom(kBarHeight * scale);
        return layout;
    }
    layout.toolbar = layout.view.cutTop(kBarHeight * scale);
    layout.transport = layout.view.cutBottom(kBarHeight * scale);
    layout.tabs = layout.view.cutLeft(kTabsWidth * scale);
    if (panels == Panels::All) {
        layout.panel = layout.view.cutLeft(std::min(kPanelWidth * scale, kMaxPanelFraction * layout.view.size().x));
    }
    return layout;
}

std::vector<Rect> splitView(const Rect& view, std::size_t count, float gap) {
    const int along = view.size().x >= view.size().y ? 0 : 1;
    const float pitch = (view.size()[along] + gap) / static_cast<float>(count);
    std::vector<Rect> viewports(count, view);
    for (std::size_t i = 0; i < count; ++i) {
        viewports[i].low[along] = view.low[along] + std::round(pitch * static_cast<float>(i));
        viewports[i].high[along] = view.low[along] + std::round(pitch * static_cast<float>(i + 1) - gap);
    }
    return viewports;
}

}  // namespace sinew::viewer::ui
