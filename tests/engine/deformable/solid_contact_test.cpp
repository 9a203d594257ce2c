// Soft solids of awkward shapes, dropped, piled, thrown, rolled and crushed.
#include "deformables.hpp"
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

/// At a few metres and some tens of radians a second.
void toss(Lab& lab, BodyId body, Dice& dice) {
    const Vec3 spin = dice.vector(-25, 25);
    lab.setVelocity(body, dice.vector(-4, 4), spin);
}

}  // namespace

TEST_CASE("a soft body of any shape lands without sinking in, and falls asleep", "[kViscosity]") {
    const std::string name = GENERATE("cube", "plate", "rod", "ring", "stool", "arm");
    const Shape shape = shapeNamed(name);
    Dice dice(7);
    for (const double softness : {0.1, 0.4, 0.7, 1.0}) {
        CAPTURE(name, softness);
        Lab lab{Settings{.threads = 1}};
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
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    Dice dice(7);
    for (int i = 0; i < 6; ++i)
        lab.add(jelly(shape, 0.6, Vec3{0, 1 + 1.8 * i, 0} + dice.vector(-0.1, 0.1), dice.rotation()));
    lab.run(20);
    CHECK(debug::totals(lab).awakeBodies == 0);
    CHECK(debug::totals(lab).deepestOverlap < 0.01);
}

TEST_CASE("a pile of thin things that are soft enough to fold falls asleep, on a floor or on ridges",
          "[kMaxRestingDrift]") {
    const auto [name, softness] = GENERATE(std::pair("plate", 2.0), std::pair("plate", 3.0), std::pair("stool", 0.5));
    const bool hasRidges = GENERATE(false, true);
    CAPTURE(name, softness, hasRidges);
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    for (int i = -4; i <= 4 && hasRidges; ++i) {
        BodyDef ridge = fixedBox({0.2, 0.2, 4}, kX * (0.3 * i));
        ridge.orientation = rotationBy(kZ * (kPi / 4));
        lab.add(ridge);
    }
    Dice dice(7);
    for (int i = 0; i < 4; ++i) {
        const Vec3 position = Vec3{0, 0.9 + 1.45 * i, 0} + dice.vector(-0.1, 0.1);
        lab.add(jelly(shapeNamed(name), softness, position, dice.rotation()));
    }
    CHECK(fallsAsleep(lab, 12));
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
    CHECK(lab.bounds(load).low.y > 0);
    CHECK(lab.bounds(body).low.y > -0.01);
    CHECK(lab.bounds(body).high.y < lab.bounds(load).low.y + 0.01);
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

TEST_CASE("a nearly stiff body bounces about as little as a rigid one, and jelly bounces",
          "[kDampingRatio][kCreepTime]") {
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

TEST_CASE("two jellies that collide squash, recover and keep their momentum") {
    Lab lab{kWeightless};
    const BodyId a = lab.add(jelly(box(Vec3{1}), 1, {0, 0, -1}));
    const BodyId b = lab.add(jelly(box(Vec3{1}), 1, {0.25, -0.2, 1}));
    lab.setVelocity(a, {0, 0, 6});
    lab.setVelocity(b, {0, 0, -4});
    SECTION("squash") {
        CHECK(lab.peak(1, [&] { return std::min(strain(lab, a), strain(lab, b)); }) > 0.05);
    }
    SECTION("recover") {
        CHECK(lab.trough(6, [&] { return glm::distance(lab.center(a), lab.center(b)); }) > 0.4);
        CHECK(worse(strain(lab, a), strain(lab, b)) < 0.01);
        CHECK(glm::distance(lab.velocity(a) + lab.velocity(b), Vec3{0, 0, 6 - 4}) < 0.01);
    }
}

TEST_CASE("stacked jellies fall asleep, with the lowest squashed the most", "[kMaxwellStiffness][kSurfaceSlack]") {
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    const std::vector<BodyId> jellies = lab.addAll(tower(3, jelly(box(Vec3{1}), 0.5, Vec3{0})));
    lab.run(15);
    CHECK(lab.center(jellies.back()).y == within(0.1, 2.5));
    CHECK(strain(lab, jellies.front()) > strain(lab, jellies.back()));
    for (const BodyId body : jellies) CHECK(lab.state(body).asleep);
}

TEST_CASE("rolling resistance stops a soft ball where it would a stiff one") {
    Lab lab;
    lab.add(ground());
    const BodyId ball = lab.add({.type = BodyType::Skeleton,
                                 .shape = sphere(0.5),
                                 .position = {0, 0.5, 0},
                                 .velocity = {2, 0, 0},
                                 .angularVelocity = {0, 0, -4},
                                 .rollingResistance = 0.1,
                                 .softness = 0.3});
    lab.run(5);
    const double distance = 2 * 2 / (2 * 0.1 * 9.81 / 1.4);
    CHECK(std::abs(lab.center(ball).x / distance - 1) < 0.1);
    CHECK(glm::length(lab.velocity(ball)) < 0.01);
}

TEST_CASE("a small jelly bounces alike at any step rate") {
    const auto reboundAt = [](double rate) {
        Lab lab{Settings{.gravity = kWeightless, .rate = rate, .sleep = false, .threads = 1}};
        lab.add(ground());
        const BodyId body = lab.add(jelly(box(Vec3{0.05}), 1, {0, 0.03, 0}));
        lab.setVelocity(body, {0, -0.3, 0});
        lab.run(0.5);
        return lab.velocity(body).y;
    };
    CHECK(reboundAt(60) == withinPercent(20, reboundAt(960)));
}

TEST_CASE("a rolling jelly ball pays for its dent with its speed") {
    const double radius = 0.5;
    Lab lab;
    lab.add(ground());
    const BodyId ball = lab.add(jelly(sphere(radius), 1, {0, radius, 0}));
    lab.setVelocity(ball, {2, 0, 0}, {0, 0, -2 / radius});
    // Hertz's dent is 5 cm. A resistance whose arm is a twentieth of that slows a ball by 5/7 g arm / radius.
    CHECK(-lab.steadyAcceleration(ball) > 5.0 / 7 * kG * (0.05 / 20) / radius);
}

TEST_CASE("a jelly slides off a smooth one, however slowly") {
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    lab.add(jelly(box({1, 0.5, 1}), 0.3, kY * 0.25));
    BodyDef slider = jelly(box(Vec3{0.2}), 0.3, {0.45, 0.6, 0});
    slider.friction = 0;
    slider.velocity = kX * 0.02;
    const BodyId body = lab.add(slider);
    // At the latest, its back passes the edge after 7.5 s.
    CHECK(lab.trough(8, [&] { return lab.center(body).y; }) < 0.2);
}

TEST_CASE("a jelly that slides off a table falls") {
    BodyDef def = jelly(box(Vec3{1}), 0.5, {0, 0.5, 0});
    def.friction = 0;
    def.velocity = {0.5, 0, 0};
    Lab lab;
    lab.add(fixedBox({2, 1, 2}, {0, -0.5, 0}));
    const BodyId body = lab.add(def);
    lab.run(3.5);
    // At the latest, its back passes the edge after 3 s.
    CHECK(lab.center(body).y < 0.5 - kG * square(0.5) / 2);
}

TEST_CASE("a jelly that slides slowly on ice does not fall asleep") {
    const double speed = GENERATE(0.02, 0.1);
    Lab lab{Settings{.threads = 1}};
    lab.add(ground(0));
    const BodyId body = lab.add(jelly(box(Vec3{1}), 0.5, {0, 0.5, 0}));
    lab.setVelocity(body, {speed, 0, 0});
    lab.run(6);
    CHECK(lab.center(body).x == withinPercent(1, 6 * speed));
}

TEST_CASE("the edge of a soft wedge rests on both sides of a groove") {
    const auto side = [](double angle) {
        const Quat tilt = rotationBy({0, 0, angle});
        return ShapePart{.shape = box({4, 1, 4}), .position = tilt * Vec3{0, -0.5, 0}, .orientation = tilt};
    };
    const Shape shape =
        hull({{0, 0, -0.5}, {0, 0, 0.5}, {0.4, 1, 0.5}, {-0.4, 1, 0.5}, {0.4, 1, -0.5}, {-0.4, 1, -0.5}});
    Lab lab;
    lab.add({.type = BodyType::Static, .shape = compound({side(0.5), side(-0.5)}), .friction = 0});
    const BodyId wedge = lab.add(jelly(shape, 0.2, {0, 0.02, 0}));
    // Its edge is rounded by a twentieth of a cell, and a round edge rests this far above the bottom.
    const double lift = 1.0 / 3 / 20 * (1 / std::cos(0.5) - 1);
    CHECK(lab.trough(0.5, [&] { return lab.bounds(wedge).low.y; }) == within(1e-3, lift));
}

TEST_CASE("a heavy ball does not drive a soft mat into the ground") {
    Lab lab;
    lab.add(ground());
    const BodyId mat = lab.add(jelly(box({1, 0.02, 1}), 1, {0, 0.01, 0}));
    lab.add({.shape = sphere(0.2), .position = {0, 0.5, 0}, .velocity = {0, -20, 0}, .mass = 500});
    lab.run(1);
    CHECK(lab.center(mat).y > 0);
}

TEST_CASE("a fast jelly is stopped at the ground, and not short of it", "[kMaxSurfacePasses][kImpactCourantNumber]") {
    const double speed = GENERATE(100.0, 300.0);
    Lab lab{kWeightless};
    lab.add(ground());
    const BodyId ball = lab.add(jelly(sphere(0.5), 1, {0, speed / 30, 0}));
    lab.setVelocity(ball, {0, -speed, 0});
    CHECK(lab.trough(0.3, [&] { return lab.bounds(ball).low.y; }) == within(0.01, 0));
}

TEST_CASE("a jelly of any size that starts in the ground leaves it at a walking pace", "[kDepenetrationSpeed]") {
    const double size = GENERATE(1.0, 10.0);
    Lab lab{kWeightless};
    lab.add(ground());
    const BodyId body = lab.add(jelly(box(Vec3{size}), 1, {0, 0.2 * size, 0}));
    const double start = lab.center(body).y;
    // It is lifted with no velocity, so its speed alone would miss a jump.
    CHECK(lab.peak(4, [&] { return worse(lab.speed(body), (lab.center(body).y - start) / lab.time()); }) < 2);
    CHECK(lab.bounds(body).low.y > -0.01 * size);
}

TEST_CASE("a jelly that starts in the ground is lifted out with a bounded force") {
    Lab lab{Settings{.gravity = kWeightless, .rate = 960, .sleep = false, .threads = 1}};
    lab.add(ground());
    const BodyId body = lab.add(jelly(box(Vec3{1}), 0.1, {0, 0.2, 0}));
    CHECK(lab.peak(0.1, [&] { return lab.speed(body) / lab.time(); }) < 10 * kG);
}

TEST_CASE("the upper arm of a hairpin droops across the gap, and rests on the lower") {
    const Shape arm = box({1.5, 0.15, 0.4});
    const Shape hairpin =
        compound({{arm, {0, 0.075, 0}}, {arm, {0, 0.375, 0}}, {box({0.15, 0.15, 0.4}), {-0.675, 0.225, 0}}});
    BodyDef def = jelly(hairpin, GENERATE(0.6, 1.5));
    def.damping = 2;
    CAPTURE(def.softness);
    Lab lab;
    lab.addAll({ground(), def});
    // Alone, it would droop by more than twice the gap.
    CHECK(lab.trough(2.5, [&] { return topAt(lab, 0.65, 0); }) > 0.28);
    CHECK(topAt(lab, 0.65, 0) == within(0.02, 0.31));
}

TEST_CASE("a jelly on a slope obeys Coulomb's law") {
    constexpr double kSlope = 0.35;
    BodyDef def = jelly(box({0.8, 0.3, 0.8}), 0.7, {0, 0.15, 0});
    def.friction = GENERATE(0.0, 0.2, 0.5);
    CAPTURE(def.friction);
    Lab lab;
    const BodyId body = addOnSlope(lab, kSlope, def);
    CHECK(lab.steadyAcceleration(body) ==
          within(0.05, kG * std::max(std::sin(kSlope) - def.friction * std::cos(kSlope), 0.0)));
}

TEST_CASE("a firm ball rolls down a slope at 5/7 of the acceleration of ice") {
    constexpr double kSlope = 0.2;
    Lab lab;
    const BodyId ball = addOnSlope(lab, kSlope, jelly(sphere(0.4), 0.2, {0, 0.4, 0}));
    CHECK(lab.steadyAcceleration(ball) == withinPercent(5, 5.0 / 7 * kG * std::sin(kSlope)));
    CHECK(glm::length(lab.spin(ball)) * 0.4 == withinPercent(2, lab.speed(ball)));
}

TEST_CASE("the ground bears the weight of a jelly and of what stands on it") {
    Lab lab;
    const BodyId floor = lab.add(ground());
    lab.addAll({jelly(box({1, 0.4, 1}), 1, {0, 0.2, 0}),
                jelly(box(Vec3{0.4}), 1, {0.2, 0.6, 0}),
                {.shape = box(Vec3{0.2}), .position = {-0.3, 0.5, 0.1}, .mass = 36}});
    lab.run(2);
    CHECK(loadOn(lab, floor) == withinPercent(1, (400 + 64 + 36) * kG));
}
