// What lies on the pictures, and the mouse in them.
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr ImGuiButtonFlags kAnyButton =
    ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle;

Press purposeOfPress() {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseDown[ImGuiMouseButton_Left]) return io.KeyShift || io.KeyCtrl ? Press::Extend : Press::Use;
    return io.MouseDown[ImGuiMouseButton_Middle] || io.KeyShift ? Press::Pan : Press::Orbit;
}

void steerInspector(Desk& desk, const Rect& picture) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        steerCamera(desk.inspector.camera, purposeOfPress(), vec(io.MouseDelta) / picture.size().y);
    }
    zoomCamera(desk.inspector.camera, io.MouseWheel);
}

/// A click on a body shows its properties, unless the open tab has its own use for the selection.
void showSelection(Desk& desk) {
    if (desk.panelOpen && desk.tab <= Tab::Mesh) desk.showTab(desk.tab == Tab::Mesh ? Tab::Mesh : Tab::Body);
}

void followMouse(Desk& desk, const std::vector<Rect>& pictures) {
    const glm::vec2 mouse = vec(ImGui::GetIO().MousePos);
    ImGui::InvisibleButton("pictures", im(desk.layout.view.size()), kAnyButton);
    std::optional<std::size_t> index = desk.heldPicture;
    for (std::size_t i = 0; i < pictures.size() && !index; ++i) {
        if (ImGui::IsItemHovered() && pictures[i].contains(mouse)) index = i;
    }
    if (index && (*index >= pictures.size() || !ImGui::IsMousePosValid())) index.reset();
    const bool released = desk.heldPicture && !ImGui::IsItemActive();
    desk.heldPicture = ImGui::IsItemActive() ? index : std::nullopt;

    std::optional<Pointer> pointer;
    if (index && *index >= desk.session.playback().stages().size()) {
        steerInspector(desk, pictures[*index]);
    } else if (index) {
        pointer = Pointer{*index, (mouse - pictures[*index].low) / pictures[*index].size()};
    }
    const std::optional<Press> press = ImGui::IsItemActivated() ? std::optional(purposeOfPress()) : std::nullopt;
    desk.later([&desk, pointer, press, wheel = ImGui::GetIO().MouseWheel] {
        if (pointer && wheel != 0) desk.tools.scroll(wheel);
        desk.tools.moveTo(pointer);
        if (pointer && press) desk.tools.press(*pointer, *press);
    });
    if (released)
        desk.later([&desk] {
            if (desk.tools.release()) showSelection(desk);
        });
}

void paintCaption(std::string_view caption, const Rect& picture, ImU32 color) {
    if (caption.empty()) return;
    const Font font = picture.size().y < px(200) ? Font::Small : Font::Body;
    glm::vec2 size = measureText(caption, font) + glm::vec2{px(16), px(font == Font::Body ? 10 : 4)};
    size.x = std::min(size.x, picture.size().x - px(16));
    const glm::vec2 corner = glm::round(picture.low + px(8));
    paintBox({corner, corner + size}, kVeilColor);
    paintLabel(caption, {corner, corner + size}, 0.5, color, font);
}

/// Along the foot of a picture. It is left out if it would take much of it.
void paintKey(std::span<const LegendEntry> entries, const Rect& picture) {
    const float width = picture.size().x - px(36);
    const glm::vec2 size = paintLegend(entries, std::nullopt, width);
    if (entries.empty() || size.y > picture.size().y / 6 || size.x > width) return;
    const glm::vec2 corner = picture.at({0, 1}) + glm::vec2{px(18), -size.y - px(14)};
    const glm::vec2 margin{px(10), px(6)};
    paintBox({corner - margin, corner + size + margin}, kVeilColor);
    paintLegend(entries, corner, width);
}

}  // namespace

void drawViews(Desk& desk) {
    const std::vector<Rect> pictures = desk.pictures();
    const std::vector<Stage>& stages = desk.session.playback().stages();
    followMouse(desk, pictures);
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const bool marked = i == desk.session.focus() && !desk.session.selection().empty();
        paintCaption(stages[i].caption(), pictures[i], marked ? kAccentColor : kTextColor);
    }
    if (desk.inspecting()) paintCaption(desk.inspector.title(), pictures.back(), kTextColor);
    if (desk.hidden) return;
    std::vector<LegendEntry> entries;
    for (const OverlayInfo& info : kOverlays) {
        if (!desk.session.view.overlays.contains(info.overlay)) continue;
        entries.push_back({Rgba{0}, info.name});
        std::ranges::copy(legend(info.overlay), std::back_inserter(entries));
    }
    paintKey(entries, {pictures.front().low, pictures[stages.size() - 1].high});
    if (desk.inspecting()) paintKey(Inspector::legend(), pictures.back());
}

}  // namespace sinew::viewer::ui
