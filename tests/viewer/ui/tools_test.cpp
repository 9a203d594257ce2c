#include <numbers>
#include <random>

#include "support/catch.hpp"
#include "support/projection.hpp"
#include "support/viewer_scenes.hpp"
#include "ui/layout.hpp"
#include "ui/workbench.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

/// A workbench whose mouse is aimed at points of the world.
struct Bench : Workbench {
    explicit Bench(const std::vector<Act>& acts) { session.show(Playback(acts)); }

    [[nodiscard]] Pointer at(const Vec3& point) const { return {0, placeOf(point, session.camera, session.aspect())}; }
    [[nodiscard]] Vec3 center(std::string_view name) const { return centerOf(session.stage(), name); }
    [[nodiscard]] BodyId id(std::string_view name) const { return named(session.stage(), name); }

    void click(const Vec3& point, Press purpose = Press::Use) {
        tools.press(at(point), purpose);
        tools.release();
    }
    void drag(const Vec3& from, const Vec3& to) {
        tools.press(at(from), Press::Use);
        tools.moveTo(at(glm::mix(from, to, 0.5)));
        tools.moveTo(at(to));
        tools.release();
    }
    void run(int frames) {
        for (int i = 0; i < frames; ++i) session.advance(kFrame);
    }
};

Act twoCubes() { return cubesAt({{0, 0.5, 0}, {3, 0.5, 0}}); }

/// Five particles in a row, hanging from the first.
Act rope() {
    Act act = cubesAt({});
    BodyDef def{.type = BodyType::Particles, .damping = 2};
    for (std::uint32_t i = 0; i < 5; ++i) {
        def.particles.push_back({.position = {0, 3 - 0.5 * i, 0}, .pinned = i == 0});
        if (i > 0) def.links.push_back({i - 1, i});
    }
    act.scene.bodies.push_back({def, "rope"});
    return act;
}

}  // namespace

TEST_CASE("a click selects, a shift-click adds or takes out, and a click on the ground clears") {
    Bench bench({twoCubes()});
    bench.click({0, 0.5, 0.5});
    CHECK(bench.session.selection() == std::vector{bench.id("a")});
    bench.click({3, 0.5, 0.5}, Press::Extend);
    CHECK(bench.session.selection() == std::vector{bench.id("a"), bench.id("b")});
    bench.click({0, 0.5, 0.5}, Press::Extend);
    CHECK(bench.session.selection() == std::vector{bench.id("b")});
    bench.click({-2, 0, 1});
    CHECK(bench.session.selection().empty());
}

TEST_CASE("a drag over the ground orbits, at the same distance") {
    Bench bench({twoCubes()});
    const Camera before = bench.session.camera;
    bench.drag({-2, 0, 1}, {-1, 0, 1});
    CHECK(bench.session.camera.eye().x < before.eye().x - 0.5);
    CHECK(bench.session.camera.distance() == Approx(before.distance()));
}

TEST_CASE("orbiting stops at the ground") {
    Bench bench({twoCubes()});
    bench.tools.press({0, {0.5, 0.9}}, Press::Orbit);
    for (int i = 0; i < 80; ++i) bench.tools.moveTo(Pointer{0, {0.5, 0.9 - 0.01 * i}});
    CHECK(bench.session.camera.eye().y == Approx(0.25).margin(0.25));
}

TEST_CASE("a body let go in motion flies on at the speed of the hand") {
    Bench bench({cubesAt({{-4, 2, 0}})});
    bench.session.setGravity(Vec3{0});
    const int stepsInFrame = GENERATE(1, 4);
    const Vec3 held{-4, 2, 0.5};
    bench.tools.press(bench.at(held), Press::Use);
    for (int step = stepsInFrame; step <= 120; step += stepsInFrame) {
        bench.tools.moveTo(bench.at(held + Vec3{3 * step * kFrame, 0, 0}));
        bench.session.advance(stepsInFrame * kFrame);
    }
    bench.tools.release();
    bench.run(10);
    CHECK(bench.session.stage().world().state(bench.id("a")).velocity.x == Approx(3).epsilon(0.2));
}

