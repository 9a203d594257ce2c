#include "ui/editor_core.hpp"

#include <algorithm>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>
#include <sinew/internal/whole_file.hpp>

#include "ui/selection_edits.hpp"

namespace sinew::viewer::ui {
namespace fs = std::filesystem;
namespace {

/// Whether `file` is a material, a texture, a buffer or a proxy that was dropped along with a mesh among `files`.
bool isCompanion(const fs::path& file, const std::vector<fs::path>& files) {
    if (!isMeshFile(file)) {
        const std::set<std::string> kinds{".mtl", ".png", ".jpg", ".jpeg", ".tga", ".bmp", ".gif", ".bin"};
        return kinds.contains(extensionOf(file)) && std::ranges::any_of(files, isMeshFile);
    }
    return std::ranges::any_of(files, [&](fs::path owner) { return owner.replace_extension(".proxy.obj") == file; });
}

/// The camera, taken back to where the body that it follows starts.
Camera startCameraOf(const Session& session) {
    const Stage& stage = session.stage();
    const BodyId body = session.followed() ? session.followed()->bodyOn(stage) : stage.playerBody().value_or(BodyId{});
    const DocumentBody* start = body == BodyId{} ? nullptr : session.document().bodies.find(stage.entity(body).item);
    if (start == nullptr) return session.camera;
    const Vec3 back = poseOf(start->def).position - stage.world().pose(body).position;
    return Camera({session.camera.eye() + back, session.camera.target() + back});
}

}  // namespace

bool isSceneFile(const fs::path& file) { return std::ranges::count(kSceneExtensions, extensionOf(file)) > 0; }

void EditorCore::update(double seconds, bool holdsJobs) {
    if (exporting) {
        constexpr double kExportSeconds = 0.1;
        bool goesOn = false;
        session.notices.tryRun([&] { goesOn = !exporting->advance(kExportSeconds); });
        if (!goesOn) exporting.reset();
        return;
    }
    if (!holdsJobs) jobs.collect();
    hotReload.update(seconds);
    meshes.update();
    // A drag makes a revision in each frame.
    if (!tools.isMovingBody()) recovery.update(session.history(), startCameraOf(session));
}

void EditorCore::openFiles(const std::vector<fs::path>& files, const ImportOptions& options) {
    const auto isOther = [&](const fs::path& file) { return !isMeshFile(file) && !isCompanion(file, files); };
    auto scene = std::ranges::find_if(files, isSceneFile);
    // The first file may be a scene under any name.
    if (scene == files.end() && !files.empty() && isOther(files.front())) scene = files.begin();
    std::vector<std::string> skipped;
    for (auto file = files.begin(); file != files.end(); ++file) {
        if (file != scene && isOther(*file)) skipped.push_back(utf8Of(file->filename()));
    }
    if (!skipped.empty())
        session.notices.post(Severity::Warning,
                             "Not opened: " + firstFew(skipped.size(), [&](std::size_t i) { return skipped[i]; }) +
                                 ". Sinew opens meshes, with their materials and textures, and one scene at a time.");
    const auto importAllBut = [this, files, options](const std::vector<fs::path>& used) {
        for (const fs::path& file : files) {
            std::error_code missing;
            const auto isSame = [&](const fs::path& other) { return fs::equivalent(file, other, missing); };
            if (isMeshFile(file) && !isCompanion(file, files) && std::ranges::none_of(used, isSame))
                meshes.importFile(file, options);
        }
    };
    if (scene == files.end()) return importAllBut({});
    loader.openFile(*scene);
    const auto importRest = [this, importAllBut] { importAllBut(session.stage().files()); };
    jobs.add("Opening", [importRest](const Feedback&) { return JobQueue::Finish(importRest); });
}

void EditorCore::makeLink(std::function<void(const SceneLink&)> share) {
    SceneLink link = linkTo(session, startCameraOf(session));
    if (link.fields.contains("demo")) return share(link);
    const Script& script = *session.document().script;
    if (script.scenario.hook || script.sides.size() > 1)
        session.notices.post(Severity::Warning,
                             "An edited demo is shared as a plain scene, without its script or its other sides.");
    const auto work = [link, share = std::move(share),
                       document = session.playback().document()](const Feedback& feedback) -> JobQueue::Finish {
        return [share, whole = SceneLink{link.fields, linkBundleOf(*document, feedback)}] { share(whole); };
    };
    jobs.add("Making a link", work, "link");
}

void EditorCore::reload() {
    if (!session.source().file.empty()) {
        loader.reloadFile();
    } else if (meshes.current() != nullptr) {
        meshes.reimport(meshes.current()->options);
    }
}

void EditorCore::save(const fs::path& file) {
    Scene scene = sceneOf(session.document());
    scene.camera = startCameraOf(session).placement();
    refuseToReplace(file, session.stage().files());
    saveScene(scene, file);
    session.markSaved(file);
    std::error_code unknown;
    written_[session.source().file] = {session.history().project().id, fs::last_write_time(file, unknown)};
    session.notices.post(Severity::Info, "Saved " + utf8Of(file));
}

bool EditorCore::ownsFile() const {
    const auto found = written_.find(session.source().file);
    std::error_code unknown;
    return found != written_.end() &&
           found->second == std::pair(session.history().project().id, fs::last_write_time(found->first, unknown));
}

void EditorCore::copy() {
    if (std::optional<Document> fragment = copySelection(session)) clipboard = std::move(fragment);
}

void EditorCore::paste() {
    if (clipboard) pasteNear(session, *clipboard, session.camera.target());
}

}  // namespace sinew::viewer::ui
