// Soft skeletons of awkward shapes, dropped, piled, thrown and crushed.
#include <sinew/debug/internals.hpp>

#include "support/lab.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// A block with a thin arm that stands out along x.
Shape blockWithArm() {
    return compound({{.shape = box(Vec3{0.6})}, {.shape = box({0.4, 0.05, 0.05}), .position = {0.5, 0.1, 0}}});
}

Shape stool() {
    std::vector<ShapePart> parts{{.shape = box({0.8, 0.08, 0.8}), .position = {0, 0.3, 0}}};
    for (const double x : {-0.35, 0.35}) {
        for (const double z : {-0.35, 0.35}) parts.push_back({.shape = box({0.08, 0.6, 0.08}), .position = {x, 0, z}});
    }
    return compound(parts);
}

/// Each is about a metre long.
Shape shapeNamed(const std::string& name) {
    if (name == "plate") return box({1, 0.04, 1});
    if (name == "rod") return box({1.2, 0.06, 0.06});
    if (name == "ring") return mesh(torusMesh(0.4, 0.1));
    if (name == "stool") return stool();
    return name == "arm" ? blockWithArm() : box(Vec3{1});
}

BodyDef jelly(const Shape& shape, double softness, const Vec3& position, const Quat& orientation = kNoRotation) {
    return {.type = BodyType::Skeleton,
            .shape = shape,
            .position = position,
            .orientation = orientation,
            .softness = softness};
}

/// At a few metres and some tens of radians a second.
void toss(Lab& lab, BodyId body, Dice& dice) {
    const Vec3 spin = dice.vector(-25, 25);
    lab.setVelocity(body, dice.vector(-4, 4), spin);
}

}  // namespace

TEST_CASE("a soft body of any shape lands without sinking in, and falls asleep") {
    const std::string name = GENERATE("cube", "plate", "rod", "ring", "stool", "arm");
    const Shape shape = shapeNamed(name);
    Dice dice(7);
    for (const double softness : {0.1, 0.4, 0.7, 1.0}) {
        CAPTURE(name, softness);
        Lab lab{Settings{}};
        lab.add(ground());
        const BodyId body = lab.add(jelly(shape, softness, {0, 2, 0}, dice.rotation()));
        CHECK(lab.trough(15, [&] { return lab.bounds(body).low.y; }) > -0.06);
        CHECK(lab.bounds(body).low.y > -0.003);
        CHECK(lab.state(body).asleep);
    }
}

TEST_CASE("a pile of soft bodies falls asleep") {
    const std::string name = GENERATE("cube", "ring", "stool");
    CAPTURE(name);
    const Shape shape = shapeNamed(name);
    Lab lab{Settings{}};
    lab.add(ground());
    Dice dice(7);
    for (int i = 0; i < 6; ++i)
        lab.add(jelly(shape, 0.6, Vec3{0, 1 + 1.8 * i, 0} + dice.vector(-0.1, 0.1), dice.rotation()));
    lab.run(20);
    CHECK(debug::totals(lab).awakeBodies == 0);
    CHECK(debug::totals(lab).deepestOverlap < 0.01);
}

TEST_CASE("no part of a thrown soft body is left behind a thin wall") {
    const std::string name = GENERATE("plate", "rod", "ring", "stool", "arm");
    const Shape shape = shapeNamed(name);
    Dice dice(7);
    for (const double speed : {10.0, 30.0, 100.0}) {
        for (const double softness : {0.3, 1.0}) {
            CAPTURE(name, speed, softness);
            Lab lab{kWeightless};
            lab.add(thinWall());
            const BodyId body = lab.add(jelly(shape, softness, {dice.between(-5, -3), 0, 0}, dice.rotation()));
            lab.setVelocity(body, {speed, 0, 0}, Vec3{0});
            CHECK(lab.peak(0.8, [&] { return lab.bounds(body).high.x; }) < 0.05);
            CHECK(lab.bounds(body).high.x < 0);
        }
    }
}

TEST_CASE("a crushed soft body gives its load no energy, and recovers") {
    const std::string name = GENERATE("cube", "plate", "ring");
    const double ratio = GENERATE(100.0, 1000.0);
    CAPTURE(name, ratio);
    Lab lab;
    lab.add(ground());
    BodyDef def = jelly(shapeNamed(name), 0.6, Vec3{0});
    const Aabb built = [&] {
        Lab empty;
        return empty.bounds(empty.add(def));
    }();
    def.position.y = -built.low.y;
    const BodyId body = lab.add(def);
    const Vec3 start{0, sizeOf(built).y + 0.25, 0};
    const BodyId load = lab.add({.shape = box({2, 0.5, 2}), .position = start, .mass = ratio * lab.state(body).mass});
    lab.join({.type = JointType::Slider, .a = load, .anchor = start, .axis = {0, 1, 0}});
    CHECK(lab.peak(3, [&] { return lab.center(load).y; }) <= start.y);
    CHECK(lab.bounds(load).low.y > 0.3 * sizeOf(built).y);
    lab.remove(load);
    // Friction could hold its base spread.
    lab.setPose(body, {{0, 1000, 0}});
    lab.run(4);
    CHECK(strain(lab, body) < 0.02);
}

