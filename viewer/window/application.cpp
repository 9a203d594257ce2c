#include "window/application.hpp"

#include <sinew/internal/path_text.hpp>

#include "gl_api.hpp"
#include "ui/selection_geometry.hpp"
#include "window/panels/panels.hpp"
#include "window/shortcuts.hpp"

namespace sinew::viewer::ui {
namespace {

// Seconds.
constexpr double kStepTimeBudget = 0.04;  ///< Per frame. A heavy scene slows down, and the window stays responsive.
constexpr double kMeasureTimeBudget = 0.01;
constexpr double kIdleWait = 0.25;  ///< Between polls of files and notices while nothing moves.
constexpr double kProgressWait = 0.1;
constexpr double kMinFrameSeconds = 1.0 / 240;  ///< A frame-rate cap for displays without vsync.

/// ImGui takes up to this many frames to show the effects of an event.
constexpr int kSettlingFrames = 3;

}  // namespace

Application::Application(const WindowOptions& options, const glm::ivec2& size)
    : platform_(size),
      renderer_({.warn =
                     [this](std::string_view message) {
                         editor_.defer([this, text = std::string(message)] {
                             editor_.session.notices.post(Severity::Warning, text);
                         });
                     }}),
      framesToDraw_(kSettlingFrames) {
    editor_.session.onOpen = [this] { editor_.tools.reset(); };
    editor_.meshes.onImport = [this] {
        editor_.tab = Tab::Mesh;
        // Adding the command line's meshes is not an unsaved edit.
        const Project& project = editor_.session.history().project();
        if (starting_ && project.present > 0 && project.revisions[project.present - 1].document == project.saved)
            editor_.session.markSaved();
    };
    editor_.makeDraw = [this] { return sceneDrawer(); };
    if (!options.recoveryFolder.empty()) editor_.recovery.start(options.recoveryFolder);
    editor_.session.notices.tryRun([&] { open(options); });
}

void Application::open(const WindowOptions& options) {
    if (options.demo) {
        editor_.loader.openDemo(*findDemo(*options.demo));
    } else if (options.files.empty()) {
        editor_.loader.openDemo(defaultDemo(), true);
    }
    editor_.openFiles(options.files, options.import);
}

void Application::run() {
    while (!finished()) {
        platform_.pollEvents(secondsToWait());
        turn();
    }
    editor_.recovery.close();
}

double Application::secondsToWait() const {
    if (visible() && (animated() || editor_.exporting || framesToDraw_ > 0))
        return kMinFrameSeconds - std::chrono::duration<double>(Clock::now() - lastTurn_).count();
    return editor_.jobs.progress() ? kProgressWait : kIdleWait;
}

void Application::turn() {
    const Clock::time_point now = Clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(lastTurn_, now)).count();
    if (!visible()) return platform_.events.clear();
    if (measuring_ || animated() || editor_.exporting || !platform_.events.empty()) framesToDraw_ = kSettlingFrames;
    // A job's progress needs only a frame now and then, and more would slow the job.
    const bool wasWorking = editor_.jobs.progress().has_value();
    if (framesToDraw_ > 0 || wasWorking) {
        frame(seconds, kStepTimeBudget);
        framesToDraw_ = wasWorking && !editor_.jobs.progress() ? kSettlingFrames : std::max(framesToDraw_ - 1, 0);
        return;
    }
    const std::size_t notices = editor_.session.notices.all().size();
    update(seconds, kStepTimeBudget);
    if (notices != editor_.session.notices.all().size()) framesToDraw_ = kSettlingFrames;
}

bool Application::visible() const { return platform_.size().x > 0 && platform_.size().y > 0; }

bool Application::finished() {
    if (platform_.closed() && !editor_.session.confirmClose()) platform_.cancelClose();
    return platform_.closed();
}

void Application::frame(double seconds, double timeBudget) {
    const UnhandledInput input = gui_.beginFrame(editor_.zoom);
    editor_.pinch = input.pinch;
    editor_.fingers = input.fingers;
    drawInterface(editor_);
    // The inspector has its own use for the arrows. Otherwise a key that drives the running scene does nothing else.
    const bool drives = !editor_.inspecting() && !editor_.fileDialog;
    const HeldKeys taken = drives && !editor_.session.paused ? editor_.session.usedKeys() : HeldKeys();
    for (const Chord& chord : input.chords) {
        if (!taken.contains(chord.name) && editor_.hasKey(chord.name))
            editor_.defer([this, chord] { runShortcut(editor_, chord.name, chord.repeated); });
    }
    if (!input.dropped.empty() && !editor_.exporting)
        editor_.defer([this, files = input.dropped] { editor_.openFiles(files); });
    HeldKeys held = editor_.screenKeys;
    if (drives) held.insert(input.heldKeys.begin(), input.heldKeys.end());
    editor_.session.holdKeys(held);
    update(seconds, timeBudget);
    if (!ImGui::IsAnyMouseDown()) editor_.session.endGesture();
    if (editor_.fileDialog && editor_.fileDialog->focusName) gui_.awaitFocus();

    Notices& notices = editor_.session.notices;
    notices.tryRun([&] { drawViewports(); });
    if (std::exchange(editor_.wantsScreenshot, false)) notices.tryRun([&] { takeScreenshot(); });
    gui_.endFrame();
    platform_.setTitle((editor_.session.unsaved() ? "*" : "") + editor_.session.source().title + " - Sinew");
    platform_.present();
    if (std::exchange(editor_.wantsQuit, false)) platform_.close();
}

