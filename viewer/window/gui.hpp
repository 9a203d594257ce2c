// Dear ImGui's context and input.
#pragma once

#include <array>
#include <memory>

#include "window/keyboard.hpp"
#include "window/touch.hpp"

namespace sinew::viewer::ui {

class FontAtlas;

/// The input of one frame that ImGui does not consume.
struct UnhandledInput {
    std::vector<Chord> chords{};
    std::vector<std::filesystem::path> dropped{};
    /// "Up", "Down", "Left", "Right", "A" to "Z" and "0" to "9": the keys that were down at any time in the frame,
    /// without Ctrl and not while typing.
    std::set<std::string> heldKeys{};
    Pinch pinch{};
    std::vector<glm::vec2> fingers{};  ///< Where each one is.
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
    void rescale(float zoom);
    void handleEvents(UnhandledInput& unhandled);
    void handle(const ButtonEvent& button);
    void handle(const TouchEvent& touch);
    void feedMouse();

    Platform& platform_;
    Keyboard keyboard_;
    TouchGestures touches_;
    std::unique_ptr<FontAtlas> fonts_;
    float scale_ = 0;
    glm::vec2 mouse_{0};
    bool mouseInside_ = false;
    std::array<bool, 3> buttons_{};
    int framesToWait_ = 0;
};

}  // namespace sinew::viewer::ui
