// The tabs about the scene as a whole.
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

void drawDemoList(Desk& desk) {
    const Demo* open = desk.library.source().demo;
    const int columns = room() < px(220) ? 1 : 2;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(3)});
    const float width = share(columns);
    std::string_view group;
    int placed = 0;
    for (const Demo& demo : demos()) {
        if (demo.group != group) {
            group = demo.group;
            heading(group);
            placed = 0;
        }
        if (placed++ % columns != 0) ImGui::SameLine();
        const Look look = open != nullptr && open->name == demo.name ? Look::Chosen : Look::Raised;
        if (button(spoken(demo.name), {.look = look, .width = width, .align = 0, .tip = demo.watch})) {
            desk.later([&desk, &demo] { desk.library.openDemo(demo); });
        }
        if (look == Look::Chosen && std::exchange(desk.listedDemo, open) != open && !ImGui::IsItemVisible())
            ImGui::SetScrollHereY();
    }
    ImGui::PopStyleVar();
}

/// The demo is remade when a slider is let go.
void drawParameters(Desk& desk) {
    Parameters parameters = desk.parameters.value_or(desk.library.source().parameters);
    bool held = false;
    bool changed = desk.parameters.has_value();
    for (Parameter& parameter : parameters) {
        const char* format = parameter.whole || parameter.high - parameter.low >= 40 ? "%.0f"
                             : parameter.high < 0.5                                  ? "%.3f"
                                                                                     : "%.2f";
        const bool logarithmic = parameter.low > 0 && parameter.high >= 100 * parameter.low;
        changed |=
            slider(spoken(parameter.name), parameter.value, {parameter.low, parameter.high, format, logarithmic});
        held |= ImGui::IsItemActive();
        if (parameter.whole) parameter.value = std::round(parameter.value);
    }
    desk.parameters = changed && held ? std::optional(parameters) : std::nullopt;
    if (changed && !held) desk.later([&desk, parameters] { desk.library.setParameters(parameters); });
}

void drawGravity(Desk& desk) {
    constexpr std::array<std::pair<std::string_view, double>, 4> kPlaces{
        {{"None", 0}, {"Moon", 1.62}, {"Earth", 9.81}, {"Jupiter", 24.79}}};
    const Vec3 before = desk.session.stage().world().settings().gravity;
    Vec3 gravity = before;
    const float width = share(kPlaces.size());
    for (const auto& [place, pull] : kPlaces) {
        if (pull > 0) ImGui::SameLine();
        const Vec3 there{0, -pull, 0};
        if (button(place, {.look = before == there ? Look::Chosen : Look::Raised, .width = width})) gravity = there;
    }
    double down = 0 - gravity.y;
    if (slider("Down", down, {-10, 30, "%.2f m/s²"})) gravity.y = -down;
    slider("Along x", gravity.x, {-10, 10, "%.2f m/s²"});
    slider("Along z", gravity.z, {-10, 10, "%.2f m/s²"});
    if (gravity != before) desk.later([&desk, gravity] { desk.session.setGravity(gravity); });
}

void drawCensus(const Session& session) {
    const Stage& stage = session.stage();
    const Timeline& timeline = session.playback().timeline();
    const std::uint64_t now = session.playback().now();
    fact("Solver", stage.world().settings().solver == Solver::Classic ? "classic" : "default");
    fact("Step", std::to_string(now) + ", at " + figure(session.playback().rate()) + " a second");
    fact("Bodies", std::to_string(stage.actors().size()));
    fact("Joints", std::to_string(stage.joints().size()));
    const debug::Totals totals = debug::totals(stage.world());
    fact("Awake", std::to_string(totals.awakeBodies));
    fact("Contact points", std::to_string(totals.contactPoints));
    fact("Timeline", figure(static_cast<double>(timeline.last() - timeline.first()) / session.playback().rate(), 2) +
                         " s in " + figure(static_cast<double>(timeline.bytes()) / 1e6, 2) + " MB");
}

}  // namespace

void drawDemos(Desk& desk) {
    const auto sliders = static_cast<float>(desk.library.source().parameters.size());
    const float foot = sliders > 0 ? sliders * ImGui::GetFrameHeightWithSpacing() + px(30) : 0;
    // The sliders stay in sight below the list, where there is room for both.
    const bool pinned = ImGui::GetContentRegionAvail().y > 2.5F * foot;
    if (pinned) ImGui::BeginChild("list", {0, -foot});
    drawDemoList(desk);
    if (pinned) ImGui::EndChild();
    if (sliders == 0) return;
    heading("This demo");
    drawParameters(desk);
}

void drawWorld(Desk& desk) {
    heading("Gravity");
    drawGravity(desk);
    heading("Time");
    slider("Time scale", desk.session.timeScale, {kSlowestTime, kFastestTime, "%.2f ×", true});
    if (button("Restart from here", {.width = room(), .tip = "From now on, R comes back to this moment"})) {
        desk.later([&desk] {
            desk.session.startHere();
            desk.session.notices.post(Severity::Info, "R now comes back to this moment.");
        });
    }
    heading("Files");
    const float width = share(2);
    chordButton(desk, "Empty floor", "Ctrl+N", {.width = width});
    ImGui::SameLine();
    enabledIf(!desk.library.source().file.empty() || desk.library.mesh() != nullptr, [&] {
        chordButton(desk, "Reload", "F5", {.width = width, .tip = "Read the scene's file again, or else the mesh's"});
    });
    toggle("Reload files when they change", desk.library.followFiles);
    heading("Now");
    drawCensus(desk.session);
}

void drawCompare(Desk& desk) {
    using Kind = Comparison::Kind;
    Comparison& wanted = desk.comparison;
    wanted.kind = desk.library.comparison().kind;
    heading("Side by side");
    hint(
        "The same scene under two settings, with one camera and one clock. Whatever you drag, shoot or edit happens in "
        "both.");
    bool changed = choice("kind", wanted.kind, {"Off", "Default against classic", "Stiff against soft"}, 1);
    if (wanted.kind == Kind::None) {
        toggle("Begin from this moment", desk.compareFromNow);
        tooltip("Otherwise both sides begin where the scene restarts.");
    } else if (wanted.kind == Kind::Solvers) {
        heading("Classic solver");
        changed |= choice("integrator", wanted.integrator, {"Projected", "Verlet", "Naive"});
        slider("Iterations", wanted.iterations, 1, 64, true);
        changed |= ImGui::IsItemDeactivatedAfterEdit();
        hint(
            "Particles at each body's corners, moved one link at a time until the lengths are right. It has no "
            "friction, sleep or joints.");
    } else {
        heading("Soft side");
        slider("Softness", wanted.softness, {0.05, 1});
        changed |= ImGui::IsItemDeactivatedAfterEdit();
        hint("Every moving solid becomes a skeleton this soft.");
    }
    if (changed) desk.later([&desk, wanted] { desk.library.compare(wanted, !desk.compareFromNow); });
}

}  // namespace sinew::viewer::ui