void Application::update(double seconds, double timeBudget) {
    Session& session = editor_.session;
    session.notices.age(seconds);
    for (const auto& action : std::exchange(editor_.actions, {})) session.notices.tryRun(action);
    // A scene that finished loading behind the dialog would be the one that it writes.
    const bool isSaving = editor_.fileDialog && editor_.fileDialog->chooser.mode() == FileChooser::Mode::Write;
    session.notices.tryRun([&] { editor_.update(seconds, isSaving); });
    starting_ = starting_ && editor_.jobs.progress();
    // Skips the first frame after a pause, whose `seconds` include the idle wait.
    if (wasRunning_) session.notices.tryRun([&] { session.advance(seconds, timeBudget); });
    wasRunning_ = animated();
    session.notices.tryRun([&] { measure(); });
    editor_.tools.manipulator.moveOneBody = editor_.inspecting();
    if (editor_.tab == Tab::Collide && !editor_.exporting)
        session.notices.tryRun([&] { editor_.inspector.update(session); });
}

/// Fills in the selection's past for the plots and the trails, in time that the run can spare.
void Application::measure() {
    Session& session = editor_.session;
    const bool plotted = editor_.panelOpen && editor_.tab == Tab::Plots;
    const bool isLagging = session.running() && session.speedFraction() < 0.95;
    const std::uint64_t traced = firstTracedStep(session.playback());
    measuring_ = (plotted || session.view.trails) && !isLagging && !editor_.exporting &&
                 session.measureSince(plotted ? std::min(editor_.firstPlotted, traced) : traced, kMeasureTimeBudget);
}

bool Application::animated() const { return editor_.session.running() && !starting_; }

/// Debug geometry is not interpolated, so nor are the bodies while any is shown.
double Application::drawnFraction() const {
    const Session& session = editor_.session;
    const bool overlaid =
        !session.view.overlays.empty() && !(session.view.selectionOnly && session.selection().empty());
    const bool traced = !session.selected().empty() &&
                        (session.view.arrows || session.view.trails || !session.selected().joints().empty());
    return overlaid || traced || editor_.inspecting() ? 1 : session.fraction();
}

Viewport Application::viewportOf(const Rect& rect) const {
    const glm::ivec2 low = glm::round(rect.low * platform_.density());
    const glm::ivec2 high = glm::round(rect.high * platform_.density());
    const auto height = static_cast<int>(std::lround(ImGui::GetIO().DisplaySize.y * platform_.density()));
    return {low.x, height - high.y, high.x - low.x, high.y - low.y};
}

void Application::drawViewports() {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBarColor);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const std::vector<Rect> viewports = editor_.viewports();
    if (std::ranges::any_of(viewports, &Rect::empty)) return;
    editor_.session.setAspect(viewports.front().size().x / viewports.front().size().y);
    if (!editor_.tools.isMovingBody()) editor_.session.updateCamera(drawnFraction());
    const std::vector<Stage>& stages = editor_.session.playback().stages();
    for (std::size_t i = 0; i < stages.size(); ++i) drawStage(i, viewports[i]);
    if (!editor_.inspecting()) return;
    const DebugGeometry geometry = editor_.inspector.differenceGeometry();
    renderer_.draw(
        {.camera = editor_.inspector.camera, .debugGeometry = {&geometry, 1}, .pixelScale = px(platform_.density())},
        viewportOf(viewports.back()));
}

void Application::drawStage(std::size_t index, const Rect& rect) {
    const Session& session = editor_.session;
    const Stage& stage = session.playback().stages()[index];
    const ViewOptions& view = session.view;
    std::vector<BodyId> selection = session.selection();
    std::erase_if(selection, [&](BodyId body) { return stage.find(body) == nullptr; });
    std::vector<BodyId> alone;
    if (editor_.inspecting() && view.pairAlone) alone = {editor_.inspector.pair()->a, editor_.inspector.pair()->b};
    std::erase_if(alone, [&](BodyId body) { return stage.find(body) == nullptr; });
    std::vector<DebugGeometry> geometry;
    if (!view.overlays.empty() && !(view.selectionOnly && selection.empty())) {
        const std::span<const BodyId> only = view.selectionOnly ? selection : alone;
        geometry.push_back(overlayGeometry(stage, view.overlays, {only, view.treeLevel}));
    }
    if (editor_.inspecting() && &stage == &session.stage()) geometry.push_back(editor_.inspector.sceneGeometry(stage));
    geometry.push_back(selectionGeometry(session, index));
    if (!editor_.wantsScreenshot) geometry.push_back(editor_.tools.debugGeometry(stage));
    renderer_.draw({.stage = &stage,
                    .camera = session.camera,
                    .fraction = drawnFraction(),
                    .selection = selection,
                    .seeThrough = view.seeThrough,
                    .debugGeometry = geometry,
                    .pixelScale = px(platform_.density()),
                    .only = alone},
                   viewportOf(rect));
}

TimelineExport::Draw Application::sceneDrawer() {
    const Viewport size = viewportOf(editor_.viewports().front());
    return [this, size] {
        Session& session = editor_.session;
        session.updateCamera(1);
        const DebugGeometry geometry = overlayGeometry(session.stage(), session.view.overlays);
        return renderer_.capture({.stage = &session.stage(),
                                  .camera = session.camera,
                                  .seeThrough = session.view.seeThrough,
                                  .debugGeometry = {&geometry, 1},
                                  .pixelScale = px(platform_.density())},
                                 size.width, size.height);
    };
}

/// Captures the viewports, before the panels are drawn.
void Application::takeScreenshot() {
    const std::filesystem::path file = unusedName(std::filesystem::canonical(editor_.folder), "sinew", ".png");
    writePicture(readPixels(viewportOf(editor_.layout.view)), file);
    editor_.session.notices.post(Severity::Info, "Saved " + utf8Of(file));
}

}  // namespace sinew::viewer::ui
