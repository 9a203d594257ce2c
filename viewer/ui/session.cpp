#include "ui/session.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace sinew::viewer::ui {

Session::Session() : document_{Playback({Scenario{floorScene()}})} {}

void Session::open(Document document) {
    replaceDocument(std::move(document), false);
    view = {.overlays = source().demo != nullptr ? source().demo->overlays : Overlays{}};
    paused = false;
    onLoad();
    onOpen();
}

void Session::reload(Document document) {
    const bool keepCamera = document.source.demo == nullptr;
    replaceDocument(std::move(document), keepCamera);
    onLoad();
}

void Session::showComparison(Playback playback, const Comparison& comparison, Scenario baseline) {
    replaceDocument({std::move(playback), source(), comparison, std::move(baseline)}, true);
    paused = false;
}

void Session::replaceDocument(Document document, bool keepCamera) {
    pastRevisions_ = revision() + 1;
    Document old = std::exchange(document_, std::move(document));
    if (!old.playback.nextUndo().empty()) replaced_ = {std::move(old), camera};
    focus_ = 0;
    input = {};
    selection_.clear();
    view.treeLevel.reset();
    needsFraming_ = !keepCamera;
    if (!keepCamera) camera = initialCamera(stage(), aspect_);
}

bool Session::confirmClose() {
    std::string warning;
    if (playback().unsaved()) {
        warning = "Your edits are not saved. Close again to lose them.";
    } else if (replaced_ && replaced_->document.playback.unsaved()) {
        warning = "Your earlier edits to " + replaced_->document.source.title +
                  " are not saved. Undo brings them back. Close again to lose them.";
    }
    const std::vector<Notice>& shown = notices.all();
    if (warning.empty() || std::ranges::find(shown, warning, &Notice::text) != shown.end()) return true;
    notices.post(Severity::Warning, std::move(warning));
    return false;
}

Scenario Session::baseline(bool fromStart) {
    return comparison().kind == Comparison::Kind::None ? document_.playback.scenario(fromStart) : document_.baseline;
}

void Session::setFocus(std::size_t stage) {
    if (stage == focus_ || stage >= playback().stages().size()) return;
    focus_ = stage;
    ++pastRevisions_;
    dropMissingSelection();
}

void Session::advance(double seconds, double timeBudget) {
    if (!running()) return;
    const auto startTime = std::chrono::steady_clock::now();
    const auto spent = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - startTime).count();
    };
    const int due = clock_.advance(seconds, playback().rate(), timeScale);
    paused = true;  // Stays set if a step throws.
    int taken = 0;
    for (; taken < due && (taken == 0 || spent() < timeBudget); ++taken) {
        StepInput next = input;
        // Interpolates the drag target over the frame's steps, so that a thrown body leaves at the mouse's speed.
        if (next.grab && lastGrab_ && lastGrab_->id == next.grab->id) {
            next.grab->target = glm::mix(lastGrab_->target, next.grab->target, 1.0 / (due - taken));
        }
        document_.playback.step(next);
        dropMissingSelection();
        lastGrab_ = next.grab;
        if (input.controls) input.controls = heldControls_;
    }
    paused = false;
    if (due == 0) return;
    const double achieved = std::min(1.0, kMaxFrameSeconds / seconds) * taken / due;
    speedFraction_ = glm::mix(speedFraction_, achieved, std::min(seconds, 0.5));
}

bool Session::running() const { return !paused && (input.grab || !playback().resting()); }

void Session::setControls(const Controls& held) {
    heldControls_ = held;
    heldControls_.viewRight = camera.axes()[0];
    if (!stage().player() || (!input.controls && held.forward == 0 && held.right == 0 && !held.action)) return;
    const Controls tapped = paused ? Controls{} : input.controls.value_or(Controls{});
    input.controls = {held.forward != 0 ? held.forward : tapped.forward, held.right != 0 ? held.right : tapped.right,
                      held.action || tapped.action, heldControls_.viewRight};
}

void Session::stepForward() {
    paused = true;
    if (playback().now() < playback().timeline().last()) {
        seek(playback().now() + 1);
    } else {
        document_.playback.step(input);
        dropMissingSelection();
    }
}

