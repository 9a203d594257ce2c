#include "ui/hot_reload.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE_METHOD(EditorFixture, "a mesh that changes on disk changes in the scene") {
    openBrick();
    folder.write("brick.obj", boxObj({4, 4, 2}));
    pollFiles();
    CHECK(hasSize("brick", {1, 1, 0.5}));
}

TEST_CASE_METHOD(EditorFixture, "a scene that changes on disk is read again, unless that would lose edits") {
    openCubes();
    saveScene(cubesAt({{0, 0.5, 0}, {2, 0.5, 0}}).scene, folder / "cubes.json");
    pollFiles();
    CHECK(bodies() == 3);
    setGravity(session, Vec3{0});
    saveScene(cubesAt({}).scene, folder / "cubes.json");
    pollFiles();
    CHECK(bodies() == 3);
    CHECK_THAT(session.notices.all().back().text, ContainsSubstring("F5"));
    reload();
    jobs.drain();
    CHECK(bodies() == 1);
    session.undo();
    CHECK(bodies() == 3);
}

TEST_CASE_METHOD(EditorFixture, "an edit that is made while a scene is being read again is kept") {
    openCubes();
    reload();
    setGravity(session, Vec3{0});
    jobs.drain();
    CHECK(session.document().settings.gravity == Vec3{0});
    CHECK(session.unsaved());
}
