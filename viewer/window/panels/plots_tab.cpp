// The Plots tab: the readings of the selection over time, or else the totals of the scene and its timings.
#include <sinew/internal/text.hpp>

#include "ui/selection_geometry.hpp"
#include "window/panels/panels.hpp"
#include "window/widgets/plot.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kMinPlotSeconds = 2;  ///< s

/// The range of the timeline that the plots show.
struct PlotRange {
    const Session& session;
    std::uint64_t first;
    std::uint64_t last;

    using Measure = std::function<double(const StepStats&)>;

    [[nodiscard]] Series series(std::string_view label, std::size_t colorIndex, std::size_t stage,
                                const Measure& measure) const {
        Series made{std::string(label), seriesColor(colorIndex)};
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

    [[nodiscard]] Series reading(std::string_view label, std::size_t colorIndex, std::size_t stage, std::size_t subject,
                                 Quantity quantity, std::size_t channel) const {
        return series(label, colorIndex, stage, [=](const StepStats& stats) {
            return (stats.readings.empty() ? Reading() : stats.readings[subject])[quantity][static_cast<int>(channel)];
        });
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

/// Every channel of one subject, or one channel of each subject on each stage. The controls choose them.
Plot selectionPlot(Editor& editor, const PlotRange& range, bool ofJoints) {
    const Session& session = editor.session;
    const std::vector<Subject>& watched = session.playback().watched();
    const std::vector<Stage>& stages = session.playback().stages();
    PlotChoice& choice = ofJoints ? editor.jointPlot : editor.bodyPlot;
    const auto firstOfJoint = static_cast<std::size_t>(Quantity::Load);
    const std::span<const std::string_view> all(kEnumNames<Quantity>);
    const std::size_t offset = ofJoints ? firstOfJoint : 0;
    if (std::size_t index = static_cast<std::size_t>(choice.quantity) - offset;
        radioGroup(ofJoints ? "joint" : "body", index, ofJoints ? all.subspan(offset) : all.first(firstOfJoint),
                   ofJoints ? 4 : 3)) {
        choice.quantity = static_cast<Quantity>(index + offset);
        choice.channel = infoOf(choice.quantity).chief;
    }
    const QuantityInfo info = infoOf(choice.quantity);
    const std::size_t channels = channelCountOf(choice.quantity);
    const bool isAlone = stages.size() == 1 && std::ranges::count(watched, ofJoints, &Subject::isJoint) == 1;
    if (!isAlone)
        radioGroup(ofJoints ? "joint channel" : "body channel", choice.channel,
                   std::span(info.channels).first(channels), 4);
    Plot plot{info.name, info.unit, {}, 1e-3};
    for (std::size_t i = 0; i < watched.size(); ++i) {
        if (watched[i].isJoint != ofJoints) continue;
        for (std::size_t channel = 0; isAlone && channel < channels; ++channel)
            plot.series.push_back(range.reading(info.channels[channel], channel, 0, i, choice.quantity, channel));
        for (std::size_t stage = 0; !isAlone && stage < stages.size(); ++stage) {
            const std::string label =
                (stages.size() > 1 ? stages[stage].caption() + ": " : "") + labelOf(session, watched[i]);
            plot.series.push_back(
                range.reading(label, i * stages.size() + stage, stage, i, choice.quantity, choice.channel));
        }
    }
    return plot;
}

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
    const double steps = std::clamp(kept, kMinPlotSeconds * playback.rate(), kTraceSeconds * playback.rate());
    const auto width = std::max<std::uint64_t>(std::llround(steps), 2);
    // The latest steps, or earlier ones if the playhead has been rewound past them.
    const std::uint64_t latest = std::max(timeline.last(), timeline.first() + width) - width;
    const std::uint64_t first = std::min(latest, std::max(playback.now(), timeline.first() + 1) - 1);
    const PlotRange range{editor.session, first, std::min(first + width, timeline.last())};
    editor.firstPlotted = first;
    // A record holds the state after its step.
    const TimeAxis time{static_cast<double>(first + 1) / playback.rate(), 1 / playback.rate(),
                        static_cast<std::size_t>(width),
                        static_cast<std::size_t>(std::max(playback.now(), first + 1) - first - 1)};
    const std::vector<Subject>& watched = playback.watched();
    if (button(watched.empty() ? "Export the totals as CSV" : "Export the selection as CSV",
               {.icon = Icon::Export, .width = availableWidth()}))
        editor.defer([&editor] { editor.openFileDialog(FileAction::ExportTable); });
    if (watched.empty()) {
        hint("Select bodies or joints to plot theirs.");
        const float height = std::clamp((ImGui::GetContentRegionAvail().y - px(270)) / 4, px(72), px(150));
        for (const Plot& plot : plotsOf(range)) drawPlot(plot, time, height);
        return;
    }
    for (const bool ofJoints : {false, true}) {
        if (std::ranges::count(watched, ofJoints, &Subject::isJoint) > 0)
            drawPlot(selectionPlot(editor, range, ofJoints), time, px(220));
    }
    if (editor.session.selected().all().size() > watched.size())
        hint("These are the first " + std::to_string(watched.size()) + " of the selection.");
    drawTraceToggles(editor);
    if (button("Back to the totals", {.width = availableWidth()}))
        editor.defer([&editor] { editor.session.select({}); });
}

}  // namespace sinew::viewer::ui
