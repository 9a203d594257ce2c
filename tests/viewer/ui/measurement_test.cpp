#include "ui/measurement.hpp"

#include <sinew/internal/text.hpp>

#include "mouse_fixture.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "ui/document/joint_design.hpp"
#include "ui/selection_geometry.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

constexpr double kWeight = 1000 * kEarthGravity;  ///< N, of a cube

std::string exported(MouseFixture& editor) {
    const TempFolder folder;
    editor.exporting.emplace(editor.session, folder / "a.csv", nullptr);
    while (editor.exporting) editor.update(0);
    return folder.read("a.csv");
}

}  // namespace

TEST_CASE("on a slope, the normal force is m g cos a, and friction holds a body or takes μ of that") {
    const double angle = GENERATE(0.0, 0.3, 0.8);
    CAPTURE(angle);
    Scenario scenario = cubesAt({{0, 0.1, 0}});
    scenario.scene.settings.gravity = Vec3{std::sin(angle), -std::cos(angle), 0} * kEarthGravity;
    scenario.scene.bodies.back().def = {.shape = box({2, 0.2, 2}), .position = {0, 0.1, 0}, .mass = 1000};
    MouseFixture editor({scenario});
    editor.run(90);
    const glm::dvec4 forces = readingOf(editor.session.stage(), {editor.item("a")})[Quantity::Forces];
    const double friction = std::min(std::sin(angle), 0.6 * std::cos(angle));
    CHECK(forces[0] == Approx(kWeight * std::cos(angle)).epsilon(0.005));
    CHECK(forces[1] == Approx(kWeight * friction).margin(0.005 * kWeight));
    CHECK(forces[3] == Approx(kWeight * (std::sin(angle) - friction)).margin(0.005 * kWeight));
    const bool slides = angle > std::atan(0.6);
    for (const Contact& contact : editor.session.stage().world().contacts()) CHECK(contact.sliding == slides);
}

TEST_CASE("a contact that does not move is not sliding, even with no friction to spare") {
    Scenario scenario = cubesAt({{0, 0.5, 0}});
    scenario.scene.bodies.back().def.friction = 0;
    MouseFixture editor({scenario});
    editor.run(GENERATE(15, 120));
    REQUIRE_FALSE(editor.session.stage().world().contacts().empty());
    for (const Contact& contact : editor.session.stage().world().contacts()) CHECK_FALSE(contact.sliding);
}

TEST_CASE("a joint carries the weight that hangs on it, and the arrows on the body balance") {
    MouseFixture editor({cubesAt({{0, 2, 0}})});
    ItemId rod = ItemId::None;
    editor.session.edit("join", [&](Document& document) {
        rod = join(document, JointKind::Rod, {editor.item("a"), {0, 2.5, 0}}, {ItemId::None, {0, 4, 0}});
    });
    editor.run(120);
    CHECK(readingOf(editor.session.stage(), {rod, true})[Quantity::Load].y == Approx(kWeight).epsilon(0.005));
    editor.session.select({editor.id("a")});
    editor.session.view.arrows = true;
    Vec3 sum{0};
    double length = 0;
    for (const DebugGeometry::Line& arrow : selectionGeometry(editor.session, 0).lines) {
        sum += arrow.to - arrow.from;
        length += glm::distance(arrow.to, arrow.from);
    }
    CHECK(glm::length(sum) < 0.01 * length);
}

TEST_CASE("a body that is selected after a run has its whole past, and the run is not disturbed") {
    Scenario scenario = cubesAt({{0, 30, 0}});
    scenario.scene.bodies.back().def.velocity.x = 3;
    MouseFixture editor({scenario});
    editor.run(100);
    const Vec3 now = editor.center("a");
    editor.session.select({editor.id("a")});
    while (editor.session.measureSince(0, 0)) {
    }
    CHECK(editor.center("a") == now);
    editor.run(20);
    for (std::uint64_t step = 0; step < 120; ++step) {
        const Reading& reading = editor.session.playback().timeline().record(step).stats[0].readings.at(0);
        REQUIRE(reading[Quantity::Velocity].y == Approx(-kEarthGravity * static_cast<double>(step + 1) / 60));
        REQUIRE(reading[Quantity::Energy][2] == Approx(30 * kWeight + 1000 * 4.5).epsilon(0.003));
    }
    editor.session.view.trails = true;
    const DebugGeometry trail = selectionGeometry(editor.session, 0);
    REQUIRE(trail.lines.size() == 119);
    for (const DebugGeometry::Line& line : trail.lines)
        REQUIRE(line.to.y == Approx(30 - kEarthGravity * std::pow(line.to.x / 3, 2) / 2).margin(0.05));
}

TEST_CASE("a CSV table has a row for each step, and no name can start or end a cell") {
    Scenario scenario = cubesAt({{0, 30, 0}});
    scenario.scene.bodies.back().name = "=1+1\",@a;-2\n\t箱";
    MouseFixture editor({scenario});
    editor.run(60);
    CHECK_THAT(exported(editor), ContainsSubstring("total energy (J)"));
    editor.session.select(foregroundBodies(editor.session.stage()));
    const std::string table = exported(editor);
    const std::vector<std::string_view> rows = split(table, "\n");
    REQUIRE(rows.size() == 1 + 61 + 1);
    CHECK_THAT(std::string(rows[0]), ContainsSubstring(R"(time (s),"position x (m) of =1+1"",@a -2  箱","position y)"));
    const std::vector<std::string_view> last = split(rows[61], ",");
    CHECK(last[0] == "1");
    CHECK(std::stod(std::string(last[5])) == Approx(-kEarthGravity));
}
