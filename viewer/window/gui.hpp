// Dear ImGui's context and input. Everything that differs between its versions is in gui.cpp.
#pragma once

#include <array>
#include <bitset>

#include "stage/scenario.hpp"
#include "window/platform.hpp"

namespace sinew::viewer::ui {

/// A key that was pressed while no text was being typed.
struct Chord {
    std::string name;  ///< Such as "R", "?", "Space" or "Ctrl+Shift+Z".
    bool repeated = false;
};

/// The input of one frame that ImGui does not consume.
struct UnhandledInput {
    std::vector<Chord> chords{};
    std::vector<std::filesystem::path> dropped{};
    Controls controls{};  ///< Of the keys that were down at any time in the frame.
};

class Gui {
public:
    explicit Gui(Platform& platform);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Handles queued events, up to one key or button press a frame so that none is lost at a low frame rate. `zoom`
    /// scales the whole interface.
    UnhandledInput beginFrame(float zoom);
    /// Draws over whatever the window holds.
    void endFrame();
    /// Delays events while a text field takes the focus, so that fast typing reaches it.
    void awaitFocus() { framesToWait_ = 3; }

private:
    void rescale(float scale, float density);
    UnhandledInput handleEvents();
    void handle(const KeyEvent& key, UnhandledInput& unhandled);
    void handle(const TextEvent& text, UnhandledInput& unhandled);
    void handle(const ButtonEvent& button);
    void trackControls(const KeyEvent& key, bool typing);
    void feedMouse();

    Platform& platform_;
    float scale_ = 0;
    float density_ = 0;
    glm::vec2 mouse_{0};
    bool mouseInside_ = false;
    std::array<bool, 3> buttons_{};
    std::bitset<5> heldControls_;     ///< Up, Down, Left, Right and Z.
    std::bitset<5> pressedControls_;  ///< In this frame.
    bool repeating_ = false;
    int framesToWait_ = 0;
};

}  // namespace sinew::viewer::ui
