// Scenes of soft bodies that go wrong without one constant of tuning.hpp. Each is tagged with that constant.
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

BodyDef softSolid(const Shape& shape, const Vec3& position = Vec3{0}, double softness = 1) {
    return {.type = BodyType::Skeleton, .shape = shape, .position = position, .softness = softness};
}

/// Hangs a weight that collides with nothing from `anchor` on `body`, and pulls it along a rail with `force` (N).
void pullAt(Lab& lab, BodyId body, const Vec3& anchor, const Vec3& force) {
    const BodyId weight =
        lab.add({.shape = sphere(0.1), .position = anchor, .mass = 100, .force = force, .filter = {.mask = 0}});
    lab.join({.a = body, .b = weight, .anchor = anchor});
    lab.join({.type = JointType::Slider, .a = weight, .anchor = anchor, .axis = glm::normalize(force)});
}

/// The least length of any of a body's links, over its rest length.
double shortestLinkRatio(const Lab& lab, BodyId body) {
    const ParticleCloud cloud = lab.particles(body);
    return -greatest(cloud.links, [&](const Link& link) {
        return -glm::distance(cloud.positions[link.a], cloud.positions[link.b]) / link.length.value();
    });
}

}  // namespace

TEST_CASE("a nearly stiff body that starts squashed springs back at once", "[kMinSoftness][kMaxViscosity]") {
    BodyDef def = softSolid(box(Vec3{1}), Vec3{0}, GENERATE(1e-30, 1e-12, 0.01));
    for (const double x : {-0.5, 0.5}) {
        for (const double y : {-0.5, 0.5}) {
            for (const double z : {-0.5, 0.5})
                def.deformation.push_back({.point = {x, y, z}, .offset = {0, -y / 10, 0}});
        }
    }
    Lab lab{kWeightless};
    const BodyId cube = lab.add(def);
    lab.run(0.1);
    CHECK(lab.bounds(cube).high.y - lab.bounds(cube).low.y == withinPercent(0.1, 1));
    CHECK(lab.energy() < 1e-3);
}

TEST_CASE("a body that is too stiff to be seen vibrating takes no substeps for that", "[kMaxSoftSubstepRate]") {
    Lab lab;
    lab.addAll({ground(), softSolid(box(Vec3{1}), {0, 0.5, 0}, 0.01)});
    lab.run(0.5);
    CHECK(debug::islands(lab).at(0).substeps * lab.settings().rate < 1000);
}

TEST_CASE("a small jelly bounces alike at any step rate", "[kAccurateSubstep]") {
    const auto reboundAt = [](double rate) {
        Lab lab{Settings{.gravity = kWeightless, .rate = rate, .sleep = false, .threads = 1}};
        lab.add(ground());
        const BodyId jelly = lab.add(softSolid(box(Vec3{0.05}), {0, 0.03, 0}));
        lab.setVelocity(jelly, {0, -0.3, 0});
        lab.run(0.5);
        return lab.velocity(jelly).y;
    };
    CHECK(reboundAt(60) == withinPercent(20, reboundAt(960)));
}

TEST_CASE("a jelly grows stiffer as it is squashed", "[kCompressionStiffening]") {
    const auto stiffnessUnder = [](double force) {
        Lab lab{kWeightless};
        lab.addAll({ground(0), softSolid(box(Vec3{1}), {0, 0.5, 0})});
        const BodyId press =
            lab.add({.shape = box({2, 0.4, 2}), .position = {0, 1.2, 0}, .damping = 30, .force = {0, -force, 0}});
        lab.join({.type = JointType::Slider, .a = press});
        lab.run(2);
        return force / (1.2 - lab.center(press).y);
    };
    // A cube of rubber (neo-Hookean) that is squashed by a fifth has a secant stiffness of 1.27 times its first.
    CHECK(stiffnessUnder(1e5) > 1.1 * stiffnessUnder(1e4));
}

TEST_CASE("no pull stretches a jelly to twice its length anywhere", "[kMaxStretch]") {
    Lab lab{kWeightless};
    const BodyId rod = lab.add(softSolid(box({0.2, 2, 0.2})));
    lab.join({.a = rod, .anchor = {0, 1, 0}});
    pullAt(lab, rod, {0, -1, 0}, {0, -1e6, 0});
    CHECK(lab.peak(1, [&] { return strain(lab, rod); }) < 1);
}

TEST_CASE("no push squeezes a jelly to a quarter of its length anywhere", "[kMaxCompression]") {
    Lab lab{kWeightless};
    const BodyId sheet = lab.add(softSolid(box({2, 0.1, 2})));
    lab.join({.type = JointType::Fixed, .a = sheet, .anchor = {-0.2, 0, 0}});
    pullAt(lab, sheet, {0.2, 0, 0}, {GENERATE(-1e6, -3e6, -1e7), 0, 0});
    CHECK(lab.trough(1, [&] { return shortestLinkRatio(lab, sheet); }) > 0.25);
}

