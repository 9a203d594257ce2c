#include "ui/mesh_importer.hpp"

#include <algorithm>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>

namespace sinew::viewer::ui {
namespace {

/// A mesh that is rescaled by more than this factor would fill the view or vanish in it, so the camera is reframed.
constexpr double kReframeScale = 2.5;

}  // namespace

void MeshImporter::importFile(const std::filesystem::path& file, const ImportOptions& options) {
    jobs_.add(
        "Reading " + utf8Of(file.filename()), [this, file, options](const Feedback& feedback) -> JobQueue::Finish {
            return [this, asset = loadMeshAsset(file, options, feedback)] {
                add(asset);
                const SceneSource& source = session_.source();
                const bool emptyFloor =
                    source.file.empty() && std::ranges::all_of(session_.stage().entities(), &Entity::ground);
                if (emptyFloor || source.isDefault) {
                    showAlone();
                } else {
                    drop(1);
                }
                if (!asset.options.scale && !asset.options.units)
                    session_.notices.post(Severity::Info,
                                          asset.name() + " was fitted to 1 m: × " + figure(asset.imported.scale, 4));
                onImport();
            };
        });
}

void MeshImporter::reimport(std::size_t index, const ImportOptions& options) {
    const std::filesystem::path file = assets_[index].file;
    const auto work = [this, file, options](const Feedback& feedback) -> JobQueue::Finish {
        return [this, fresh = loadMeshAsset(file, options, feedback)] { replace(fresh); };
    };
    jobs_.add("Reading " + assets_[index].name(), work, "mesh " + utf8Of(file));
}

void MeshImporter::selectMeshOf(BodyId body) {
    const Entity* entity = session_.stage().find(body);
    if (entity == nullptr || meshSourceOf(entity->shape) == nullptr) return;
    const auto known = std::ranges::find_if(assets_, [&](const MeshAsset& asset) { return asset.isSourceOf(*entity); });
    if (known != assets_.end()) {
        current_ = static_cast<std::size_t>(known - assets_.begin());
        return;
    }
    const auto work = [this, copy = *entity](const Feedback& feedback) -> JobQueue::Finish {
        return [this, asset = meshAssetOf(copy, feedback)] { add(asset); };
    };
    jobs_.add("Measuring the mesh", work, "measure");
}

void MeshImporter::reimport(const ImportOptions& options) {
    if (current() != nullptr && !current()->file.empty()) reimport(current_, options);
}

void MeshImporter::drop(int copies) {
    if (current() == nullptr) return;
    const ImportedMesh& imported = current()->imported;
    session_.add("drop", [&](Stage& stage) {
        return dropCopies(stage, imported.body, imported.size, copies, session_.camera.target());
    });
    // One copy falls into view, but several may land outside it.
    if (copies > 1) {
        session_.camera.frame(*boundsOf(session_.stage(), foregroundBodies(session_.stage())), session_.aspect());
    }
}

void MeshImporter::dropAsCloth() {
    if (current() == nullptr) return;
    const ImportedMesh& imported = current()->imported;
    SceneBody cloth = imported.body;
    makeCloth(cloth.def);
    session_.add("drop",
                 [&](Stage& stage) { return dropCopies(stage, cloth, imported.size, 1, session_.camera.target()); });
}

void MeshImporter::showAlone() {
    if (current() == nullptr) return;
    session_.open({Playback({Scenario{dropScene(current()->imported)}}), {.title = current()->name()}});
}

/// Makes `asset` the current mesh, in place of any earlier import of its file.
void MeshImporter::add(MeshAsset asset) {
    if (!asset.file.empty()) {
        std::erase_if(assets_, [&](const MeshAsset& other) {
            if (other.file == asset.file) asset.shapes.insert(other.shapes.begin(), other.shapes.end());
            return other.file == asset.file;
        });
    }
    watch(asset);
    assets_.push_back(std::move(asset));
    current_ = assets_.size() - 1;
}

/// Replaces the asset of the same file, and the shape of its copies in the scene.
void MeshImporter::replace(MeshAsset fresh) {
    MeshAsset& old = *std::ranges::find(assets_, fresh.file, &MeshAsset::file);
    const BodyDef& def = fresh.imported.body.def;
    const auto upright = fresh.options.up == old.options.up ? std::nullopt : std::optional(def.orientation);
    const auto change = [&](Stage& stage) {
        for (const Entity& entity : std::vector(stage.entities())) {
            if (old.isSourceOf(entity)) reshape(stage, entity.id, def.shape, upright);
        }
    };
    session_.edit("mesh change", change, EditScope::Persistent);
    const double growth = glm::length(fresh.imported.size) / glm::length(old.imported.size);
    if (std::max(growth, 1 / growth) > kReframeScale) session_.frame();
    fresh.shapes.merge(old.shapes);
    old = std::move(fresh);
    watch(old);
}

void MeshImporter::watch(const MeshAsset& asset) {
    watcher_.watch(asset.file);
    watcher_.watch(asset.imported.proxy);
}

}  // namespace sinew::viewer::ui
