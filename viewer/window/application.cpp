#include "window/application.hpp"

#include <glad/gl.h>

#include <chrono>

#include "ui/text.hpp"
#include "window/panels/panels.hpp"
#include "window/shortcuts.hpp"

namespace sinew::viewer::ui {
namespace {

// Seconds.
constexpr double kStepPatience = 0.04;  ///< A heavy scene slows down, and leaves the window responsive.
constexpr double kIdleWait = 0.25;      ///< Between looks at files and notices while nothing moves.
constexpr double kProgressWait = 0.08;
constexpr double kShortestFrame = 1.0 / 240;  ///< For displays that do not pace the frames.

/// ImGui shows some of what an event causes a frame or two late.
constexpr int kSettlingFrames = 3;

}  // namespace

Application::Application(const WindowOptions& options, const glm::ivec2& size)
    : platform_(size), renderer_({.warn = [this](std::string_view message) {
          desk_.later([this, text = std::string(message)] { desk_.session.notices.post(Severity::Warning, text); });
      }}) {
    desk_.library.onScene = [this] { desk_.tools.reset(); };
    desk_.library.onMesh = [this] { desk_.tab = Tab::Mesh; };
    desk_.session.notices.attempt([&] { open(options); });
}

void Application::open(const WindowOptions& options) {
    if (options.demo) {
        desk_.library.openDemo(*findDemo(*options.demo));
    } else if (options.files.empty()) {
        desk_.library.openDemo(openingDemo(), true);
    }
    desk_.library.openFiles(options.files, options.proxy);
}

void Application::run() {
    using Clock = std::chrono::steady_clock;
    Clock::time_point last = Clock::now();
    const auto sinceLast = [&] { return std::chrono::duration<double>(Clock::now() - last).count(); };
    for (int unsettled = kSettlingFrames; !finished();) {
        const bool working = desk_.library.jobs.progress().has_value();
        const bool visible = platform_.size().x > 0 && platform_.size().y > 0;
        const bool lively = visible && (animated() || unsettled > 0);
        platform_.listen(lively ? kShortestFrame - sinceLast() : working ? kProgressWait : kIdleWait);
        const double seconds = sinceLast();
        last = Clock::now();
        if (!visible) {
            platform_.events.clear();
            continue;
        }
        if (working || animated() || !platform_.events.empty()) unsettled = kSettlingFrames;
        if (unsettled > 0) {
            frame(seconds, kStepPatience);
            --unsettled;
            continue;
        }
        const std::size_t notices = desk_.session.notices.all().size();
        update(seconds, kStepPatience);
        if (notices != desk_.session.notices.all().size()) unsettled = kSettlingFrames;
    }
}

bool Application::finished() {
    if (platform_.closed() && !desk_.library.mayClose()) platform_.stayOpen();
    return platform_.closed();
}

void Application::frame(double seconds, double patience) {
    const Unclaimed input = gui_.beginFrame(desk_.zoom);
    drawInterface(desk_);
    for (const Chord& chord : input.chords)
        desk_.later([this, chord] { pressChord(desk_, chord.name, chord.repeated); });
    if (!input.dropped.empty()) desk_.later([this, files = input.dropped] { desk_.library.openFiles(files); });
    update(seconds, patience);
    if (!ImGui::IsAnyMouseDown()) desk_.session.endGesture();
    if (desk_.browser && desk_.browser->focusName) gui_.awaitFocus();

    Notices& notices = desk_.session.notices;
    notices.attempt([&] { drawPictures(); });
    if (std::exchange(desk_.wantsScreenshot, false)) notices.attempt([&] { takeScreenshot(); });
    gui_.endFrame();
    platform_.setTitle(desk_.library.source().title + " - Sinew");
    platform_.present();
    if (std::exchange(desk_.wantsQuit, false)) platform_.close();
}

void Application::update(double seconds, double patience) {
    Session& session = desk_.session;
    session.notices.age(seconds);
    for (const auto& action : std::exchange(desk_.actions, {})) session.notices.attempt(action);
    session.notices.attempt([&] { desk_.library.update(seconds); });
    if (starting_) session.markSaved();  // Dropping the command line's meshes is no work of the user's.
    starting_ = starting_ && desk_.library.jobs.progress();
    // The time that passed before it was set going is not owed.
    if (wasRunning_) session.notices.attempt([&] { session.advance(seconds, patience); });
    wasRunning_ = animated();
    desk_.tools.oneAtATime = desk_.inspecting();
    if (desk_.tab == Tab::Collide) session.notices.attempt([&] { desk_.inspector.update(session); });
}

bool Application::animated() const { return desk_.session.running() && !starting_; }

Viewport Application::viewportOf(const Rect& rect) const {
    const glm::ivec2 low = glm::round(rect.low * platform_.density());
    const glm::ivec2 high = glm::round(rect.high * platform_.density());
    const auto height = static_cast<int>(std::lround(ImGui::GetIO().DisplaySize.y * platform_.density()));
    return {low.x, height - high.y, high.x - low.x, high.y - low.y};
}

void Application::drawPictures() {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(kBarColor);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const std::vector<Rect> pictures = desk_.pictures();
    if (std::ranges::any_of(pictures, &Rect::empty)) return;
    desk_.session.setAspect(pictures.front().size().x / pictures.front().size().y);
    const std::vector<Stage>& stages = desk_.session.playback().stages();
    for (std::size_t i = 0; i < stages.size(); ++i) drawStage(stages[i], pictures[i]);
    if (!desk_.inspecting()) return;
    const Marks marks = desk_.inspector.differenceMarks();
    renderer_.draw({.camera = desk_.inspector.camera, .marks = {&marks, 1}, .pixelScale = px(platform_.density())},
                   viewportOf(pictures.back()));
}

void Application::drawStage(const Stage& stage, const Rect& rect) {
    const Session& session = desk_.session;
    const ViewOptions& view = session.view;
    std::vector<BodyId> selection = session.selection();
    std::erase_if(selection, [&](BodyId body) { return stage.find(body) == nullptr; });
    std::vector<Marks> marks;
    const bool overlaid = !view.overlays.empty() && !(view.selectionOnly && selection.empty());
    if (overlaid) {
        const std::span<const BodyId> only = view.selectionOnly ? selection : std::span<const BodyId>();
        marks.push_back(overlayMarks(stage, view.overlays, {only, view.treeLevel}));
    }
    if (desk_.inspecting() && &stage == &session.stage()) marks.push_back(desk_.inspector.sceneMarks(stage));
    if (!desk_.wantsScreenshot) marks.push_back(desk_.tools.marks(stage));
    renderer_.draw({.stage = &stage,
                    .camera = session.camera,
                    .fraction = overlaid || desk_.inspecting() ? 1 : session.fraction(),
                    .selection = selection,
                    .seeThrough = view.seeThrough,
                    .marks = marks,
                    .pixelScale = px(platform_.density())},
                   viewportOf(rect));
}

/// Of the pictures alone, before the panels are drawn.
void Application::takeScreenshot() {
    const std::filesystem::path file = unusedName(std::filesystem::canonical(desk_.folder), "sinew", ".png");
    writePng(readPixels(viewportOf(desk_.layout.view)), file);
    desk_.session.notices.post(Severity::Info, "Saved " + utf8(file));
}

}  // namespace sinew::viewer::ui
