// The Plots tab: energy, momentum, penetration and timings over the timeline.
#include "window/panels/panels.hpp"
#include "window/widgets/plot.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kMinPlotSeconds = 2;  ///< s
constexpr double kMaxPlotSeconds = 10;
constexpr std::array<Rgba, 8> kSeriesColors{{{1, 0.65, 0.3, 1},
                                             {0.41, 0.7, 1, 1},
                                             {0.45, 0.85, 0.55, 1},
                                             {0.95, 0.45, 0.6, 1},
                                             {0.7, 0.58, 1, 1},
                                             {0.95, 0.85, 0.4, 1},
                                             {0.35, 0.85, 0.85, 1},
                                             {0.7, 0.72, 0.78, 1}}};

/// The range of the timeline that the plots show.
struct PlotRange {
    const Session& session;
    std::uint64_t first;
    std::uint64_t last;

    using Measure = std::function<double(const StepStats&)>;

    [[nodiscard]] Series series(std::string_view label, std::size_t colorIndex, std::size_t stage,
                                const Measure& measure) const {
        Series made{label, kSeriesColors[colorIndex % kSeriesColors.size()]};
        for (std::uint64_t step = first; step < last; ++step) {
            made.values.push_back(measure(session.playback().timeline().record(step).stats[stage]));
        }
        return made;
    }

    /// With one stage, a series for each measure. With several, a series of the first measure for each stage.
    [[nodiscard]] std::vector<Series> compare(
        std::initializer_list<std::pair<std::string_view, Measure>> measures) const {
        const std::vector<Stage>& stages = session.playback().stages();
        std::vector<Series> all;
        if (stages.size() == 1) {
            for (const auto& [label, measure] : measures) all.push_back(series(label, all.size(), 0, measure));
        } else {
            for (const Stage& stage : stages)
                all.push_back(series(stage.caption(), all.size(), all.size(), measures.begin()->second));
        }
        return all;
    }

    [[nodiscard]] std::vector<Series> stageTimes() const {
        std::vector<Series> all;
        if (first == last) return all;
        for (const debug::StageTime& time : session.playback().timeline().record(first).stats[session.focus()].times) {
            const std::size_t index = all.size();
            all.push_back(series(time.name, index, session.focus(), [index](const StepStats& stats) {
                return index < stats.times.size() ? std::round(stats.times[index].seconds * 1e7) / 10 : 0;
            }));
        }
        return all;
    }
};

std::vector<Plot> plotsOf(const PlotRange& range) {
    const auto total = [](const StepStats& at) { return at.totals.kineticEnergy + at.totals.potentialEnergy; };
    const auto kinetic = [](const StepStats& at) { return at.totals.kineticEnergy; };
    const auto potential = [](const StepStats& at) { return at.totals.potentialEnergy; };
    const auto momentum = [](const StepStats& at) { return glm::length(at.totals.momentum); };
    const auto spin = [](const StepStats& at) { return glm::length(at.totals.angularMomentum); };
    const auto depth = [](const StepStats& at) { return at.totals.deepestOverlap * 1000; };
    return {{"Energy", "J", range.compare({{"total", total}, {"kinetic", kinetic}, {"potential", potential}}), 1e-6},
            {"Momentum", "N s, N m s", range.compare({{"linear", momentum}, {"angular", spin}}), 1e-3},
            {"Deepest penetration", "mm", range.compare({{"depth", depth}}), 0.1},
            {"Time in a step", "µs", range.stageTimes(), 1, true}};
}

}  // namespace

void drawPlots(Editor& editor) {
    const Playback& playback = editor.session.playback();
    const Timeline& timeline = playback.timeline();
    const auto kept = static_cast<double>(timeline.last() - timeline.first());
    const double steps = std::clamp(kept, kMinPlotSeconds * playback.rate(), kMaxPlotSeconds * playback.rate());
    const auto width = std::max<std::uint64_t>(std::llround(steps), 2);
    // The latest steps, or earlier ones if the playhead has been rewound past them.
    const std::uint64_t latest = std::max(timeline.last(), timeline.first() + width) - width;
    const std::uint64_t first = std::min(latest, std::max(playback.now(), timeline.first() + 1) - 1);
    const PlotRange range{editor.session, first, std::min(first + width, timeline.last())};
    const float height = std::clamp((ImGui::GetContentRegionAvail().y - px(270)) / 4, px(56), px(150));
    for (const Plot& plot : plotsOf(range))
        drawPlot(plot, width, std::max(playback.now(), first + 1) - first - 1, height);
}

}  // namespace sinew::viewer::ui
