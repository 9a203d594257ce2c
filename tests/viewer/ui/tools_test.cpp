#include <numbers>

#include "mouse_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

/// Five particles in a row, hanging from the first.
Scenario rope() {
    Scenario scenario = cubesAt({});
    BodyDef def{.type = BodyType::Particles, .damping = 2};
    for (std::uint32_t i = 0; i < 5; ++i) {
        def.particles.push_back({.position = {0, 3 - 0.5 * i, 0}, .pinned = i == 0});
        if (i > 0) def.links.push_back({i - 1, i});
    }
    scenario.scene.bodies.push_back({def, "rope"});
    return scenario;
}

}  // namespace

TEST_CASE("a click selects, a shift-click adds or takes out, and a click on the ground clears") {
    MouseFixture editor({twoCubes()});
    editor.click({0, 0.5, 0.5});
    CHECK(editor.session.selection() == std::vector{editor.id("a")});
    editor.click({3, 0.5, 0.5}, MouseAction::Extend);
    CHECK(editor.session.selection() == std::vector{editor.id("a"), editor.id("b")});
    editor.click({0, 0.5, 0.5}, MouseAction::Extend);
    CHECK(editor.session.selection() == std::vector{editor.id("b")});
    editor.click({-2, 0, 1});
    CHECK(editor.session.selection().empty());
}

TEST_CASE("a click selects a sensor, unless a body shows through it there") {
    Scene scene = floorScene();
    scene.bodies.push_back({{.shape = box(Vec3{0.5}), .position = {0, 1, 0}}, "inside"});
    scene.bodies.push_back(
        {{.type = BodyType::Static, .shape = box({3, 2, 3}), .position = {0, 1, 0}, .sensor = true}, "room"});
    MouseFixture mouse({{.scene = scene}});
    mouse.click({0, 1, 0});
    CHECK(mouse.session.selection() == std::vector{mouse.id("inside")});
    mouse.click({1.2, 1, 0});
    CHECK(mouse.session.selection() == std::vector{mouse.id("room")});
}

TEST_CASE("a drag over the ground orbits, at the same distance") {
    MouseFixture editor({twoCubes()});
    const Camera before = editor.session.camera;
    editor.drag({-2, 0, 1}, {-1, 0, 1});
    CHECK(editor.session.camera.eye().x < before.eye().x - 0.5);
    CHECK(editor.session.camera.distance() == Approx(before.distance()));
}

TEST_CASE("orbiting stops at the ground") {
    MouseFixture editor({twoCubes()});
    editor.tools.press({0, {0.5, 0.9}}, MouseAction::Orbit);
    for (int i = 0; i < 80; ++i) editor.tools.moveTo(Pointer{0, {0.5, 0.9 - 0.01 * i}});
    CHECK(editor.session.camera.eye().y == Approx(0.25).margin(0.25));
}

TEST_CASE("a body released during a drag keeps the speed of the mouse") {
    MouseFixture editor({cubesAt({{-4, 2, 0}})});
    setGravity(editor.session, Vec3{0});
    const int stepsInFrame = GENERATE(1, 4);
    const Vec3 held{-4, 2, 0.5};
    editor.tools.press(editor.at(held), MouseAction::Use);
    for (int step = stepsInFrame; step <= 120; step += stepsInFrame) {
        editor.tools.moveTo(editor.at(held + Vec3{3 * step * kFrame, 0, 0}));
        editor.session.advance(stepsInFrame * kFrame);
    }
    editor.tools.release();
    editor.run(10);
    CHECK(editor.session.stage().world().state(editor.id("a")).velocity.x == Approx(3).epsilon(0.2));
}

TEST_CASE("a drag pulls the body on both sides of a comparison, under either solver") {
    MouseFixture editor({twoCubes()}, {.kind = GENERATE(Comparison::Kind::Solvers, Comparison::Kind::Softness)});
    editor.tools.press(editor.at({0, 0.5, 0.5}), MouseAction::Use);
    editor.tools.moveTo(editor.at({-2, 3, 0.5}));
    editor.run(120);
    for (const Stage& stage : editor.session.playback().stages())
        CHECK(glm::distance(centerOf(stage, "a"), {-2, 3, 0}) < 1.2);
}

TEST_CASE("a particle is picked from a few pixels away, dragged, and pinned") {
    MouseFixture editor({rope()});
    const auto end = [&] { return editor.session.stage().world().particles(editor.id("rope")).positions.back(); };
    editor.tools.press(editor.at({0.06, 1, 0}), MouseAction::Use);
    editor.tools.moveTo(editor.at({1.2, 2, 0}));
    editor.run(120);
    editor.tools.release();
    const Vec3 held = end();
    CHECK(glm::distance(held, {1.2, 2, 0}) < 0.25);
    editor.click(held);
    togglePin(editor.session);
    editor.run(60);
    CHECK(glm::distance(end(), held) < 1e-3);
}

TEST_CASE("a shot lands on what was clicked") {
    MouseFixture editor({cubesAt({{2, 0.5, -3}})});
    editor.tools.choose(Tool::Shoot);
    editor.click({2, 0.7, -2.5});
    std::optional<Contact> hit;
    for (int i = 0; i < 60 && !hit; ++i) {
        editor.run(1);
        for (const Contact& contact : editor.session.stage().world().contacts()) {
            if (contact.a == editor.id("shot") || contact.b == editor.id("shot")) hit = contact;
        }
    }
    REQUIRE(hit);
    CHECK(glm::distance(hit->point, {2, 0.7, -2.5}) < 0.2);
}

