#include "ui/library.hpp"

#include <sinew/internal/whole_file.hpp>

#include "stage/drawn_mesh.hpp"
#include "ui/text.hpp"

namespace sinew::viewer::ui {
namespace fs = std::filesystem;
namespace {

constexpr double kPollSeconds = 0.4;
constexpr double kReframingGrowth = 2.5;  ///< A mesh that is rescaled by more would fill the picture, or vanish in it.

/// Whether `file` was only dropped along with a mesh that uses it.
bool isCompanion(const fs::path& file, const std::vector<fs::path>& files) {
    if (!isObjFile(file)) {
        const std::set<std::string> kinds{".mtl", ".png", ".jpg", ".jpeg", ".tga", ".bmp"};
        return kinds.contains(extensionOf(file)) && std::ranges::any_of(files, isObjFile);
    }
    return std::ranges::any_of(files, [&](fs::path owner) { return owner.replace_extension(".proxy.obj") == file; });
}

/// Does the slow part of starting the acts where it can report and be cancelled.
void prepareShapes(const std::vector<Act>& acts, const Feedback& feedback) {
    std::set<const ShapeData*> prepared;
    for (const Act& act : acts) {
        for (const SceneBody& body : act.scene.bodies) {
            const Shape& shape = body.def.shape;
            if (meshSourceOf(shape) == nullptr || !prepared.insert(shape.data()).second) continue;
            if (isLoose(body.def.type)) prepareShape(shape, feedback);
            surfaceOf(shape);
        }
    }
}

}  // namespace

void Library::update(double seconds) {
    jobs.collect();
    sincePoll_ += seconds;
    if (!followFiles || sincePoll_ < kPollSeconds) return;
    sincePoll_ = 0;
    for (const fs::path& file : watch_.poll()) fileChanged(file);
}

void Library::openFloor() {
    open({}, [](const Feedback&) { return std::vector{Act{floorScene()}}; }, false);
}

void Library::openDemo(const Demo& demo, bool welcome) {
    open(
        {demo.name, &demo, demo.parameters, {}, welcome},
        [&demo](const Feedback&) { return demo.make(demo.parameters); }, false);
}

void Library::setParameters(const Parameters& parameters) {
    if (source_.demo == nullptr) return;
    source_.parameters = parameters;
    open(source_, [demo = source_.demo, parameters](const Feedback&) { return demo->make(parameters); }, true);
}

void Library::openFiles(const std::vector<fs::path>& files, const fs::path& proxy) {
    for (const fs::path& file : files) {
        if (!isObjFile(file) && !isCompanion(file, files)) openSceneFile(file, false);
    }
    for (const fs::path& file : files) {
        if (isObjFile(file) && !isCompanion(file, files)) openMesh(file, proxy);
    }
}

void Library::reload() {
    if (!source_.file.empty()) {
        openSceneFile(source_.file, true);
    } else if (mesh() != nullptr) {
        reimport(mesh()->options);
    }
}

void Library::undo() {
    if (!session_.playback().nextUndo().empty() || !setAside_) {
        session_.undo();
        return;
    }
    SetAside back = *std::exchange(setAside_, std::nullopt);
    adopt(back.source, std::move(back.playback), false);
    session_.setCamera(back.camera);
    session_.paused = true;
    comparison_ = back.comparison;
    uncompared_ = std::move(back.uncompared);
}

std::string_view Library::nextUndo() const {
    const std::string_view edit = session_.playback().nextUndo();
    return edit.empty() && setAside_ ? "change of scene" : edit;
}

bool Library::mayClose() {
    std::string warning;
    if (session_.playback().unsaved()) {
        warning = "Your edits are not saved. Close again to lose them.";
    } else if (setAside_ && setAside_->playback.unsaved()) {
        warning = "Your earlier edits to " + setAside_->source.title +
                  " are not saved. Undo brings them back. Close again to lose them.";
    }
    const std::vector<Notice>& shown = session_.notices.all();
    if (warning.empty() || std::ranges::find(shown, warning, &Notice::text) != shown.end()) return true;
    session_.notices.post(Severity::Warning, std::move(warning));
    return false;
}

void Library::replace(Playback playback, bool keepCamera) {
    const Camera camera = session_.camera;
    Playback old = session_.show(std::move(playback), keepCamera);
    if (!old.nextUndo().empty()) setAside_ = {std::move(old), source_, camera, comparison_, uncompared_};
}

void Library::compare(const Comparison& comparison, bool fromStart) {
    if (comparison_.kind == Comparison::Kind::None) uncompared_ = session_.act(fromStart);
    const auto make = [act = uncompared_, comparison](const Feedback&) { return compared(act, comparison); };
    stageActs("Restarting", make, [this, comparison](Playback playback) {
        replace(std::move(playback), true);
        session_.paused = false;
        comparison_ = comparison;
    });
}

void Library::stageActs(const std::string& title, MakeActs make, std::function<void(Playback)> show) {
    const auto work = [make = std::move(make), show = std::move(show)](const Feedback& feedback) -> Jobs::Finish {
        const std::vector<Act> acts = make(feedback);
        prepareShapes(acts, feedback);
        return [show, playback = std::make_shared<Playback>(acts)] { show(std::move(*playback)); };
    };
    jobs.add(title, work, "scene");
}

void Library::open(const Source& source, MakeActs make, bool same) {
    stageActs("Opening " + source.title, std::move(make),
              [this, source, same](Playback playback) { adopt(source, std::move(playback), same); });
}

/// `same` is for a new version of the scene in view, which keeps the overlays, and a file's camera.
void Library::adopt(const Source& source, Playback playback, bool same) {
    replace(std::move(playback), same && source.demo == nullptr);
    source_ = source;
    comparison_.kind = Comparison::Kind::None;
    uncompared_ = {};
    sceneFiles_.clear();
    if (!source.file.empty()) {
        sceneFiles_.insert(source.file);
        for (const Actor& actor : session_.stage().actors()) {
            if (const auto* read = meshSourceOf(actor.shape)) sceneFiles_.insert({read->file, read->options.proxy});
        }
        for (const fs::path& file : sceneFiles_) watch_.watch(file);
    }
    if (same) return;
    session_.view = {.overlays = source.demo != nullptr ? source.demo->overlays : Overlays{}};
    session_.paused = false;
    onScene();
}

void Library::openSceneFile(const fs::path& file, bool same) {
    const auto make = [file](const Feedback& feedback) { return std::vector{Act{loadScene(file, feedback)}}; };
    open({.title = utf8(file.filename()), .file = fs::absolute(file)}, make, same);
}

void Library::openMesh(const fs::path& file, const fs::path& proxy) {
    jobs.add("Reading " + utf8(file.filename()), [this, file, proxy](const Feedback& feedback) -> Jobs::Finish {
        return [this, read = shelveFile(file, {.proxy = proxy}, feedback)] {
            shelve(read);
            const std::vector<Actor>& actors = session_.stage().actors();
            const bool bare = source_.file.empty() && std::ranges::all_of(actors, &Actor::ground);
            if (bare || source_.welcome) {
                showAlone();
            } else {
                drop(1);
            }
            session_.notices.post(Severity::Info,
                                  read.name() + " was fitted to 1 m: × " + figure(read.imported.scale, 4));
            onMesh();
        };
    });
}

/// As the current mesh, in place of any earlier reading of its file.
void Library::shelve(ShelvedMesh mesh) {
    if (!mesh.file.empty())
        std::erase_if(meshes_, [&](const ShelvedMesh& other) {
            if (other.file == mesh.file) mesh.shapes.insert(other.shapes.begin(), other.shapes.end());
            return other.file == mesh.file;
        });
    watch(mesh);
    meshes_.push_back(std::move(mesh));
    current_ = meshes_.size() - 1;
}

void Library::watch(const ShelvedMesh& mesh) {
    watch_.watch(mesh.file);
    watch_.watch(mesh.imported.proxy);
}

void Library::chooseMeshOf(BodyId body) {
    const Actor* actor = session_.stage().find(body);
    if (actor == nullptr || meshSourceOf(actor->shape) == nullptr) return;
    const auto known = std::ranges::find_if(meshes_, [&](const ShelvedMesh& other) { return other.makes(*actor); });
    if (known != meshes_.end()) {
        current_ = static_cast<std::size_t>(known - meshes_.begin());
        return;
    }
    const auto work = [this, copy = *actor](const Feedback& feedback) -> Jobs::Finish {
        return [this, measured = shelveActor(copy, feedback)] { shelve(measured); };
    };
    jobs.add("Measuring the mesh", work, "measure");
}

void Library::reimport(const ImportOptions& options) {
    if (mesh() != nullptr && !mesh()->file.empty()) reimport(current_, options);
}

void Library::reimport(std::size_t index, const ImportOptions& options) {
    const fs::path file = meshes_[index].file;
    const auto apply = [this](ShelvedMesh fresh) {
        ShelvedMesh& old = *std::ranges::find(meshes_, fresh.file, &ShelvedMesh::file);
        const BodyDef& def = fresh.imported.body.def;
        const auto upright = fresh.options.up == old.options.up ? std::nullopt : std::optional(def.orientation);
        const auto change = [&](Stage& stage) {
            for (const Actor& actor : std::vector(stage.actors())) {
                if (old.makes(actor)) reshape(stage, actor.id, def.shape, upright);
            }
        };
        session_.edit("mesh change", change, Lasting::Always);
        const double growth = glm::length(fresh.imported.size) / glm::length(old.imported.size);
        if (std::max(growth, 1 / growth) > kReframingGrowth) session_.frame();
        fresh.shapes.merge(old.shapes);
        old = std::move(fresh);
        watch(old);
    };
    const auto work = [file, options, apply](const Feedback& feedback) -> Jobs::Finish {
        return [apply, fresh = shelveFile(file, options, feedback)] { apply(fresh); };
    };
    jobs.add("Reading " + meshes_[index].name(), work, "mesh " + utf8(file));
}

void Library::drop(int copies) {
    if (mesh() == nullptr) return;
    const ImportedMesh& imported = mesh()->imported;
    session_.add("drop", [&](Stage& stage) {
        return dropCopies(stage, imported.body, imported.size, copies, session_.camera.target());
    });
    // One copy may fall into view, but a crowd has to be seen landing.
    if (copies > 1) session_.camera.frame(*boundsOf(session_.stage(), subjects(session_.stage())), session_.aspect());
}

void Library::showAlone() {
    if (mesh() != nullptr) adopt({mesh()->name()}, Playback({Act{dropScene(mesh()->imported)}}), false);
}

void Library::fileChanged(const fs::path& file) {
    const std::string changed = utf8(file.filename()) + " has changed";
    bool shelved = false;
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
        if (meshes_[i].file != file && meshes_[i].imported.proxy != file) continue;
        const auto isCopy = [&](const Actor& actor) { return meshes_[i].makes(actor); };
        shelved = shelved || std::ranges::any_of(session_.stage().actors(), isCopy);
        reimport(i, meshes_[i].options);
    }
    if (!shelved && !sceneFiles_.contains(file)) return;
    if (!shelved && !session_.playback().nextUndo().empty()) {
        session_.notices.post(Severity::Warning, changed + ". Press F5 to reload the scene and lose your edits.");
        return;
    }
    if (!shelved) reload();
    session_.notices.post(Severity::Info, changed + ", so it is being read again.");
}

