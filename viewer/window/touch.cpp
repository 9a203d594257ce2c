#include "window/touch.hpp"

#include <GLFW/glfw3.h>

#include <glm/geometric.hpp>
#include <utility>

namespace sinew::viewer::ui {
namespace {

constexpr ButtonEvent kFingerPress{GLFW_MOUSE_BUTTON_LEFT, GLFW_PRESS, 0};
constexpr ButtonEvent kFingerRelease{GLFW_MOUSE_BUTTON_LEFT, GLFW_RELEASE, 0};

}  // namespace

std::vector<Event> TouchGestures::handle(const TouchEvent& touch, bool overList, float slop) {
    if (touch.phase == TouchEvent::Phase::Down) return press(touch);
    if (!fingers_.contains(touch.finger)) return {};
    return touch.phase == TouchEvent::Phase::Move ? move(touch, overList, slop) : lift(touch);
}

std::vector<Event> TouchGestures::press(const TouchEvent& touch) {
    fingers_[touch.finger] = touch.at;
    const State before = std::exchange(state_, fingers_.size() == 1 ? State::Undecided : State::Pinching);
    if (state_ == State::Undecided) return {MoveEvent{touch.at}};
    if (before == State::Dragging) return {kFingerRelease};
    return {};
}

std::vector<Event> TouchGestures::move(const TouchEvent& touch, bool overList, float slop) {
    const glm::vec2 from = fingers_[touch.finger];
    const glm::vec2 travel = touch.at - from;
    std::vector<Event> events;
    if (state_ == State::Undecided) {
        if (glm::length(travel) <= slop) return {};
        state_ = overList && std::abs(travel.y) > std::abs(travel.x) ? State::Scrolling : State::Dragging;
        if (state_ == State::Dragging) events.emplace_back(kFingerPress);
    }
    fingers_[touch.finger] = touch.at;
    if (state_ == State::Dragging) events.emplace_back(MoveEvent{touch.at});
    if (state_ == State::Scrolling) scroll_ += travel.y;
    if (state_ == State::Pinching && fingers_.size() == 2) {
        const glm::vec2 other =
            (fingers_.begin()->first == touch.finger ? *fingers_.rbegin() : *fingers_.begin()).second;
        pinch_.pan += travel / 2.0F;
        pinch_.spread *= std::max(glm::distance(touch.at, other), slop) / std::max(glm::distance(from, other), slop);
    }
    return events;
}

std::vector<Event> TouchGestures::lift(const TouchEvent& touch) {
    fingers_.erase(touch.finger);
    if (!fingers_.empty()) return {};
    // With no finger, nothing is hovered.
    const EnterEvent leave{false};
    if (state_ == State::Dragging) return {kFingerRelease, leave};
    if (state_ == State::Undecided && touch.phase == TouchEvent::Phase::Up)
        return {kFingerPress, kFingerRelease, leave};
    return {leave};
}

Pinch TouchGestures::takePinch() { return std::exchange(pinch_, {}); }

float TouchGestures::takeScroll() { return std::exchange(scroll_, 0); }

std::vector<glm::vec2> TouchGestures::fingers() const {
    std::vector<glm::vec2> points;
    points.reserve(fingers_.size());
    for (const auto& [finger, at] : fingers_) points.push_back(at);
    return points;
}

}  // namespace sinew::viewer::ui