TEST_CASE("while paused, a body is added on the grid, resting on what was clicked") {
    MouseFixture editor({twoCubes()});
    editor.session.paused = true;
    editor.tools.choose(Tool::Add);
    editor.tools.options = {.body = {.size = 0.4}, .snap = {.distance = 0.25}};
    editor.click({0.2, 1, -0.1});
    const Vec3 center = editor.session.stage().world().state(editor.session.stage().entities().back().id).center;
    CHECK(glm::distance(center, {0.25, 1.2, 0}) < 1e-4);
}

TEST_CASE("while paused, a drag slides a body to the grid, and is one undo") {
    MouseFixture editor({twoCubes()});
    editor.session.paused = true;
    editor.tools.options.snap.distance = 0.5;
    editor.drag({0, 1, 0}, {-1.4, 1, 1.1});
    CHECK(glm::distance(editor.center("a"), {-1.5, 0.5, 1}) < 1e-6);
    editor.session.undo();
    CHECK(editor.center("a") == Vec3{0, 0.5, 0});
}

TEST_CASE("an arrow moves along its axis alone, and a ring rotates in multiples of the snap angle") {
    MouseFixture editor({twoCubes()});
    editor.session.paused = true;
    editor.session.select({editor.id("a")});
    Gizmo gizmo = *editor.tools.manipulator.gizmo();
    const Vec3 tip = gizmo.center + Vec3{0, 0.9 * gizmo.size, 0};
    editor.drag(tip, tip + Vec3{0.7, 1.01, 0});
    CHECK(glm::distance(editor.center("a"), {0, 1.5, 0}) < 1e-6);

    gizmo = *editor.tools.manipulator.gizmo();
    const auto onRing = [&](double degrees) {
        return gizmo.center + glm::angleAxis(glm::radians(degrees), Vec3{0, 0, 1}) * Vec3{0.68 * gizmo.size, 0, 0};
    };
    editor.drag(onRing(135), onRing(183));
    CHECK(sizeOf(editor.session.stage(), "a").x == Approx(std::numbers::sqrt2).margin(1e-3));
    CHECK(glm::distance(editor.center("a"), {0, 1.5, 0}) < 1e-6);
}

TEST_CASE("a drag moves the whole selection, or for the inspector one body of it") {
    MouseFixture editor({twoCubes()});
    editor.session.paused = true;
    editor.session.select({editor.id("a"), editor.id("b")});
    editor.tools.manipulator.moveOneBody = GENERATE(false, true);
    editor.drag({-0.3, 1, 0}, {0.7, 1, 0});
    CHECK(editor.center("a").x == Approx(1));
    CHECK(editor.center("b").x == Approx(editor.tools.manipulator.moveOneBody ? 3 : 4));
}

TEST_CASE("a handle shows its value while it is dragged") {
    MouseFixture editor({twoCubes()});
    editor.session.paused = true;
    editor.session.select({editor.id("a")});
    const Gizmo gizmo = *editor.tools.manipulator.gizmo();
    const Vec3 tip = gizmo.center + Vec3{0.9 * gizmo.size, 0, 0};
    editor.tools.press(editor.at(tip), MouseAction::Use);
    editor.tools.moveTo(editor.at(tip - Vec3{1.26, 0, 0}));
    CHECK(editor.tools.manipulator.value() == "x -1.25 m");
    editor.tools.release();
    CHECK(editor.tools.manipulator.value().empty());
}

TEST_CASE("a rectangle selects the bodies in it, and with Ctrl adds them") {
    MouseFixture editor({cubesAt({{-2, 0.5, 0}, {0, 0.5, 0}, {2, 0.5, 0}})});
    editor.session.camera.orthographic = GENERATE(false, true);
    editor.tools.choose(Tool::Select);
    editor.drag({-3, 2, 0}, {1, 0, 1});
    CHECK(editor.session.selection() == std::vector{editor.id("a"), editor.id("b")});
    editor.tools.choose(Tool::Grab);
    editor.tools.press(editor.at({3, 2, 0}), MouseAction::Enclose);
    editor.tools.moveTo(editor.at({-1, 0, 1}));
    CHECK(editor.tools.enclosure());
    editor.tools.release();
    CHECK(editor.session.selection() == std::vector{editor.id("a"), editor.id("b"), editor.id("c")});
}

TEST_CASE("in a front view, a drag lifts a body, and a click in the air adds one there") {
    MouseFixture editor({twoCubes()});
    editor.session.paused = true;
    editor.session.camera.look(View::Front);
    editor.session.camera.orthographic = true;
    editor.drag({0.3, 0.2, 0.5}, {-0.7, 1.7, 0.5});
    CHECK(glm::distance(editor.center("a"), {-1, 2, 0}) < 1e-6);
    editor.tools.choose(Tool::Add);
    editor.click({1, 2, 0});
    CHECK(glm::distance(editor.center("box"), {1, 2.25, 0}) < 1e-6);
}

TEST_CASE("the camera follows a body through a restart, and keeps its bearing") {
    Scenario scenario = cubesAt({{0, 5, 0}});
    scenario.scene.bodies.back().def.velocity.x = 4;
    MouseFixture editor({scenario});
    const Vec3 back = editor.session.camera.axes()[2];
    editor.session.follow(Subject{editor.item("a")});
    for (const bool restarts : {false, true}) {
        editor.run(30);
        if (restarts) editor.session.restart();
        editor.session.updateCamera(1);
        CHECK(glm::distance(editor.session.camera.target(), editor.center("a")) < 1e-9);
        CHECK(editor.session.camera.axes()[2] == back);
    }
}
