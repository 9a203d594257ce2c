#include "ui/mesh_asset.hpp"

#include <sinew/internal/path_text.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

MeshAsset withReport(MeshAsset mesh, const Feedback& feedback) {
    const BodyDef& def = mesh.imported.body.def;
    mesh.report = reportOf(def.shape, feedback);
    surfaceOf(def.shape);  // Otherwise the first frame would make it.
    World world({.threads = 1});
    const ParticleCloud skeleton = world.particles(world.add(def));
    mesh.particles = skeleton.positions.size();
    mesh.links = skeleton.links.size();
    return mesh;
}

}  // namespace

std::string MeshAsset::name() const { return file.empty() ? imported.body.name : utf8Of(file.filename()); }

bool MeshAsset::isSourceOf(const Shape& other) const {
    const MeshSource* source = meshSourceOf(other);
    if (source == nullptr) return false;
    return file.empty() ? other.data() == shape().data() : source->file == meshSourceOf(shape())->file;
}

ItemSet MeshAsset::copiesIn(const Document& document) const {
    ItemSet copies;
    for (const auto& [id, body] : document.bodies) {
        if (isSourceOf(body->def.shape)) copies.insert(id);
    }
    return copies;
}

const MeshSource* meshSourceOf(const Shape& shape) {
    return shape.data() == nullptr ? nullptr : std::get_if<MeshSource>(&sourceOf(shape));
}

MeshAsset loadMeshAsset(const std::filesystem::path& file, const ImportOptions& options, const Feedback& feedback) {
    const Feedback quiet{.progress = feedback.progress};  // The report holds the warnings.
    return withReport({std::filesystem::absolute(file), options, importMesh(file, options, quiet)}, quiet);
}

MeshAsset meshAssetOf(const Entity& entity, const Feedback& feedback) {
    const MeshSource& source = *meshSourceOf(entity.shape);
    const MeshOptions& read = source.options;
    const Aabb box = boundsOf(entity.shape);
    const SceneBody body{{.type = BodyType::Skeleton, .shape = entity.shape, .position = -middleOf(box)},
                         entity.name.empty() ? "mesh" : entity.name};
    return withReport({source.file,
                       {.scale = read.scale,
                        .up = read.up,
                        .proxy = read.proxy,
                        .generateProxy = read.proxy.empty(),
                        .detail = read.detail,
                        .units = read.units},
                       {body, sizeOf(box), read.scale, read.proxy}},
                      {.progress = feedback.progress});
}

}  // namespace sinew::viewer::ui
