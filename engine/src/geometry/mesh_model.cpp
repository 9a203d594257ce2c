#include "geometry/mesh_model.hpp"

#include "geometry/checks.hpp"
#include "geometry/decomposition.hpp"
#include "geometry/mesh_mass.hpp"
#include "geometry/moments.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {
namespace {

MassProperties totalMassOf(std::span<const Convex> parts) {
    Moments moments(parts.front().pose.position);
    for (const Convex& part : parts) moments.add(massOf(part));
    return moments.total();
}

std::shared_ptr<const Mesh> scaledMesh(const std::shared_ptr<const MeshModel>& owner, const RepairedMesh& mesh,
                                       double scale) {
    if (scale == 1) return {owner, &mesh.mesh};
    checkSize(longestSide(mesh.bounds) * scale, "a mesh's size times its scale");
    checkPoint(glm::max(-mesh.bounds.low, mesh.bounds.high) * scale, "a mesh's vertices times its scale");
    auto copy = std::make_shared<Mesh>(mesh.mesh);
    for (Vec3& vertex : copy->vertices) vertex *= scale;
    return copy;
}

}  // namespace

const Solid& MeshModel::solid(const Feedback& feedback) const {
    return cachedSolid.get([&] {
        const RepairedMesh& collided = proxy ? *proxy : surface;
        std::vector<Convex> parts = proxy ? partsOfProxy(collided, feedback) : decomposed(collided, detail, feedback);
        const std::optional<MassProperties> enclosed = massOf(collided);
        const MassProperties mass = enclosed ? *enclosed : totalMassOf(parts);
        return solidOf(std::move(parts), mass);
    });
}

Shape meshShape(std::shared_ptr<const MeshModel> model, std::filesystem::path file, MeshOptions options) {
    const double scale = options.scale;
    checkSize(scale, "a mesh's scale");
    MeshSource source{.file = std::move(file),
                      .options = std::move(options),
                      .mesh = scaledMesh(model, model->surface, scale),
                      .proxy = model->proxy ? scaledMesh(model, *model->proxy, scale) : nullptr};
    return Shape(std::make_shared<ShapeData>(std::move(source), std::move(model)));
}

}  // namespace sinew