TEST_CASE("a drag pulls the body on both sides of a comparison, under either solver") {
    Bench bench(compared(twoCubes(), {.kind = GENERATE(Comparison::Kind::Solvers, Comparison::Kind::Softness)}));
    bench.tools.press(bench.at({0, 0.5, 0.5}), Press::Use);
    bench.tools.moveTo(bench.at({-2, 3, 0.5}));
    bench.run(120);
    for (const Stage& stage : bench.session.playback().stages())
        CHECK(glm::distance(centerOf(stage, "a"), {-2, 3, 0}) < 1.2);
}

TEST_CASE("a particle is picked from a few pixels away, dragged, and pinned") {
    Bench bench({rope()});
    const auto end = [&] { return bench.session.stage().world().particles(bench.id("rope")).positions.back(); };
    bench.tools.press(bench.at({0.06, 1, 0}), Press::Use);
    bench.tools.moveTo(bench.at({1.2, 2, 0}));
    bench.run(120);
    bench.tools.release();
    const Vec3 held = end();
    CHECK(glm::distance(held, {1.2, 2, 0}) < 0.25);
    bench.click(held);
    bench.session.togglePin();
    bench.run(60);
    CHECK(glm::distance(end(), held) < 1e-3);
}

TEST_CASE("a shot lands on what was clicked") {
    Bench bench({cubesAt({{2, 0.5, -3}})});
    bench.tools.tool = Tool::Shoot;
    bench.click({2, 0.7, -2.5});
    std::optional<Contact> hit;
    for (int i = 0; i < 60 && !hit; ++i) {
        bench.run(1);
        for (const Contact& contact : bench.session.stage().world().contacts()) {
            if (contact.a == bench.id("shot") || contact.b == bench.id("shot")) hit = contact;
        }
    }
    REQUIRE(hit);
    CHECK(glm::distance(hit->point, {2, 0.7, -2.5}) < 0.2);
}

TEST_CASE("while paused, a body is added on the grid, resting on what was clicked") {
    Bench bench({twoCubes()});
    bench.session.paused = true;
    bench.tools.tool = Tool::Add;
    bench.tools.options = {.size = 0.4, .snap = {.distance = 0.25}};
    bench.click({0.2, 1, -0.1});
    const Vec3 center = bench.session.stage().world().state(bench.session.stage().actors().back().id).center;
    CHECK(glm::distance(center, {0.25, 1.2, 0}) < 1e-4);
}

TEST_CASE("while paused, a drag slides a body to the grid, and is one undo") {
    Bench bench({twoCubes()});
    bench.session.paused = true;
    bench.tools.options.snap.distance = 0.5;
    bench.drag({0, 1, 0}, {-1.4, 1, 1.1});
    CHECK(glm::distance(bench.center("a"), {-1.5, 0.5, 1}) < 1e-6);
    bench.session.undo();
    CHECK(bench.center("a") == Vec3{0, 0.5, 0});
}

TEST_CASE("an arrow moves along its axis alone, and a ring turns in whole notches") {
    Bench bench({twoCubes()});
    bench.session.paused = true;
    bench.session.select({bench.id("a")});
    Gizmo gizmo = *bench.tools.gizmo();
    const Vec3 tip = gizmo.center + Vec3{0, 0.9 * gizmo.size, 0};
    bench.drag(tip, tip + Vec3{0.7, 1.01, 0});
    CHECK(glm::distance(bench.center("a"), {0, 1.5, 0}) < 1e-6);

    gizmo = *bench.tools.gizmo();
    const auto onRing = [&](double degrees) {
        return gizmo.center + glm::angleAxis(glm::radians(degrees), Vec3{0, 0, 1}) * Vec3{0.68 * gizmo.size, 0, 0};
    };
    bench.drag(onRing(135), onRing(183));
    CHECK(sizeOf(bench.session.stage(), "a").x == Approx(std::numbers::sqrt2).margin(1e-3));
    CHECK(glm::distance(bench.center("a"), {0, 1.5, 0}) < 1e-6);
}

