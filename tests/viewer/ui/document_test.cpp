// The document outlasts everything that is done to its run.
#include <random>

#include "mouse_fixture.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "ui/document/body_properties.hpp"
#include "ui/typed_edits.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

/// Three boxes, added to a floor after its run has begun.
struct Build : MouseFixture {
    Build() : MouseFixture({cubesAt({})}) {
        run(5);
        session.paused = true;
        tools.choose(Tool::Add);
        for (const double x : {-1.0, 0.0, 1.0}) click({x, 0, 0});
        tools.choose(Tool::Grab);
    }

    [[nodiscard]] std::size_t bodies() const { return session.stage().entities().size(); }
    void openDemo(const Demo& demo) {
        loader.openDemo(demo);
        jobs.drain();
    }
};

const Demo& rowDemo() {
    static const Demo demo{
        .name = "row",
        .description = "",
        .parameters = {{"Cubes", 2, 1, 5, true}},
        .make = [](const Parameters& parameters) {
            Scenario scenario = cubesAt({});
            for (int i = 0; i < static_cast<int>(parameters[0].value); ++i)
                scenario.scene.bodies.push_back({{.shape = box(Vec3{1}), .position = {2.0 * i, 0.5, -3}}});
            return std::vector{scenario};
        }};
    return demo;
}

/// Every value that a scene file holds.
std::string textOf(const Document& document, const TempFolder& folder) {
    saveScene(sceneOf(document), folder / "text.json");
    return folder.read("text.json");
}

}  // namespace

TEST_CASE_METHOD(Build, "a build outlasts a restart, a rewind and a comparison") {
    run(60);
    SECTION("restart") { session.restart(); }
    SECTION("rewind") { session.seek(0); }
    SECTION("comparison") { session.compare({.kind = Comparison::Kind::Softness}); }
    run(10);
    for (const Stage& stage : session.playback().stages()) CHECK(stage.entities().size() == 4);
    CHECK(center("box 3").x == Approx(1).margin(1e-3));
    session.undo();
    CHECK(bodies() == 3);
}

TEST_CASE_METHOD(Build, "a demo's slider keeps what was added to it, and can be undone") {
    openDemo(rowDemo());
    loader.setParameters({{"Cubes", 3, 1, 5, true}});
    jobs.drain();
    CHECK_FALSE(session.unsaved());
    tools.choose(Tool::Add);
    click({0, 0, 1});
    setGravity(session, {0, -1, 0});
    loader.setParameters({{"Cubes", 5, 1, 5, true}});
    jobs.drain();
    CHECK(bodies() == 1 + 5 + 1);
    CHECK(session.stage().world().settings().gravity.y == -1);
    CHECK(session.unsaved());
    session.undo();
    CHECK(bodies() == 1 + 3 + 1);
    CHECK(loader.parameters()[0].value == 3);
}

TEST_CASE_METHOD(Build, "undo reaches a build through any number of other scenes, and closing warns of it") {
    const bool editsOther = GENERATE(false, true);
    openDemo(rowDemo());
    tools.choose(Tool::Shoot);
    click({0, 0.5, -2.5});
    run(5);
    if (editsOther) setGravity(session, Vec3{0});
    for (int i = 0; i < 30; ++i) openDemo(rowDemo());
    REQUIRE_FALSE(session.confirmClose());
    CHECK_THAT(session.notices.all().back().text, ContainsSubstring("Empty floor"));
    for (int i = 0; i < (editsOther ? 3 : 1); ++i) session.undo();
    CHECK(item("box 3") != ItemId::None);
    while (!session.history().nextRedo().empty()) session.redo();
    CHECK(session.source().title == "row");
    session.reopen(session.history().projects().front().id);
    CHECK(item("box 3") != ItemId::None);
}

TEST_CASE("undo and redo leave the timeline as it was, and bring a body back as it was moving") {
    MouseFixture editor({fallingCubes()});
    editor.run(20);
    setGravity(editor.session, {0, -3, 0});
    editor.run(45);
    const Vec3 before = editor.center("c");
    editor.session.undo();
    editor.session.redo();
    CHECK(editor.session.playback().timeline().first() == 0);
    CHECK(editor.session.playback().timeline().last() == 65);
    CHECK(editor.center("c") == before);

    editor.session.select({editor.id("c")});
    removeSelection(editor.session);
    editor.session.undo();
    CHECK(editor.center("c") == before);
    CHECK(editor.session.playback().isAsRecorded());
}

