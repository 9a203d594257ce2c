#include "window/gui_backend.hpp"

#include <GLFW/glfw3.h>

#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#else
#include <imgui_impl_glfw.h>
#endif

namespace sinew::viewer::ui::backend {

void start() { ImGui_ImplGlfw_InitForOpenGL(glfwGetCurrentContext(), false); }

void stop() { ImGui_ImplGlfw_Shutdown(); }

void beginFrame(const Platform& /*platform*/) { ImGui_ImplGlfw_NewFrame(); }

void send(const KeyEvent& key) {
    ImGui_ImplGlfw_KeyCallback(glfwGetCurrentContext(), key.key, key.scancode, key.action, key.mods);
}

void send(const TextEvent& text) { ImGui_ImplGlfw_CharCallback(glfwGetCurrentContext(), text.codepoint); }

void send(const ScrollEvent& scroll) {
    ImGui_ImplGlfw_ScrollCallback(glfwGetCurrentContext(), scroll.notches.x, scroll.notches.y);
}

void send(const EnterEvent& enter) {
    ImGui_ImplGlfw_CursorEnterCallback(glfwGetCurrentContext(), enter.entered ? 1 : 0);
}

}  // namespace sinew::viewer::ui::backend
