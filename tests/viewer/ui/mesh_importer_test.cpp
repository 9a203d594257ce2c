#include "ui/mesh_importer.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE_METHOD(EditorFixture, "a mesh is fitted to 1 m with its factor shown, and the next is dropped above it") {
    openBrick();
    CHECK(hasSize("brick", {1, 0.25, 0.5}));
    CHECK_THAT(session.notices.all().back().text, ContainsSubstring("0.025"));
    open({folder.write("cube.obj", boxObj(Vec3{3}))});
    CHECK(centerOf(session.stage(), "cube").y - 0.5 > centerOf(session.stage(), "brick").y + 0.125);
    CHECK(meshes.all().size() == 2);
}

TEST_CASE_METHOD(EditorFixture,
                 "a mesh joins a demo that the user chose, and replaces the one that the viewer opened on") {
    const Demo demo{.name = "cube", .description = "", .make = [](const Parameters&) {
                        return std::vector{cubesAt({{0, 0.5, 0}})};
                    }};
    const bool isDefault = GENERATE(false, true);
    loader.openDemo(demo, isDefault);
    openBrick();
    CHECK(bodies() == (isDefault ? 2 : 3));
}

TEST_CASE_METHOD(EditorFixture, "scale and up axis change every copy, clear of the floor, and outlast a restart") {
    openBrick();
    for (int i = 0; i < 90; ++i) session.advance(kFrame);
    meshes.drop(1);
    meshes.reimport({.scale = 0.1, .up = UpAxis::Z});
    jobs.drain();
    CHECK(hasSize("brick", {4, 2, 1}));
    CHECK(hasSize("brick 2", {4, 2, 1}));
    CHECK(centerOf(session.stage(), "brick").y == Approx(1).margin(0.01));
    CHECK(session.camera.distance() > 4);
    session.restart();
    CHECK(hasSize("brick", {4, 2, 1}));
}

TEST_CASE_METHOD(EditorFixture, "dropped copies start clear of each other") {
    openBrick();
    meshes.drop(30);
    CHECK(bodies() == 32);
    session.stepForward();
    CHECK(session.stage().world().contacts().empty());
}

TEST_CASE_METHOD(EditorFixture, "a sheet is dropped as cloth, or made cloth where it is, pinned or not") {
    open({folder.write("flag.obj", "v 0 0 0\nv 2 0 0\nv 2 0 1\nv 0 0 1\nf 1 4 3 2\n")});
    meshes.dropAsCloth();
    CHECK_FALSE(session.stage().entities().back().faces.empty());
    CHECK(centerOf(session.stage(), "flag 2").y > centerOf(session.stage(), "flag").y);

    const BodyId flag = session.stage().entities().at(1).id;
    const Vec3 center = centerOf(session.stage(), "flag");
    session.select({flag});
    const bool pinned = GENERATE(false, true);
    if (pinned) session.togglePin();
    session.redefineSelection("cloth", [](SceneBody& body) { makeCloth(body.def); });
    CHECK_FALSE(session.stage().entity(flag).faces.empty());
    CHECK(session.stage().world().state(flag).mass == Approx(0.2 * 1 * 0.5));
    CHECK(glm::distance(centerOf(session.stage(), "flag"), center) < 0.01);
    session.stepForward();

    // The particle that was clicked is gone after an undo, so the pin is the whole body's.
    session.select({.body = flag, .particle = 3}, false);
    session.undo();
    CHECK(session.stage().entity(flag).type == BodyType::Skeleton);
    session.togglePin();
    CHECK(isPinned(session.stage(), {flag}) != pinned);
}
