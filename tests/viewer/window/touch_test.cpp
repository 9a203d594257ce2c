#include "window/touch.hpp"

#include <GLFW/glfw3.h>

#include "support/catch.hpp"

using namespace sinew::viewer::ui;

namespace {

struct Fingers : TouchGestures {
    using enum TouchEvent::Phase;

    /// Writes the mouse's events in `mouse`: m for a move, p for a press, r for a release, and l for leaving.
    void send(int finger, TouchEvent::Phase phase, float x, float y) {
        for (const Event& event : handle({finger, phase, {x, y}}, overList, 8)) {
            const auto* button = std::get_if<ButtonEvent>(&event);
            if (button != nullptr) mouse += button->action == GLFW_PRESS ? 'p' : 'r';
            if (button == nullptr) mouse += std::holds_alternative<MoveEvent>(event) ? 'm' : 'l';
        }
    }

    bool overList = false;
    std::string mouse;
};

}  // namespace

TEST_CASE_METHOD(Fingers, "a tap that wanders a little is a click, unless the system cancels it") {
    send(1, Down, 100, 100);
    send(1, Move, 104, 103);
    send(1, Up, 104, 103);
    CHECK(mouse == "mprl");
    send(2, Down, 100, 100);
    send(2, Cancel, 100, 100);
    CHECK(mouse == "mprlml");
}

TEST_CASE_METHOD(Fingers, "in a list, a finger scrolls up and down, and drags a slider sideways") {
    overList = true;
    send(1, Down, 100, 100);
    send(1, Move, 102, 80);
    send(1, Move, 190, 70);
    send(1, Up, 190, 70);
    CHECK(takeScroll() == -30);
    CHECK(mouse == "ml");
    send(1, Down, 100, 100);
    send(1, Move, 120, 102);
    send(1, Move, 120, 190);
    send(1, Up, 120, 190);
    CHECK(takeScroll() == 0);
    CHECK(mouse == "mlmpmmrl");
}

TEST_CASE_METHOD(Fingers, "two fingers pan by their middle and zoom by their gap, and click nothing") {
    send(7, Down, 100, 100);
    send(3, Down, 200, 100);
    send(7, Move, 50, 140);
    send(3, Move, 350, 140);
    const Pinch pinch = takePinch();
    CHECK(pinch.pan == glm::vec2{50, 40});
    CHECK(std::abs(pinch.spread - 3) < 1e-5);
    send(3, Up, 350, 140);
    send(7, Move, 0, 0);
    send(7, Up, 0, 0);
    CHECK(takePinch().pan == glm::vec2{0});
    CHECK(mouse == "ml");
}

TEST_CASE_METHOD(Fingers, "a second finger ends a drag") {
    send(1, Down, 100, 100);
    send(1, Move, 100, 150);
    send(2, Down, 200, 100);
    CHECK(mouse == "mpmr");
}
