// The Demos, World and Compare tabs, which act on the scene as a whole.
#include <sinew/internal/text.hpp>

#include "ui/document/body_properties.hpp"
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

void drawDemoList(Editor& editor) {
    const Demo* open = editor.session.source().demo;
    const int columns = availableWidth() < px(220) ? 1 : 2;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(3)});
    const float width = columnWidth(columns);
    std::string_view group;
    int placed = 0;
    for (const Demo& demo : demos()) {
        if (demo.group != group) {
            group = demo.group;
            heading(group);
            placed = 0;
        }
        if (placed++ % columns != 0) ImGui::SameLine();
        const ButtonVariant variant =
            open != nullptr && open->name == demo.name ? ButtonVariant::Selected : ButtonVariant::Raised;
        if (button(displayName(demo.name), {.variant = variant, .width = width, .align = 0, .tip = demo.description})) {
            editor.defer([&editor, &demo] { editor.loader.openDemo(demo); });
        }
        if (variant == ButtonVariant::Selected && std::exchange(editor.listedDemo, open) != open &&
            !ImGui::IsItemVisible())
            ImGui::SetScrollHereY();
    }
    ImGui::PopStyleVar();
}

/// The demo is rebuilt when a slider is released.
void drawParameters(Editor& editor) {
    Parameters parameters = editor.parameters.value_or(editor.loader.parameters());
    bool held = false;
    bool changed = editor.parameters.has_value();
    for (Parameter& parameter : parameters) {
        const char* format = parameter.integer || parameter.high - parameter.low >= 40 ? "%.0f"
                             : parameter.high < 0.5                                    ? "%.3f"
                                                                                       : "%.2f";
        const bool logarithmic = parameter.low > 0 && parameter.high >= 100 * parameter.low;
        changed |=
            slider(displayName(parameter.name), parameter.value, {parameter.low, parameter.high, format, logarithmic});
        held |= ImGui::IsItemActive();
        if (parameter.integer) parameter.value = std::round(parameter.value);
    }
    editor.parameters = changed && held ? std::optional(parameters) : std::nullopt;
    if (changed && !held) editor.defer([&editor, parameters] { editor.loader.setParameters(parameters); });
}

void drawGravity(Editor& editor) {
    constexpr std::array<std::pair<std::string_view, double>, 4> kPresets{
        {{"None", 0}, {"Moon", 1.62}, {"Earth", 9.81}, {"Jupiter", 24.79}}};
    const Vec3 before = editor.session.document().settings.gravity;
    Vec3 gravity = before;
    const float width = columnWidth(kPresets.size());
    for (const auto& [name, strength] : kPresets) {
        if (strength > 0) ImGui::SameLine();
        const Vec3 preset{0, -strength, 0};
        if (button(name,
                   {.variant = before == preset ? ButtonVariant::Selected : ButtonVariant::Raised, .width = width}))
            gravity = preset;
    }
    double down = 0 - gravity.y;
    if (slider("Down", down, {-10, 30, "%.2f m/s²"})) gravity.y = -down;
    slider("Along x", gravity.x, {-10, 10, "%.2f m/s²"});
    slider("Along z", gravity.z, {-10, 10, "%.2f m/s²"});
    if (gravity == before) return;
    editor.defer([&editor, gravity] {
        editor.session.edit("gravity", [&](Document& document) { document.settings.gravity = gravity; });
    });
}

void drawSubstepLimit(Editor& editor) {
    const Settings& settings = editor.session.document().settings;
    double rate = settings.maxSubstepRate;
    enabledIf(settings.solver == Solver::Default, [&] {
        if (slider("Substep limit", rate, {240, 1e6, "%.0f Hz", true})) {
            editor.defer([&editor, rate] {
                editor.session.edit("substep limit",
                                    [&](Document& document) { document.settings.maxSubstepRate = rate; });
            });
        }
        tooltip("The most substeps a second that a loaded or fast body may take. Higher is truer, and slower.");
    });
}

void drawOtherWork(Editor& editor) {
    const History& history = editor.session.history();
    bool isFirst = true;
    for (const Project& project : history.projects()) {
        const bool hasRedo = project.present + 1 < project.revisions.size();
        if ((!project.unsaved() && !hasRedo) || &project == &history.project()) continue;
        if (std::exchange(isFirst, false)) heading("Other unsaved work");
        withId(project.id, [&] {
            if (button(project.source.title,
                       {.icon = Icon::File, .width = availableWidth(), .align = 0, .tip = "Go back to it"}))
                editor.defer([&editor, id = project.id] { editor.session.reopen(id); });
        });
    }
}

