// The viewer as a WebAssembly module: what the page's scripts, in site/, can call.
#include <emscripten/bind.h>
#include <imgui.h>

#include <sinew/internal/path_text.hpp>

#include "window/application.hpp"
#include "window/web/page.hpp"

namespace sinew::viewer::ui {
namespace {

using emscripten::val;

Browser::Files filesOf(const val& paths) {
    Browser::Files files;
    for (const std::string& path : emscripten::vecFromJSArray<std::string>(paths)) files.push_back(pathFromUtf8(path));
    return files;
}

val entriesOf(const SceneLink& link) {
    val entries = val::array();
    for (const auto& [name, value] : link.fields) entries.call<void>("push", val::array(std::vector{name, value}));
    return entries;
}

void shareLink(const SceneLink& link) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(link.bundle.data());
    page().call<void>("shareLink", entriesOf(link), emscripten::typed_memory_view(link.bundle.size(), bytes));
}

/// Files lie in folders of the module's own, such as /opened-3/, which would mean nothing to the user.
void hideFolders(std::string& text, const std::string& downloads) {
    constexpr std::string_view kOpened = "/opened-";  // As in site/files.js.
    for (const std::string_view folder : {kOpened, std::string_view(downloads)}) {
        for (std::size_t at = text.find(folder); at != std::string::npos; at = text.find(folder, at + 1)) {
            const std::size_t end = text.find_first_not_of("0123456789", at + folder.size());
            if (end != std::string::npos && text[end] == '/') text.erase(at, end + 1 - at);
        }
    }
    if (text.ends_with("there is no such file")) text += ". Drop a folder that holds all of the scene's files.";
}

/// It starts to open the default demo. The page's link takes its place, unless that is refused.
class WebViewer {
public:
    WebViewer(const std::string& downloads, const std::string& recovery)
        : application_({.recoveryFolder = recovery}, glm::ivec2{0}) {
        Platform& platform = application_.platform();
        editor_.folder = downloads;
        editor_.session.notices.reword = [folder = downloads](std::string& text) { hideFolders(text, folder); };
        editor_.hotReload.enabled = false;
        editor_.panelOpen = !arrange(platform.size(), platform.contentScale(), Panels::All).compact;
        const auto pickFiles = [this](std::function<void(const Browser::Files&)> use) {
            usePicked_ = std::move(use);
            page().call<void>("pickFiles");
        };
        editor_.browser = {pickFiles, shareLink};
    }

    /// Returns the seconds that the next turn can wait.
    double turn() {
        application_.turn();
        followProject();
        return application_.secondsToWait();
    }

    /// `entries` are pairs of a name and a value.
    void openLink(const val& entries, const std::string& bundle) {
        SceneLink link{.bundle = bundle};
        for (const val& entry : emscripten::vecFromJSArray<val>(entries))
            link.fields[entry[0].as<std::string>()] = entry[1].as<std::string>();
        editor_.session.notices.tryRun([&] { editor_.loader.openLink(link); });
    }
    void usePicked(const val& paths) {
        if (usePicked_) editor_.defer([use = usePicked_, files = filesOf(paths)] { use(files); });
    }
    void notify(const std::string& text, bool isError) {
        editor_.session.notices.post(isError ? Severity::Error : Severity::Info, text);
    }

    // As in window/platform.hpp.
    void key(int key, int label, int action, int mods) { post(KeyEvent{key, label, action, mods}); }
    void text(unsigned codepoint) { post(TextEvent{codepoint}); }
    void button(int button, int action) { post(ButtonEvent{button, action, 0}); }
    void move(float x, float y) { post(MoveEvent{{x, y}}); }
    void scroll(float x, float y) { post(ScrollEvent{{x, y}}); }
    void leave() { post(EnterEvent{false}); }
    void touch(int finger, int phase, float x, float y) {
        post(TouchEvent{finger, static_cast<TouchEvent::Phase>(phase), {x, y}});
    }
    void drop(const val& paths) { post(DropEvent{filesOf(paths)}); }
    void refresh() { post(RefreshEvent{}); }
    void useNewFont() { post(FontEvent{}); }

    [[nodiscard]] bool hasEvents() { return !application_.platform().events.empty(); }
    [[nodiscard]] bool hasUnsavedWork() const {
        return std::ranges::any_of(editor_.session.history().projects(), &Project::unsaved);
    }
    /// The job in hand and the notices, a line each.
    [[nodiscard]] std::string messages() const {
        const std::optional<Progress> progress = editor_.jobs.progress();
        std::string lines = progress ? progress->title + '\n' : "";
        for (const Notice& notice : editor_.session.notices.all()) lines += notice.text + '\n';
        return lines;
    }

private:
    void post(Event event) { application_.platform().events.push_back(std::move(event)); }

    /// Keeps the address from naming a scene that is no longer the one shown.
    void followProject() {
        const Project& project = editor_.session.history().project();
        if (std::exchange(addressed_, project.id) == project.id || project.source.isLinked || project.source.isDefault)
            return;
        SceneLink link;
        if (project.source.demo != nullptr) link.fields["demo"] = project.source.demo->name;
        page().call<void>("setAddress", entriesOf(link));
    }

    Application application_;
    Editor& editor_ = application_.editor();
    std::uint64_t addressed_ = editor_.session.history().project().id;
    std::function<void(const Browser::Files&)> usePicked_;
};

/// Returns the viewer, or else a string that says why there is none.
val openViewer(const std::string& downloads, const std::string& recovery) try {
    return val(std::make_shared<WebViewer>(downloads, recovery));
} catch (const std::exception& error) {
    return val(std::string(error.what()));
}

bool isTyping() { return ImGui::GetIO().WantTextInput; }

bool isOverText() { return ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput; }

std::string controlKeys() { return std::string(kBrowserControlKeys); }

bool opensByItself(const std::string& name) {
    const std::filesystem::path file = pathFromUtf8(name);
    return isMeshFile(file) || isSceneFile(file);
}

EMSCRIPTEN_BINDINGS(sinew) {
    emscripten::function("openViewer", &openViewer);
    emscripten::function("isTyping", &isTyping);
    emscripten::function("isOverText", &isOverText);
    emscripten::function("controlKeys", &controlKeys);
    emscripten::function("opensByItself", &opensByItself);
    emscripten::class_<WebViewer>("Viewer")
        .smart_ptr<std::shared_ptr<WebViewer>>("ViewerPointer")
        .function("turn", &WebViewer::turn)
        .function("openLink", &WebViewer::openLink)
        .function("usePicked", &WebViewer::usePicked)
        .function("notify", &WebViewer::notify)
        .function("key", &WebViewer::key)
        .function("text", &WebViewer::text)
        .function("button", &WebViewer::button)
        .function("move", &WebViewer::move)
        .function("scroll", &WebViewer::scroll)
        .function("leave", &WebViewer::leave)
        .function("touch", &WebViewer::touch)
        .function("drop", &WebViewer::drop)
        .function("refresh", &WebViewer::refresh)
        .function("useNewFont", &WebViewer::useNewFont)
        .function("hasEvents", &WebViewer::hasEvents)
        .function("hasUnsavedWork", &WebViewer::hasUnsavedWork)
        .function("messages", &WebViewer::messages);
}

}  // namespace
}  // namespace sinew::viewer::ui
