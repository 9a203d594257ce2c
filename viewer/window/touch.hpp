// Turns fingers into mouse events, scrolling and pinches.
#pragma once

#include <map>

#include "window/platform.hpp"

namespace sinew::viewer::ui {

/// What two fingers have done. Lengths are in window units.
struct Pinch {
    glm::vec2 pan{0};
    float spread = 1;  ///< A factor on the distance between them.
};

/// One finger is the left button. It is pressed only once the finger moves or lifts, since until then a second finger
/// could make it a pinch, or a move up or down could make it a scroll.
class TouchGestures {
public:
    /// Returns the mouse events that it stands for. `overList`: whether the finger came down on something that
    /// scrolls. `slop` is how far a tap may wander.
    std::vector<Event> handle(const TouchEvent& touch, bool overList, float slop);

    // Each returns what has happened since its last call.
    Pinch takePinch();
    /// How far a list has been dragged down.
    float takeScroll();

    [[nodiscard]] std::vector<glm::vec2> fingers() const;

private:
    enum class State : std::uint8_t { Undecided, Dragging, Scrolling, Pinching };

    std::vector<Event> press(const TouchEvent& touch);
    std::vector<Event> move(const TouchEvent& touch, bool overList, float slop);
    std::vector<Event> lift(const TouchEvent& touch);

    std::map<int, glm::vec2> fingers_;  ///< An undecided one stays where it came down.
    State state_ = State::Undecided;
    Pinch pinch_;
    float scroll_ = 0;
};

}  // namespace sinew::viewer::ui
