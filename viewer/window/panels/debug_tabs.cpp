// The tabs that show how the physics works.
#include "window/kit/plot.hpp"
#include "window/panels/panels.hpp"
#include "window/shortcuts.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kShortestPlot = 2;  ///< s
constexpr double kLongestPlot = 10;
constexpr std::array<Rgba, 8> kInks{{{1, 0.65, 0.3, 1},
                                     {0.41, 0.7, 1, 1},
                                     {0.45, 0.85, 0.55, 1},
                                     {0.95, 0.45, 0.6, 1},
                                     {0.7, 0.58, 1, 1},
                                     {0.95, 0.85, 0.4, 1},
                                     {0.35, 0.85, 0.85, 1},
                                     {0.7, 0.72, 0.78, 1}}};

void drawTreeLevel(Session& session) {
    const int levels = treeLevels(session.stage());
    double level = session.view.treeLevel.value_or(-1);
    const Range range{-1, static_cast<double>(std::max(levels - 1, 0)), level < 0 ? "all" : "%.0f"};
    if (!slider("Level", level, range)) return;
    const auto whole = static_cast<int>(std::lround(level));
    session.view.treeLevel = whole < 0 ? std::nullopt : std::optional(whole);
}

void drawPages(Desk& desk) {
    Inspector& inspector = desk.inspector;
    const std::vector<debug::TraceStep>& steps = inspector.trace()->steps;
    const float width = share(2);
    enabledIf(inspector.page() > 0, [&] { chordButton(desk, "Back", "Left", {.width = width}); });
    ImGui::SameLine();
    enabledIf(inspector.page() < steps.size(),
              [&] { chordButton(desk, "Next", "Right", {.look = Look::Primary, .width = width}); });

    // A cell for each page, coloured by its phase.
    hotspot("pages", {room(), px(16)});
    const Rect strip = lastRect();
    const auto pages = static_cast<float>(steps.size() + 1);
    for (std::size_t page = 0; page <= steps.size(); ++page) {
        const ImU32 color = page == steps.size()                                ? kErrorColor
                            : steps[page].phase == debug::TraceStep::Phase::Gjk ? kAccentColor
                                                                                : kInfoColor;
        const auto at = static_cast<float>(page);
        paintBox({strip.at({at / pages, 0.2}), strip.at({(at + 1) / pages, 0.8}) - glm::vec2{px(2), 0}},
                 faded(color, page == inspector.page() ? 1 : 0.3F), px(2));
    }
    if (!ImGui::IsItemActive()) return;
    const float along = (ImGui::GetIO().MousePos.x - strip.low.x) / strip.size().x;
    inspector.turnTo(static_cast<std::size_t>(std::clamp(along, 0.0F, 1.0F) * pages));
}

/// The stretch of the timeline that the plots show.
struct History {
    const Session& session;
    std::uint64_t first;
    std::uint64_t last;

    using Measure = std::function<double(const Reading&)>;

    [[nodiscard]] Series series(std::string_view label, std::size_t ink, std::size_t stage,
                                const Measure& measure) const {
        Series made{label, kInks[ink % kInks.size()]};
        for (std::uint64_t step = first; step < last; ++step) {
            made.values.push_back(measure(session.playback().timeline().record(step).readings[stage]));
        }
        return made;
    }

    /// The first measure on every stage, or all of them if there is only one stage.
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
        for (const debug::StageTime& time :
             session.playback().timeline().record(first).readings[session.focus()].times) {
            const std::size_t index = all.size();
            all.push_back(series(time.name, index, session.focus(), [index](const Reading& reading) {
                return index < reading.times.size() ? std::round(reading.times[index].seconds * 1e7) / 10 : 0;
            }));
        }
        return all;
    }
};

std::vector<Plot> plotsOf(const History& history) {
    const auto total = [](const Reading& at) { return at.totals.kineticEnergy + at.totals.potentialEnergy; };
    const auto kinetic = [](const Reading& at) { return at.totals.kineticEnergy; };
    const auto potential = [](const Reading& at) { return at.totals.potentialEnergy; };
    const auto momentum = [](const Reading& at) { return glm::length(at.totals.momentum); };
    const auto spin = [](const Reading& at) { return glm::length(at.totals.angularMomentum); };
    const auto depth = [](const Reading& at) { return at.totals.deepestOverlap * 1000; };
    return {{"Energy", "J", history.compare({{"total", total}, {"kinetic", kinetic}, {"potential", potential}}), 1e-6},
            {"Momentum", "N s, N m s", history.compare({{"linear", momentum}, {"angular", spin}}), 1e-3},
            {"Deepest penetration", "mm", history.compare({{"depth", depth}}), 0.1},
            {"Time in a step", "µs", history.stageTimes(), 1, true}};
}

}  // namespace