TEST_CASE("a drag moves the whole selection, or for the inspector one body of it") {
    Bench bench({twoCubes()});
    bench.session.paused = true;
    bench.session.select({bench.id("a"), bench.id("b")});
    bench.tools.oneAtATime = GENERATE(false, true);
    bench.drag({-0.3, 1, 0}, {0.7, 1, 0});
    CHECK(bench.center("a").x == Approx(1));
    CHECK(bench.center("b").x == Approx(bench.tools.oneAtATime ? 3 : 4));
}

TEST_CASE("a pinned body hangs where it was last put, and falls when unpinned") {
    Bench bench({cubesAt({{0, 2, 0}})});
    bench.session.select({bench.id("a")});
    bench.session.togglePin();
    bench.session.edit("move", [&](Stage& stage) { move(stage, bench.id("a"), {.offset = {1, 1, 0}}); });
    bench.run(60);
    CHECK(glm::distance(bench.center("a"), {1, 3, 0}) < 0.01);
    bench.session.togglePin();
    bench.run(120);
    CHECK(bench.center("a").y == Approx(0.5).margin(0.01));
}

TEST_CASE("duplicates stand on their originals and become the selection, and deleting empties it") {
    Bench bench({twoCubes()});
    bench.session.select({bench.id("a")});
    bench.session.duplicateSelection();
    CHECK(bench.session.selection() == std::vector{bench.id("a 2")});
    CHECK(bench.center("a 2").y == Approx(1.5).margin(1e-3));
    bench.session.removeSelection();
    CHECK(bench.session.selection().empty());
    CHECK(bench.session.stage().actors().size() == 3);
}

TEST_CASE("a moving, squashed body can be made any kind, and back") {
    Bench bench({cubesAt({{0, 1, 0}})});
    const BodyId body = bench.id("a");
    bench.session.select({body});
    bench.session.editSelection("soften", [](Stage& stage, BodyId id) { soften(stage, id, 1); }, Lasting::Always);
    bench.session.redefineSelection("mass", [](SceneBody& edited) { edited.def.mass = 7; });
    bench.run(22);
    const BodyType kind = GENERATE(BodyType::Static, BodyType::Kinematic, BodyType::Rigid);
    bench.session.redefineSelection("kind", [&](SceneBody& edited) { setKind(edited.def, kind); });
    CHECK(bench.session.stage().actor(body).type == kind);
    bench.session.redefineSelection("kind", [&](SceneBody& edited) { setKind(edited.def, BodyType::Skeleton); });
    CHECK(bench.session.stage().world().state(body).mass == Approx(7));
}

TEST_CASE("framing leaves out what has fallen off the ground") {
    Bench bench({cubesAt({{0, 0.5, 0}, {500, -300, 0}})});
    bench.session.frame();
    CHECK(glm::distance(bench.session.camera.target(), {0, 0.5, 0}) < 0.5);
}

TEST_CASE("a picture that is narrowed has the camera of one that opened so narrow") {
    Bench bench({twoCubes()});
    for (const double aspect : {2.0, 1.3, 0.7, 1.6}) {
        bench.session.setAspect(aspect);
        CHECK(bench.session.camera.distance() == Approx(openingCamera(bench.session.stage(), aspect).distance()));
    }
}

TEST_CASE("the inspector pairs a body with its neighbour, and follows the pair as it moves") {
    Bench bench({twoCubes()});
    bench.session.select({bench.id("a")});
    bench.inspector.update(bench.session);
    REQUIRE(bench.inspector.pair() == BodyPair{bench.id("a"), bench.id("b")});
    CHECK(bench.inspector.trace()->separation == Approx(2));
    CHECK_THAT(bench.inspector.title(), ContainsSubstring("GJK, iteration 1"));

    bench.inspector.pushTogether(bench.session);
    bench.inspector.update(bench.session);
    bench.inspector.turnBy(1000);
    const double depth = 1 - bench.center("b").x;
    CHECK(depth > 0.1);
    CHECK(bench.inspector.trace()->separation == Approx(-depth).margin(1e-4));
    CHECK(bench.inspector.title() == "Result");
    bench.inspector.turnBy(-1);
    CHECK_THAT(bench.inspector.title(), ContainsSubstring("EPA"));
}

