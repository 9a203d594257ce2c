#include "stage/mesh_import.hpp"

#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/vectors.hpp>

#include "stage/scenario.hpp"

namespace sinew::viewer {
namespace {

namespace fs = std::filesystem;

fs::path chooseProxy(const fs::path& mesh, const ImportOptions& options) {
    if (options.generateProxy) return {};
    return options.proxy.empty() ? proxyBeside(mesh) : options.proxy;
}

}  // namespace

ImportedMesh importMesh(const fs::path& path, const ImportOptions& options, const Feedback& feedback) {
    const fs::path proxy = chooseProxy(path, options);
    const Shape original =
        loadMesh(path, {.proxy = proxy, .detail = options.detail, .units = options.units, .up = options.up}, feedback);
    const Aabb bounds = boundsOf(original);
    const Vec3 size = sizeOf(bounds);
    const double scale = options.scale.value_or(options.units ? 1 : 1 / largest(size));
    const Shape shape = rescaled(original, scale);
    prepareShape(shape, feedback);
    const BodyDef def{.type = BodyType::Skeleton, .shape = shape, .position = middleOf(bounds) * -scale};
    return {.body = {.def = def, .name = path.stem().string()}, .size = size * scale, .scale = scale, .proxy = proxy};
}

Scene dropScene(const ImportedMesh& mesh) {
    const double span = largest(mesh.size);
    Scene scene = floorScene();
    if (scene.bodies.front().name == mesh.body.name) scene.bodies.front().name.clear();
    scene.bodies.push_back(mesh.body);
    scene.bodies.back().def.position.y += mesh.size.y / 2 + span * 0.4;
    // A tall mesh needs more of the floor in view, since it may topple toward the camera.
    const Vec3 target{0, 0.4 * mesh.size.y + 0.05 * span, 0};
    scene.camera = {target + Vec3{1.4, 1, 2.3} * (0.9 * span + 0.45 * mesh.size.y), target};
    return scene;
}

}  // namespace sinew::viewer
