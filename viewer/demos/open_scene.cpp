#include "demos/open_scene.hpp"

#include <sinew/internal/text.hpp>
#include <sstream>

#include "demos/demo.hpp"

namespace sinew::viewer {
namespace {

namespace fs = std::filesystem;

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

}  // namespace

std::vector<Scenario> openScene(const std::string& scene, const ImportOptions& options, const Feedback& feedback) {
    const fs::path path(scene);
    if (isMeshFile(path)) {
        const ImportedMesh mesh = importMesh(path, options, feedback);
        if (feedback.warn && !options.scale && !options.units) {
            std::ostringstream message;
            message << scene << ": scaled by " << mesh.scale << " to fit 1 m; --units keeps its real size";
            feedback.warn(message.str());
        }
        return {{.scene = dropScene(mesh)}};
    }
    if (!options.proxy.empty()) throw Error("a proxy goes with a mesh file, and \"" + scene + "\" is not one");
    if (options.scale || options.units || options.up)
        throw Error("--units and --up go with a mesh file, and \"" + scene +
                    "\" is not one; a scene's meshes take the keys \"units\" and \"up\"");
    if (!isFile(path)) {
        if (const Demo* demo = findDemo(scene)) return demo->make(demo->parameters);
        if (!path.has_extension() && !path.has_parent_path()) {
            throw Error("there is no file or demo called \"" + scene + "\"; the demos are " + listed(demoNames()));
        }
    }
    return {{.scene = loadScene(path, feedback)}};
}

Stage startScenario(const Scenario& scenario, const std::string& scene) try {
    return Stage(scenario);
} catch (const Error& error) {
    throw Error(scene + ": " + error.what());
}

std::vector<fs::path> inputsOf(const std::string& scene, const Stage& stage) {
    std::vector<fs::path> inputs = stage.files();
    inputs.emplace_back(scene);
    return inputs;
}

}  // namespace sinew::viewer
