#pragma once

#include "window/kit/widgets.hpp"

namespace sinew::viewer::ui {

struct Series {
    std::string_view label{};
    Rgba color{1};
    std::vector<double> values{};  ///< One for each step. A plot's series are all as long.
};

struct Plot {
    std::string_view title{};
    std::string_view unit{};
    std::vector<Series> series{};
    double smallestSpan = 0;  ///< Of the vertical axis, so that rounding noise stays flat.
    bool stacked = false;
};

/// `width` steps fill it. The legend gives the values at index `present`, or under the mouse.
void drawPlot(const Plot& plot, std::size_t width, std::size_t present, float height);

}  // namespace sinew::viewer::ui
