// Joints that hold soft solids, rope and cloth.
#include "deformables.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("a soft bar stretches under a hung weight by Hooke's law") {
    constexpr double kLength = 1.8, kWidth = 0.1, kSoftness = 0.3;
    BodyDef def = jelly(box({kWidth, kLength, kWidth}), kSoftness, -kY * (kLength / 2));
    def.resolution = 24;
    Lab lab{kWeightless};
    const BodyId bar = lab.add(def);
    const double force = 0.02 * modulusOf(kSoftness, kLength) * square(kWidth);
    const BodyId weight = lab.add(
        {.shape = sphere(0.1), .position = -kY * (kLength + 0.1), .mass = 100, .damping = 30, .force = -kY * force});
    lab.join({.type = JointType::Fixed, .a = bar});
    lab.join({.type = JointType::Fixed, .a = bar, .b = weight, .anchor = -kY * kLength});
    lab.run(8);
    CHECK(-lab.center(weight).y - (kLength + 0.1) == withinPercent(12, 0.02 * kLength));
}

TEST_CASE("a firm jelly on a ball joint or a hinge is a compound pendulum, and keeps swinging") {
    const JointType type = GENERATE(JointType::Ball, JointType::Hinge);
    CAPTURE(type);
    const Vec3 size{0.3, 0.9, 0.3};
    const Quat tilt = rotationBy(kZ * 0.15);
    Lab lab;
    const BodyId body = lab.add(jelly(box(size), 0.3, tilt * (-kY * (size.y / 2)), tilt));
    lab.join({.type = type, .a = body, .axis = kZ});
    const auto offset = [&] { return lab.center(body).x; };
    const double start = offset();
    const double gyrationSquared = square(size.x) / 12 + square(size.y) / 3;
    CHECK(lab.period(6, offset) == withinPercent(1, 2 * kPi * std::sqrt(gyrationSquared / (kG * size.y / 2))));
    CHECK(lab.peak(2, offset) == withinPercent(5, start));
}

TEST_CASE("a motor turns a jelly at its speed, and its torque gives the angular momentum that it should") {
    Lab lab{kWeightless};
    const BodyId body = lab.add(jelly(box({0.8, 0.3, 0.8}), 0.5));
    lab.join({.type = JointType::Hinge, .a = body, .motor = Motor{.speed = 2, .maxTorque = 40}});
    lab.run(0.5);
    CHECK(debug::totals(lab).angularMomentum.y == withinPercent(3, 40 * 0.5));
    lab.run(2);
    CHECK(lab.spin(body).y == withinPercent(1, 2));
}

TEST_CASE("two jointed jellies that are flung apart stay together, and keep their momentum", "[kMaxPhaseStep]") {
    Lab lab{kWeightless};
    const BodyId a = lab.add(jelly(box(Vec3{0.5}), 1, -kX * 0.25));
    const BodyId b = lab.add(jelly(box(Vec3{0.5}), 0.4, kX * 0.25));
    lab.join({.a = a, .b = b});
    lab.setVelocity(a, {-1, 1, 0});
    lab.setVelocity(b, {2, 0, 0.5});
    const debug::Totals before = debug::totals(lab);
    CHECK(lab.peak(2, [&] { return lab.energy(); }) <= before.kineticEnergy);
    const debug::Totals after = debug::totals(lab);
    CHECK(glm::distance(after.momentum, before.momentum) < 0.001 * glm::length(before.momentum));
    CHECK(glm::distance(after.angularMomentum, before.angularMomentum) < 0.02 * glm::length(before.angularMomentum));
    CHECK(glm::distance(lab.center(a), lab.center(b)) < 0.51);
}

