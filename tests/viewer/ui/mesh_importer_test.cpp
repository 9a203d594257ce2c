#include "ui/mesh_importer.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"
#include "ui/document/body_properties.hpp"
#include "ui/typed_edits.hpp"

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
    CHECK(meshes.count() == 2);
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
    CHECK(session.stage().world().bounds(named(session.stage(), "brick")).low.y >= 0);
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
    if (pinned) togglePin(session);
    makeSelectionCloth(session);
    CHECK_FALSE(session.stage().entity(flag).faces.empty());
    CHECK(session.stage().world().state(flag).mass == Approx(0.2 * 1 * 0.5));
    CHECK(glm::distance(centerOf(session.stage(), "flag"), center) < 0.01);
    session.stepForward();

    // The particle that was clicked is gone after an undo, so the pin is the whole body's.
    const ItemId item = itemNamed(session.document(), "flag");
    session.select({item}, false, 3);
    session.undo();
    CHECK(session.stage().entity(named(session.stage(), "flag")).type == BodyType::Skeleton);
    togglePin(session);
    CHECK(session.stage().joints().empty() == pinned);
}

TEST_CASE_METHOD(EditorFixture, "a mesh that is dropped again is as soft as the last, and starts in view") {
    openBrick();
    session.selectItems({itemNamed(session.document(), "brick")});
    changeBodies(session, "soften", [](DocumentBody& body) { setSoftness(body.def, 0.8); });
    session.select({});
    for (int i = 0; i < 4; ++i) {
        meshes.drop(1);
        const BodyId dropped = session.stage().entities().back().id;
        CHECK(session.stage().describe(dropped).def.softness == 0.8);
        CHECK(isInView(session.camera, session.stage().world().bounds(dropped), session.aspect()));
    }
}

TEST_CASE_METHOD(EditorFixture,
                 "at its real size a mesh lands in view, and undo brings back the size and its options") {
    const double size = GENERATE(0.004, 0.05, 60.0);
    open({folder.write("part.obj", boxObj({size, size / 2, size / 2}))});
    const auto fillsView = [&] {
        const Aabb box = session.stage().world().bounds(named(session.stage(), "part"));
        return isInView(session.camera, box, session.aspect()) &&
               session.camera.distance() < 10 * (box.high.x - box.low.x);
    };
    meshes.reimport({.scale = 1});
    jobs.drain();
    CHECK(fillsView());
    for (int i = 0; i < 200; ++i) session.advance(kFrame);
    CHECK(fillsView());
    session.undo();
    update(0);
    CHECK(hasSize("part", {1, 0.5, 0.5}));
    CHECK_FALSE(meshes.current()->options.scale);
    CHECK(fillsView());
    session.redo();
    CHECK(meshes.current()->options.scale == 1);
}

TEST_CASE_METHOD(EditorFixture, "one copy of a mesh is resized alone, and keeps its proportion to the others") {
    openBrick();
    meshes.drop(1);
    session.selectItems({itemNamed(session.document(), "brick 2")});
    setSize(session, 1, 0.5);
    CHECK(hasSize("brick", {1, 0.25, 0.5}));
    CHECK(hasSize("brick 2", {2, 0.5, 1}));
    meshes.reimport({.scale = 0.05});
    jobs.drain();
    CHECK(hasSize("brick 2", {4, 1, 2}));
    save(folder / "saved.json");
    open({folder / "saved.json"});
    CHECK(hasSize("brick", {2, 0.5, 1}));
    CHECK(hasSize("brick 2", {4, 1, 2}));
}

TEST_CASE_METHOD(EditorFixture, "undo brings back a mesh's options when its only copy has been resized") {
    openBrick();
    session.selectItems({itemNamed(session.document(), "brick")});
    setSize(session, 0, 2);
    meshes.reimport({.scale = 1});
    jobs.drain();
    CHECK(hasSize("brick", {80, 20, 40}));
    session.undo();
    CHECK_FALSE(meshes.current()->options.scale);
}