TEST_CASE("the inspector draws the difference of two cubes as a cube, without diagonals") {
    Bench bench({twoCubes()});
    bench.session.select({bench.id("a"), bench.id("b")});
    bench.inspector.update(bench.session);
    bench.inspector.turnTo(0);
    const auto isEdge = [](const Marks::Line& line) {
        return line.color.b > line.color.r && line.color.b > line.color.g;
    };
    double length = 0;
    const Marks marks = bench.inspector.differenceMarks();
    for (const Marks::Line& line : marks.lines) length += isEdge(line) ? glm::distance(line.from, line.to) : 0;
    CHECK(length == Approx(12 * 2));
}

TEST_CASE("panels and pictures fill the window without overlapping, at any size") {
    const glm::vec2 window = GENERATE(glm::vec2{1920, 1080}, glm::vec2{480, 320}, glm::vec2{500, 1200});
    const Layout layout =
        arrange(window, GENERATE(1.0F, 2.0F), GENERATE(Panels::Hidden, Panels::BarsOnly, Panels::All));
    std::vector<Rect> parts = splitView(layout.view, 3, 0);
    CHECK(std::ranges::none_of(parts, &Rect::empty));
    parts.insert(parts.end(), {layout.toolbar, layout.tabs, layout.panel, layout.transport});
    for (int x = 0; x < 20; ++x) {
        for (int y = 0; y < 20; ++y) {
            const glm::vec2 point = window * glm::vec2{x, y} / 19.1F;
            REQUIRE(std::ranges::count_if(parts, [&](const Rect& part) { return part.contains(point); }) == 1);
        }
    }
}

TEST_CASE("any run of clicks, drags, edits, undos and rewinds works, and leaves a past that replays") {
    Act act = rope();
    for (const double x : {0.0, 1.5}) act.scene.bodies.push_back({{.shape = box(Vec3{1}), .position = {x, 0.5, 1}}});
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U, 5U, 6U);
    Bench bench(compared(act, {.kind = seed % 2 == 0 ? Comparison::Kind::Softness : Comparison::Kind::None}));
    Session& session = bench.session;
    std::minstd_rand random(seed);
    const auto somewhere = [&] { return Pointer{0, glm::dvec2{40 + random() % 35, 30 + random() % 40} / 100.0}; };
    const std::vector<std::function<void()>> moves{
        [&] { bench.tools.press(somewhere(), Press::Use); },
        [&] { bench.tools.moveTo(somewhere()); },
        [&] { bench.tools.release(); },
        [&] { bench.tools.tool = static_cast<Tool>(random() % 3); },
        [&] { session.paused = !session.paused; },
        [&] {
            session.paused = false;
            bench.run(9);
        },
        [&] { session.select({session.stage().actors()[random() % session.stage().actors().size()].id}); },
        [&] { session.duplicateSelection(); },
        [&] { session.togglePin(); },
        [&] {
            if (session.stage().actors().size() > 3) session.removeSelection();
        },
        [&] {
            session.redefineSelection(
                "kind", [kind = static_cast<BodyType>(random() % 4)](SceneBody& body) { setKind(body.def, kind); });
        },
        [&] {
            session.editSelection(
                "soften", [](Stage& stage, BodyId body) { soften(stage, body, 0.6); }, Lasting::Always);
        },
        [&] { session.undo(); },
        [&] { session.redo(); },
        [&] { session.seek(random() % (session.playback().timeline().last() + 1)); },
        [&] {
            if (random() % 4 == 0) session.restart();
        },
    };
    for (int i = 0; i < 300; ++i) {
        INFO("seed " << seed << ", move " << i);
        REQUIRE_NOTHROW(moves[random() % moves.size()]());
        const std::uint64_t now = session.playback().now();
        const double energy = debug::totals(session.stage().world()).kineticEnergy;
        if (i % 10 != 0) continue;
        session.seek(0);
        session.seek(now);
        REQUIRE(debug::totals(session.stage().world()).kineticEnergy == energy);
    }
}
