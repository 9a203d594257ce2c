// A plot of values against steps, with a legend.
#pragma once

#include "window/widgets/widgets.hpp"

namespace sinew::viewer::ui {

struct Series {
    std::string_view label{};
    Rgba color{1};
    std::vector<double> values{};  ///< One for each step. All of a plot's series have the same length.
};

struct Plot {
    std::string_view title{};
    std::string_view unit{};
    std::vector<Series> series{};
    double minRange = 0;  ///< Of the vertical axis, so that rounding noise stays flat.
    bool stacked = false;
};

/// The x axis spans `width` steps. The legend gives the values at index `present`, or under the mouse.
void drawPlot(const Plot& plot, std::size_t width, std::size_t present, float height);

}  // namespace sinew::viewer::ui