void drawStatistics(const Session& session) {
    const Stage& stage = session.stage();
    const Timeline& timeline = session.playback().timeline();
    const std::uint64_t now = session.playback().now();
    labelValue("Solver", nameOf(stage.world().settings().solver));
    labelValue("Step", std::to_string(now) + ", at " + figure(session.playback().rate()) + " a second");
    labelValue("Bodies", std::to_string(stage.entities().size()));
    labelValue("Joints", std::to_string(stage.joints().size()));
    const debug::Totals totals = debug::totals(stage.world());
    labelValue("Awake", std::to_string(totals.awakeBodies));
    labelValue("Contact points", std::to_string(totals.contactPoints));
    labelValue("Timeline",
               figure(static_cast<double>(timeline.last() - timeline.first()) / session.playback().rate(), 2) +
                   " s in " + figure(static_cast<double>(timeline.bytes()) / 1e6, 2) + " MB");
}

}  // namespace

void drawDemos(Editor& editor) {
    const auto sliders = static_cast<float>(editor.loader.parameters().size());
    const float footerHeight = sliders > 0 ? sliders * ImGui::GetFrameHeightWithSpacing() + px(30) : 0;
    // If there is room, only the list scrolls, and the sliders stay visible below it.
    const bool pinned = ImGui::GetContentRegionAvail().y > 2.5F * footerHeight;
    if (pinned) ImGui::BeginChild("list", {0, -footerHeight});
    drawDemoList(editor);
    if (pinned) ImGui::EndChild();
    if (sliders == 0) return;
    heading("This demo");
    drawParameters(editor);
}

void drawWorld(Editor& editor) {
    heading("Gravity");
    drawGravity(editor);
    heading("Time");
    slider("Time scale", editor.session.timeScale, {kMinTimeScale, kMaxTimeScale, "%.2f ×", true});
    drawSubstepLimit(editor);
    shortcutButton(
        editor, "Keep this moment", "Ctrl+K",
        {.width = availableWidth(), .tip = "Make the run's state the scene, which restarts and saves from here"});
    heading("Files");
    const float width = columnWidth(2);
    shortcutButton(editor, "Empty floor", "Ctrl+N", {.width = width});
    ImGui::SameLine();
    shortcutButton(editor, "Save as", "Ctrl+Shift+S", {.width = width});
    // A browser has only copies of files, which never change.
    if (!editor.browser) {
        enabledIf(!editor.session.source().file.empty() || editor.meshes.current() != nullptr, [&] {
            shortcutButton(editor, "Reload", "F5",
                           {.width = availableWidth(), .tip = "Read the scene's file again, or else the mesh's"});
        });
        toggle("Reload files when they change", editor.hotReload.enabled);
    }
    drawOtherWork(editor);
    heading("Panels");
    shortcutButton(editor, "Smaller", "Ctrl+-", {.width = width});
    ImGui::SameLine();
    shortcutButton(editor, "Larger", "Ctrl+=", {.width = width});
    heading("Now");
    drawStatistics(editor.session);
}

void drawCompare(Editor& editor) {
    using Kind = Comparison::Kind;
    Comparison& wanted = editor.comparison;
    wanted.kind = editor.session.comparison().kind;
    heading("Side by side");
    hint(
        "The same scene under two settings, with one camera and one clock. Whatever you drag, shoot or edit happens in "
        "both.");
    bool changed = radioGroup("kind", wanted.kind, 1);
    if (wanted.kind == Kind::None) {
        hint("Both sides begin where the scene restarts. To begin from now, keep this moment first.");
    } else if (wanted.kind == Kind::Solvers) {
        heading("Classic solver");
        changed |= radioGroup("integrator", wanted.integrator);
        slider("Iterations", wanted.iterations, 1, 64, true);
        changed |= ImGui::IsItemDeactivatedAfterEdit();
        hint(
            "Particles at each body's corners, moved one link at a time until the lengths are right. It has no "
            "friction, sleep or joints.");
    } else {
        heading("Soft side");
        slider("Softness", wanted.softness, {0.05, kMaxSoftness});
        changed |= ImGui::IsItemDeactivatedAfterEdit();
        hint("Every moving solid becomes a skeleton this soft.");
    }
    if (changed) editor.defer([&editor, wanted] { editor.session.compare(wanted); });
}

}  // namespace sinew::viewer::ui
