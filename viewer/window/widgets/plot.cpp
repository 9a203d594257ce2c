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

/// The series as drawn: cumulative if the plot is stacked.
std::vector<Series> drawnSeries(const Plot& plot) {
    std::vector<Series> drawn = plot.series;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        for (std::size_t step = 0; step < drawn[i].values.size(); ++step) {
            if (plot.stacked && i > 0) drawn[i].values[step] += drawn[i - 1].values[step];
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
            for (const double value : series.values) {
                if (!std::isfinite(value)) continue;
                axes.low = std::min(axes.low, value);
                axes.high = std::max(axes.high, value);
            }
        }
    }
    axes.high = std::max(axes.high, axes.low + plot.minRange);
    return axes;
}

void paintSeries(const Series& series, const Axes& axes, bool filled) {
    const ImU32 color = toImColor(series.color);
    for (std::size_t step = 1; step < series.values.size(); ++step) {
        if (!std::isfinite(series.values[step - 1] + series.values[step])) continue;
        const std::array ends{axes.at(step - 1, series.values[step - 1]), axes.at(step, series.values[step])};
        if (filled) {
            paintBox({{ends[0].x, ends[1].y}, {ends[1].x, axes.area.high.y}}, color, 0);
        } else {
            paintLine(ends, color, px(1.4F));
        }
    }
}

/// The multiples of 1, 2 or 5 times a power of ten from `low` to `high`, of which there are at most `count` + 1.
std::vector<double> ticksOf(double low, double high, double count) {
    const double least = (high - low) / std::max(count, 2.0);
    const double decade = std::pow(10, std::floor(std::log10(least)));
    const double gap = decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
    std::vector<double> ticks;
    for (auto i = std::llround(std::ceil(low / gap)); static_cast<double>(i) * gap <= high; ++i)
        ticks.push_back(static_cast<double>(i) * gap);
    return ticks;
}

/// "250k" for 250,000, so that it fits beside the plot.
std::string tickText(double value) {
    const double size = std::abs(value);
    return size >= 1e6 && size < 1e9   ? figure(value / 1e6) + "M"
           : size >= 1e4 && size < 1e6 ? figure(value / 1e3) + "k"
                                       : figure(value);
}

void paintTicks(const Axes& axes, const TimeAxis& time, const Rect& frame) {
    const Rect& area = axes.area;
    for (const double value : ticksOf(axes.low, axes.high, area.size().y / px(24))) {
        const float y = axes.at(0, value).y;
        paintLine(std::array{glm::vec2{area.low.x, y}, glm::vec2{area.high.x, y}},
                  value == 0 ? kHoverColor : kPanelColor, 1);
        paintLabel(tickText(value), {{frame.low.x, y - px(7)}, {area.low.x - px(3), y + px(7)}}, 1, kDimColor,
                   Font::Small);
    }
    const double span = axes.steps * time.step;
    for (const double seconds : ticksOf(time.start, time.start + span, area.size().x / px(40))) {
        const float x = area.at({(seconds - time.start) / span, 0}).x;
        paintLine(std::array{glm::vec2{x, area.low.y}, glm::vec2{x, area.high.y}}, kPanelColor, 1);
        const std::string label = figure(seconds, 5) + " s";
        const float half = measureText(label, Font::Small).x / 2;
        const float middle = std::min(x, frame.high.x - half - px(2));
        paintLabel(label, {{middle - half, area.high.y + px(2)}, {middle + half, frame.high.y}}, 0.5, kDimColor,
                   Font::Small);
    }
}

}  // namespace

void drawPlot(const Plot& plot, const TimeAxis& time, float height) {
    std::size_t present = time.present;
    heading(plot.title);
    const Rect titleLine{lastRect().low, {lastRect().low.x + availableWidth(), lastRect().high.y}};
    const Rect frame = reserve({availableWidth(), height});
    paintBox(frame, kBarColor);
    if (plot.series.empty() || plot.series.front().values.empty()) return;

    const std::vector<Series> drawn = drawnSeries(plot);
    const Axes axes =
        axesFor(plot, drawn, {frame.low + glm::vec2{px(44), px(9)}, frame.high - glm::vec2{px(8), px(19)}}, time.width);
    paintLabel(plot.unit, titleLine, 1, kDimColor, Font::Small);
    paintTicks(axes, time, frame);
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
        const std::string number =
            std::isfinite(value) ? figure(std::abs(value) < 1e-4 * (axes.high - axes.low) ? 0 : value) : "";
        paintDot(cell.cutLeft(px(13)).at({0.3, 0.5}), px(4), toImColor(plot.series[i].color));
        cell.high.x -= px(4);
        paintLabel(number, cell, 1, kTextColor, Font::Small);
        cell.high.x -= measureText(number, Font::Small).x + px(3);
        paintLabel(plot.series[i].label, cell, 0, kDimColor, Font::Small);
    }
}

}  // namespace sinew::viewer::ui
