#include "ui/shelf.hpp"

#include <sinew/internal/vectors.hpp>

#include "ui/text.hpp"

namespace sinew::viewer::ui {
namespace {

ShelvedMesh measured(ShelvedMesh mesh, const Feedback& feedback) {
    const BodyDef& def = mesh.imported.body.def;
    mesh.report = reportOf(def.shape, feedback);
    mesh.shapes.insert(def.shape.data());
    World world({.threads = 1});
    const ParticleCloud skeleton = world.particles(world.add(def));
    mesh.particles = skeleton.positions.size();
    mesh.links = skeleton.links.size();
    return mesh;
}

}  // namespace

std::string ShelvedMesh::name() const { return file.empty() ? imported.body.name : utf8(file.filename()); }

bool ShelvedMesh::makes(const Actor& actor) const {
    if (!shapes.contains(actor.shape.data())) return false;
    // A shape that is gone may have left its address to another.
    const MeshSource* source = meshSourceOf(actor.shape);
    return source != nullptr && source->file == meshSourceOf(imported.body.def.shape)->file;
}

const MeshSource* meshSourceOf(const Shape& shape) {
    return shape.data() == nullptr ? nullptr : std::get_if<MeshSource>(&sourceOf(shape));
}

ShelvedMesh shelveFile(const std::filesystem::path& file, const ImportOptions& options, const Feedback& feedback) {
    const Feedback quiet{.progress = feedback.progress};  // The report holds the warnings.
    return measured({std::filesystem::absolute(file), options, importMesh(file, options, quiet)}, quiet);
}

ShelvedMesh shelveActor(const Actor& actor, const Feedback& feedback) {
    const MeshSource& source = *meshSourceOf(actor.shape);
    const MeshOptions& read = source.options;
    const Aabb box = boundsOf(actor.shape);
    const SceneBody body{{.type = BodyType::Skeleton, .shape = actor.shape, .position = -middleOf(box)},
                         actor.name.empty() ? "mesh" : actor.name};
    return measured(
        {source.file,
         {.scale = read.scale, .proxy = read.proxy, .generateProxy = read.proxy.empty(), .detail = read.detail},
         {body, box.high - box.low, read.scale, read.proxy}},
        {.progress = feedback.progress});
}

}  // namespace sinew::viewer::ui
