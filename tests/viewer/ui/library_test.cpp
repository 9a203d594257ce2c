#include <latch>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "support/viewer_scenes.hpp"
#include "ui/text.hpp"
#include "ui/workbench.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;
namespace fs = std::filesystem;

namespace {

struct Shop : Workbench {
    TempFolder folder;

    void open(const std::vector<fs::path>& files) {
        library.openFiles(files);
        library.jobs.drain();
    }
    void openBrick() { open({folder.write("brick.obj", boxObj({40, 10, 20}))}); }
    void openCubes() {
        saveScene(cubesAt({{0, 0.5, 0}}).scene, folder / "cubes.json");
        open({folder / "cubes.json"});
    }
    /// Long enough for a changed file to be seen, seen to have settled, and read.
    void wait() {
        library.update(1);
        library.update(1);
        library.jobs.drain();
    }
    [[nodiscard]] bool hasSize(std::string_view name, const Vec3& size) const {
        return glm::distance(sizeOf(session.stage(), name), size) < 1e-3;
    }
    [[nodiscard]] std::size_t bodies() const { return session.stage().actors().size(); }
};

}  // namespace

TEST_CASE("jobs finish in order, and a failure becomes a notice without stopping the rest") {
    Notices notices;
    Jobs jobs(notices);
    std::string finished;
    jobs.add("a", [&](const Feedback&) { return [&] { finished += 'a'; }; });
    jobs.add("b", [](const Feedback&) -> Jobs::Finish { throw Error("b broke"); });
    jobs.add("c", [&](const Feedback&) { return [&] { finished += 'c'; }; });
    jobs.drain();
    CHECK(finished == "ac");
    CHECK(errorsOf(notices) == "b broke\n");
    CHECK_FALSE(jobs.progress());
}

TEST_CASE("a job shows its progress, and once cancelled or superseded is told to stop and leaves no trace") {
    Notices notices;
    Jobs jobs(notices);
    std::latch begun(1);
    std::latch cancelled(1);
    bool toldToGoOn = true;
    const auto work = [&](const Feedback& feedback) -> Jobs::Finish {
        feedback.progress("sanding", 0.25);
        begun.count_down();
        cancelled.wait();
        toldToGoOn = feedback.progress("sanding", 0.5);
        throw Error("cancelled");
    };
    jobs.add("chair", work, "furniture");
    begun.wait();
    CHECK(jobs.progress()->stage == "sanding");
    CHECK(jobs.progress()->done == 0.25);
    if (GENERATE(true, false)) {
        jobs.cancel();
        CHECK_FALSE(jobs.progress());
    } else {
        jobs.add("table", [](const Feedback&) { return [] {}; }, "furniture");
        CHECK(jobs.progress()->title == "table");
    }
    cancelled.count_down();
    jobs.drain();
    CHECK_FALSE(toldToGoOn);
    CHECK(notices.all().empty());
}

TEST_CASE("errors outlast other notices, in time and in a crowd") {
    Notices notices;
    notices.post(Severity::Error, "bad");
    for (int i = 0; i < 20; ++i) notices.post(Severity::Info, std::to_string(i));
    CHECK(notices.all().size() < 10);
    notices.age(3600);
    CHECK(notices.all().size() == 1);
    CHECK(errorsOf(notices) == "bad\n");
}

TEST_CASE("numbers read plainly") {
    CHECK(figure(0.58213) == "0.582");
    CHECK(figure(-0.0) == "0");
    CHECK(figure(999.7) == "1000");
    CHECK(figure(123456) == "123456");
    CHECK(counted(1, "body", "bodies") == "1 body");
    CHECK(counted(1234567, "body", "bodies") == "1,234,567 bodies");
}

TEST_CASE_METHOD(Shop, "a mesh is fitted to 1 m with its factor shown, and the next is dropped above it") {
    openBrick();
    CHECK(hasSize("brick", {1, 0.25, 0.5}));
    CHECK_THAT(session.notices.all().back().text, ContainsSubstring("0.025"));
    open({folder.write("cube.obj", boxObj(Vec3{3}))});
    CHECK(centerOf(session.stage(), "cube").y - 0.5 > centerOf(session.stage(), "brick").y + 0.125);
    CHECK(library.meshes().size() == 2);
}

