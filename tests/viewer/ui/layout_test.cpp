#include "ui/layout.hpp"

#include <algorithm>

#include "support/catch.hpp"

using namespace sinew::viewer::ui;

TEST_CASE("panels and viewports fill the window without overlapping, at any size") {
    const glm::vec2 window =
        GENERATE(glm::vec2{1920, 1080}, glm::vec2{480, 320}, glm::vec2{500, 1200}, glm::vec2{640, 1000});
    const Layout layout = arrange(window, GENERATE(1.0F, 2.0F),
                                  GENERATE(Panels::Hidden, Panels::BarsOnly, Panels::All, Panels::PanelOnly));
    std::vector<Rect> parts = splitView(layout.view, 3, 0);
    CHECK(std::ranges::none_of(parts, &Rect::empty));
    parts.insert(parts.end(), {layout.toolbar, layout.tabs, layout.panel, layout.transport});
    for (int x = 0; x < 20; ++x) {
        for (int y = 0; y < 20; ++y) {
            const glm::vec2 point = window * glm::vec2{x, y} / 19.1F;
            REQUIRE(std::ranges::count_if(parts, [&](const Rect& part) { return part.contains(point); }) == 1);
        }
    }
}
