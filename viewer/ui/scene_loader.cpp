#include "ui/scene_loader.hpp"

#include <set>
#include <sinew/internal/path_text.hpp>

#include "ui/mesh_asset.hpp"

namespace sinew::viewer::ui {
namespace {

/// Builds the meshes' proxies and surfaces ahead of `Stage`, which cannot report progress or be cancelled.
void prepareShapes(const Document& document, const Feedback& feedback) {
    std::set<const ShapeData*> prepared;
    for (const auto& [id, body] : document.bodies) {
        const Shape& shape = body->def.shape;
        if (meshSourceOf(shape) == nullptr || !prepared.insert(shape.data()).second) continue;
        if (isDynamic(body->def.type)) prepareShape(shape, feedback);
        surfaceOf(shape);
    }
}

std::function<Document(const Feedback&)> readerOf(const std::filesystem::path& file) {
    return [file](const Feedback& feedback) { return documentOf({Scenario{loadScene(file, feedback)}}); };
}

}  // namespace

void SceneLoader::openFloor() {
    open({}, [](const Feedback&) { return documentOf({Scenario{floorScene()}}); });
}

void SceneLoader::openDemo(const Demo& demo, bool isDefault) {
    open({.title = demo.name, .demo = &demo, .isDefault = isDefault},
         [&demo](const Feedback&) { return documentOf(demo.make(demo.parameters), demo.parameters); });
}

void SceneLoader::cycleDemo(int by) {
    const Demo* from = isLoading() && request_.demo != nullptr ? request_.demo : session_.source().demo;
    const auto count = std::ssize(demos());
    const auto found = from == nullptr ? demos().end() : std::ranges::find(demos(), from->name, &Demo::name);
    const auto index = found == demos().end() ? 0 : (found - demos().begin() + by + count) % count;
    openDemo(demos()[static_cast<std::size_t>(index)]);
}

void SceneLoader::openFile(const std::filesystem::path& file) {
    open({.title = utf8Of(file.filename()), .file = std::filesystem::absolute(file)}, readerOf(file));
}

void SceneLoader::openLink(const SceneLink& link) {
    LinkView view;
    session_.notices.tryRun([&] { view = viewOf(link); });
    const Demo* named = demoOf(link);
    const Demo* demo = !link.bundle.empty() ? nullptr : named != nullptr ? named : &defaultDemo();
    const Parameters parameters = demo != nullptr ? parametersOf(link, *demo) : Parameters();
    const auto make = [link, view, demo, parameters](const Feedback& feedback) {
        Document document = demo != nullptr ? documentOf(demo->make(parameters), parameters)
                                            : documentOf({Scenario{sceneOf(link, feedback)}});
        if (view.camera) document.camera = view.camera;
        return document;
    };
    const SceneSource source{.title = demo != nullptr ? demo->name : "Shared scene",
                             .demo = demo,
                             .isDefault = demo != nullptr && named == nullptr,
                             .isLinked = true};
    addJob("Opening " + source.title, {demo}, make, [this, source, view](Playback playback) {
        session_.open(std::move(playback), source);
        session_.camera.orthographic = view.orthographic;
        session_.view.overlays = view.overlays.value_or(session_.view.overlays);
        session_.view.seeThrough = view.seeThrough.value_or(session_.view.seeThrough);
    });
}

void SceneLoader::recover(Recovery& recovery, const Recovery::Offer& offer) {
    addJob("Restoring " + offer.source.title, {}, readerOf(offer.copy->bundle()),
           [this, &recovery, offer](Playback playback) {
               session_.open(std::move(playback), offer.source);
               recovery.adopt(offer, session_.history().project());
           });
}

const Parameters& SceneLoader::parameters() const {
    return isLoading() && !request_.parameters.empty() ? request_.parameters : session_.document().script->parameters;
}

void SceneLoader::setParameters(const Parameters& parameters) {
    const Demo* demo = session_.source().demo;
    if (demo == nullptr) return;
    const auto make = [demo, parameters](const Feedback&) { return documentOf(demo->make(parameters), parameters); };
    const auto finish = [this, project = session_.history().project().id](const Playback& fresh) {
        if (session_.history().project().id != project) return;
        // Trying a demo's sliders is no work that could be lost.
        const bool needsSaving = session_.unsaved() || !session_.source().file.empty();
        const auto merged = std::make_shared<const Document>(withAdditions(*fresh.document(), session_.document()));
        const auto addedJoints = [](const Document& of) {
            return of.joints.size() - of.joints.rankOf(ItemId::FirstAdded);
        };
        if (addedJoints(*merged) < addedJoints(session_.document()))
            session_.notices.post(Severity::Warning,
                                  "Some of your joints held bodies that the demo has moved. Undo brings them back.");
        session_.replace("change to the demo", Playback(merged));
        session_.camera = initialCamera(session_.stage(), session_.aspect());
        if (!needsSaving) session_.markSaved();
    };
    addJob("Opening " + session_.source().title, {demo, parameters}, make, finish);
}

void SceneLoader::reloadFile() {
    const SceneSource& source = session_.source();
    const auto finish = [this, file = source.file, before = session_.playback().document()](Playback playback) {
        if (session_.source().file != file) return;
        if (session_.playback().document() != before) {
            return session_.notices.post(
                Severity::Warning,
                utf8Of(file.filename()) +
                    " was edited while it was being read. Press F5 to reload it in place of your edits.");
        }
        session_.replace("reload", std::move(playback));
        session_.markSaved(file);
    };
    addJob("Opening " + source.title, {}, readerOf(source.file), finish);
}

void SceneLoader::open(const SceneSource& source, Make make) {
    addJob("Opening " + source.title, {source.demo}, std::move(make),
           [this, source](Playback playback) { session_.open(std::move(playback), source); });
}

void SceneLoader::addJob(const std::string& title, Request request, Make make, std::function<void(Playback)> finish) {
    request_ = std::move(request);
    const auto work = [make = std::move(make),
                       finish = std::move(finish)](const Feedback& feedback) -> JobQueue::Finish {
        const auto document = std::make_shared<const Document>(make(feedback));
        prepareShapes(*document, feedback);
        return [finish, playback = std::make_shared<Playback>(document)] { finish(std::move(*playback)); };
    };
    jobs_.add(title, work, "scene");
}

}  // namespace sinew::viewer::ui