TEST_CASE("a hand lifts a jelly, a rope or a cloth by the point that it holds, and lets it fall again") {
    const int kind = GENERATE(0, 1, 2);
    CAPTURE(kind);
    const Vec3 grip{0.2, 0.02, 0.2};
    const std::array defs{jelly(box(Vec3{0.4}), 1, {0, 0.22, 0}), sheet(6, 0.4, {0, 0.02, 0}),
                          ropeThrough({grip, grip - kX * 0.1, grip - kX * 0.2, grip - kX * 0.3}, 0.1, 0.02)};
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    const BodyId body = lab.add(defs.at(static_cast<std::size_t>(kind)));
    REQUIRE(fallsAsleep(lab, 4));
    const JointId hand = lab.join({.type = JointType::Drag, .a = body, .anchor = grip});
    lab.setTarget(hand, {0.2, 1.5, 0.2});
    lab.run(3);
    CHECK(glm::distance(lab.describe(hand).anchor, Vec3{0.2, 1.5, 0.2}) < 0.05);
    CHECK(lab.bounds(body).low.y > 0.6);
    lab.remove(hand);
    CHECK(lab.trough(1, [&] { return lab.bounds(body).low.y; }) < 0.05);
}

TEST_CASE("a cloth carries a crate by one corner without throwing it") {
    BodyDef def = weave(7, 7, Vec3{0}, Vec3{1, -1, 0} * 0.07, Vec3{-1, -1, 0} * 0.07);
    def.particles.front().pinned = true;
    def.damping = 2;
    const Vec3 corner = def.particles.back().position;
    // The weave locks with a jerk, and what follows is chaotic.
    const double mass = GENERATE(range(2.5, 3.5, 0.1));
    CAPTURE(mass);
    Lab lab;
    const BodyId cloth = lab.add(def);
    const BodyId crate = lab.add({.shape = box(Vec3{0.2}), .position = corner - kY * 0.1, .mass = mass, .damping = 2});
    lab.join({.a = cloth, .b = crate, .anchor = corner});
    REQUIRE(lab.peak(1, [&] { return lab.center(crate).y; }) < corner.y - 0.1);
    // The weave shears until its threads hang straight.
    CHECK(-lab.center(crate).y < 1.02 * 12 * 0.07 * std::sqrt(2.0) + 0.1);
    CHECK(glm::distance(lab.points(cloth).back(), toWorld(lab.pose(crate), kY * 0.1)) < 0.005);
}

TEST_CASE("a rope swings a crate of 50 times a particle's mass") {
    Lab lab;
    const BodyId line = lab.add(rope(11, {0, -0.15, 0}, 0.2));
    const BodyId crate =
        lab.add({.shape = box(Vec3{0.4}), .position = {0, -1.7, 0}, .velocity = {0, 0, 1}, .mass = 10});
    lab.join({.type = JointType::Ball, .a = line, .b = crate, .anchor = {0, -1.5, 0}});
    CHECK(lab.trough(3, [&] { return lab.center(crate).z; }) == withinPercent(15, -std::sqrt(1.7 / kG)));
    CHECK(lab.peak(3, [&] { return glm::length(lab.center(crate)); }) < 1.03 * 1.7);
}

TEST_CASE("a jelly that is pulled or pushed far out of shape stays whole, and recovers") {
    const double force = GENERATE(-1e6, 1e6, 1.02e6, 1.03e6, 1.06e6);  // Some push it through itself.
    CAPTURE(force);
    Lab lab{kWeightless};
    const BodyId rod = lab.add(jelly(box({0.2, 2, 0.2}), 1));
    const JointId top = lab.join({.a = rod, .anchor = kY});
    const BodyId weight =
        lab.add({.shape = sphere(0.1), .position = -kY, .mass = 100, .force = kY * force, .filter = {.mask = 0}});
    lab.join({.a = rod, .b = weight, .anchor = -kY});
    lab.join({.type = JointType::Slider, .a = weight, .anchor = -kY, .limits = Limits{-2, 1.5}});
    CHECK(lab.peak(0.5, [&] { return extentOf(lab, rod).y; }) < 4.5);
    lab.remove(weight);
    lab.remove(top);
    lab.run(2);
    lab.setVelocity(rod, Vec3{0});  // A buckled rod flies off spinning, which would keep it stretched.
    lab.run(6);
    CHECK(strain(lab, rod) < 0.02);
}