void drawOverlays(Desk& desk) {
    ViewOptions& view = desk.session.view;
    heading("Show");
    toggle("See through bodies", view.seeThrough, "X");
    toggle("Only for the selection", view.selectionOnly);
    if (view.selectionOnly && desk.session.selection().empty()) hint("Click a body to see its overlays.");
    heading("Overlays");
    for (std::size_t i = 0; i < kOverlays.size(); ++i) {
        const OverlayInfo& info = kOverlays[i];
        bool on = view.overlays.contains(info.overlay);
        if (toggle(spoken(info.name), on, kOverlayKeys[i])) toggleOverlay(desk, info.overlay);
        if (!on) {
            tooltip(info.meaning);
            continue;
        }
        ImGui::Indent(px(38));
        hint(info.meaning);
        legendRow(legend(info.overlay));
        if (info.overlay == Overlay::Tree) drawTreeLevel(desk.session);
        ImGui::Unindent(px(38));
    }
    enabledIf(!view.overlays.empty(), [&] {
        if (button("All off", {.width = room()})) view.overlays.clear();
    });
}

void drawInspector(Desk& desk) {
    const Inspector& inspector = desk.inspector;
    heading("Collision inspector");
    hint(
        "Two convex shapes overlap when their Minkowski difference, A − B, holds the origin. This is the engine's own "
        "search for it. Click one body and Shift+click another to choose them.");
    const Stage& stage = desk.session.stage();
    const std::optional<BodyPair>& pair = inspector.pair();
    if (!pair || stage.find(pair->a) == nullptr || stage.find(pair->b) == nullptr) {
        if (button("Choose for me", {.look = Look::Primary, .width = room()}))
            desk.later([&desk] { desk.showTab(Tab::Collide); });
        return;
    }
    fact("A", titleOf(stage.actor(pair->a)));
    fact("B", titleOf(stage.actor(pair->b)));
    if (!inspector.trace()) {
        text(inspector.problem(), kWarningColor, Font::Small);
        return;
    }
    const Vec3 normal = glm::round(inspector.trace()->normal * 1000.0) / 1000.0;
    fact(inspector.trace()->separation < 0 ? "Depth" : "Gap",
         figure(std::abs(inspector.trace()->separation) * 1000) + " mm");
    fact("Normal", figure(normal.x) + ",  " + figure(normal.y) + ",  " + figure(normal.z));
    if (button(
            "Push them together",
            {.width = room(), .tip = "Make them overlap, so that EPA has work to do. Their handles move them too."})) {
        desk.later([&desk] { desk.inspector.pushTogether(desk.session); });
    }
    heading("Iterations");
    drawPages(desk);
    text(inspector.title(), kTextColor, Font::Title);
    text(inspector.explanation());
}

void drawPlots(Desk& desk) {
    const Playback& playback = desk.session.playback();
    const Timeline& timeline = playback.timeline();
    const auto kept = static_cast<double>(timeline.last() - timeline.first());
    const double steps = std::clamp(kept, kShortestPlot * playback.rate(), kLongestPlot * playback.rate());
    const auto width = std::max<std::uint64_t>(std::llround(steps), 2);
    // The latest stretch, unless the present has been taken back before it.
    const std::uint64_t latest = std::max(timeline.last(), timeline.first() + width) - width;
    const std::uint64_t first = std::min(latest, std::max(playback.now(), timeline.first() + 1) - 1);
    const History history{desk.session, first, std::min(first + width, timeline.last())};
    const float height = std::clamp((ImGui::GetContentRegionAvail().y - px(270)) / 4, px(56), px(150));
    for (const Plot& plot : plotsOf(history))
        drawPlot(plot, width, std::max(playback.now(), first + 1) - first - 1, height);
}

}  // namespace sinew::viewer::ui
