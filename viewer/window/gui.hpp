// Dear ImGui's life and input. All that differs between its versions is in gui.cpp.
#pragma once

#include <array>

#include "window/platform.hpp"

namespace sinew::viewer::ui {

/// A key that was pressed while no text was being typed.
struct Chord {
    std::string name;  ///< Such as "R", "?", "Space" or "Ctrl+Shift+Z".
    bool repeated = false;
};

/// The input of one frame that ImGui has no use for.
struct Unclaimed {
    std::vector<Chord> chords{};
    std::vector<std::filesystem::path> dropped{};
};

class Gui {
public:
    explicit Gui(Platform& platform);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Takes as many of the platform's events as one frame can tell apart, so that none is lost on a slow machine.
    /// `zoom` multiplies the size of everything.
    Unclaimed beginFrame(float zoom);
    /// Draws over whatever the window holds.
    void endFrame();
    /// Holds the events back while a text field takes the focus, so that quick typing reaches it.
    void awaitFocus() { framesToWait_ = 3; }

private:
    void rescale(float scale, float density);
    Unclaimed takeEvents();
    void take(const KeyEvent& key, Unclaimed& unclaimed);
    void take(const TextEvent& text, Unclaimed& unclaimed);
    void take(const ButtonEvent& button);
    void feedMouse();

    Platform& platform_;
    float scale_ = 0;
    float density_ = 0;
    glm::vec2 mouse_{0};
    bool mouseInside_ = false;
    std::array<bool, 3> buttons_{};
    bool repeating_ = false;
    int framesToWait_ = 0;
};

}  // namespace sinew::viewer::ui
