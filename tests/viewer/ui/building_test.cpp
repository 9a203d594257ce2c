// Machines that are built by clicks and typed values.
#include <numbers>

#include "mouse_fixture.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "ui/document/fragment.hpp"
#include "ui/item_list.hpp"
#include "ui/typed_edits.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

struct Workshop : MouseFixture {
    explicit Workshop(const Scenario& scenario = cubesAt({})) : MouseFixture({scenario}) { session.paused = true; }

    void add(Primitive primitive, const Vec3& at) {
        tools.choose(Tool::Add);
        tools.options.body.primitive = primitive;
        click(at);
    }
    void join(JointKind kind, const Vec3& first, const Vec3& second) {
        tools.choose(Tool::Join);
        tools.options.joint = kind;
        click(first);
        click(second);
    }
    /// A slab of 3 x 0.4 x 2 times `size`, and two pairs of wheels.
    void buildCar(double size = 0.5) {
        session.camera = Camera({Vec3{0, 4, 9} * size, Vec3{0}});
        tools.options.body.size = size;
        tools.options.snap.distance = size / 10;
        add(Primitive::Slab, Vec3{0});
        for (const double x : {-1.0, 1.0}) add(Primitive::Wheel, center("slab") + Vec3{x, 0.12 * x, 1} * size);
        tools.choose(Tool::Grab);
    }
    [[nodiscard]] const DocumentJoint& lastJoint() const { return *(session.document().joints.end() - 1)->value; }
    /// m: the widest gap between the two ends of any joint.
    [[nodiscard]] double widestGap() const {
        double widest = 0;
        for (const JointId joint : session.stage().joints())
            widest = std::max(widest, glm::length(session.stage().world().jointState(joint).travel));
        return widest;
    }
    [[nodiscard]] Vec3 heading(std::string_view name) const {
        return session.stage().world().pose(id(name)).orientation * Vec3{1, 0, 0};
    }
};

}  // namespace

TEST_CASE_METHOD(Workshop,
                 "three clicks on the scene make a car of any size, which the arrows drive after it is saved") {
    const double size = GENERATE(0.02, 0.5, 5.0);
    CAPTURE(size);
    buildCar(size);
    REQUIRE(session.document().joints.size() == 4);
    CHECK(center("slab").y == Approx(size / 2).epsilon(0.01));
    const TempFolder folder;
    save(folder / "car.json");
    openFiles({folder / "car.json"});
    jobs.drain();

    // It reaches √(g l) within a few times √(l / g).
    const double time = std::sqrt(3 * size / kEarthGravity);
    const int frames = static_cast<int>(3 * time / kFrame);
    run(600);
    REQUIRE_FALSE(session.running());
    run(frames, {"Up"});
    CHECK(session.stage().world().state(id("slab")).velocity.x == Approx(kEarthGravity * time).epsilon(0.03));
    CHECK(std::abs(center("slab").z) < 0.1 * size);
    run(frames);
    CHECK(glm::length(session.stage().world().state(id("slab")).velocity) < 0.01);
    const bool left = GENERATE(false, true);
    run(frames / 2, {"Up", left ? "Left" : "Right"});
    CHECK(heading("slab").z * (left ? -1 : 1) > 0.2);
    CHECK(center("slab").y == Approx(size / 2).epsilon(0.05));
}

TEST_CASE("a joint takes its anchor from the first click, and its axis from that face") {
    Workshop shop(cubesAt({{0, 2, 0}, {1, 2, 0}}));
    const JointKind kind =
        GENERATE(JointKind::Hinge, JointKind::Ball, JointKind::Slider, JointKind::Fixed, JointKind::General);
    shop.join(kind, {0.45, 2.04, 0.5}, {1.2, 2, 0.5});
    const DocumentJoint& joint = shop.lastJoint();
    CHECK(joint.def.type == infoOf(kind).type);
    CHECK((joint.a == shop.item("a") && joint.b == shop.item("b")));
    CHECK(glm::distance(joint.def.anchor, {0.5, 2, 0.5}) < 1e-6);
    CHECK(glm::distance(joint.def.axis, {0, 0, 1}) < 1e-6);
    CHECK(shop.session.selected().joints().size() == 1);
}