void Session::stepBack() { seek(std::max<std::uint64_t>(playback().now(), 1) - 1); }

void Session::seek(std::uint64_t step) {
    paused = true;
    document_.playback.seek(step);
    dropMissingSelection();
}

void Session::undo() {
    if (!playback().nextUndo().empty()) {
        paused = true;
        document_.playback.undo();
        dropMissingSelection();
    } else if (replaced_) {
        ReplacedDocument previous = *std::exchange(replaced_, std::nullopt);
        open(std::move(previous.document));
        camera = previous.camera;
        needsFraming_ = false;
        paused = true;
    }
}

std::string_view Session::nextUndo() const {
    const std::string_view name = playback().nextUndo();
    return name.empty() && replaced_ ? "change of scene" : name;
}

void Session::redo() {
    if (playback().nextRedo().empty()) return;
    paused = true;
    document_.playback.redo();
    dropMissingSelection();
}

void Session::restart() {
    document_.playback.restart();
    input.grab.reset();
    dropMissingSelection();
}

void Session::frame() {
    std::vector<BodyId> bodies = selection_;
    std::erase_if(bodies, [&](BodyId body) { return stage().entity(body).ground; });
    const std::optional<Aabb> box = boundsOf(stage(), bodies.empty() ? foregroundBodies(stage()) : bodies);
    if (box) {
        camera.frame(*box, aspect_);
    } else {
        camera = initialCamera(stage(), aspect_);
    }
}

void Session::setAspect(double aspect) {
    if (std::exchange(needsFraming_, false)) {
        camera = initialCamera(stage(), aspect);
    } else {
        camera.adaptToAspect(aspect_, aspect);
    }
    aspect_ = aspect;
}

void Session::select(std::vector<BodyId> bodies) {
    selection_ = std::move(bodies);
    dropMissingSelection();
}

void Session::select(const BodyPoint& anchor, bool extend) {
    if (!extend) selection_.clear();
    if (std::erase(selection_, anchor.body) == 0) selection_.push_back(anchor.body);
    clicked_ = anchor;
    dropMissingSelection();
}

void Session::edit(const std::string& name, const Playback::Change& change, EditScope scope) {
    document_.playback.edit(name, change, scope);
    dropMissingSelection();
}

void Session::editSelection(const std::string& name, const std::function<void(Stage&, BodyId)>& change,
                            EditScope scope) {
    if (selection_.empty()) return;
    const auto changeEach = [&](Stage& target) {
        for (const BodyId body : selection_) {
            if (target.find(body) != nullptr) change(target, body);
        }
    };
    edit(name, changeEach, scope);
}

void Session::redefineSelection(const std::string& name, const std::function<void(SceneBody&)>& change) {
    const auto redefine = [&](Stage& target, BodyId body) {
        SceneBody description = target.describe(body);
        change(description);
        target.change(body, description);
    };
    editSelection(name, redefine, EditScope::Persistent);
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
    editSelection("delete", [](Stage& target, BodyId body) { target.remove(body); }, EditScope::CurrentRun);
}

bool Session::selectionPinned() const { return !selection_.empty() && isPinned(stage(), pinAnchor(selection_.back())); }

void Session::togglePin() {
    const bool pin = !selectionPinned();
    const auto change = [&](Stage& target, BodyId body) { setPinned(target, pinAnchor(body), pin); };
    editSelection(pin ? "pin" : "unpin", change, EditScope::CurrentRun);
}

void Session::setGravity(const Vec3& gravity) {
    edit("gravity", [&](Stage& target) { target.world().setGravity(gravity); }, EditScope::Persistent);
}

void Session::setMaxSubstepRate(double rate) {
    edit("substep limit", [&](Stage& target) { target.world().setMaxSubstepRate(rate); }, EditScope::Persistent);
}

BodyPoint Session::pinAnchor(BodyId body) const {
    return clicked_.body == body && stage().entity(body).type == BodyType::Particles ? clicked_ : BodyPoint{body};
}

void Session::dropMissingSelection() {
    std::erase_if(selection_, [&](BodyId body) { return stage().find(body) == nullptr; });
}

}  // namespace sinew::viewer::ui
