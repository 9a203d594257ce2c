// Drives the real window with real X events from xdotool. The test runs the frames and says how long each one is, so
// nothing depends on the machine's speed.
#pragma once

#include <GLFW/glfw3.h>

#include <cstdlib>

#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/projection.hpp"
#include "support/temp_folder.hpp"
#include "support/viewer_scenes.hpp"
#include "window/application.hpp"

namespace sinew::test {

class Driver {
public:
    /// Opens on a cube "a" that is about to fall from 3 m, and a cube "b" on the floor.
    Driver()
        : Driver([](const TempFolder& in) {
              saveScene(cubesAt({{0, 3, 0}, {2, 0.5, 0}}).scene, in / "cubes.json");
              return viewer::WindowOptions{.files = {in / "cubes.json"}};
          }) {}

    explicit Driver(const std::function<viewer::WindowOptions(const TempFolder&)>& options)
        : application(options(folder), {640, 400}) {
        // On any other display, xdotool would type into someone's desktop.
        if (std::getenv("SINEW_PRIVATE_DISPLAY") == nullptr)
            FAIL("run this test through ctest, which gives it a display");
        editor.folder = folder.path();
        settle();
    }

    /// Runs frames that take no time until every event and job has been dealt with.
    void settle() {
        glfwGetCursorPos(glfwGetCurrentContext(), nullptr, nullptr);  // The X server replies after its events.
        application.platform().pollEvents(0);
        do {
            application.frame(0);
        } while (!application.platform().events.empty());
        editor.jobs.drain();
        application.frame(0);
    }

    void xdotool(const std::string& arguments) {
        REQUIRE(std::system(("xdotool " + arguments).c_str()) == 0);
        settle();
    }
    void keys(const std::string& names) { xdotool("key --delay 0 " + names); }
    /// Opens the file dialog with a shortcut, and enters a name.
    void openFileDialog(const std::string& chord, const std::string& name) {
        keys(chord);
        xdotool("type --delay 0 '" + name + "'");
        keys("Return");
    }
    void mouse(const glm::vec2& at, const std::string& then = "") {
        glm::ivec2 corner{0};
        glfwGetWindowPos(glfwGetCurrentContext(), &corner.x, &corner.y);
        const glm::ivec2 to = corner + glm::ivec2(glm::round(at));
        xdotool("mousemove " + std::to_string(to.x) + " " + std::to_string(to.y) + " " + then);
    }
    /// Where a point of the world is in the window.
    [[nodiscard]] glm::vec2 windowPositionOf(const Vec3& point) const {
        return editor.viewports().front().at(screenPositionOf(point, session.camera, session.aspect()));
    }

    void play(double seconds) {
        const long frames = std::lround(seconds / viewer::ui::kMaxFrameSeconds);
        for (long i = 0; i < frames; ++i) application.frame(viewer::ui::kMaxFrameSeconds);
    }

    /// Presses the screenshot key, and reads the file.
    viewer::Image screenshot() {
        const std::filesystem::path file = viewer::ui::unusedName(folder.path(), "sinew", ".png");
        keys("F12");
        return readImage(file);
    }

    [[nodiscard]] std::uint64_t now() const { return session.playback().now(); }
    [[nodiscard]] Vec3 center(std::string_view name) const { return centerOf(session.stage(), name); }

    TempFolder folder;
    viewer::ui::Application application;
    viewer::ui::Editor& editor = application.editor();
    viewer::ui::Session& session = editor.session;
};

}  // namespace sinew::test