TEST_CASE("a rod, a spring, a tether or a rope hangs a body from a point in the air") {
    Workshop shop(cubesAt({{0, 1, 0}}));
    const JointKind kind = GENERATE(JointKind::Rod, JointKind::Spring, JointKind::Tether, JointKind::Rope);
    CAPTURE(nameOf(kind));
    shop.join(kind, {0.02, 1.5, 0.03}, {0, 3.5, 0});
    shop.run(900);
    // A spring of 3π rad/s sags by g / ω².
    const double sag = kind == JointKind::Spring ? kEarthGravity / std::pow(3 * std::numbers::pi, 2) : 0;
    CHECK(glm::distance(shop.center("a"), {0, 1 - sag, 0}) < (kind == JointKind::Rope ? 0.04 : 0.003));
}

TEST_CASE("a hinge on the side of a cylinder is along its own axis, and a joint needs a body first") {
    Scenario scenario = cubesAt({});
    scenario.scene.bodies.push_back(
        {{.shape = cylinder(0.5, 2), .position = {0, 1.5, 0}, .orientation = orientationOf({0, 0, 90})}, "roller"});
    Workshop shop(scenario);
    shop.tools.choose(Tool::Join);
    CHECK_THROWS_WITH(shop.click({3, 0, 0}), ContainsSubstring("body first"));
    shop.join(JointKind::Hinge, {0.4, 1.5, 0.5}, {3, 0, 1});
    CHECK(shop.lastJoint().b == ItemId::None);
    CHECK(glm::distance(shop.lastJoint().def.anchor, {0, 1.5, 0}) < 1e-6);
    CHECK(std::abs(shop.lastJoint().def.axis.x) == Approx(1));
}

TEST_CASE("a joint is selected by its anchor, moved, turned, edited and deleted") {
    Workshop shop(cubesAt({{0, 2, 0}}));
    shop.join(JointKind::Hinge, {0, 2, 0.5}, {3, 0, 1});
    shop.session.select({});
    shop.tools.choose(Tool::Grab);
    shop.click({0, 2, 0.5});
    REQUIRE(shop.session.selected().joints().size() == 1);
    const double arrow = 0.9 * shop.tools.manipulator.gizmo()->size;
    shop.drag({arrow, 2, 0.5}, {arrow - 0.5, 2, 0.5});
    CHECK(glm::distance(shop.lastJoint().def.anchor, {-0.5, 2, 0.5}) < 1e-6);
    CHECK(shop.center("a") == Vec3{0, 2, 0});

    changeJoints(shop.session, "limits", [](const Document&, DocumentJoint& joint) { joint.def.limits = {-0.5, 0.5}; });
    shop.run(240);
    CHECK(glm::distance(shop.center("a"), {-0.5 + 0.5 * std::cos(0.5), 2 - 0.5 * std::sin(0.5), 0}) < 0.005);
    // About its own axis the body has no weight to turn it.
    setAxis(shop.session, {0, 1, 0});
    shop.run(60);
    CHECK(glm::distance(shop.center("a"), {0, 2, 0}) < 0.005);
    removeSelection(shop.session);
    shop.run(120);
    CHECK(shop.center("a").y == Approx(0.5).margin(0.01));
}

TEST_CASE("keys move a spring's rest, on any axis of a general joint, and keeping the moment does not keep them held") {
    Workshop shop(cubesAt({{0, 2, 0}}));
    shop.join(JointKind::General, {0, 2, 0.5}, {3, 0, 1});
    changeJoints(shop.session, "spring", [](const Document& document, DocumentJoint& joint) {
        joint.def.angular.x.reset();
        joint.def.linear.x = JointAxis{.spring = springFor(document, joint, false)};
        for (int i = 0; i < 2; ++i) bindNextKey(document, joint, 0);
    });
    const double reach = shop.lastJoint().keys.at(0).rest;
    shop.run(400, {"Up"});
    CHECK(shop.center("a").z == Approx(reach).margin(0.003));
    shop.session.keepMoment();
    shop.run(400, {"Up", "Down"});
    CHECK(shop.center("a").z == Approx(0).margin(0.003));
}

