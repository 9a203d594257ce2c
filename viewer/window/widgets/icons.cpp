#include "window/widgets/icons.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <vector>

#include "window/widgets/paint.hpp"

namespace sinew::viewer::ui {
namespace {

using Path = std::vector<glm::vec2>;

/// A vector icon, on a grid of 16 by 16.
struct IconPaths {
    std::vector<Path> lines{};
    std::vector<Path> fills{};  ///< Convex and clockwise.
};

/// Degrees run clockwise from the right.
Path arc(const glm::vec2& center, const glm::vec2& radii, float from = 0, float to = 360) {
    constexpr int kPieces = 20;
    Path path;
    for (int i = 0; i <= kPieces; ++i) {
        const float angle = glm::radians(glm::mix(from, to, static_cast<float>(i) / kPieces));
        path.push_back(center + radii * glm::vec2{std::cos(angle), std::sin(angle)});
    }
    return path;
}

Path circle(float x, float y, float radius) { return arc({x, y}, glm::vec2{radius}); }

Path square(float left, float top, float right, float bottom) {
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}};
}

Path line(float x0, float y0, float x1, float y1) { return {{x0, y0}, {x1, y1}}; }

IconPaths mirrored(IconPaths paths) {
    for (Path& path : paths.lines) {
        for (glm::vec2& point : path) point.x = 16 - point.x;
    }
    return paths;
}

IconPaths undoArrow() {
    return {{{{5, 3}, {2, 6}, {5, 9}}, line(2, 6, 10, 6), arc({10, 9.5}, {4, 3.5}, -90, 90), line(10, 13, 6, 13)}};
}

IconPaths tray(const Path& head) { return {{{{2, 10}, {2, 14}, {14, 14}, {14, 10}}, line(8, 2, 8, 10), head}}; }

