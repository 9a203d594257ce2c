// A window that holds at most one text field, driven by real X events.
#pragma once

#include <GLFW/glfw3.h>

#include <array>
#include <cstdlib>

#include "support/catch.hpp"
#include "window/gui.hpp"
#include "window/imgui_backends.hpp"

namespace sinew::test {

/// Runs a program that acts on the display, which must not be someone's desktop.
inline void runOnDisplay(const std::string& command) {
    if (std::getenv("SINEW_PRIVATE_DISPLAY") == nullptr) FAIL("run this test through ctest, which gives it a display");
    REQUIRE(std::system(command.c_str()) == 0);
}

class GuiFixture {
public:
    GuiFixture() { settle(); }

    /// Runs one frame, which ImGui takes to have lasted `frameSeconds` more than it did.
    void frame() {
        glfwSetTime(glfwGetTime() + frameSeconds);
        input = gui.beginFrame(1);
        for (const viewer::ui::Chord& chord : input.chords) chords += (chords.empty() ? "" : " ") + chord.name;
        ImGui::Begin("window");
        if (hasField) {
            if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
            if (ImGui::InputText("field", text.data(), text.size(), ImGuiInputTextFlags_EnterReturnsTrue)) {
                ++entered;
                gui.awaitFocus();
            }
        }
        if (draw) draw();
        ImGui::End();
        gui.endFrame();
    }

    void poll() {
        glfwGetCursorPos(glfwGetCurrentContext(), nullptr, nullptr);  // The X server replies after its events.
        platform.pollEvents(0);
    }

    void settle() {
        poll();
        while (!platform.events.empty()) frame();
        for (int i = 0; i < 5; ++i) frame();
    }

    void xdotool(const std::string& arguments) {
        runOnDisplay("xdotool " + arguments);
        settle();
    }

    /// The names of the chords that these keys make, with spaces between them.
    std::string chordsOf(const std::string& keys) {
        chords.clear();
        xdotool("key --delay 10 " + keys);
        return chords;
    }

    viewer::ui::Platform platform{{640, 400}};
    viewer::ui::Gui gui{platform};
    std::function<void()> draw;
    double frameSeconds = 0;
    bool hasField = false;
    std::array<char, 64> text{};
    int entered = 0;
    viewer::ui::UnhandledInput input;
    std::string chords;
};

}  // namespace sinew::test
