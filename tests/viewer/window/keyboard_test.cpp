// A number among xdotool's keys is an X key code: a place on the keyboard, whatever the layout.
#include <chrono>
#include <thread>

#include "gui_fixture.hpp"

using namespace sinew::test;

namespace {

using Names = std::set<std::string>;

/// Changes a setting of the display for as long as it lives.
class DisplaySetting {
public:
    DisplaySetting(const std::string& set, std::string reset) : reset_(std::move(reset)) { runOnDisplay(set); }
    DisplaySetting(const DisplaySetting&) = delete;
    DisplaySetting& operator=(const DisplaySetting&) = delete;
    ~DisplaySetting() { CHECK(std::system(reset_.c_str()) == 0); }

private:
    std::string reset_;
};

/// The first key from xdotool makes its keyboard the server's, which would bring back the old layout.
DisplaySetting layout(const std::string& name) { return {"xdotool key shift && setxkbmap " + name, "setxkbmap us"}; }

}  // namespace

TEST_CASE_METHOD(GuiFixture, "each key of the keypad acts once") {
    CHECK(chordsOf("82 86 63 106") == "- + * /");
    CHECK(chordsOf("ctrl+82 ctrl+86") == "Ctrl+- Ctrl++");
}

TEST_CASE_METHOD(GuiFixture, "Shift is named with Ctrl and a letter, but not with a symbol") {
    CHECK(chordsOf("ctrl+shift+z ctrl+shift+21 ctrl+21") == "Ctrl+Shift+Z Ctrl+= Ctrl+=");
}

TEST_CASE("on a Russian layout, letters are named by their place") {
    const DisplaySetting russian = layout("ru");
    GuiFixture window;
    CHECK(window.chordsOf("27 shift+53 ctrl+52 34 35 59 60 shift+16 65") == "R X Ctrl+Z [ ] , . ? Space");
    window.xdotool("keydown 52");
    CHECK(window.input.heldKeys == Names{"Z"});
    window.xdotool("keyup 52");
    window.hasField = true;
    window.settle();
    CHECK(window.chordsOf("27 53").empty());
    CHECK(std::string(window.text.data()) == "кч");
}

TEST_CASE("on a German layout, keys are named by what they type") {
    const DisplaySetting german = layout("de");
    GuiFixture window;
    CHECK(window.chordsOf("ctrl+35 ctrl+61 ctrl+29 35 61") == "Ctrl++ Ctrl+- Ctrl+Z + -");
    CHECK(window.chordsOf("108+17 108+18 shift+20") == "[ ] ?");
    CHECK(window.chordsOf("108+26").empty());  // The euro sign, on E.
}

TEST_CASE("on a French layout, the top row is held as digits, and letters by their labels") {
    const DisplaySetting french = layout("fr");
    GuiFixture window;
    window.xdotool("keydown 10 keydown 24");
    CHECK(window.input.heldKeys == Names{"1", "A"});
    window.xdotool("keyup 10 keyup 24");
}

TEST_CASE_METHOD(GuiFixture, "each tap in a text field acts once, however slow the frames are") {
    frameSeconds = GENERATE(0.0, 2.0);
    hasField = true;
    settle();
    xdotool("key --delay 10 a b c d BackSpace BackSpace e");  // GLFW drops a second press in the same millisecond.
    CHECK(std::string(text.data()) == "abe");
    xdotool("keydown BackSpace");
    xdotool("keyup BackSpace");
    CHECK(std::string(text.data()) == "ab");
    xdotool("key Return");
    CHECK(entered == 1);
}

TEST_CASE_METHOD(GuiFixture, "a held Backspace repeats") {
    const DisplaySetting repeat("xdotool key shift && xset r on r rate 100 50", "xset r off");
    hasField = true;
    settle();
    xdotool("type --delay 0 abcd");
    xdotool("keydown BackSpace");
    for (int i = 0; i < 500 && text[0] != 0; ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        settle();
    }
    runOnDisplay("xdotool keyup BackSpace");
    CHECK(text[0] == 0);
}

TEST_CASE_METHOD(GuiFixture, "held keys are those down at any time in the frame, without Ctrl or a text field") {
    xdotool("keydown Up keydown w keydown 3");
    CHECK(input.heldKeys == Names{"Up", "W", "3"});
    xdotool("keydown ctrl");
    CHECK(input.heldKeys.empty());
    xdotool("keyup ctrl keyup w keyup 3");
    CHECK(input.heldKeys == Names{"Up"});
    xdotool("keyup Up");

    runOnDisplay("xdotool key z");
    poll();
    frame();
    CHECK(input.heldKeys == Names{"Z"});
    frame();
    CHECK(input.heldKeys.empty());

    hasField = true;
    settle();
    xdotool("keydown Left");
    CHECK(input.heldKeys.empty());
    xdotool("keyup Left");
}

TEST_CASE_METHOD(GuiFixture, "a held key is released when the focus goes, even if that event is dropped") {
    xdotool("keydown Right");
    REQUIRE(input.heldKeys == Names{"Right"});
    GLFWwindow* other = glfwCreateWindow(50, 50, "other", nullptr, nullptr);
    glfwFocusWindow(other);
    poll();
    if (GENERATE(false, true)) platform.events.clear();
    settle();
    CHECK(input.heldKeys.empty());
    glfwDestroyWindow(other);
    runOnDisplay("xdotool keyup Right");
}
