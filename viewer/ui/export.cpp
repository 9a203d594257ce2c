#include "ui/export.hpp"

#include <algorithm>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/polygon_mesh.hpp>
#include <sinew/internal/text.hpp>
#include <sinew/internal/whole_file.hpp>

#include "ui/picking.hpp"

namespace sinew::viewer::ui {
namespace {

bool holdsMesh(const Shape& shape) {
    const ShapeSource& source = sourceOf(shape);
    if (const auto* compound = std::get_if<CompoundSource>(&source))
        return std::ranges::any_of(compound->parts, holdsMesh, &ShapePart::shape);
    return std::holds_alternative<MeshSource>(source);
}

/// Likewise, counting the mesh that a piece was broken from.
bool needsMesh(const Shape& shape) {
    if (shape.data() == nullptr) return false;
    const auto* piece = std::get_if<PieceSource>(&sourceOf(shape));
    return piece != nullptr ? needsMesh(piece->whole) : holdsMesh(shape);
}

PolygonMesh posedPolygons(const World& world, const Entity& entity) {
    // A cloth has one vertex for each particle.
    if (entity.type == BodyType::Particles) return polygonsOf(world.triangles(entity.id));
    std::vector<ParticleDeformation> deformation;
    skinDeformation(world, entity.id, deformation);
    // A soft primitive needs the subdivided surface that is drawn, since its own faces cannot bend.
    if (!deformation.empty() && !holdsMesh(entity.shape)) return welded(polygonsOf(world.triangles(entity.id)));

    PolygonMesh mesh = polygonsOf(entity.shape);
    if (!deformation.empty()) {
        // A stray vertex moves with the nearest point of the bounds, since weights extrapolate wildly far outside them.
        const Aabb bounds = boundsOf(entity.shape);
        std::vector<Vec3> points = mesh.vertices;
        for (Vec3& point : points) point = glm::clamp(point, bounds.low, bounds.high);
        const std::vector<SkinWeights> skin = skinWeights(world, entity.id, points);
        for (std::size_t i = 0; i < skin.size(); ++i) {
            for (std::size_t k = 0; k < kSkinParticles; ++k)
                mesh.vertices[i] += Vec3(skin[i].weights[k] * deformation[skin[i].particles[k]].offset);
        }
    }
    const Pose pose = world.pose(entity.id);
    for (Vec3& vertex : mesh.vertices) vertex = toWorld(pose, vertex);
    return mesh;
}

}  // namespace

bool needsMeshFiles(const Document& document) {
    return std::ranges::any_of(document.bodies, [](const auto& body) {
        return needsMesh(body.value->def.shape) || needsMesh(body.value->def.drawnAs);
    });
}

void requireExportable(const Session& session, const std::filesystem::path& file) {
    std::vector<std::filesystem::path> inputs = session.stage().files();
    inputs.push_back(session.source().file);
    refuseToReplace(file, inputs);
    requireWritable(file);
}

std::string posedObjText(const Stage& stage, std::span<const BodyId> bodies) {
    std::vector<ObjObject> objects;
    for (const BodyId body : bodies) {
        const Entity& entity = stage.entity(body);
        objects.push_back({entity.name.empty() ? "body " + std::to_string(objects.size() + 1) : entity.name,
                           posedPolygons(stage.world(), entity)});
    }
    return objTextOfPolygons(objects);
}

void exportMeshes(Session& session, const std::filesystem::path& file) {
    requireExportable(session, file);
    const Stage& stage = session.stage();
    const std::vector<BodyId> bodies = session.selection().empty() ? foregroundBodies(stage) : session.selection();
    if (bodies.empty()) throw Error("There is no body to export.");
    writeFileWhole(file, posedObjText(stage, bodies));
    session.notices.post(Severity::Info,
                         "Exported " + countedWithCommas(bodies.size(), "body", "bodies") + " to " + utf8Of(file));
}

void exportProxy(Session& session, const MeshAsset& asset, const std::filesystem::path& file) {
    refuseToReplace(file, {&asset.file, 1});
    const NamedMesh proxy{"proxy", proxyForFile(asset.imported.body.def.shape)};
    writeFileWhole(file, objText({&proxy, 1}));
    session.notices.post(Severity::Info, "Exported the proxy to " + utf8Of(file));
}

}  // namespace sinew::viewer::ui