TEST_CASE_METHOD(Shop, "a mesh dropped with its proxy and materials is one body, which uses the proxy") {
    open({folder.write("brick.mtl", ""), folder.write("brick.proxy.obj", boxObj({40, 20, 20})),
          folder.write("brick.obj", boxObj({40, 10, 20}))});
    CHECK(errorsOf(session.notices).empty());
    CHECK(bodies() == 2);
    CHECK(hasSize("brick", {1, 0.5, 0.5}));
    library.reimport({.generateProxy = true});
    library.jobs.drain();
    CHECK(hasSize("brick", {1, 0.25, 0.5}));
}

TEST_CASE_METHOD(Shop, "a mesh joins a demo that the user chose, and replaces the one that the viewer opened on") {
    const Demo demo{
        .name = "cube", .watch = "", .make = [](const Parameters&) { return std::vector{cubesAt({{0, 0.5, 0}})}; }};
    const bool welcome = GENERATE(false, true);
    library.openDemo(demo, welcome);
    openBrick();
    CHECK(bodies() == (welcome ? 2 : 3));
}

TEST_CASE_METHOD(Shop, "a bad file is named, and the scene carries on") {
    openBrick();
    const std::string name = GENERATE("missing.obj", "bad.obj", "bad.json");
    folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("bad.json", "{\"bodys\": []}");
    open({folder / name});
    CHECK_THAT(errorsOf(session.notices), ContainsSubstring(name));
    CHECK(bodies() == 2);
}

TEST_CASE_METHOD(Shop, "scale and up axis change every copy, clear of the floor, and outlast a restart") {
    openBrick();
    for (int i = 0; i < 90; ++i) session.advance(kFrame);
    library.drop(1);
    library.reimport({.scale = 0.1, .up = UpAxis::Z});
    library.jobs.drain();
    CHECK(hasSize("brick", {4, 2, 1}));
    CHECK(hasSize("brick 2", {4, 2, 1}));
    CHECK(centerOf(session.stage(), "brick").y == Approx(1).margin(0.01));
    CHECK(session.camera.distance() > 4);
    session.restart();
    CHECK(hasSize("brick", {4, 2, 1}));
}

TEST_CASE_METHOD(Shop, "dropped copies start clear of each other") {
    openBrick();
    library.drop(30);
    CHECK(bodies() == 32);
    session.stepForward();
    CHECK(session.stage().world().contacts().empty());
}

TEST_CASE_METHOD(Shop, "a mesh that changes on disk changes in the scene") {
    openBrick();
    folder.write("brick.obj", boxObj({4, 4, 2}));
    wait();
    CHECK(hasSize("brick", {1, 1, 0.5}));
}

TEST_CASE_METHOD(Shop, "a scene that changes on disk is read again, unless that would lose edits") {
    openCubes();
    saveScene(cubesAt({{0, 0.5, 0}, {2, 0.5, 0}}).scene, folder / "cubes.json");
    wait();
    CHECK(bodies() == 3);
    session.setGravity(Vec3{0});
    saveScene(cubesAt({}).scene, folder / "cubes.json");
    wait();
    CHECK(bodies() == 3);
    CHECK_THAT(session.notices.all().back().text, ContainsSubstring("F5"));
    library.reload();
    library.jobs.drain();
    CHECK(bodies() == 1);
}

TEST_CASE_METHOD(Shop, "undo brings back an edited scene that another replaced") {
    openCubes();
    session.select({named(session.stage(), "a")});
    session.duplicateSelection();
    library.openFloor();
    library.jobs.drain();
    REQUIRE(bodies() == 1);
    library.undo();
    CHECK(bodies() == 3);
    CHECK(library.source().title == "cubes.json");
    library.undo();
    CHECK(bodies() == 2);
}

TEST_CASE_METHOD(Shop, "closing takes a second try while edits are unsaved, even those of a replaced scene") {
    openCubes();
    CHECK(library.mayClose());
    session.setGravity(Vec3{0});
    CHECK_FALSE(library.mayClose());
    CHECK(library.mayClose());

    library.saveScene(folder / "cubes.json");
    session.notices.clear();
    CHECK(library.mayClose());

    session.setGravity({0, -1, 0});
    library.openFloor();
    library.jobs.drain();
    REQUIRE_FALSE(library.mayClose());
    CHECK_THAT(session.notices.all().back().text, ContainsSubstring("cubes.json"));
}

