#include "render/overlays.hpp"

#include <algorithm>

#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::viewer;

namespace {

Stage stageAfter(int steps, const std::vector<BodyDef>& bodies) {
    Scene scene = floorScene();
    for (const BodyDef& def : bodies) scene.bodies.push_back({.def = def});
    Stage stage({.scene = scene});
    for (int i = 0; i < steps; ++i) stage.step();
    return stage;
}

Rgba legendColor(Overlay overlay, std::string_view label) {
    const std::vector<LegendEntry> entries = legend(overlay);
    const auto found = std::ranges::find(entries, label, &LegendEntry::label);
    REQUIRE(found != entries.end());
    return found->color;
}

}  // namespace

TEST_CASE("contacts grow with their force, and show sticking and sliding") {
    const Shape cube = box(Vec3{1});
    const Stage stage = stageAfter(10, {{.shape = cube, .position = {-5, 0.5, 0}, .mass = 100},
                                        {.shape = cube, .position = {0, 0.5, 0}, .velocity = {5, 0, 0}, .mass = 1}});
    const auto contactsOf = [&stage](std::size_t entity) {
        return overlayGeometry(stage, {Overlay::Contacts}, {.only = {&stage.entities()[entity].id, 1}}).points;
    };
    REQUIRE(contactsOf(1).size() == 4);
    CHECK(contactsOf(1).at(0).color == legendColor(Overlay::Contacts, "sticking"));
    CHECK(contactsOf(2).at(0).color == legendColor(Overlay::Contacts, "sliding"));

    std::vector<DebugGeometry::Point> all = overlayGeometry(stage, {Overlay::Contacts}).points;
    CHECK(std::ranges::max(all, {}, &DebugGeometry::Point::diameter).at.x < -4);
    CHECK(std::ranges::min(all, {}, &DebugGeometry::Point::diameter).at.x > -1);
}

TEST_CASE("links are coloured by their strain") {
    const auto colorAt = [](double restLength) {
        const BodyDef pair{.type = BodyType::Particles,
                           .particles = {{.position = {0, 1, 0}}, {.position = {1, 1, 0}}},
                           .links = {{0, 1, restLength}}};
        return overlayGeometry(stageAfter(0, {pair}), {Overlay::Links}).lines.at(0).color;
    };
    CHECK(glm::distance(colorAt(0.9), legendColor(Overlay::Links, "5% longer")) < 0.01F);
    CHECK(glm::distance(colorAt(1.0), legendColor(Overlay::Links, "at rest")) < 0.01F);
    CHECK(glm::distance(colorAt(1.1), legendColor(Overlay::Links, "5% shorter")) < 0.01F);
}

TEST_CASE("the strain map has its legend's colours at its legend's strains") {
    const auto [length, label] = GENERATE(table<double, const char*>(
        {{0.5, "-20%"}, {0.8, "-20%"}, {0.98, "-2%"}, {1.0, "0"}, {1.02, "+2%"}, {1.2, "+20%"}, {3.0, "+20%"}}));
    const BodyDef pair{.type = BodyType::Particles,
                       .particles = {{.position = {0, 1, 0}}, {.position = {length, 1, 0}}},
                       .links = {{0, 1, 1.0}}};
    const Rgba color = overlayGeometry(stageAfter(0, {pair}), {Overlay::Strain}).lines.at(0).color;
    CHECK(glm::distance(color, legendColor(Overlay::Strain, label)) < 0.01F);
}

TEST_CASE("the tree is one box at its root, and a box for each body at its last level") {
    std::vector<BodyDef> balls(8, {.shape = sphere(0.5)});
    for (std::size_t i = 0; i < balls.size(); ++i) balls[i].position = {3.0 * static_cast<double>(i), 5, 0};
    const Stage stage = stageAfter(1, balls);
    CHECK(overlayGeometry(stage, {Overlay::Tree}, {.treeLevel = 0}).lines.size() == 12);
    CHECK(overlayGeometry(stage, {Overlay::Tree}, {.treeLevel = treeLevels(stage) - 1}).lines.size() ==
          12 * balls.size());
}

TEST_CASE("a velocity's arrow shows 0.2 s of travel") {
    const Stage stage = stageAfter(0, {{.shape = sphere(0.5), .position = {0, 2, 0}, .velocity = {5, 0, 0}}});
    const DebugGeometry::Line arrow = overlayGeometry(stage, {Overlay::Velocities}).lines.at(0);
    CHECK(glm::distance(arrow.from, Vec3{0, 2, 0}) < 1e-6);
    CHECK(glm::distance(arrow.to, Vec3{1, 2, 0}) < 1e-6);
}

TEST_CASE("no overlay draws points for a body that has just been removed") {
    Stage stage = stageAfter(5, {{.shape = box(Vec3{1}), .position = {0, 0.5, 0}}});
    stage.remove(stage.entities()[1].id);
    for (const Overlay overlay : kEnumValues<Overlay>) {
        CAPTURE(nameOf(overlay));
        CHECK(overlayGeometry(stage, {overlay}).points.empty());
    }
}

TEST_CASE("a joint is coloured by the share of its strength that it carries") {
    const auto colorAt = [](double share) {
        Stage stage = stageAfter(0, {{.shape = sphere(0.1), .position = {0, 2, 0}, .mass = 10}});
        stage.join({.a = stage.entities()[1].id, .anchor = {0, 3, 0}, .breakForce = 98.1 / share});
        for (int i = 0; i < 60; ++i) stage.step();
        return overlayGeometry(stage, {Overlay::Loads}).points.at(0).color;
    };
    const std::vector<LegendEntry> entries = legend(Overlay::Loads);
    CHECK(glm::distance(colorAt(0.001), entries.at(0).color) < 0.01);
    CHECK(glm::distance(colorAt(0.5), entries.at(1).color) < 0.01);
    CHECK(colorAt(2) == entries.back().color);
}
