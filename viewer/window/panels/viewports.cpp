// The viewports' captions, legends and mouse input.
#include "ui/selection_geometry.hpp"
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr ImGuiButtonFlags kAnyButton =
    ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle;

MouseAction purposeOfPress() {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseDown[ImGuiMouseButton_Left])
        return io.KeyCtrl ? MouseAction::Enclose : io.KeyShift ? MouseAction::Extend : MouseAction::Use;
    return io.MouseDown[ImGuiMouseButton_Middle] || io.KeyShift ? MouseAction::Pan : MouseAction::Orbit;
}

void dragInspectorCamera(Editor& editor, const Rect& viewport) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        dragCamera(editor.inspector.camera, purposeOfPress(), toGlm(io.MouseDelta) / viewport.size().y);
    }
    zoomCamera(editor.inspector.camera, io.MouseWheel);
}

void pinchCamera(Camera& camera, const Pinch& pinch, const Rect& viewport) {
    if (pinch.pan == glm::vec2{0} && pinch.spread == 1) return;
    camera.pan(pinch.pan / viewport.size().y);
    camera.zoom(1 / pinch.spread);
}

/// A click on a body shows its properties, unless the open tab has its own use for the selection.
void showSelection(Editor& editor) {
    if (!editor.panelOpen || editor.tab > Tab::Mesh || editor.tab == Tab::List) return;
    editor.showTab(editor.tab == Tab::Mesh && editor.session.selected().joints().empty() ? Tab::Mesh : Tab::Body);
}

void handleMouse(Editor& editor, const std::vector<Rect>& viewports) {
    const glm::vec2 mouse = toGlm(ImGui::GetIO().MousePos);
    ImGui::InvisibleButton("viewports", toImVec(editor.layout.view.size()), kAnyButton);
    std::optional<std::size_t> index = editor.activeViewport;
    for (std::size_t i = 0; i < viewports.size() && !index; ++i) {
        if (ImGui::IsItemHovered() && viewports[i].contains(mouse)) index = i;
    }
    if (index && (*index >= viewports.size() || !ImGui::IsMousePosValid())) index.reset();
    const bool released = editor.activeViewport && !ImGui::IsItemActive();
    editor.activeViewport = ImGui::IsItemActive() ? index : std::nullopt;

    std::optional<Pointer> pointer;
    if (index && *index >= editor.session.playback().stages().size()) {
        dragInspectorCamera(editor, viewports[*index]);
        pinchCamera(editor.inspector.camera, editor.pinch, viewports[*index]);
    } else if (index) {
        pinchCamera(editor.session.camera, editor.pinch, viewports[*index]);
        pointer = Pointer{*index, (mouse - viewports[*index].low) / viewports[*index].size()};
    }
    const std::optional<MouseAction> press = ImGui::IsItemActivated() ? std::optional(purposeOfPress()) : std::nullopt;
    editor.defer([&editor, pointer, press, wheel = ImGui::GetIO().MouseWheel] {
        if (pointer && wheel != 0) editor.tools.scroll(wheel);
        editor.tools.moveTo(pointer);
        if (pointer && press) editor.tools.press(*pointer, *press);
    });
    if (released)
        editor.defer([&editor] {
            if (editor.tools.release()) showSelection(editor);
        });
}

void paintCaption(std::string_view caption, const Rect& viewport, ImU32 color) {
    if (caption.empty()) return;
    const Font font = viewport.size().y < px(200) ? Font::Small : Font::Body;
    glm::vec2 size = measureText(caption, font) + glm::vec2{px(16), px(font == Font::Body ? 10 : 4)};
    size.x = std::min(size.x, viewport.size().x - px(16));
    const glm::vec2 corner = glm::round(viewport.low + px(8));
    paintBox({corner, corner + size}, kCaptionBackground);
    paintLabel(caption, {corner, corner + size}, 0.5, color, font);
}

