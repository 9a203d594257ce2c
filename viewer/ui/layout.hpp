// Divides the window into bars, a panel and viewports, which never overlap.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace sinew::viewer::ui {

/// In the window's coordinates, from its top left.
struct Rect {
    glm::vec2 low{0};
    glm::vec2 high{0};

    [[nodiscard]] glm::vec2 size() const { return high - low; }
    [[nodiscard]] glm::vec2 at(const glm::vec2& fraction) const { return low + fraction * size(); }
    [[nodiscard]] bool empty() const { return high.x <= low.x || high.y <= low.y; }
    [[nodiscard]] bool contains(const glm::vec2& point) const {
        return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
    }

    // Each removes a strip from one side and returns it. The thickness is rounded to a whole number.
    Rect cutLeft(float width);
    Rect cutTop(float height);
    Rect cutBottom(float height);
};

struct Layout {
    Rect toolbar{};
    Rect tabs{};
    Rect panel{};
    Rect heading{};
    Rect transport{};
    Rect view{};  ///< The area for the viewports.
    /// For a phone held upright: the toolbar has two rows, and the tabs and the panel lie below the view.
    bool compact = false;
};

/// `PanelOnly` is for a compact layout that a keyboard has left little room.
enum class Panels : std::uint8_t { Hidden, BarsOnly, All, PanelOnly };

/// `scale` multiplies the panels' sizes. The heading is left for the caller to cut off the view.
Layout arrange(const glm::vec2& window, float scale, Panels panels);

/// `count` equal viewports with a `gap` between them: in a row, or in a column if the view is tall.
std::vector<Rect> splitView(const Rect& view, std::size_t count, float gap);

}  // namespace sinew::viewer::ui
