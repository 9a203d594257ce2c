#include "ui/hot_reload.hpp"

#include <algorithm>
#include <sinew/internal/path_text.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr double kPollSeconds = 0.4;

}  // namespace

HotReload::HotReload(Session& session, SceneLoader& loader, MeshImporter& meshes, FileWatcher& watcher)
    : session_(session), loader_(loader), meshes_(meshes), watcher_(watcher) {
    session.onLoad = [this] { watchScene(); };
}

void HotReload::update(double seconds) {
    sincePoll_ += seconds;
    if (!enabled || sincePoll_ < kPollSeconds) return;
    sincePoll_ = 0;
    for (const std::filesystem::path& file : watcher_.poll()) fileChanged(file);
}

void HotReload::watchScene() {
    sceneFiles_.clear();
    if (session_.source().file.empty()) return;
    sceneFiles_.insert(session_.source().file);
    for (const Entity& entity : session_.stage().entities()) {
        if (const MeshSource* mesh = meshSourceOf(entity.shape)) sceneFiles_.insert({mesh->file, mesh->options.proxy});
    }
    for (const std::filesystem::path& file : sceneFiles_) watcher_.watch(file);
}

/// An imported mesh is replaced in place. Any other file of the scene reloads it, unless that would lose edits.
void HotReload::fileChanged(const std::filesystem::path& file) {
    bool replacedInScene = false;
    for (std::size_t i = 0; i < meshes_.count(); ++i) {
        const MeshAsset& asset = meshes_.at(i);
        if (asset.file != file && asset.imported.proxy != file) continue;
        replacedInScene = replacedInScene || !asset.copiesIn(session_.document()).empty();
        meshes_.reimport(i, asset.options);
    }
    const std::string changed = utf8Of(file.filename()) + " has changed";
    if (!replacedInScene) {
        if (!sceneFiles_.contains(file)) return;
        if (session_.unsaved()) {
            session_.notices.post(Severity::Warning,
                                  changed + ". Press F5 to reload the scene in place of your edits.");
            return;
        }
        loader_.reloadFile();
    }
    session_.notices.post(Severity::Info, changed + ", so it is being read again.");
}

}  // namespace sinew::viewer::ui
