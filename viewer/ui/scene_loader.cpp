#include "ui/scene_loader.hpp"

#include <set>
#include <sinew/internal/path_text.hpp>

#include "ui/mesh_asset.hpp"

namespace sinew::viewer::ui {
namespace {

/// Builds the meshes' proxies and surfaces ahead of `Stage`, which cannot report progress or be cancelled.
void prepareShapes(const std::vector<Scenario>& scenarios, const Feedback& feedback) {
    std::set<const ShapeData*> prepared;
    for (const Scenario& scenario : scenarios) {
        for (const SceneBody& body : scenario.scene.bodies) {
            const Shape& shape = body.def.shape;
            if (meshSourceOf(shape) == nullptr || !prepared.insert(shape.data()).second) continue;
            if (isDynamic(body.def.type)) prepareShape(shape, feedback);
            surfaceOf(shape);
        }
    }
}

}  // namespace

void SceneLoader::openFloor() {
    load({}, [](const Feedback&) { return std::vector{Scenario{floorScene()}}; }, Mode::Open);
}

void SceneLoader::openDemo(const Demo& demo, bool isDefault) {
    const auto make = [&demo](const Feedback&) { return demo.make(demo.parameters); };
    load({.title = demo.name, .demo = &demo, .parameters = demo.parameters, .isDefault = isDefault}, make, Mode::Open);
}

void SceneLoader::openFile(const std::filesystem::path& file) { loadFile(file, Mode::Open); }

void SceneLoader::setParameters(const Parameters& parameters) {
    const Demo* demo = session_.source().demo;
    if (demo == nullptr) return;
    session_.setParameters(parameters);
    load(session_.source(), [demo, parameters](const Feedback&) { return demo->make(parameters); }, Mode::Reload);
}

void SceneLoader::reloadFile() { loadFile(session_.source().file, Mode::Reload); }

void SceneLoader::compare(const Comparison& comparison, bool fromStart) {
    const auto baseline = std::make_shared<const Scenario>(session_.baseline(fromStart));
    const auto make = [baseline, comparison](const Feedback&) { return compared(*baseline, comparison); };
    addJob("Restarting", make, [this, baseline, comparison](Playback playback) {
        session_.showComparison(std::move(playback), comparison, *baseline);
    });
}

void SceneLoader::loadFile(const std::filesystem::path& file, Mode mode) {
    const auto make = [file](const Feedback& feedback) { return std::vector{Scenario{loadScene(file, feedback)}}; };
    load({.title = utf8Of(file.filename()), .file = std::filesystem::absolute(file)}, make, mode);
}

void SceneLoader::load(const SceneSource& source, MakeScenarios make, Mode mode) {
    addJob("Opening " + source.title, std::move(make), [this, source, mode](Playback playback) {
        if (mode == Mode::Open) {
            session_.open({std::move(playback), source});
        } else {
            session_.reload({std::move(playback), source});
        }
    });
}

void SceneLoader::addJob(const std::string& title, MakeScenarios make, std::function<void(Playback)> finish) {
    const auto work = [make = std::move(make),
                       finish = std::move(finish)](const Feedback& feedback) -> JobQueue::Finish {
        const std::vector<Scenario> scenarios = make(feedback);
        prepareShapes(scenarios, feedback);
        return [finish, playback = std::make_shared<Playback>(scenarios)] { finish(std::move(*playback)); };
    };
    jobs_.add(title, work, "scene");
}

}  // namespace sinew::viewer::ui