IconPaths pathsOf(Icon icon) {
    switch (icon) {
        case Icon::None:
            break;
        case Icon::Play:
            return {.fills = {{{4, 2}, {14, 8}, {4, 14}}}};
        case Icon::Pause:
            return {.fills = {square(3, 2, 7, 14), square(9, 2, 13, 14)}};
        case Icon::Back:
            return {{line(3, 3, 3, 13)}, {{{13, 3}, {13, 13}, {5, 8}}}};
        case Icon::Forward:
            return {{line(13, 3, 13, 13)}, {{{3, 3}, {11, 8}, {3, 13}}}};
        case Icon::Restart:
            return {{arc({8, 8}, {6, 6}, -160, 165), {{2, 2}, {2, 6}, {6, 6}}}};
        case Icon::Undo:
            return undoArrow();
        case Icon::Redo:
            return mirrored(undoArrow());
        case Icon::Open:
            return {{{{1, 3}, {6, 3}, {8, 5}, {15, 5}, {15, 13}, {1, 13}, {1, 3}}}};
        case Icon::Save:
            return tray({{5, 7}, {8, 10}, {11, 7}});
        case Icon::Export:
            return tray({{5, 5}, {8, 2}, {11, 5}});
        case Icon::Camera:
            return {{{{1, 4}, {5, 4}, {6, 2}, {10, 2}, {11, 4}, {15, 4}, {15, 14}, {1, 14}, {1, 4}},
                     circle(8, 8.8F, 2.7F)}};
        case Icon::Frame:
            return {{{{2, 6}, {2, 2}, {6, 2}},
                     {{10, 2}, {14, 2}, {14, 6}},
                     {{14, 10}, {14, 14}, {10, 14}},
                     {{6, 14}, {2, 14}, {2, 10}}}};
        case Icon::Help:
            return {
                {circle(8, 8, 7), arc({8, 6.2}, {2.2, 2}, -180, 90), line(8, 8.2F, 8, 9.8F), line(8, 11, 8, 12.4F)}};
        case Icon::Close:
            return {{line(4, 4, 12, 12), line(12, 4, 4, 12)}};
        case Icon::Arrow:
            return {{{{3, 2}, {14, 7}, {9, 9}, {7, 14}, {3, 2}}}};
        case Icon::Target:
            return {
                {circle(8, 8, 5), line(8, 0.5, 8, 5), line(8, 11, 8, 15.5), line(0.5, 8, 5, 8), line(11, 8, 15.5, 8)}};
        case Icon::Plus:
            return {{line(8, 2, 8, 14), line(2, 8, 14, 8)}};
        case Icon::Grid:
            return {{square(1, 9, 7, 15), square(9, 9, 15, 15), square(5, 1, 11, 7)}};
        case Icon::Globe:
            return {{circle(8, 8, 7), arc({8, 8}, {3, 7}), line(1, 8, 15, 8)}};
        case Icon::Sliders:
            return {{line(1, 4, 8, 4), circle(10, 4, 2), line(12, 4, 15, 4), line(1, 12, 4, 12), circle(6, 12, 2),
                     line(8, 12, 15, 12)}};
        case Icon::Cube:
            return {{{{8, 1}, {14, 4}, {14, 12}, {8, 15}, {2, 12}, {2, 4}, {8, 1}},
                     {{2, 4}, {8, 7}, {14, 4}},
                     line(8, 7, 8, 15)}};
        case Icon::Mesh:
            return {{{{8, 1}, {15.5, 14}, {0.5, 14}, {8, 1}}, {{4.25, 7.5}, {11.75, 7.5}, {8, 14}, {4.25, 7.5}}}};
        case Icon::Layers:
            return {
                {{{8, 1}, {15, 5}, {8, 9}, {1, 5}, {8, 1}}, {{1, 8}, {8, 12}, {15, 8}}, {{1, 11}, {8, 15}, {15, 11}}}};
        case Icon::Collide:
            return {{square(1, 1, 10, 10), circle(10.5, 10.5, 4.7F)}};
        case Icon::Split:
            return {{square(1, 2, 15, 14), line(8, 2, 8, 14)}};
        case Icon::Chart:
            return {{{{1, 1}, {1, 15}, {15, 15}}, {{4, 11}, {7, 5}, {10, 9}, {14, 3}}}};
        case Icon::File:
            return {{{{3, 1}, {9, 1}, {13, 5}, {13, 15}, {3, 15}, {3, 1}}, {{9, 1}, {9, 5}, {13, 5}}}};
        case Icon::Up:
            return {{line(8, 14, 8, 2), {{3, 7}, {8, 2}, {13, 7}}}};
        case Icon::Link:
            return {{circle(3.5, 12.5, 2.5), circle(12.5, 3.5, 2.5), line(5.3F, 10.7F, 10.7F, 5.3F)}};
        case Icon::Share:
            return {{circle(3, 8, 2.2F), circle(12.5, 3, 2.2F), circle(12.5, 13, 2.2F), line(5, 7, 10.5, 4),
                     line(5, 9, 10.5, 12)}};
        case Icon::Resize:
            return {{square(1, 8, 8, 15), line(8, 8, 14, 2), {{9, 2}, {14, 2}, {14, 7}}}};
        case Icon::Marquee:
            return {{line(1, 2, 6, 2), line(10, 2, 15, 2), line(1, 14, 6, 14), line(10, 14, 15, 14), line(1, 5, 1, 11),
                     line(15, 5, 15, 11)}};
        case Icon::List:
            return {{line(1, 3, 3, 3), line(6, 3, 15, 3), line(1, 8, 3, 8), line(6, 8, 15, 8), line(1, 13, 3, 13),
                     line(6, 13, 15, 13)}};
        case Icon::Flag:
            return {{{{3, 15}, {3, 1}, {14, 5}, {3, 9}}}};
    }
    return {};
}

}  // namespace

void paintIcon(Icon icon, const glm::vec2& center, float size, ImU32 color) {
    IconPaths paths = pathsOf(icon);
    const auto placed = [&](const glm::vec2& point) { return glm::round(center) + (point - 8.0F) * size / 16.0F; };
    for (Path& path : paths.lines) {
        for (glm::vec2& point : path) point = placed(point) + 0.5F;
        paintLine(path, color, px(1.25F));
    }
    for (const Path& path : paths.fills) {
        for (const glm::vec2& point : path) ImGui::GetWindowDrawList()->PathLineTo(toImVec(placed(point)));
        ImGui::GetWindowDrawList()->PathFillConvex(ImGui::GetColorU32(color));
    }
}

}  // namespace sinew::viewer::ui
