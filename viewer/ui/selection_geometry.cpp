#include "ui/selection_geometry.hpp"

#include <cmath>
#include <sinew/internal/vectors.hpp>

#include "render/joint_overlays.hpp"
#include "render/overlay_colors.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kVelocitySeconds = 0.25;  ///< An arrow ends where the body would be after this long.
// In viewport heights.
constexpr double kLongestForce = 0.18;
constexpr double kJointSize = 0.1;

constexpr EnumTable<ForceKind, LegendEntry> kForceLegend{
    {ForceKind::Weight, {kOverlayPurple, "weight"}},  {ForceKind::Normal, {kOverlayGreen, "normal"}},
    {ForceKind::Friction, {kOverlayRed, "friction"}}, {ForceKind::Joint, {kOverlayOrange, "joint"}},
    {ForceKind::Applied, {kOverlayGrey, "applied"}},
};

/// All the forces share one scale, on which the greatest has a fixed length.
void drawArrows(const Session& session, const Stage& stage, DebugGeometry& geometry) {
    std::vector<Force> forces;
    for (const Subject& subject : session.playback().watched()) {
        if (const BodyId body = subject.bodyOn(stage); body != BodyId{}) {
            const BodyState state = stage.world().state(body);
            geometry.arrow(state.center, state.center + state.velocity * kVelocitySeconds, kOverlayBlue, 3);
            std::ranges::copy(forcesOn(stage, body), std::back_inserter(forces));
        } else if (const JointId joint = subject.jointOn(stage); joint != JointId{}) {
            forces.push_back(
                {ForceKind::Joint, stage.world().describe(joint).anchor, stage.world().jointState(joint).force});
        }
    }
    double greatest = 0;
    for (const Force& force : forces) greatest = std::max(greatest, glm::length(force.vector));
    const double longest = kLongestForce * session.camera.viewHeightAt(session.camera.target());
    for (const Force& force : forces) {
        if (glm::length(force.vector) <= 0.01 * greatest) continue;
        geometry.arrow(force.point, force.point + force.vector * (longest / greatest), kForceLegend[force.kind].color,
                       3);
    }
}

void drawTrails(const Playback& playback, std::size_t stage, DebugGeometry& geometry) {
    const Timeline& timeline = playback.timeline();
    const std::uint64_t first = firstTracedStep(playback);
    for (std::size_t subject = 0; subject < playback.watched().size(); ++subject) {
        std::optional<Vec3> before;
        Rgba color = seriesColor(subject);
        for (std::uint64_t step = first; step < playback.now(); ++step) {
            const std::vector<Reading>& readings = timeline.record(step).stats[stage].readings;
            std::optional<Vec3> at;
            if (!readings.empty() && !std::isnan(readings[subject][Quantity::Position].x))
                at = Vec3(readings[subject][Quantity::Position]);
            const double age = static_cast<double>(playback.now() - step) / playback.rate();
            color.a = static_cast<float>(std::min(1.0, 3 * (1 - age / kTraceSeconds)));
            if (at && before && *at != *before) geometry.line(*before, *at, color, 2.5F);
            before = at;
        }
    }
}

}  // namespace

Rgba seriesColor(std::size_t index) {
    constexpr std::array<Rgba, 8> kColors{{{1, 0.65, 0.3, 1},
                                           {0.41, 0.7, 1, 1},
                                           {0.45, 0.85, 0.55, 1},
                                           {0.95, 0.45, 0.6, 1},
                                           {0.7, 0.58, 1, 1},
                                           {0.95, 0.85, 0.4, 1},
                                           {0.35, 0.85, 0.85, 1},
                                           {0.7, 0.72, 0.78, 1}}};
    return kColors[index % kColors.size()];
}

std::uint64_t firstTracedStep(const Playback& playback) {
    const auto span = static_cast<std::uint64_t>(std::llround(kTraceSeconds * playback.rate()));
    return std::max(playback.now(), playback.timeline().first() + span) - span;
}

DebugGeometry selectionGeometry(const Session& session, std::size_t stage) {
    const Stage& shown = session.playback().stages()[stage];
    DebugGeometry geometry{.occludedOpacity = 1};
    if (session.view.trails) drawTrails(session.playback(), stage, geometry);
    std::vector<JointId> joints;
    for (const ItemId joint : session.selected().joints()) {
        if (shown.jointOf(joint) != JointId{}) joints.push_back(shown.jointOf(joint));
    }
    drawJointAxes(shown, joints, geometry, kJointSize * session.camera.viewHeightAt(session.camera.target()));
    if (session.view.arrows) drawArrows(session, shown, geometry);
    return geometry;
}

std::vector<LegendEntry> arrowLegend() {
    std::vector<LegendEntry> entries{{kOverlayBlue, "velocity"}};
    for (const LegendEntry& entry : kForceLegend) entries.push_back(entry);
    return entries;
}

}  // namespace sinew::viewer::ui
