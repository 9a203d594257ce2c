// The buttons over the picture: those of the camera, and the keys that drive a machine.
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr float kStripHeight = 32;
constexpr float kStripPadding = 3;

/// A row of buttons in the right corner of the view, at its top or its bottom.
void strip(const char* id, const Rect& view, float width, bool atTop, const std::function<void()>& content) {
    const glm::vec2 size{std::ceil(width + 2 * px(kStripPadding)), std::round(px(kStripHeight))};
    if (size.x > view.size().x - px(16) || view.size().y < px(120)) return;
    const glm::vec2 corner =
        glm::round(glm::vec2{view.high.x - size.x - px(8), atTop ? view.low.y + px(8) : view.high.y - size.y - px(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(7));
    pane(id, {corner, corner + size}, {.color = kCaptionBackground, .padding = glm::vec2{kStripPadding}, .onTop = true},
         content);
    ImGui::PopStyleVar();
}

/// `width` is that of each of the six with a name.
void drawCameraButtons(Editor& editor, float width) {
    Session& session = editor.session;
    ToolOptions& options = editor.tools.options;
    const auto style = [&](bool on, std::string_view tip) {
        return ButtonStyle{.variant = on ? ButtonVariant::Selected : ButtonVariant::Flat, .width = width, .tip = tip};
    };
    const auto control = [&](std::string_view label, std::string_view chord, bool on, std::string_view tip) {
        shortcutButton(editor, label, chord, style(on, tip));
        ImGui::SameLine(0, 0);
    };
    control("Front", "7", false, "Look from the front");
    control("Side", "8", false, "Look from the side");
    control("Top", "9", false, "Look from above");
    control("Ortho", "0", session.camera.orthographic, "No perspective");
    control("Follow", "W", session.followed().has_value(), "Keep up with the selected body");
    if (button("Pan", style(options.dragPans, "A drag pans, and does not orbit"))) options.dragPans = !options.dragPans;
    for (const double notches : {-2.0, 2.0}) {
        ImGui::SameLine(0, 0);
        if (button(notches < 0 ? "−" : "+", {.variant = ButtonVariant::Flat, .width = px(26), .tip = "Zoom  (wheel)"}))
            zoomCamera(session.camera, notches);
    }
}

}  // namespace

void drawViewControls(Editor& editor) {
    const std::vector<Rect> viewports = editor.viewports();
    const std::vector<Stage>& stages = editor.session.playback().stages();
    Rect view{viewports.front().low, viewports[stages.size() - 1].high};
    // Below the captions.
    if (stages.size() > 1 || stages.front().player()) view.cutTop(px(kStripHeight));
    editor.screenKeys.clear();
    if (editor.hidden) {
        return strip("unhide", view, px(30), true, [&] {
            shortcutButton(editor, "Show the panels", "Tab",
                           {.icon = Icon::Split, .variant = ButtonVariant::Flat, .iconOnly = true});
        });
    }
    const float named = std::clamp(std::floor((view.size().x - px(24 + 2 * 26)) / 6), px(40), px(48));
    strip("camera", view, 6 * named + px(2 * 26), true, [&] { drawCameraButtons(editor, named); });
    const HeldKeys used = editor.session.usedKeys();
    std::vector<std::string> keys(used.begin(), used.end());
    constexpr std::array<std::string_view, 4> kArrows{"Left", "Up", "Down", "Right"};
    std::ranges::stable_sort(keys, {}, [&](const std::string& key) { return std::ranges::find(kArrows, key); });
    if (keys.empty()) return;
    const float width = std::min(px(48), (view.size().x - px(32)) / static_cast<float>(keys.size()));
    strip("keys", view, width * static_cast<float>(keys.size()), false, [&] {
        for (const std::string& key : keys) {
            const bool isHeld = editor.session.input.keys.contains(key);
            button(key, {.variant = isHeld ? ButtonVariant::Selected : ButtonVariant::Flat,
                         .width = width,
                         .tip = editor.fingers.empty() ? "Hold this, or the key" : ""});
            const auto isOn = [](const glm::vec2& finger) { return lastRect().contains(finger); };
            if (ImGui::IsItemActive() || std::ranges::any_of(editor.fingers, isOn)) editor.screenKeys.insert(key);
            ImGui::SameLine(0, 0);
        }
    });
}

}  // namespace sinew::viewer::ui
