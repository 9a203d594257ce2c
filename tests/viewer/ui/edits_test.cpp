#include "ui/edits.hpp"

#include "mouse_fixture.hpp"
#include "support/catch.hpp"
#include "world/allowed.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

static_assert(kMaxSoftness == allowed::kSoftness.high && kMaxResolution == allowed::kResolution.high);

TEST_CASE("a pinned body hangs where it was last put, and falls when unpinned") {
    MouseFixture editor({cubesAt({{0, 2, 0}})});
    editor.session.select({editor.id("a")});
    editor.session.togglePin();
    editor.session.edit("move", [&](Stage& stage) { move(stage, editor.id("a"), {.translation = {1, 1, 0}}); });
    editor.run(60);
    CHECK(glm::distance(editor.center("a"), {1, 3, 0}) < 0.01);
    editor.session.togglePin();
    editor.run(120);
    CHECK(editor.center("a").y == Approx(0.5).margin(0.01));
}

TEST_CASE("a moving, squashed body can be given any type, and keeps its mass") {
    MouseFixture editor({cubesAt({{0, 1, 0}})});
    const BodyId body = editor.id("a");
    editor.session.select({body});
    editor.session.editSelection(
        "soften", [](Stage& stage, BodyId id) { setSoftness(stage, id, 1); }, EditScope::Persistent);
    editor.session.redefineSelection("mass", [](SceneBody& edited) { edited.def.mass = 7; });
    editor.run(22);
    const BodyType kind = GENERATE(BodyType::Static, BodyType::Kinematic, BodyType::Rigid);
    editor.session.redefineSelection("kind", [&](SceneBody& edited) { setType(edited.def, kind); });
    CHECK(editor.session.stage().entity(body).type == kind);
    editor.session.redefineSelection("kind", [&](SceneBody& edited) { setType(edited.def, BodyType::Skeleton); });
    CHECK(editor.session.stage().world().state(body).mass == Approx(7));
}