TEST_CASE("no weight folds a soft rod in two", "[kMaxOffsetFraction]") {
    Lab lab{Vec3{0, -100 * kG, 0}};
    const BodyId rod = lab.add(softSolid(box({2, 0.1, 0.1})));
    lab.join({.type = JointType::Fixed, .a = rod});
    // Held at its middle, with both halves hanging straight down, it would be as tall as they are long.
    CHECK(lab.peak(1, [&] { return lab.bounds(rod).high.y - lab.bounds(rod).low.y; }) < 1);
}

TEST_CASE("a rolling jelly ball pays for its dent with its speed", "[kRollingLossFraction]") {
    const double radius = 0.5;
    Lab lab;
    lab.add(ground());
    const BodyId ball = lab.add(softSolid(sphere(radius), {0, radius, 0}));
    lab.setVelocity(ball, {2, 0, 0}, {0, 0, -2 / radius});
    // Hertz's dent is 5 cm. A resistance whose arm is a twentieth of that slows a ball by 5/7 g arm / radius.
    CHECK(-lab.steadyAcceleration(ball) > 5.0 / 7 * kG * (0.05 / 20) / radius);
}

TEST_CASE("a jelly of any size that starts in the ground leaves it at a walking pace",
          "[kDepenetrationRate][kDepenetrationSpeed]") {
    const double size = GENERATE(1.0, 10.0);
    Lab lab{kWeightless};
    lab.add(ground());
    const BodyId jelly = lab.add(softSolid(box(Vec3{size}), {0, 0.2 * size, 0}));
    CHECK(lab.peak(4, [&] { return lab.speed(jelly); }) < 2);
    CHECK(lab.bounds(jelly).low.y > -0.01 * size);
}

TEST_CASE("a jelly that starts in the ground is lifted out with a bounded force", "[kDepenetrationAcceleration]") {
    Lab lab{Settings{.gravity = kWeightless, .rate = 960, .sleep = false, .threads = 1}};
    lab.add(ground());
    const BodyId jelly = lab.add(softSolid(box(Vec3{1}), {0, 0.2, 0}, 0.1));
    CHECK(lab.peak(0.1, [&] { return lab.speed(jelly) / lab.time(); }) < 10 * kG);
}

TEST_CASE("a jelly that slides off a table falls", "[kMaxContactDrift]") {
    BodyDef def = softSolid(box(Vec3{1}), {0, 0.5, 0}, 0.5);
    def.friction = 0;
    def.velocity = {0.5, 0, 0};
    Lab lab;
    lab.add(fixedBox({2, 1, 2}, {0, -0.5, 0}));
    const BodyId jelly = lab.add(def);
    lab.run(3.5);
    // At the latest, its back passes the edge after 3 s.
    CHECK(lab.center(jelly).y < 0.5 - kG * square(0.5) / 2);
}

TEST_CASE("a jelly that slides slowly on ice does not fall asleep", "[kJitterDistance]") {
    const double speed = GENERATE(0.02, 0.1);
    Lab lab{Settings{.threads = 1}};
    lab.add(ground(0));
    const BodyId jelly = lab.add(softSolid(box(Vec3{1}), {0, 0.5, 0}, 0.5));
    lab.setVelocity(jelly, {speed, 0, 0});
    lab.run(6);
    CHECK(lab.center(jelly).x == withinPercent(1, 6 * speed));
}

TEST_CASE("the edge of a soft wedge rests on both sides of a groove", "[kDuplicateNormalCosine]") {
    const auto side = [](double angle) {
        const Quat tilt = rotationBy({0, 0, angle});
        return ShapePart{.shape = box({4, 1, 4}), .position = tilt * Vec3{0, -0.5, 0}, .orientation = tilt};
    };
    const Shape shape =
        hull({{0, 0, -0.5}, {0, 0, 0.5}, {0.4, 1, 0.5}, {-0.4, 1, 0.5}, {0.4, 1, -0.5}, {-0.4, 1, -0.5}});
    Lab lab;
    lab.add({.type = BodyType::Static, .shape = compound({side(0.5), side(-0.5)}), .friction = 0});
    const BodyId wedge = lab.add(softSolid(shape, {0, 0.02, 0}, 0.2));
    CHECK(lab.trough(0.5, [&] { return lab.bounds(wedge).low.y; }) == within(1e-3, 0));
}

TEST_CASE("a heavy ball does not drive a soft mat into the ground", "[kTangledOuterFraction]") {
    Lab lab;
    lab.add(ground());
    const BodyId mat = lab.add(softSolid(box({1, 0.02, 1}), {0, 0.01, 0}));
    lab.add({.shape = sphere(0.2), .position = {0, 0.5, 0}, .velocity = {0, -20, 0}, .mass = 500});
    lab.run(1);
    CHECK(lab.center(mat).y > 0);
}

TEST_CASE("a fast jelly is stopped at the ground, and not short of it", "[kSoftSweepFraction]") {
    const double speed = GENERATE(100.0, 300.0);
    Lab lab{kWeightless};
    lab.add(ground());
    const BodyId ball = lab.add(softSolid(sphere(0.5), {0, speed / 30, 0}));
    lab.setVelocity(ball, {0, -speed, 0});
    CHECK(lab.trough(0.3, [&] { return lab.bounds(ball).low.y; }) == within(0.01, 0));
}
