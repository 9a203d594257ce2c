#include "ui/session.hpp"

#include <algorithm>
#include <chrono>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>
#include <utility>

#include "ui/document/stage_sync.hpp"
#include "ui/picking.hpp"

namespace sinew::viewer::ui {
namespace {

/// The most subjects whose readings each step records.
constexpr std::size_t kMaxWatched = 8;

Controls controlsOf(const HeldKeys& keys, const Camera& camera) {
    const auto down = [&](const char* key) { return keys.contains(key) ? 1 : 0; };
    return {down("Up") - down("Down"), down("Right") - down("Left"), keys.contains("Z"), camera.axes()[0]};
}

}  // namespace

Session::Session() : playback_(std::vector{Scenario{floorScene()}}), history_(playback_.document()) {}

void Session::open(Playback playback, SceneSource source) {
    history_.project().camera = camera;
    history_.open(playback.document(), std::move(source));
    run(std::move(playback));
    camera = initialCamera(stage(), aspect_);
    needsFraming_ = true;
    showProject();
    paused = history_.project().source.isRecovered || std::ranges::all_of(stage().entities(), &Entity::ground);
}

void Session::showProject() {
    comparison_ = {};
    followed_.reset();
    selection_.set({});
    updateSelection();
    view = {.overlays = source().demo != nullptr ? source().demo->overlays : Overlays{}};
    view.seeThrough = view.overlays.contains(Overlay::Centers);  // They lie inside their bodies.
    onLoad();
    onOpen();
}

void Session::run(Playback playback) {
    pastRevisions_ = revision() + 1;
    playback_ = std::move(playback);
    focus_ = 0;
    input = {};
    playerTookOver_ = false;
    view.treeLevel.reset();
    updateSelection();
}

void Session::replace(const std::string& name, Playback playback) {
    endGesture();
    history_.commit(name, playback.document());
    endGesture();
    comparison_ = {};
    run(std::move(playback));
}

void Session::compare(const Comparison& comparison) {
    run(Playback(playback_.document(), sidesOf(comparison)));
    comparison_ = comparison;
    paused = false;
}

bool Session::confirmClose() {
    std::vector<std::string_view> titles;
    for (const Project& project : history_.projects()) {
        if (project.unsaved()) titles.push_back(project.source.title);
    }
    if (titles.empty()) return true;
    const bool isOnlyThis = titles.size() == 1 && unsaved();
    std::string warning = "Your edits to " + listed(titles, " and ") + " are not saved. " +
                          (isOnlyThis ? "" : "World lists them. ") + "Close again to lose them.";
    if (std::ranges::count(notices.all(), warning, &Notice::text) > 0) return true;
    notices.post(Severity::Warning, std::move(warning));
    return false;
}

void Session::markSaved(const std::filesystem::path& file) {
    Project& project = history_.project();
    project.saved = project.document();
    if (file.empty()) return;
    project.source = {utf8Of(file.filename()), project.source.demo, std::filesystem::absolute(file)};
    onLoad();
}

void Session::setFocus(std::size_t stage) {
    if (stage == focus_ || stage >= playback_.stages().size()) return;
    focus_ = stage;
    ++pastRevisions_;
    updateSelection();
}

void Session::advance(double seconds, double timeBudget) {
    if (!running()) return;
    const auto startTime = std::chrono::steady_clock::now();
    const auto spent = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - startTime).count();
    };
    const int due = clock_.advance(seconds, playback_.rate(), timeScale);
    paused = true;  // Stays set if a step throws.
    int taken = 0;
    for (; taken < due && (taken == 0 || spent() < timeBudget); ++taken) {
        StepInput next = input;
        // Interpolates the drag target over the frame's steps, so that a thrown body leaves at the mouse's speed.
        if (next.grab && lastGrab_ && lastGrab_->id == next.grab->id) {
            next.grab->target = glm::mix(lastGrab_->target, next.grab->target, 1.0 / (due - taken));
        }
        step(next);
    }
    paused = false;
    if (due == 0) return;
    const double achieved = std::min(1.0, kMaxFrameSeconds / seconds) * taken / due;
    speedFraction_ = glm::mix(speedFraction_, achieved, std::min(seconds, 0.5));
}

void Session::step(const StepInput& next) {
    StepInput taken = next;
    if (playerTookOver_) taken.controls = controlsOf(taken.keys, camera);
    input.shots.clear();
    input.keys = heldKeys_;
    playback_.step(taken);
    lastGrab_ = taken.grab;
    lastKeys_ = std::move(taken.keys);
    updateSelection();
}

bool Session::running() const {
    return !paused && (input.grab || !input.shots.empty() || input.keys != lastKeys_ || !playback_.resting());
}

HeldKeys Session::usedKeys() const {
    HeldKeys used = stage().boundKeys();
    if (stage().playerBody()) used.insert({"Up", "Down", "Left", "Right", "Z"});
    return used;
}

void Session::holdKeys(const HeldKeys& held) {
    const HeldKeys used = usedKeys();
    heldKeys_ = held;
    std::erase_if(heldKeys_, [&](const std::string& key) { return !used.contains(key); });
    if (paused) input.keys.clear();
    input.keys.insert(heldKeys_.begin(), heldKeys_.end());
    playerTookOver_ |= stage().player() && !heldKeys_.empty();
}

