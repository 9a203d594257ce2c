// The window and its events: GLFW's on the desktop, and a page's canvas in a browser.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <glm/vec2.hpp>
#include <string>
#include <variant>
#include <vector>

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
struct TouchEvent {
    enum class Phase : std::uint8_t { Down, Move, Up, Cancel };
    int finger;
    Phase phase;
    glm::vec2 at;
};
struct DropEvent {
    std::vector<std::filesystem::path> files;
};
/// The window was resized or uncovered.
struct RefreshEvent {};
/// The system has another font.
struct FontEvent {};

using Event = std::variant<KeyEvent, TextEvent, ButtonEvent, MoveEvent, ScrollEvent, EnterEvent, TouchEvent, DropEvent,
                           RefreshEvent, FontEvent>;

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

    /// In the window's coordinates, which the mouse uses; zero while it is minimised.
    [[nodiscard]] glm::ivec2 size() const;
    /// Framebuffer pixels per window unit.
    [[nodiscard]] float density() const;
    /// The display's HiDPI scale factor.
    [[nodiscard]] float contentScale() const;

    std::deque<Event> events{};

private:
    std::string title_;
};

// These need a `Platform`.

/// What the keyboard's layout puts on the key without modifiers, in UTF-8; empty if it types nothing.
std::string keyLabel(const KeyEvent& key);
bool isKeyDown(int key);

}  // namespace sinew::viewer::ui
