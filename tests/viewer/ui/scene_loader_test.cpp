#include "ui/scene_loader.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE_METHOD(EditorFixture, "a comparison runs one scene under two settings, and ends with the scene as it was") {
    openCubes();
    loader.compare({.kind = Comparison::Kind::Softness, .softness = 0.7}, true);
    jobs.drain();
    const std::vector<Stage>& stages = session.playback().stages();
    REQUIRE(stages.size() == 2);
    CHECK(stages[0].describe(named(stages[0], "a")).def.softness == 0);
    CHECK(stages[1].describe(named(stages[1], "a")).def.softness == 0.7);
    loader.compare({}, true);
    jobs.drain();
    REQUIRE(stages.size() == 1);
    CHECK(stages[0].entities().back().type == BodyType::Rigid);
}

TEST_CASE_METHOD(EditorFixture, "the classic solver refuses joints, and the scene carries on") {
    openCubes();
    session.select({named(session.stage(), "a")});
    session.togglePin();
    loader.compare({.kind = Comparison::Kind::Solvers}, true);
    jobs.drain();
    CHECK_THAT(errorsOf(session.notices), ContainsSubstring("joint"));
    CHECK(session.comparison().kind == Comparison::Kind::None);
    CHECK(session.playback().stages().size() == 1);
}