TEST_CASE_METHOD(Shop, "a saved scene has the camera and colours, and is not taken for a change on disk") {
    openCubes();
    session.camera.orbit(1, 0.2);
    const Color color = session.stage().actors().back().color;
    library.saveScene(folder / "cubes.json");
    const std::uint64_t revision = session.revision();
    wait();
    CHECK(session.revision() == revision);
    const Scene saved = loadScene(folder / "cubes.json");
    CHECK(glm::distance(saved.camera->position, session.camera.eye()) < 1e-9);
    CHECK(saved.bodies.back().color == color);
}

TEST_CASE_METHOD(Shop, "an export holds the mesh as it is deformed") {
    openCubes();
    session.select({named(session.stage(), "a")});
    session.editSelection("soften", [](Stage& stage, BodyId body) { soften(stage, body, 1); }, Lasting::Always);
    session.setGravity({0, -5 * kEarthGravity, 0});
    for (int i = 0; i < 180; ++i) session.advance(kFrame);
    library.exportMeshes(folder / "out.obj");
    const Aabb bounds = boundsOf(loadMesh(folder / "out.obj"));
    CHECK(bounds.high.y - bounds.low.y == Approx(0.95).margin(0.025));
}

TEST_CASE_METHOD(Shop, "an exported proxy is in the file's own units") {
    openBrick();
    library.exportProxy(folder / "out.obj");
    CHECK(glm::distance(boundsOf(loadMesh(folder / "out.obj")).high, {40, 10, 20}) < 0.01);
}

TEST_CASE_METHOD(Shop, "a comparison runs one scene under two settings, and ends with the scene as it was") {
    openCubes();
    library.compare({.kind = Comparison::Kind::Softness, .softness = 0.7}, true);
    library.jobs.drain();
    const std::vector<Stage>& stages = session.playback().stages();
    REQUIRE(stages.size() == 2);
    CHECK(stages[0].describe(named(stages[0], "a")).def.softness == 0);
    CHECK(stages[1].describe(named(stages[1], "a")).def.softness == 0.7);
    library.compare({}, true);
    library.jobs.drain();
    REQUIRE(stages.size() == 1);
    CHECK(stages[0].actors().back().type == BodyType::Rigid);
}

TEST_CASE_METHOD(Shop, "the classic solver refuses joints, and the scene carries on") {
    openCubes();
    session.select({named(session.stage(), "a")});
    session.togglePin();
    library.compare({.kind = Comparison::Kind::Solvers}, true);
    library.jobs.drain();
    CHECK_THAT(errorsOf(session.notices), ContainsSubstring("joint"));
    CHECK(library.comparison().kind == Comparison::Kind::None);
    CHECK(session.playback().stages().size() == 1);
}

TEST_CASE("the file chooser lists folders first, and only files of its kinds") {
    const TempFolder folder;
    for (const char* name : {"b.OBJ", "A.obj", "notes.txt", ".hidden.obj", "zoo/c.obj"}) folder.write(name, "");
    FileChooser chooser(FileChooser::Mode::Read, {".obj"}, folder.path());
    std::vector<std::string> names;
    for (const FileChooser::Entry& entry : chooser.entries()) names.push_back(entry.name);
    CHECK(names == std::vector<std::string>{"zoo", "A.obj", "b.OBJ"});
    CHECK_FALSE(chooser.choose("zoo"));
    CHECK(chooser.choose("c.obj") == fs::canonical(folder / "zoo/c.obj"));
    CHECK_FALSE(chooser.choose("d.obj"));
    CHECK_THAT(chooser.objection(), ContainsSubstring("d.obj"));
}

TEST_CASE("the file chooser adds the extension, and asks before it replaces a file") {
    const TempFolder folder;
    folder.write("old.json", "");
    FileChooser chooser(FileChooser::Mode::Write, {".json"}, folder.path());
    CHECK(chooser.choose("new")->filename() == "new.json");
    CHECK_FALSE(chooser.choose("old"));
    CHECK(chooser.choose("old")->filename() == "old.json");
}
