// The Overlays and Collide tabs, which show how the physics works.
#include <sinew/internal/text.hpp>

#include "window/panels/panels.hpp"
#include "window/shortcuts.hpp"

namespace sinew::viewer::ui {
namespace {

void drawTreeLevel(Session& session) {
    const int levels = treeLevels(session.stage());
    double level = session.view.treeLevel.value_or(-1);
    const Range range{-1, static_cast<double>(std::max(levels - 1, 0)), level < 0 ? "all" : "%.0f"};
    if (!slider("Level", level, range)) return;
    const auto whole = static_cast<int>(std::lround(level));
    session.view.treeLevel = whole < 0 ? std::nullopt : std::optional(whole);
}

void drawPages(Editor& editor) {
    Inspector& inspector = editor.inspector;
    const std::vector<debug::TraceStep>& steps = inspector.trace()->steps;
    const float width = columnWidth(2);
    enabledIf(inspector.page() > 0, [&] { shortcutButton(editor, "Back", "Left", {.width = width}); });
    ImGui::SameLine();
    enabledIf(inspector.page() < steps.size(),
              [&] { shortcutButton(editor, "Next", "Right", {.variant = ButtonVariant::Primary, .width = width}); });

    // A cell for each page, coloured by its phase.
    invisibleButton("pages", {availableWidth(), px(16)});
    const Rect strip = lastRect();
    const auto pages = static_cast<float>(steps.size() + 1);
    for (std::size_t page = 0; page <= steps.size(); ++page) {
        const ImU32 color = page == steps.size()                                ? kErrorColor
                            : steps[page].phase == debug::TraceStep::Phase::Gjk ? kAccentColor
                                                                                : kInfoColor;
        const auto at = static_cast<float>(page);
        paintBox({strip.at({at / pages, 0.2}), strip.at({(at + 1) / pages, 0.8}) - glm::vec2{px(2), 0}},
                 withOpacity(color, page == inspector.page() ? 1 : 0.3F), px(2));
    }
    if (!ImGui::IsItemActive()) return;
    const float along = (ImGui::GetIO().MousePos.x - strip.low.x) / strip.size().x;
    inspector.setPage(static_cast<std::size_t>(std::clamp(along, 0.0F, 1.0F) * pages));
}

}  // namespace

void drawOverlays(Editor& editor) {
    ViewOptions& view = editor.session.view;
    heading("Show");
    toggle("See through bodies", view.seeThrough, "X");
    toggle("Only for the selection", view.selectionOnly);
    if (view.selectionOnly && editor.session.selection().empty()) hint("Click a body to see its overlays.");
    drawTraceToggles(editor);
    heading("Overlays");
    for (const Overlay overlay : kEnumValues<Overlay>) {
        const OverlayInfo info = infoOf(overlay);
        bool on = view.overlays.contains(overlay);
        if (toggle(displayName(info.name), on, kOverlayKeys[overlay])) toggleOverlay(editor, overlay);
        if (!on) {
            tooltip(info.description);
            continue;
        }
        ImGui::Indent(px(38));
        hint(info.description);
        legendRow(legend(overlay));
        if (overlay == Overlay::Tree) drawTreeLevel(editor.session);
        ImGui::Unindent(px(38));
    }
    enabledIf(!view.overlays.empty(), [&] {
        if (button("All off", {.width = availableWidth()})) view.overlays.clear();
    });
}

void drawInspector(Editor& editor) {
    const Inspector& inspector = editor.inspector;
    heading("Collision inspector");
    const char* advice = editor.isOnPhone() ? "Tap two bodies with the Select tool to choose them."
                                            : "Click one body and Shift+click another to choose them.";
    hint(std::string("Two convex shapes overlap when their Minkowski difference, A − B, holds the origin. This is the "
                     "engine's own search for it. ") +
         advice);
    const Stage& stage = editor.session.stage();
    const std::optional<BodyPair>& pair = inspector.pair();
    if (!pair || stage.find(pair->a) == nullptr || stage.find(pair->b) == nullptr) {
        if (button("Choose for me", {.variant = ButtonVariant::Primary, .width = availableWidth()}))
            editor.defer([&editor] { editor.showTab(Tab::Collide); });
        return;
    }
    labelValue("A", labelOf(editor.session, Subject::of(stage.entity(pair->a))));
    labelValue("B", labelOf(editor.session, Subject::of(stage.entity(pair->b))));
    toggle("Show the pair alone", editor.session.view.pairAlone);
    if (!inspector.trace()) {
        text(inspector.problem(), kWarningColor, Font::Small);
        return;
    }
    const Vec3 normal = glm::round(inspector.trace()->normal * 1000.0) / 1000.0;
    labelValue(inspector.trace()->separation < 0 ? "Depth" : "Gap",
               figure(std::abs(inspector.trace()->separation) * 1000) + " mm");
    labelValue("Normal", figure(normal.x) + ",  " + figure(normal.y) + ",  " + figure(normal.z));
    if (button("Push them together",
               {.width = availableWidth(),
                .tip = "Make them overlap, so that EPA has work to do. Their handles move them too."})) {
        editor.defer([&editor] { editor.inspector.pushTogether(editor.session); });
    }
    heading("Iterations");
    drawPages(editor);
    text(inspector.title(), kTextColor, Font::Title);
    text(inspector.explanation());
}

}  // namespace sinew::viewer::ui
