#include "ui/scene_loader.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE_METHOD(EditorFixture, "a comparison runs one scene under two settings, and ends with the scene as it was") {
    openCubes();
    session.compare({.kind = Comparison::Kind::Softness, .softness = 0.7});
    const std::vector<Stage>& stages = session.playback().stages();
    REQUIRE(stages.size() == 2);
    CHECK(stages[0].describe(named(stages[0], "a")).def.softness == 0);
    CHECK(stages[1].describe(named(stages[1], "a")).def.softness == 0.7);
    session.compare({});
    REQUIRE(stages.size() == 1);
    CHECK(stages[0].entities().back().type == BodyType::Rigid);
}

TEST_CASE_METHOD(EditorFixture, "the classic solver refuses joints, and the scene carries on") {
    openCubes();
    session.select({named(session.stage(), "a")});
    togglePin(session);
    CHECK_THROWS_WITH(session.compare({.kind = Comparison::Kind::Solvers}), ContainsSubstring("joint"));
    CHECK(session.comparison().kind == Comparison::Kind::None);
    CHECK(session.playback().stages().size() == 1);
}

TEST_CASE_METHOD(EditorFixture, "the next demo is that after the one that is still loading") {
    loader.openDemo(demos()[0]);
    loader.cycleDemo(1);
    loader.cycleDemo(1);
    jobs.drain();
    CHECK(session.source().demo == &demos()[2]);
    loader.cycleDemo(1);
    jobs.cancel();
    loader.cycleDemo(-1);
    jobs.drain();
    CHECK(session.source().demo == &demos()[1]);
}

TEST_CASE_METHOD(EditorFixture, "each side of a demo keeps what sets it apart when its bodies are edited") {
    loader.openDemo(*findDemo("stiff-and-soft"));
    jobs.drain();
    session.selectItems({itemNamed(session.document(), "ring")});
    changeBodies(session, "friction", [](DocumentBody& body) { body.def.friction = 0.1; });
    session.restart();
    const std::vector<Stage>& stages = session.playback().stages();
    REQUIRE(stages.size() == 2);
    for (const Stage& stage : stages) CHECK(stage.describe(named(stage, "ring")).def.friction == 0.1);
    CHECK(stages[0].describe(named(stages[0], "ring")).def.softness == 0);
    CHECK(stages[1].describe(named(stages[1], "ring")).def.softness == loader.parameters().at(0).value);
}
