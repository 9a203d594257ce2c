// The viewer, a frame at a time.
#pragma once

#include "render/renderer.hpp"
#include "window/desk.hpp"
#include "window/gui.hpp"
#include "window/window.hpp"

namespace sinew::viewer::ui {

class Application {
public:
    /// Throws `Error` as `openWindow` does.
    Application(const WindowOptions& options, const glm::ivec2& size);

    /// Until the window is closed, which takes a second try if edits would be lost.
    void run();
    /// Takes input, lets `seconds` pass and draws. It spends little more than `patience` seconds on steps.
    void frame(double seconds, double patience = std::numeric_limits<double>::infinity());

    [[nodiscard]] Desk& desk() { return desk_; }
    [[nodiscard]] Platform& platform() { return platform_; }

private:
    void open(const WindowOptions& options);
    [[nodiscard]] bool finished();
    void update(double seconds, double patience);
    [[nodiscard]] bool animated() const;
    [[nodiscard]] Viewport viewportOf(const Rect& rect) const;
    void drawPictures();
    void drawStage(const Stage& stage, const Rect& rect);
    void takeScreenshot();

    Platform platform_;
    Gui gui_{platform_};
    Desk desk_;
    Renderer renderer_;
    bool starting_ = true;  ///< Time waits for the command line's files, so that they all belong to the start.
    bool wasRunning_ = false;
};

}  // namespace sinew::viewer::ui