TEST_CASE("one gesture is one undo, and undoing to the saved version needs no saving") {
    MouseFixture editor({twoCubes()});
    for (const double strength : {1, 2, 3, 4}) {
        setGravity(editor.session, {0, -strength, 0});
        if (strength == 2) editor.session.endGesture();
    }
    editor.session.undo();
    CHECK(editor.session.stage().world().settings().gravity.y == -2);
    CHECK(editor.session.unsaved());
    editor.session.undo();
    CHECK_FALSE(editor.session.unsaved());
}

TEST_CASE("in a run, a change of property leaves the motion alone, and a move takes the pose that is seen") {
    MouseFixture editor({cubesAt({{0, 4, 0}, {3, 4, 0}})});
    editor.run(30);
    editor.session.paused = true;
    const double height = editor.center("a").y;
    editor.session.select({editor.id("a")});
    changeBodies(editor.session, "friction", [](DocumentBody& body) { body.def.friction = 0; });
    CHECK(editor.session.stage().world().state(editor.id("a")).velocity.y == Approx(-kEarthGravity / 2));
    CHECK(editor.def("a").position.y == 4);

    editor.session.camera = Camera({{0, 9, 9}, {0, 2, 0}});
    editor.session.select({});
    editor.drag({0.3, height + 0.5, 0.3}, {-0.7, height + 0.5, 0.3});
    editor.session.restart();
    CHECK(glm::distance(editor.center("a"), {-1, height, 0}) < 1e-6);
    CHECK(editor.center("b").y == 4);
}

TEST_CASE("keeping a moment takes the pieces, the shots and their motion into the document") {
    Scenario scenario = cubesAt({{0, 3, 0}, {3, 30, 0}});
    scenario.scene.bodies[1].def.breakSpeed = 3;
    MouseFixture editor({scenario});
    editor.tools.choose(Tool::Shoot);
    editor.click({-3, 0, 0});
    editor.run(60);
    const std::size_t bodies = editor.session.stage().entities().size();
    REQUIRE(bodies > 5);
    editor.session.select({editor.id("shot")});
    CHECK_THROWS_WITH(removeSelection(editor.session), ContainsSubstring("Keep this moment"));

    editor.session.keepMoment();
    editor.session.restart();
    CHECK(editor.session.document().bodies.size() == bodies);
    CHECK(editor.def("b").velocity.y == Approx(-kEarthGravity));
    editor.session.undo();
    CHECK(editor.session.stage().entities().size() == 3);
    CHECK(editor.center("a").y == 3);
}

