// The viewer's main loop.
#pragma once

#include <chrono>

#include "render/renderer.hpp"
#include "window/editor.hpp"
#include "window/gui.hpp"
#include "window/window.hpp"

namespace sinew::viewer::ui {

class Application {
public:
    /// Throws `Error` as `openWindow` does.
    Application(const WindowOptions& options, const glm::ivec2& size);

    /// Runs until the window is closed. With unsaved edits, that takes a second request.
    void run();
    /// One turn of that loop, for a platform that has a loop of its own. It draws only if something may have changed.
    void turn();
    /// How long the next turn can wait, if no event comes.
    [[nodiscard]] double secondsToWait() const;
    /// Handles input, advances by `seconds` and draws. Stepping stops after about `timeBudget` seconds of computing.
    void frame(double seconds, double timeBudget = std::numeric_limits<double>::infinity());

    [[nodiscard]] Editor& editor() { return editor_; }
    [[nodiscard]] Platform& platform() { return platform_; }

private:
    using Clock = std::chrono::steady_clock;

    void open(const WindowOptions& options);
    [[nodiscard]] bool visible() const;
    [[nodiscard]] bool finished();
    void update(double seconds, double timeBudget);
    void measure();
    [[nodiscard]] bool animated() const;
    [[nodiscard]] double drawnFraction() const;
    [[nodiscard]] Viewport viewportOf(const Rect& rect) const;
    void drawViewports();
    void drawStage(std::size_t index, const Rect& rect);
    [[nodiscard]] TimelineExport::Draw sceneDrawer();
    void takeScreenshot();

    Platform platform_;
    Gui gui_{platform_};
    Editor editor_;
    Renderer renderer_;
    bool starting_ = true;  ///< Stepping waits for the command line's files, so that they are all in the restart state.
    bool wasRunning_ = false;
    bool measuring_ = false;
    Clock::time_point lastTurn_ = Clock::now();
    int framesToDraw_;
};

}  // namespace sinew::viewer::ui
