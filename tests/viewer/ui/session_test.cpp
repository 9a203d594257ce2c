#include "ui/session.hpp"

#include "editor_fixture.hpp"
#include "mouse_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE_METHOD(EditorFixture, "undo brings back an edited scene that another replaced") {
    openCubes();
    session.select({named(session.stage(), "a")});
    duplicateSelection(session);
    loader.openFloor();
    jobs.drain();
    REQUIRE(bodies() == 1);
    session.undo();
    CHECK(bodies() == 3);
    CHECK(session.source().title == "cubes.json");
    session.undo();
    CHECK(bodies() == 2);
}

TEST_CASE_METHOD(EditorFixture, "closing takes a second try while edits are unsaved, even those of a replaced scene") {
    openCubes();
    CHECK(session.confirmClose());
    setGravity(session, Vec3{0});
    CHECK_FALSE(session.confirmClose());
    CHECK(session.confirmClose());

    save(folder / "cubes.json");
    session.notices.clear();
    CHECK(session.confirmClose());

    setGravity(session, {0, -1, 0});
    loader.openFloor();
    jobs.drain();
    REQUIRE_FALSE(session.confirmClose());
    CHECK_THAT(session.notices.all().back().text, ContainsSubstring("cubes.json"));
}

TEST_CASE("time stops when everything is asleep, and an edit starts it again") {
    Session session;
    session.open(Playback(std::vector{cubesAt({{0, 0.5, 0}})}));
    for (int i = 0; i < 600; ++i) session.advance(kFrame);
    CHECK_FALSE(session.running());
    CHECK(session.playback().now() < 300);
    setGravity(session, {0, 2, 0});
    for (int i = 0; i < 60; ++i) session.advance(kFrame);
    CHECK(centerOf(session.stage(), "a").y == Approx(1.5).margin(0.05));
}

TEST_CASE("a step that fails pauses, and leaves every stage on the same step") {
    Scenario failing = fallingCubes();
    failing.hook = [](const StepContext& context) {
        if (context.step == 3 && context.world.settings().solver == Solver::Classic) throw Error("broken hook");
    };
    Session session;
    session.open(Playback(std::vector{failing}));
    session.compare({.kind = Comparison::Kind::Solvers});
    CHECK_THROWS_AS(session.advance(6 * kFrame), Error);
    CHECK(session.paused);
    CHECK(session.playback().stages()[0].steps() == 3);
    CHECK(session.playback().stages()[1].steps() == 3);
}

TEST_CASE("duplicates stand on their originals and become the selection, and deleting empties it") {
    MouseFixture editor({twoCubes()});
    editor.session.select({editor.id("a")});
    duplicateSelection(editor.session);
    CHECK(editor.session.selection() == std::vector{editor.id("a 2")});
    CHECK(editor.center("a 2").y == Approx(1.5).margin(1e-3));
    removeSelection(editor.session);
    CHECK(editor.session.selection().empty());
    CHECK(editor.session.stage().entities().size() == 3);
}

TEST_CASE("framing leaves out what has fallen off the ground") {
    MouseFixture editor({cubesAt({{0, 0.5, 0}, {500, -300, 0}})});
    editor.session.frame();
    CHECK(glm::distance(editor.session.camera.target(), {0, 0.5, 0}) < 0.5);
}

TEST_CASE("after a change of aspect, the camera's distance is that of a scene opened at that aspect") {
    MouseFixture editor({twoCubes()});
    for (const double aspect : {2.0, 1.3, 0.7, 1.6}) {
        editor.session.setAspect(aspect);
        CHECK(editor.session.camera.distance() == Approx(initialCamera(editor.session.stage(), aspect).distance()));
    }
}

TEST_CASE_METHOD(EditorFixture, "a new limit on substeps survives a restart, is saved, and can be undone") {
    openCubes();
    session.advance(kFrame);
    session.edit("limit", [](Document& document) { document.settings.maxSubstepRate = 480; });
    session.restart();
    CHECK(session.stage().world().settings().maxSubstepRate == 480);
    save(folder / "saved.json");
    CHECK(loadScene(folder / "saved.json").settings.maxSubstepRate == 480);
    while (!session.history().nextUndo().empty()) session.undo();
    CHECK(session.stage().world().settings().maxSubstepRate == Settings{}.maxSubstepRate);
}

TEST_CASE_METHOD(EditorFixture, "a crowd pauses the scene with an error, and it plays once the crowd is thinned") {
    Scene scene = cubesAt({{0, 3, 0}}).scene;
    scene.bodies.resize(301, {scene.bodies.back().def});
    saveScene(scene, folder / "crowd.json");
    open({folder / "crowd.json"});
    CHECK_THROWS_WITH(session.advance(2 * kFrame), ContainsSubstring(R"(bodies[1] ("a"), bodies[2])"));
    CHECK(session.paused);
    CHECK(session.playback().now() == 0);
    REQUIRE(bodies() == 301);

    std::vector<BodyId> copies;
    for (const Entity& entity : std::span(session.stage().entities()).subspan(2)) copies.push_back(entity.id);
    session.select(copies);
    removeSelection(session);
    session.stepForward();
    CHECK(session.playback().now() == 1);
}
