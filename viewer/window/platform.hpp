// The operating system's window, through GLFW.
#pragma once

#include <deque>
#include <filesystem>
#include <glm/vec2.hpp>
#include <string>
#include <variant>
#include <vector>

struct GLFWwindow;

namespace sinew::viewer::ui {

// The codes are GLFW's.
struct KeyEvent {
    int key, scancode, action, mods;
};
struct TextEvent {
    unsigned codepoint;
};
struct ButtonEvent {
    int button, action, mods;
};
struct MoveEvent {
    glm::vec2 to;
};
struct ScrollEvent {
    glm::vec2 notches;
};
struct EnterEvent {
    bool entered;
};
struct DropEvent {
    std::vector<std::filesystem::path> files;
};
/// The window was resized or uncovered.
struct RefreshEvent {};

using Event =
    std::variant<KeyEvent, TextEvent, ButtonEvent, MoveEvent, ScrollEvent, EnterEvent, DropEvent, RefreshEvent>;

/// Only one may exist at a time. Its OpenGL context is current and loaded for as long as it does.
class Platform {
public:
    /// Throws `Error` if there is no display or no OpenGL 3.3.
    explicit Platform(const glm::ivec2& size);
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    ~Platform();

    /// Adds to `events`, waiting up to `seconds` for the first.
    void pollEvents(double seconds);
    void present();
    void setTitle(const std::string& title);
    [[nodiscard]] const std::string& title() const { return title_; }
    void close();
    /// Cancels a request to close, and restores the window if it is minimised.
    void cancelClose();
    [[nodiscard]] bool closed() const;

    [[nodiscard]] GLFWwindow* handle() const { return window_; }
    /// In the window's coordinates, which the mouse uses; zero while it is minimised.
    [[nodiscard]] glm::ivec2 size() const;
    /// Framebuffer pixels per window unit.
    [[nodiscard]] float density() const;
    /// The display's HiDPI scale factor.
    [[nodiscard]] float contentScale() const;

    std::deque<Event> events{};

private:
    void installCallbacks();

    GLFWwindow* window_ = nullptr;
    std::string title_;
};

}  // namespace sinew::viewer::ui