TEST_CASE("soft bodies that start inside others part gently") {
    const std::string name = GENERATE("cube", "ring", "stool");
    const Shape shape = shapeNamed(name);
    Dice dice(7);
    for (const double softness : {0.2, 1.0}) {
        for (const double other : {0.0, 0.5}) {
            CAPTURE(name, softness, other);
            Lab lab{kWeightless};
            const BodyId a = lab.add(jelly(shape, softness, Vec3{0}, dice.rotation()));
            const BodyId b = lab.add(jelly(box(Vec3{1}), other, dice.vector(-0.2, 0.2), dice.rotation()));
            CHECK(lab.peak(3, [&] { return worse(lab.speed(a), lab.speed(b)); }) < 5);
        }
    }
}

TEST_CASE("a jelly ball or drum rolls on the ground at any speed") {
    const bool drum = GENERATE(false, true);
    const double speed = GENERATE(1.0, 8.0, 25.0);
    CAPTURE(drum, speed);
    Lab lab;
    lab.add(ground());
    const BodyId body =
        lab.add(jelly(drum ? cylinder(0.5, 0.6) : sphere(0.5), 1, {-75, 0.5, 0}, rotationBy({kPi / 2, 0, 0})));
    lab.setVelocity(body, {speed, 0, 0}, {0, 0, -speed / 0.5});
    CHECK(lab.trough(5, [&] { return lab.bounds(body).low.y; }) > -0.025);
    CHECK(lab.velocity(body).x < speed);
    CHECK(lab.center(body).x > -75 + speed);
}

TEST_CASE("a thin limb droops under its own weight far more than the bulk sags") {
    Lab lab;
    lab.add(ground());
    const BodyId body = lab.add(jelly(blockWithArm(), 1, {0, 0.3, 0}));
    const std::vector<Vec3> before = lab.points(body);
    lab.run(5);
    const std::vector<Vec3> after = lab.points(body);
    double tip = 0;
    double bulk = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (before[i].x > 0.65) tip = worse(tip, before[i].y - after[i].y);
        if (before[i].x < 0.25) bulk = worse(bulk, before[i].y - after[i].y);
    }
    CHECK(bulk < 0.015);
    CHECK(tip > 0.03);
}

TEST_CASE("a nearly stiff body bounces about as little as a rigid one, and jelly bounces") {
    const auto rebound = [](double softness) {
        Lab lab;
        lab.add(ground());
        const BodyId body = lab.add(jelly(box(Vec3{1}), softness, {0, 1.5, 0}));
        lab.run(0.5);
        return lab.peak(1, [&] { return lab.center(body).y - 0.5; });
    };
    CHECK(rebound(0.05) < 0.02);
    CHECK(rebound(1) > 0.1);
}

TEST_CASE("a soft rod that is thrown down spinning gains no energy from the ground") {
    Dice dice(7);
    const Shape rod = box({1.5, 0.06, 0.06});
    for (int trial = 0; trial < 12; ++trial) {
        Lab lab;
        lab.add(ground());
        const BodyId body = lab.add(jelly(rod, trial % 2 == 0 ? 0.5 : 1, {0, 1, 0}, dice.rotation()));
        toss(lab, body, dice);
        const double start = lab.energy();
        CHECK(lab.peak(3, [&] { return lab.energy(); }) < 1.02 * start);
    }
}

TEST_CASE("a jelly ball or drum that is thrown down spinning never gains energy from its own recoil") {
    Dice dice(7);
    for (int trial = 0; trial < 12; ++trial) {
        CAPTURE(trial);
        Lab lab;
        lab.add(ground());
        const BodyId body =
            lab.add(jelly(trial % 2 == 0 ? sphere(0.5) : cylinder(0.4, 0.6), 1, {0, 1, 0}, dice.rotation()));
        toss(lab, body, dice);
        double least = lab.energy();
        const auto growth = [&] {
            least = std::min(least, lab.energy());
            return lab.energy() / least;
        };
        CHECK(lab.peak(4, growth) < 1.1);
    }
}

TEST_CASE("a thin rigid cylinder that is thrown spinning onto a jelly gains no energy") {
    Dice dice(7);
    for (int trial = 0; trial < 8; ++trial) {
        CAPTURE(trial);
        Lab lab(kWeightless);
        lab.add(jelly(box({3, 1, 3}), 1, {0, -0.5, 0}));
        const BodyId rod =
            lab.add({.shape = cylinder(0.03, 1.5), .position = {0, 1, 0}, .orientation = dice.rotation()});
        lab.setVelocity(rod, {0, -3, 0}, dice.vector(-10, 10));
        const double start = lab.energy();
        CHECK(lab.peak(1, [&] { return lab.energy(); }) < 1.05 * start);
        CHECK(lab.energy() < 0.99 * start);
    }
}
