#include "stage/open.hpp"

#include <algorithm>
#include <cctype>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/shapes.hpp>
#include <sstream>

namespace sinew::viewer {
namespace {

namespace fs = std::filesystem;

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

fs::path chooseProxy(const fs::path& mesh, const ImportOptions& options) {
    if (options.generateProxy) return {};
    return options.proxy.empty() ? proxyBeside(mesh) : options.proxy;
}

Quat uprightTurn(UpAxis up) {
    if (up == UpAxis::Y) return kNoRotation;
    return {up == UpAxis::Z ? Vec3{0, 0, 1} : Vec3{1, 0, 0}, Vec3{0, 1, 0}};
}

std::string demoNames() {
    std::string names;
    for (const Demo& demo : demos()) names += (names.empty() ? "" : ", ") + demo.name;
    return names;
}

}  // namespace

ImportedMesh importMesh(const fs::path& path, const ImportOptions& options, const Feedback& feedback) {
    const fs::path proxy = chooseProxy(path, options);
    const Shape original = loadMesh(path, {.proxy = proxy, .detail = options.detail}, feedback);
    const Aabb bounds = boundsOf(original);
    const Vec3 size = bounds.high - bounds.low;
    const double scale = options.scale.value_or(1 / std::max({size.x, size.y, size.z}));
    const Shape shape = rescaled(original, scale);
    prepareShape(shape, feedback);
    const Quat turn = uprightTurn(options.up);
    const BodyDef def{.type = BodyType::Skeleton,
                      .shape = shape,
                      .position = turn * (bounds.low + bounds.high) * (-scale / 2),
                      .orientation = turn};
    return {.body = {.def = def, .name = path.stem().string()},
            .size = glm::abs(turn * size) * scale,
            .scale = scale,
            .proxy = proxy};
}

Scene dropScene(const ImportedMesh& mesh) {
    const double span = std::max({mesh.size.x, mesh.size.y, mesh.size.z});
    Scene scene = floorScene();
    if (scene.bodies.front().name == mesh.body.name) scene.bodies.front().name.clear();
    scene.bodies.push_back(mesh.body);
    scene.bodies.back().def.position.y += mesh.size.y / 2 + span * 0.4;
    // A tall mesh needs more of the floor in view, since it may topple toward the eye.
    const Vec3 target{0, 0.4 * mesh.size.y + 0.05 * span, 0};
    scene.camera = {target + Vec3{1.4, 1, 2.3} * (0.9 * span + 0.45 * mesh.size.y), target};
    return scene;
}

bool isObjFile(const fs::path& path) {
    return std::ranges::equal(path.extension().string(), std::string_view(".obj"),
                              [](unsigned char given, char wanted) { return std::tolower(given) == wanted; });
}

std::vector<Act> openScene(const std::string& scene, const ImportOptions& options, const Feedback& feedback) {
    const fs::path path(scene);
    if (isObjFile(path)) {
        const ImportedMesh mesh = importMesh(path, options, feedback);
        if (feedback.warn && !options.scale) {
            std::ostringstream message;
            message << scene << ": scaled by " << mesh.scale << " to fit 1 m";
            feedback.warn(message.str());
        }
        return {{.scene = dropScene(mesh)}};
    }
    if (!options.proxy.empty()) throw Error("a proxy goes with an OBJ file, and \"" + scene + "\" is not one");
    if (!isFile(path)) {
        if (const Demo* demo = findDemo(scene)) return demo->make(demo->parameters);
        if (!path.has_extension() && !path.has_parent_path()) {
            throw Error("there is no file or demo called \"" + scene + "\"; the demos are " + demoNames());
        }
    }
    return {{.scene = loadScene(path, feedback)}};
}

Stage startAct(const Act& act, const std::string& scene) try { return Stage(act); } catch (const Error& error) {
    throw Error(scene + ": " + error.what());
}

}  // namespace sinew::viewer
