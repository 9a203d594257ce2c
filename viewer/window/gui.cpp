#include "window/gui.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "gl_api.hpp"
#include "window/font_atlas.hpp"
#include "window/gui_backend.hpp"
#include "window/imgui_backends.hpp"
#include "window/widgets/theme.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr float kTapSlop = 8;  ///< At a scale of 1.

/// The hovered window, or the nearest of its parents, that has more than it shows. Null if none has.
ImGuiWindow* hoveredList() {
    ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow;
    while (window != nullptr && (window->ScrollMax.y == 0 || (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) != 0))
        window = window->ParentWindow;
    return window;
}

}  // namespace

Gui::Gui(Platform& platform) : platform_(platform) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    backend::start();
    ImGui_ImplOpenGL3_Init(gl::kShaderVersion);
    fonts_ = std::make_unique<FontAtlas>();
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    backend::stop();
    ImGui::DestroyContext();
}

UnhandledInput Gui::beginFrame(float zoom) {
    ImGui_ImplOpenGL3_NewFrame();
    UnhandledInput unhandled;
    keyboard_.beginFrame(ImGui::GetIO().WantTextInput);
    if (framesToWait_ == 0) handleEvents(unhandled);
    framesToWait_ = std::max(framesToWait_ - 1, 0);
    if (platform_.events.empty()) keyboard_.synchronize();
    unhandled.chords = keyboard_.chords();
    unhandled.heldKeys = keyboard_.heldKeys();
    unhandled.pinch = touches_.takePinch();
    unhandled.fingers = touches_.fingers();
    const float scroll = touches_.takeScroll();
    if (ImGuiWindow* list = hoveredList(); list != nullptr && scroll != 0)
        ImGui::SetScrollY(list, list->Scroll.y - scroll);
    rescale(zoom);
    backend::beginFrame(platform_);
    feedMouse();
    ImGui::NewFrame();
    return unhandled;
}

void Gui::endFrame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    if (fonts_->isStale()) platform_.events.emplace_back(RefreshEvent{});
}

void Gui::rescale(float zoom) {
    const float scale = zoom * platform_.contentScale() / platform_.density();
    if (std::exchange(scale_, scale) != scale) applyStyle(scale);
    fonts_->update(scale, platform_.density());
}

void Gui::handleEvents(UnhandledInput& unhandled) {
    bool moved = false;
    for (bool frameIsFull = false; !frameIsFull && !platform_.events.empty(); platform_.events.pop_front()) {
        const Event& event = platform_.events.front();
        if (const auto* key = std::get_if<KeyEvent>(&event)) {
            if (keyboard_.mustWait(*key)) break;
            frameIsFull = keyboard_.handle(*key);
        } else if (const auto* text = std::get_if<TextEvent>(&event)) {
            keyboard_.handle(*text);
            if (ImGui::GetIO().WantTextInput) fonts_->request(text->codepoint);
        } else if (const auto* button = std::get_if<ButtonEvent>(&event)) {
            if (moved) break;
            handle(*button);
            frameIsFull = true;
        } else if (const auto* move = std::get_if<MoveEvent>(&event)) {
            mouse_ = move->to;
            moved = true;
            mouseInside_ = true;
        } else if (const auto* scroll = std::get_if<ScrollEvent>(&event)) {
            backend::send(*scroll);
        } else if (const auto* enter = std::get_if<EnterEvent>(&event)) {
            mouseInside_ = enter->entered;
            backend::send(*enter);
        } else if (const auto* touch = std::get_if<TouchEvent>(&event)) {
            // ImGui must see where a finger came down, before its move can be told from a scroll.
            if (moved && touches_.fingers().size() == 1 && !buttons_[GLFW_MOUSE_BUTTON_LEFT]) break;
            handle(*touch);
        } else if (std::holds_alternative<FontEvent>(event)) {
            fonts_->retry();
        } else if (const auto* drop = std::get_if<DropEvent>(&event)) {
            unhandled.dropped.insert(unhandled.dropped.end(), drop->files.begin(), drop->files.end());
        }
    }
}

void Gui::handle(const ButtonEvent& button) {
    if (button.button < std::ssize(buttons_))
        buttons_[static_cast<std::size_t>(button.button)] = button.action == GLFW_PRESS;
}

/// The mouse events that it stands for come next.
void Gui::handle(const TouchEvent& touch) {
    const std::vector<Event> mouse = touches_.handle(touch, hoveredList() != nullptr, kTapSlop * scale_);
    platform_.events.insert(platform_.events.begin() + 1, mouse.begin(), mouse.end());
}

/// Gives ImGui the mouse state as of the events handled so far. The GLFW back end would give the latest state instead.
void Gui::feedMouse() {
    ImGuiIO& io = ImGui::GetIO();
    const bool known = mouseInside_ || std::ranges::count(buttons_, true) > 0;
    const glm::vec2 at = known ? mouse_ : glm::vec2{-FLT_MAX};
#if SINEW_IMGUI_QUEUES_INPUT
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(at.x, at.y);
    for (std::size_t i = 0; i < buttons_.size(); ++i) io.AddMouseButtonEvent(static_cast<int>(i), buttons_[i]);
#else
    io.MousePos = {at.x, at.y};
    std::ranges::copy(buttons_, io.MouseDown);
#endif
}

}  // namespace sinew::viewer::ui
