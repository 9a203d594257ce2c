// A plot of values against time, with labelled axes and a legend.
#pragma once

#include "window/widgets/widgets.hpp"

namespace sinew::viewer::ui {

struct Series {
    std::string label{};
    Rgba color{1};
    std::vector<double>
        values{};  ///< One for each step, and NaN for a gap. All of a plot's series have the same length.
};

struct Plot {
    std::string_view title{};
    std::string_view unit{};
    std::vector<Series> series{};
    double minRange = 0;  ///< Of the vertical axis, so that rounding noise stays flat.
    bool stacked = false;
};

struct TimeAxis {
    double start = 0;         ///< s, of the first value
    double step = 0;          ///< s
    std::size_t width = 0;    ///< The steps that it spans.
    std::size_t present = 0;  ///< The index whose values the legend gives, unless the mouse is over another.
};

void drawPlot(const Plot& plot, const TimeAxis& time, float height);

}  // namespace sinew::viewer::ui
