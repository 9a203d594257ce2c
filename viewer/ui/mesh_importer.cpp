#include "ui/mesh_importer.hpp"

#include <algorithm>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>
#include <utility>

#include "ui/document/body_properties.hpp"
#include "ui/document/fragment.hpp"
#include "ui/document/resizing.hpp"
#include "ui/picking.hpp"

namespace sinew::viewer::ui {
namespace {

/// A mesh that is rescaled by more than this factor would fill the view or vanish in it, so the camera is reframed.
constexpr double kReframeScale = 2.5;

double diagonalOf(const Shape& shape) { return glm::length(sizeOf(sinew::boundsOf(shape))); }

/// m: the top of the highest AABB within `radius` of `position` in x and z.
double highestPointNear(const Stage& stage, const Vec3& position, double radius) {
    std::optional<double> top;
    for (const Entity& entity : stage.entities()) {
        const Aabb box = stage.world().bounds(entity.id);
        const Vec3 gap = glm::abs(glm::clamp(position, box.low, box.high) - position);
        if (gap.x <= radius && gap.z <= radius) top = std::max(top.value_or(box.high.y), box.high.y);
    }
    return top.value_or(position.y);
}

/// Around the bodies, and where they will land.
Aabb fallOf(const Session& session, const ItemSet& bodies) {
    Aabb box = boundsOf(session.document(), bodies);
    const double size = largest(sizeOf(box));
    const std::optional<Hit> hit = session.stage().world().castRay(
        {{middleOf(box).x, box.low.y - 1e-3 * size, middleOf(box).z}, {0, -1, 0}, 3 * size});
    return hit ? merged(box, hit->point) : box;
}

}  // namespace

void MeshImporter::importFile(const std::filesystem::path& file, const ImportOptions& options) {
    jobs_.add(
        "Reading " + utf8Of(file.filename()), [this, file, options](const Feedback& feedback) -> JobQueue::Finish {
            return [this, asset = loadMeshAsset(file, options, feedback)] {
                add(asset);
                const SceneSource& source = session_.source();
                const bool emptyFloor =
                    source.file.empty() && std::ranges::all_of(session_.stage().entities(), &Entity::ground);
                if (emptyFloor || (source.isDefault && !session_.unsaved())) {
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
    const std::filesystem::path file = at(index).file;
    const auto work = [this, file, options](const Feedback& feedback) -> JobQueue::Finish {
        return [this, fresh = loadMeshAsset(file, options, feedback)] { replace(fresh); };
    };
    jobs_.add("Reading " + at(index).name(), work, "mesh " + utf8Of(file));
}

void MeshImporter::selectMeshOf(BodyId body) {
    const Entity* entity = session_.stage().find(body);
    if (entity == nullptr || meshSourceOf(entity->shape) == nullptr) return;
    const auto known =
        std::ranges::find_if(meshes_, [&](const Versions& mesh) { return mesh.back().isSourceOf(entity->shape); });
    if (known != meshes_.end()) {
        current_ = static_cast<std::size_t>(known - meshes_.begin());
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

const MeshAsset& MeshImporter::at(std::size_t index) const {
    const Versions& versions = meshes_[index];
    for (auto version = versions.rbegin(); versions.size() > 1 && version != versions.rend(); ++version) {
        const auto hasIt = [&](const auto& entry) {
            const Shape& imported =
                entry.value->imported.data() != nullptr ? entry.value->imported : entry.value->def.shape;
            return imported.data() == version->shape().data();
        };
        if (std::ranges::any_of(session_.document().bodies, hasIt)) return *version;
    }
    return versions.back();
}

void MeshImporter::update() {
    const MeshAsset* before = std::exchange(shown_, current());
    if (before == nullptr || before == shown_ || before->file != shown_->file || before->file.empty()) return;
    const double growth = diagonalOf(shown_->shape()) / diagonalOf(before->shape());
    const ItemSet copies = shown_->copiesIn(session_.document());
    if (std::max(growth, 1 / growth) > kReframeScale && !copies.empty())
        session_.camera.frame(fallOf(session_, copies), session_.aspect());
}

DocumentBody MeshImporter::bodyToDrop() const {
    const SceneBody& imported = current()->imported.body;
    const ItemSet copies = current()->copiesIn(session_.document());
    ItemSet selected = session_.selected().bodies();
    std::erase_if(selected, [&](ItemId body) { return !copies.contains(body); });
    if (copies.empty()) return {imported.def, imported.name};
    DocumentBody body = session_.document().bodies.at(*(selected.empty() ? copies : selected).rbegin());
    if (!isDynamic(body.def.type)) setType(body.def, imported.def.type);
    body.def.orientation = imported.def.orientation;
    body.def.velocity = body.def.angularVelocity = Vec3{0};
    body.def.deformation.clear();
    body.def.dents.clear();
    return body;
}

void MeshImporter::drop(int copies) {
    if (current() != nullptr) drop(bodyToDrop(), copies);
}

void MeshImporter::dropAsCloth() {
    if (current() == nullptr) return;
    DocumentBody cloth = bodyToDrop();
    makeCloth(cloth.def);
    drop(cloth, 1);
}

void MeshImporter::drop(const DocumentBody& body, int copies) {
    // The copies must be clear of the others both where they are now and where they start.
    const Vec3& position = session_.camera.target();
    const double radius = glm::length(sizeOf(boundsOf(body.def))) * std::ceil(std::cbrt(copies)) / 2;
    double height = highestPointNear(session_.stage(), position, radius);
    for (const auto& [id, other] : session_.document().bodies) {
        const Aabb box = looseBoundsOf(other->def);
        const Vec3 reach{radius, kInfinity, radius};
        if (overlap(box, {position - reach, position + reach})) height = std::max(height, box.high.y);
    }
    ItemSet dropped;
    session_.endGesture();
    session_.edit("drop", [&](Document& document) { dropped = dropCopies(document, body, copies, position, height); });
    session_.endGesture();
    const Aabb box = boundsOf(session_.document(), dropped);
    if (!isInView(session_.camera, box, session_.aspect()))
        session_.camera.frame(merged(box, Vec3{position.x, std::min(position.y, height) - radius / 2, position.z}),
                              session_.aspect());
}

void MeshImporter::showAlone() {
    if (current() == nullptr) return;
    session_.open(Playback(std::vector{Scenario{dropScene(current()->imported)}}), {.title = current()->name()});
}

/// Makes `asset` the current mesh, as the latest version of its file.
void MeshImporter::add(MeshAsset asset) {
    watch(asset);
    const auto isSame = [&](const Versions& mesh) { return !asset.file.empty() && mesh.back().file == asset.file; };
    current_ = static_cast<std::size_t>(std::ranges::find_if(meshes_, isSame) - meshes_.begin());
    if (current_ == meshes_.size()) meshes_.emplace_back();
    meshes_[current_].push_back(std::move(asset));
}

/// Adds a version of a mesh, and gives it to the copies in the scene. One that was resized keeps its proportion.
void MeshImporter::replace(MeshAsset fresh) {
    const auto mesh =
        std::ranges::find_if(meshes_, [&](const Versions& each) { return each.back().file == fresh.file; });
    const MeshAsset& old = at(static_cast<std::size_t>(mesh - meshes_.begin()));
    const BodyDef& def = fresh.imported.body.def;
    const auto upright = fresh.options.up == old.options.up ? std::nullopt : std::optional(def.orientation);
    const ItemSet copies = old.copiesIn(session_.document());
    const auto change = [&](Document& document) {
        for (const ItemId copy : copies) {
            const double factor = diagonalOf(document.bodies.at(copy).def.shape) / diagonalOf(old.shape());
            reshapeBody(document, copy, factor == 1 ? def.shape : rescaled(def.shape, factor), upright);
            document.bodies.change(copy, [&](DocumentBody& body) { body.imported = def.shape; });
        }
    };
    shown_ = current();
    session_.endGesture();
    if (!copies.empty()) session_.edit("mesh change", change);
    watch(fresh);
    mesh->push_back(std::move(fresh));
    update();
}

void MeshImporter::watch(const MeshAsset& asset) {
    watcher_.watch(asset.file);
    watcher_.watch(asset.imported.proxy);
}

}  // namespace sinew::viewer::ui