TEST_CASE_METHOD(Workshop, "a dragged chassis takes its wheels, at the start or in a run") {
    buildCar();
    if (GENERATE(false, true)) run(20, {"Up", "Left"});
    session.paused = true;
    const Vec3 before = center("wheel 3");
    const Vec3 top = center("slab") + Vec3{0, 0.1, 0};
    tools.options.snap.on = false;
    drag(top, top + Vec3{-1, 0, 0.5});
    CHECK(glm::distance(center("wheel 3"), before + Vec3{-1, 0, 0.5}) < 0.01);
    session.restart();
    CHECK(glm::distance(center("wheel 3"), before + Vec3{-1, 0, 0.5}) < 0.01);
    CHECK(widestGap() < 1e-3);
}

TEST_CASE_METHOD(Workshop, "moved alone, a wheel takes its hinge, and a wider chassis moves its wheels out") {
    buildCar();
    session.selectItems({item("wheel")});
    setPosition(session, 0, -0.7, false);
    CHECK(center("slab").x == 0);
    session.selectItems({item("slab")});
    setSize(session, 2, 2);
    CHECK(glm::distance(center("wheel"), {-0.7, 0.25, 1.075}) < 1e-3);
    CHECK(center("wheel 4").z == Approx(-1.075));
    setRotation(session, 1, 120, true);
    CHECK(anglesOf(def("slab").orientation).y == Approx(120));
    CHECK(widestGap() < 1e-5);
    run(60, {"Up"});
    CHECK(glm::distance(glm::normalize(center("slab") * Vec3{1, 0, 1}), {-0.5, 0, -std::sqrt(0.75)}) < 0.05);
}

TEST_CASE_METHOD(Workshop, "a copied car is whole, and clear of the first, in this scene or another") {
    buildCar();
    run(10, {"Up"});
    session.select(foregroundBodies(session.stage()));
    SECTION("duplicate") { duplicateSelection(session); }
    SECTION("paste") {
        copy();
        session.open(Playback(std::vector{cubesAt({})}));
        paste();
        paste();
    }
    REQUIRE(session.document().joints.size() == 8);
    CHECK(session.selection().size() == 5);
    const Vec3 apart = center("slab 2") - center("slab");
    CHECK(glm::length(apart) > 1.3);
    const double start = center("slab 2").x;
    run(90, {"Up"});
    CHECK(center("slab 2").x > start + 3);
    CHECK(std::abs(center("slab 2").z - center("slab").z - apart.z) < 0.1);
    CHECK(widestGap() < 1e-3);
}

TEST_CASE_METHOD(Workshop, "a wheel that comes back by undo is on its car, wherever that has gone") {
    buildCar();
    session.selectItems({item("wheel")});
    removeSelection(session);
    run(60, {"Up"});
    session.undo();
    CHECK(session.stage().joints().size() == 4);
    CHECK(widestGap() < 1e-5);
}

TEST_CASE("a face's handle moves that face alone, and round shapes stay round") {
    Scenario scenario = cubesAt({{0, 0.5, 0}});
    const bool isRound = GENERATE(false, true);
    if (isRound) scenario.scene.bodies.back().def.shape = cylinder(0.5, 1);
    Workshop shop(scenario);
    shop.tools.choose(Tool::Resize);
    shop.click({0.2, 0.7, 0.45});
    shop.tools.press(shop.at({0.5, 0.5, 0}), MouseAction::Use);
    shop.tools.moveTo(shop.at({1.51, 0.5, 0}));
    CHECK(shop.tools.manipulator.value() == "x 2 m");
    shop.tools.release();
    const Aabb box = shop.session.stage().world().bounds(shop.id("a"));
    CHECK(glm::distance(box.low, {-0.5, 0, isRound ? -1 : -0.5}) < 1e-3);
    CHECK(glm::distance(box.high, {1.5, 1, isRound ? 1 : 0.5}) < 1e-3);
    shop.session.undo();
    CHECK(shop.session.history().nextUndo().empty());
}