/// Says, in the top right corner, which bodies met the limit on substeps in the last step.
void paintOverload(const Stage& stage, const Rect& viewport) {
    const std::vector<BodyId> overloaded = stage.world().overloaded();
    if (overloaded.empty()) return;
    const std::string message = "Substep limit met by " + stage.namesOf(overloaded) +
                                ". Contacts and joints there are less accurate; raise the limit in World.";
    const glm::vec2 margin{px(8), px(5)};
    const float wrap = std::clamp(viewport.size().x - px(32), px(40), px(340));
    const glm::vec2 size = measureText(message, Font::Small, wrap) + 2.0F * margin;
    const float top = px(stage.caption().empty() && !stage.player() ? 46 : 78);
    const glm::vec2 corner = glm::round(viewport.at({1, 0}) + glm::vec2{-size.x - px(8), top});
    paintBox({corner, corner + size}, kCaptionBackground);
    paintText(message, corner + margin, kWarningColor, Font::Small, wrap);
}

/// The rectangle that is being dragged out, or the value of the handle that is.
void paintDrag(const Editor& editor, const Rect& viewport) {
    if (const auto corners = editor.tools.enclosure()) {
        const glm::vec2 from = viewport.at((*corners)[0]);
        const glm::vec2 to = viewport.at((*corners)[1]);
        paintBox({glm::min(from, to), glm::max(from, to)}, withOpacity(kAccentColor, 0.15F), 0);
        paintLine(std::array{from, glm::vec2{to.x, from.y}, to, glm::vec2{from.x, to.y}, from}, kAccentColor, px(1));
    }
    const std::string value = editor.tools.manipulator.value();
    if (value.empty() || !ImGui::IsMousePosValid()) return;
    const glm::vec2 room = measureText(value) + px(40);
    const glm::vec2 corner =
        glm::max(glm::min(toGlm(ImGui::GetIO().MousePos) + px(8), viewport.high - room), viewport.low);
    paintCaption(value, {corner, corner + glm::vec2{room.x, px(200)}}, kTextColor);
}

/// Draws a legend along the bottom of a viewport, unless it would cover too much of it.
void paintViewportLegend(std::span<const LegendEntry> entries, const Rect& viewport) {
    const float width = viewport.size().x - px(36);
    const glm::vec2 size = paintLegend(entries, std::nullopt, width);
    if (entries.empty() || size.y > viewport.size().y / 6 || size.x > width) return;
    const glm::vec2 corner = viewport.at({0, 1}) + glm::vec2{px(18), -size.y - px(14)};
    const glm::vec2 margin{px(10), px(6)};
    paintBox({corner - margin, corner + size + margin}, kCaptionBackground);
    paintLegend(entries, corner, width);
}

}  // namespace

void drawViewportOverlays(Editor& editor) {
    const std::vector<Rect> viewports = editor.viewports();
    const std::vector<Stage>& stages = editor.session.playback().stages();
    handleMouse(editor, viewports);
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const bool marked = i == editor.session.focus() && !editor.session.selection().empty();
        paintCaption(stages[i].caption(), viewports[i], marked ? kAccentColor : kTextColor);
    }
    if (editor.inspecting()) paintCaption(editor.inspector.title(), viewports.back(), kTextColor);
    paintDrag(editor, viewports[editor.session.focus()]);
    if (editor.hidden) return;
    if (stages.size() == 1 && stages[0].playerBody()) paintCaption(stages[0].player()->keys, viewports[0], kTextColor);
    for (std::size_t i = 0; i < stages.size(); ++i) paintOverload(stages[i], viewports[i]);
    std::vector<LegendEntry> entries;
    for (const Overlay overlay : editor.session.view.overlays) {
        entries.push_back({Rgba{0}, nameOf(overlay)});
        std::ranges::copy(legend(overlay), std::back_inserter(entries));
    }
    if (editor.session.view.arrows && !editor.session.selected().empty())
        std::ranges::copy(arrowLegend(), std::back_inserter(entries));
    const glm::vec2 keysHeight{0, editor.session.usedKeys().empty() ? 0 : px(38)};
    paintViewportLegend(entries, {viewports.front().low, viewports[stages.size() - 1].high - keysHeight});
    if (editor.inspecting()) paintViewportLegend(Inspector::legend(), viewports.back());
}

}  // namespace sinew::viewer::ui