void Session::stepForward() {
    paused = true;
    if (playback_.now() < playback_.timeline().last() && playback_.isAsRecorded()) {
        seek(playback_.now() + 1);
    } else {
        step(input);
    }
}

void Session::stepBack() { seek(std::max<std::uint64_t>(playback_.now(), 1) - 1); }

void Session::seek(std::uint64_t step) {
    paused = true;
    playback_.seek(step);
    updateSelection();
}

void Session::seekAsRecorded(std::uint64_t step) {
    paused = true;
    playback_.seekAsRecorded(step);
    updateSelection();
}

void Session::restart() {
    playback_.restart();
    input.grab.reset();
    updateSelection();
}

void Session::edit(const std::string& name, const Change& change) {
    const auto edited = std::make_shared<Document>(document());
    change(*edited);
    try {
        playback_.edit(edited);
    } catch (...) {
        updateSelection();
        throw;
    }
    history_.commit(name, edited);
    updateSelection();
}

void Session::editInPlace(const std::string& name, const ItemSet& bodies, const Change& change) {
    edit(name, [&](Document& edited) {
        takePoses(edited, stage(), bodies);
        change(edited);
    });
}

void Session::keepMoment() {
    const auto kept = std::make_shared<Document>(withStateOf(document(), stage()));
    kept->camera = camera.placement();
    const Comparison comparison = comparison_;
    replace("keeping of this moment", Playback(kept, sidesOf(comparison)));
    comparison_ = comparison;
}

void Session::undo() {
    travel([this] { history_.undo(); });
}

void Session::redo() {
    travel([this] { history_.redo(); });
}

void Session::reopen(std::uint64_t project) {
    travel([this, project] { history_.reopen(project); });
}

/// Shows the document that `move` makes the history's present one.
void Session::travel(const std::function<void()>& move) {
    const std::uint64_t left = history_.project().id;
    history_.project().camera = camera;
    move();
    const DocumentPtr& wanted = history_.project().document();
    if (wanted == playback_.document()) return;
    paused = true;
    if (history_.project().id != left) {
        run(Playback(wanted));
        camera = history_.project().camera;
        camera.stopFollowing();
        needsFraming_ = false;
        return showProject();
    }
    if (wanted->script == document().script) {
        try {
            playback_.revert(wanted);
            return updateSelection();
        } catch (const Error& error) {
            // One side of a comparison may refuse what the document holds.
            notices.post(Severity::Warning, error.what());
        }
    }
    comparison_ = {};
    run(Playback(wanted));
}

void Session::select(const std::vector<BodyId>& bodies) {
    std::vector<Subject> subjects;
    for (const BodyId body : bodies) {
        if (const Entity* entity = stage().find(body)) subjects.push_back(Subject::of(*entity));
    }
    selection_.set(std::move(subjects));
    updateSelection();
}

void Session::selectItems(const ItemSet& bodies, const ItemSet& joints) {
    std::vector<Subject> subjects;
    for (const ItemId body : bodies) subjects.push_back({body});
    for (const ItemId joint : joints) subjects.push_back({joint, true});
    selection_.set(std::move(subjects));
    updateSelection();
}

void Session::select(const Subject& subject, bool extend, std::optional<std::size_t> particle, bool endB) {
    if (!extend) selection_.set({});
    selection_.toggle(subject);
    selection_.particle = particle;
    selection_.endB = endB;
    updateSelection();
}

void Session::updateSelection() {
    selection_.update(document(), stage());
    const std::vector<Subject>& all = selection_.all();
    playback_.watch({all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(all.size(), kMaxWatched))});
}

void Session::frame() {
    std::vector<BodyId> bodies = selection();
    for (const ItemId joint : selection_.joints()) bodies.push_back(stage().bodyOf(document().joints.at(joint).a));
    std::erase_if(bodies, [&](BodyId body) { return body == BodyId{} || stage().entity(body).ground; });
    const std::optional<Aabb> box = boundsOf(stage(), bodies.empty() ? foregroundBodies(stage()) : bodies);
    if (box) {
        camera.frame(*box, aspect_);
    } else if (!camera.orthographic) {
        camera = initialCamera(stage(), aspect_);
    }
}

void Session::setAspect(double aspect) {
    if (std::exchange(needsFraming_, false)) {
        const bool orthographic = camera.orthographic;
        camera = initialCamera(stage(), aspect);
        camera.orthographic = orthographic;
    } else {
        camera.adaptToAspect(aspect_, aspect);
    }
    aspect_ = aspect;
}

void Session::follow(const std::optional<Subject>& body) {
    followed_ = body;
    camera.stopFollowing();
    const BodyId handle = body ? body->bodyOn(stage()) : BodyId{};
    if (handle == BodyId{}) return;
    // It first moves as if the body had been at its target, which puts the body in the middle.
    camera.follow(camera.target(), 0);
    updateCamera(1);
}

void Session::updateCamera(double fraction) {
    if (!followed_) return followPlayer(camera, stage(), fraction);
    const BodyId body = followed_->bodyOn(stage());
    if (body == BodyId{}) return;
    const BodyState state = stage().world().state(body);
    camera.follow(toWorld(stage().interpolatedPose(body, fraction), toLocal(state.pose, state.center)), 0);
}

}  // namespace sinew::viewer::ui
