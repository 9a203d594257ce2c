#include "window/widgets/plot.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/text.hpp>

namespace sinew::viewer::ui {
namespace {

/// Maps (step, value) to screen coordinates.
struct Axes {
    Rect area;
    double steps;
    double low;
    double high;

    [[nodiscard]] glm::vec2 at(std::size_t step, double value) const {
        return area.at({static_cast<double>(step) / steps, (high - std::clamp(value, low, high)) / (high - low)});
    }
};

/// The series as drawn: cumulative if the plot is stacked, and with non-finite values as 0.
std::vector<Series> drawnSeries(const Plot& plot) {
    std::vector<Series> drawn = plot.series;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        for (std::size_t step = 0; step < drawn[i].values.size(); ++step) {
            double& value = drawn[i].values[step];
            if (!std::isfinite(value)) value = 0;
            if (plot.stacked && i > 0) value += drawn[i - 1].values[step];
        }
    }
    return drawn;
}

Axes axesFor(const Plot& plot, const std::vector<Series>& drawn, const Rect& area, std::size_t width) {
    Axes axes{area, static_cast<double>(width), 0, 0};
    if (plot.stacked) {
        // Scales to the 95th percentile, since rare timing spikes would flatten the rest.
        std::vector<double> tops = drawn.back().values;
        const auto usual = tops.begin() + std::ssize(tops) * 19 / 20;
        std::ranges::nth_element(tops, usual);
        axes.high = 1.3 * *usual;
    } else {
        for (const Series& series : drawn) {
            axes.low = std::min(axes.low, std::ranges::min(series.values));
            axes.high = std::max(axes.high, std::ranges::max(series.values));
        }
    }
    axes.high = std::max(axes.high, axes.low + plot.minRange);
    return axes;
}

void paintSeries(const Series& series, const Axes& axes, bool filled) {
    std::vector<glm::vec2> points;
    points.reserve(series.values.size());
    for (std::size_t step = 0; step < series.values.size(); ++step)
        points.push_back(axes.at(step, series.values[step]));
    if (!filled) {
        paintLine(points, toImColor(series.color), px(1.4F));
        return;
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        paintBox({{points[i - 1].x, points[i].y}, {points[i].x, axes.area.high.y}}, toImColor(series.color), 0);
    }
}

}  // namespace

void drawPlot(const Plot& plot, std::size_t width, std::size_t present, float height) {
    heading(plot.title);
    const Rect titleLine{lastRect().low, {lastRect().low.x + availableWidth(), lastRect().high.y}};
    const Rect frame = reserve({availableWidth(), height});
    paintBox(frame, kBarColor);
    if (plot.series.empty() || plot.series.front().values.empty()) return;

    const std::vector<Series> drawn = drawnSeries(plot);
    const Axes axes = axesFor(plot, drawn, {frame.low + px(5), frame.high - px(5)}, width);
    paintLabel(figure(axes.low) + " to " + figure(axes.high) + " " + std::string(plot.unit), titleLine, 1, kDimColor,
               Font::Small);
    paintLine(std::array{axes.at(0, 0), axes.at(width, 0)}, kHoverColor, 1);
    for (std::size_t i = drawn.size(); i-- > 0;) paintSeries(drawn[i], axes, plot.stacked);

    if (ImGui::IsItemHovered()) {
        const float along = (ImGui::GetIO().MousePos.x - axes.area.low.x) / axes.area.size().x;
        present = static_cast<std::size_t>(std::max(along, 0.0F) * axes.steps);
    }
    present = std::min(present, drawn.front().values.size() - 1);
    paintLine(std::array{axes.at(present, axes.low), axes.at(present, axes.high)}, withOpacity(kTextColor, 0.5), 1);

    // In two columns, so that changing numbers do not move anything.
    const float column = columnWidth(plot.series.size() > 1 ? 2 : 1);
    for (std::size_t i = 0; i < plot.series.size(); ++i) {
        if (i % 2 == 1) ImGui::SameLine();
        Rect cell = reserve({column, px(12)});
        const double value = plot.series[i].values[present];
        const std::string number = figure(std::abs(value) < 1e-4 * (axes.high - axes.low) ? 0 : value);
        paintDot(cell.cutLeft(px(13)).at({0.3, 0.5}), px(4), toImColor(plot.series[i].color));
        cell.high.x -= px(4);
        paintLabel(number, cell, 1, kTextColor, Font::Small);
        cell.high.x -= measureText(number, Font::Small).x + px(3);
        paintLabel(plot.series[i].label, cell, 0, kDimColor, Font::Small);
    }
}

}  // namespace sinew::viewer::ui
