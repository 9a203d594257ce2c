// For the Dear ImGui of Debian 12, which is 1.86.
#include "window/gui_backend.hpp"

#include <emscripten/emscripten.h>

#include <algorithm>
#include <array>
#include <utility>

#include "window/imgui_backends.hpp"
#include "window/web/page.hpp"

namespace sinew::viewer::ui::backend {
namespace {

/// ImGui's keys for editing text, and their codes in events.
constexpr std::array<std::pair<ImGuiKey, int>, 18> kEditingKeys{{
    {ImGuiKey_Tab, GLFW_KEY_TAB},
    {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
    {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
    {ImGuiKey_UpArrow, GLFW_KEY_UP},
    {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
    {ImGuiKey_Home, GLFW_KEY_HOME},
    {ImGuiKey_End, GLFW_KEY_END},
    {ImGuiKey_Delete, GLFW_KEY_DELETE},
    {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
    {ImGuiKey_Enter, GLFW_KEY_ENTER},
    {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
    {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
    {ImGuiKey_A, GLFW_KEY_A},
    {ImGuiKey_C, GLFW_KEY_C},
    {ImGuiKey_V, GLFW_KEY_V},
    {ImGuiKey_X, GLFW_KEY_X},
    {ImGuiKey_Y, GLFW_KEY_Y},
    {ImGuiKey_Z, GLFW_KEY_Z},
}};

}  // namespace

void start() {
    ImGuiIO& io = ImGui::GetIO();
    for (const auto& [key, code] : kEditingKeys) io.KeyMap[key] = code;
    // Pasted text arrives as typing.
    io.SetClipboardTextFn = [](void* /*user*/, const char* text) { page().call<void>("copyText", std::string(text)); };
}

void stop() {}

void beginFrame(const Platform& platform) {
    static double last = emscripten_get_now();
    const double now = emscripten_get_now();
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = static_cast<float>(std::max(now - std::exchange(last, now), 0.1) / 1000);
    const glm::vec2 size = platform.size();
    io.DisplaySize = {size.x, size.y};
}

void send(const KeyEvent& key) {
    ImGuiIO& io = ImGui::GetIO();
    if (key.key >= 0 && key.key < std::ssize(io.KeysDown)) io.KeysDown[key.key] = key.action != GLFW_RELEASE;
    // The page sends each modifier as its left key, and Command as Control.
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT];
}

void send(const TextEvent& text) { ImGui::GetIO().AddInputCharacter(text.codepoint); }

void send(const ScrollEvent& scroll) {
    ImGui::GetIO().MouseWheelH += scroll.notches.x;
    ImGui::GetIO().MouseWheel += scroll.notches.y;
}

void send(const EnterEvent& /*enter*/) {}

}  // namespace sinew::viewer::ui::backend
