#include "ui/export.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE_METHOD(EditorFixture, "an export holds the mesh as it is deformed") {
    openCubes();
    session.select({named(session.stage(), "a")});
    session.editSelection(
        "soften", [](Stage& stage, BodyId body) { setSoftness(stage, body, 1); }, EditScope::Persistent);
    session.setGravity({0, -5 * kEarthGravity, 0});
    for (int i = 0; i < 180; ++i) session.advance(kFrame);
    exportMeshes(session, folder / "out.obj");
    const Aabb bounds = boundsOf(loadMesh(folder / "out.obj"));
    CHECK(bounds.high.y - bounds.low.y == Approx(0.95).margin(0.025));
}

TEST_CASE_METHOD(EditorFixture, "an exported proxy is in the file's own units") {
    openBrick();
    exportProxy(session, *meshes.current(), folder / "out.obj");
    CHECK(glm::distance(boundsOf(loadMesh(folder / "out.obj")).high, {40, 10, 20}) < 0.01);
}