void Library::saveScene(const fs::path& file) {
    Scene scene = session_.stage().capture();
    scene.camera = session_.camera.placement();
    sinew::saveScene(scene, file);
    session_.markSaved();
    watch_.watch(fs::absolute(file));
    session_.notices.post(Severity::Info, "Saved " + utf8(file));
}

void Library::exportMeshes(const fs::path& file) {
    const Stage& stage = session_.stage();
    std::vector<NamedMesh> drawn;
    for (const BodyId body : session_.selection().empty() ? subjects(stage) : session_.selection()) {
        const std::string& name = stage.actor(body).name;
        Mesh triangles = drawnMesh(stage, body);
        if (triangles.triangles.empty()) continue;
        drawn.push_back({name.empty() ? "body " + std::to_string(drawn.size() + 1) : name, std::move(triangles)});
    }
    if (drawn.empty()) throw Error("There is no body with a surface to export.");
    writeFileWhole(file, objText(drawn));
    session_.notices.post(Severity::Info, "Exported " + counted(drawn.size(), "body", "bodies") + " to " + utf8(file));
}

void Library::exportProxy(const fs::path& file) {
    if (mesh() == nullptr) return;
    NamedMesh proxy{"proxy", proxyOf(mesh()->imported.body.def.shape)};
    // In the file's own units, so that it serves as that file's proxy.
    for (Vec3& vertex : proxy.mesh.vertices) vertex /= mesh()->imported.scale;
    writeFileWhole(file, objText({&proxy, 1}));
    session_.notices.post(Severity::Info, "Exported the proxy to " + utf8(file));
}

}  // namespace sinew::viewer::ui