TEST_CASE_METHOD(Workshop, "a ball rolls down a static wedge, and a cloth falls over it") {
    tools.options.body = {.size = 1, .isStatic = true};
    add(Primitive::Wedge, Vec3{0});
    tools.options.body = {.size = 0.4};
    add(Primitive::Ball, {0.75, 0.75, 0});
    run(30);
    // The slope is 1 in 3.
    const double speed = glm::length(session.stage().world().state(id("ball")).velocity);
    CHECK(speed == Approx(5.0 / 7 * kEarthGravity / std::sqrt(10.0) * 0.5).epsilon(0.03));
    CHECK(def("wedge").position == Vec3{0, 0.5, 0});

    add(Primitive::Cloth, {3, 0, 0});
    session.selectItems({item("cloth")});
    setSize(session, 0, 1);
    CHECK_THROWS_WITH(setSize(session, 1, 1), ContainsSubstring("flat"));
    run(90);
    CHECK(sizeOf(session.stage(), "cloth").x == Approx(1).margin(0.06));
    CHECK(center("cloth").y < 0.03);
}

TEST_CASE("typed values are those of the document, and bad ones change nothing") {
    Workshop shop(twoCubes());
    Session& session = shop.session;
    session.select({shop.id("a")});
    setPosition(session, 1, parseNumber(" +12,5 "), true);
    setVelocity(session, 0, parseNumber("-2e0"), true);
    shop.run(30);
    CHECK(shop.center("a").x == Approx(-1));
    CHECK(shop.def("a").position == Vec3{0, 12.5, 0});
    const DocumentPtr before = session.playback().document();
    for (const char* bad : {"", "1.2.3", "nan", "1e999", "two"})
        CHECK_THROWS_WITH(parseNumber(bad), ContainsSubstring("not a number"));
    CHECK_THROWS_WITH(setSize(session, 0, -1), ContainsSubstring("more than 0"));
    CHECK_THROWS_AS(setPosition(session, 0, 1e300, true), Error);
    CHECK_THROWS_WITH(session.edit("name", [&](Document& document) { document.rename(shop.item("a"), "b"); }),
                      ContainsSubstring("Another body"));
    CHECK(session.playback().document() == before);
    for (const Vec3& degrees : {Vec3{10, 170, -120}, Vec3{90, 30, 0}, Vec3{-90, -100, 0}})
        CHECK(glm::distance(anglesOf(orientationOf(degrees)), degrees) < 1e-5);
}

TEST_CASE_METHOD(Workshop, "the list finds bodies and joints by any words of their names and kinds") {
    buildCar();
    ItemList list;
    const auto count = [&](const std::string& search) {
        return list.rows(session.playback().document(), search).size();
    };
    CHECK(count("") == 6 + 4);
    CHECK(count("WHEEL rigid") == 4);
    CHECK(count("joint") == 4);
    CHECK(count("hinge 3") == 1);
    CHECK(count("static") == 1);
    CHECK(count("%s") == 0);
}

TEST_CASE("a joint goes with the smaller of its bodies, whichever was clicked first") {
    Scenario scenario = cubesAt({{0, 1, 0}, {1, 1, 0}});
    scenario.scene.bodies.back().def.shape = box({0.4, 0.4, 1});
    Workshop shop(scenario);
    const std::array<Vec3, 2> faces{{{0, 1, 0.5}, {1, 1, 0.5}}};
    const std::size_t first = GENERATE(0U, 1U);
    shop.join(JointKind::Hinge, faces.at(first), faces.at(1 - first));
    shop.session.selectItems({shop.item("b")});
    setPosition(shop.session, 1, 3, false);
    CHECK(shop.lastJoint().def.anchor.y == Approx(3));
    shop.session.selectItems({shop.item("a")});
    setPosition(shop.session, 1, 5, false);
    CHECK(shop.lastJoint().def.anchor.y == Approx(3));
    CHECK(shop.widestGap() < 1e-5);
}