TEST_CASE("under random edits, runs, rewinds and undos, no document is ever lost") {
    const unsigned seed = GENERATE(range(1U, 13U));
    CAPTURE(seed);
    MouseFixture editor({cubesAt({{0, 0.5, 1}, {1.5, 0.5, 1}, {0.7, 2, 1}})});
    Session& session = editor.session;
    const TempFolder folder;
    std::minstd_rand random(seed);
    const auto below = [&](std::size_t count) { return random() % count; };
    const auto somewhere = [&] { return Pointer{0, glm::dvec2{40 + below(30), 40 + below(35)} / 100.0}; };
    const auto click = [&] {
        editor.tools.press(somewhere(), MouseAction::Use);
        editor.tools.release();
    };
    const auto anyBody = [&] {
        return session.document().bodies.begin()[static_cast<long>(below(session.document().bodies.size()))].id;
    };
    const std::vector<std::function<void()>> edits{
        [&] {
            editor.tools.choose(Tool::Add);
            editor.tools.options.body = {static_cast<Primitive>(below(kEnumCount<Primitive> - 1)), 0.5, 0,
                                         below(5) == 0};
            click();
        },
        [&] {
            editor.tools.choose(Tool::Join);
            editor.tools.options.joint = static_cast<JointKind>(below(kEnumCount<JointKind>));
            click();
            click();
        },
        [&] {
            editor.tools.choose(below(2) == 0 ? Tool::Grab : Tool::Resize);
            session.paused = true;
            editor.tools.press(somewhere(), MouseAction::Use);
            editor.tools.moveTo(somewhere());
            editor.tools.release();
        },
        [&] {
            if (session.document().bodies.size() < 12) duplicateSelection(session);
        },
        [&] { togglePin(session); },
        [&] {
            if (session.document().bodies.size() > 3) removeSelection(session);
        },
        [&] {
            changeBodies(session, "kind",
                         [kind = static_cast<BodyType>(below(4))](DocumentBody& body) { setType(body.def, kind); });
        },
        [&] { changeBodies(session, "bad", [](DocumentBody& body) { body.def.friction = -1; }); },
        [&] { setPosition(session, 1, 2, true); },
        [&] { session.keepMoment(); },
    };
    const std::vector<std::function<void()>> others{
        [&] { editor.run(7, {"Up"}); },
        [&] { session.selectItems({anyBody()}); },
        [&] { session.selectItems({anyBody(), anyBody()}); },
        [&] { session.seek(below(session.playback().timeline().last() + 1)); },
        [&] { session.restart(); },
        [&] { session.compare({.kind = below(4) == 0 ? Comparison::Kind::Solvers : Comparison::Kind::None}); },
        [&] {
            editor.tools.choose(Tool::Shoot);
            click();
        },
        [&] { session.measureSince(0, 0); },
    };

    // The model: every version that undo should reach, as text, and which of them is the present one.
    std::vector<std::string> versions{textOf(session.document(), folder)};
    std::size_t present = 0;
    for (int move = 0; move < 150; ++move) {
        CAPTURE(move);
        const DocumentPtr before = session.playback().document();
        const std::size_t kind = below(10);
        if (kind < 4) {
            const bool succeeded = session.notices.tryRun(edits[below(edits.size())]);
            editor.tools.release();
            if (!succeeded) REQUIRE(session.playback().document() == before);
            if (session.playback().document() != before) {
                versions.resize(++present);
                versions.push_back(textOf(session.document(), folder));
            }
        } else if (kind < 8) {
            session.notices.tryRun(others[below(others.size())]);
        } else if (kind == 8) {
            session.undo();
            present -= present > 0 ? 1 : 0;
        } else {
            session.redo();
            present += present + 1 < versions.size() ? 1 : 0;
        }
        REQUIRE(textOf(session.document(), folder) == versions[present]);
        for (const Stage& stage : session.playback().stages()) {
            for (const auto& [id, body] : session.document().bodies) {
                REQUIRE(stage.bodyOf(id) != BodyId{});
                const BodyDef running = stage.world().describe(stage.bodyOf(id));
                REQUIRE(running.type == body->def.type);
                if (stage.steps() == 0)
                    REQUIRE(glm::distance(poseOf(running).position, poseOf(body->def).position) < 1e-4);
            }
            REQUIRE(stage.joints().size() == session.document().joints.size());
            REQUIRE(std::ranges::count(stage.entities(), ItemId::None, &Entity::item) +
                        session.document().bodies.size() ==
                    stage.entities().size());
        }
    }
    CHECK(versions.size() > 10);
    for (int i = 0; i < 3; ++i) session.open(Playback(std::vector{twoCubes()}));
    for (std::size_t version = present + 1; version-- > 0;) {
        session.undo();
        REQUIRE(textOf(session.document(), folder) == versions[version]);
    }
}

TEST_CASE("the pieces of a body go when it is deleted or placed anew, and a demo's slider makes it whole") {
    static const Demo demo{.name = "vase",
                           .description = "",
                           .parameters = {{"Height", 3, 1, 5}},
                           .make = [](const Parameters& parameters) {
                               Scenario scenario = cubesAt({{0, parameters[0].value, 0}});
                               scenario.scene.bodies.back().def.breakSpeed = 3;
                               return std::vector{scenario};
                           }};
    Build build;
    build.openDemo(demo);
    build.run(60);
    REQUIRE(build.bodies() > 3);
    build.session.selectItems({build.item("a")});
    SECTION("deleted") {
        removeSelection(build.session);
        CHECK(build.bodies() == 1);
    }
    SECTION("placed") {
        setPosition(build.session, 0, 4, true);
        CHECK(build.bodies() == 2);
        CHECK(build.center("a") == Vec3{4, 3, 0});
    }
    SECTION("kept, and remade") {
        build.session.keepMoment();
        build.loader.setParameters({{"Height", 4, 1, 5}});
        build.jobs.drain();
        CHECK(build.bodies() == 2);
    }
}

TEST_CASE("undo gives a running rod its length back") {
    MouseFixture editor({cubesAt({{0, 3, 0}})});
    ItemId rod = ItemId::None;
    editor.session.edit("join", [&](Document& document) {
        rod = join(document, JointKind::Rod, {editor.item("a"), {0, 3.5, 0}}, {ItemId::None, {0, 5, 0}});
    });
    editor.run(10);
    editor.session.selectItems({}, {rod});
    changeJoints(editor.session, "length", [](const Document&, DocumentJoint& joint) { joint.def.length = 2; });
    editor.run(120);
    CHECK(editor.center("a").y == Approx(2.5).margin(0.01));
    editor.session.undo();
    editor.run(240);
    CHECK(editor.center("a").y == Approx(3).margin(0.01));
}
