#include "ui/session.hpp"

#include <chrono>
#include <utility>

#include "stage/open.hpp"

namespace sinew::viewer::ui {

Session::Session() : playback_({Act{floorScene()}}) {}

Playback Session::show(Playback playback, bool keepCamera) {
    pastRevisions_ = revision() + 1;
    std::swap(playback_, playback);
    focus_ = 0;
    input = {};
    selection_.clear();
    view.treeLevel.reset();
    justShown_ = !keepCamera;
    if (!keepCamera) camera = openingCamera(stage(), aspect_);
    return playback;
}

void Session::setFocus(std::size_t stage) {
    if (stage == focus_ || stage >= playback_.stages().size()) return;
    focus_ = stage;
    ++pastRevisions_;
    dropMissingSelection();
}

void Session::advance(double seconds, double patience) {
    if (!running()) return;
    const auto began = std::chrono::steady_clock::now();
    const auto spent = [&] { return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(); };
    const int due = clock_.advance(seconds, playback_.rate(), timeScale);
    paused = true;  // And so it stays, should a step fail.
    int taken = 0;
    for (; taken < due && (taken == 0 || spent() < patience); ++taken) {
        Input next = input;
        // The mouse's travel is shared among the frame's steps, so that a throw leaves at the speed of the hand.
        if (next.grab && lastGrab_ && lastGrab_->serial == next.grab->serial) {
            next.grab->target = glm::mix(lastGrab_->target, next.grab->target, 1.0 / (due - taken));
        }
        playback_.step(next);
        lastGrab_ = next.grab;
    }
    paused = false;
    if (due == 0) return;
    const double kept = std::min(1.0, kLongestCatchUp / seconds) * taken / due;
    pace_ = glm::mix(pace_, kept, std::min(seconds, 0.5));
}

bool Session::running() const { return !paused && (input.grab || !playback_.resting()); }

void Session::stepForward() {
    paused = true;
    if (playback_.now() < playback_.timeline().last()) {
        seek(playback_.now() + 1);
    } else {
        playback_.step(input);
    }
}

void Session::stepBack() { seek(std::max<std::uint64_t>(playback_.now(), 1) - 1); }

void Session::seek(std::uint64_t step) {
    paused = true;
    playback_.seek(step);
    dropMissingSelection();
}

void Session::undo() {
    if (playback_.nextUndo().empty()) return;
    paused = true;
    playback_.undo();
    dropMissingSelection();
}

void Session::redo() {
    if (playback_.nextRedo().empty()) return;
    paused = true;
    playback_.redo();
    dropMissingSelection();
}

void Session::restart() {
    playback_.restart();
    input.grab.reset();
    dropMissingSelection();
}

void Session::frame() {
    std::vector<BodyId> bodies = selection_;
    std::erase_if(bodies, [&](BodyId body) { return stage().actor(body).ground; });
    const std::optional<Aabb> box = boundsOf(stage(), bodies.empty() ? subjects(stage()) : bodies);
    if (box) {
        camera.frame(*box, aspect_);
    } else {
        camera = openingCamera(stage(), aspect_);
    }
}

void Session::setCamera(const Camera& chosen) {
    camera = chosen;
    justShown_ = false;
}

void Session::setAspect(double aspect) {
    if (std::exchange(justShown_, false)) {
        camera = openingCamera(stage(), aspect);
    } else {
        camera.followAspect(aspect_, aspect);
    }
    aspect_ = aspect;
}

void Session::select(std::vector<BodyId> bodies) {
    selection_ = std::move(bodies);
    dropMissingSelection();
}

void Session::select(const Spot& spot, bool extend) {
    if (!extend) selection_.clear();
    if (std::erase(selection_, spot.body) == 0) selection_.push_back(spot.body);
    clicked_ = spot;
    dropMissingSelection();
}

void Session::edit(const std::string& name, const Playback::Change& change, Lasting lasting) {
    playback_.edit(name, change, lasting);
    dropMissingSelection();
}

void Session::editSelection(const std::string& name, const std::function<void(Stage&, BodyId)>& change,
                            Lasting lasting) {
    if (selection_.empty()) return;
    const auto changeEach = [&](Stage& target) {
        for (const BodyId body : selection_) {
            if (target.find(body) != nullptr) change(target, body);
        }
    };
    edit(name, changeEach, lasting);
}

void Session::redefineSelection(const std::string& name, const std::function<void(SceneBody&)>& change) {
    const auto redefine = [&](Stage& target, BodyId body) {
        SceneBody description = target.describe(body);
        change(description);
        target.change(body, description);
    };
    editSelection(name, redefine, Lasting::Always);
}

std::vector<BodyId> Session::add(const std::string& name, const std::function<std::vector<BodyId>(Stage&)>& make) {
    std::vector<BodyId> added;
    endGesture();
    edit(name, [&](Stage& target) {
        std::vector<BodyId> bodies = make(target);
        if (&target == &stage()) added = std::move(bodies);
    });
    return added;
}

void Session::duplicateSelection() {
    if (!selection_.empty()) select(add("duplicate", [&](Stage& target) { return duplicate(target, selection_); }));
}

void Session::removeSelection() {
    editSelection("delete", [](Stage& target, BodyId body) { target.remove(body); }, Lasting::ThisRun);
}

bool Session::selectionPinned() const { return !selection_.empty() && isPinned(stage(), pinSpot(selection_.back())); }

void Session::togglePin() {
    const bool pin = !selectionPinned();
    const auto change = [&](Stage& target, BodyId body) { setPinned(target, pinSpot(body), pin); };
    editSelection(pin ? "pin" : "unpin", change, Lasting::ThisRun);
}

void Session::setGravity(const Vec3& gravity) {
    edit("gravity", [&](Stage& target) { target.world().setGravity(gravity); }, Lasting::Always);
}

Spot Session::pinSpot(BodyId body) const { return clicked_.body == body ? clicked_ : Spot{body}; }

void Session::dropMissingSelection() {
    std::erase_if(selection_, [&](BodyId body) { return stage().find(body) == nullptr; });
}

}  // namespace sinew::viewer::ui
