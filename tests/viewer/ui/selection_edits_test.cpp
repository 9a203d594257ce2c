#include "ui/selection_edits.hpp"

#include "mouse_fixture.hpp"
#include "support/catch.hpp"
#include "ui/document/body_properties.hpp"
#include "world/allowed.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

static_assert(kMaxSoftness == allowed::kSoftness.high && kMaxResolution == allowed::kResolution.high);

TEST_CASE("a pinned body hangs where it was last put, and falls when unpinned") {
    MouseFixture editor({cubesAt({{0, 2, 0}})});
    editor.session.select({editor.id("a")});
    togglePin(editor.session);
    editor.session.edit(
        "move", [&](Document& document) { moveBodies(document, {editor.item("a")}, {.translation = {1, 1, 0}}); });
    editor.run(60);
    CHECK(glm::distance(editor.center("a"), {1, 3, 0}) < 0.01);
    togglePin(editor.session);
    editor.run(120);
    CHECK(editor.center("a").y == Approx(0.5).margin(0.01));
}

TEST_CASE("a moving, squashed body can be given any type, and keeps its mass") {
    MouseFixture editor({cubesAt({{0, 1, 0}})});
    editor.session.select({editor.id("a")});
    changeBodies(editor.session, "soften", [](DocumentBody& soft) { setSoftness(soft.def, 1); });
    changeBodies(editor.session, "mass", [](DocumentBody& edited) { edited.def.mass = 7; });
    editor.run(22);
    const BodyType kind = GENERATE(BodyType::Static, BodyType::Kinematic, BodyType::Rigid);
    changeBodies(editor.session, "kind", [&](DocumentBody& edited) { setType(edited.def, kind); });
    CHECK(editor.session.stage().entity(editor.id("a")).type == kind);
    changeBodies(editor.session, "kind", [&](DocumentBody& edited) { setType(edited.def, BodyType::Skeleton); });
    CHECK(editor.session.stage().world().state(editor.id("a")).mass == Approx(7));
}
