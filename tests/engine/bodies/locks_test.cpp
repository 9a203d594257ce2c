// Bodies with locked axes.
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr Axes kAll{true, true, true};

/// It then moves only in its x-y plane.
BodyDef planar(BodyDef def) {
    def.lockedTranslation = {.z = true};
    def.lockedRotation = {.x = true, .y = true};
    return def;
}

}  // namespace

TEST_CASE("Planar bodies keep exactly to their planes in a pile with free ones, which gains no energy") {
    const std::uint32_t seed = GENERATE(1U, 2U, 3U);
    Dice dice(seed);
    Lab lab;
    lab.add(ground());
    std::vector<std::pair<BodyId, BodyDef>> locked;
    for (std::uint32_t i = 0; i < 24; ++i) {
        const BodyDef def{.shape = dice.convex(i, 0.4),
                          .position = dice.vector(-0.2, 0.2) + Vec3{0, 1 + 1.5 * i, 0},
                          .orientation = dice.rotation(),
                          .angularVelocity = dice.vector(-3, 3)};
        const BodyId body = lab.add(i % 3 == 0 ? def : planar(def));
        if (i % 3 != 0) locked.emplace_back(body, def);
    }
    const double energy = lab.energy();
    std::vector<double> depths;
    depths.reserve(locked.size());
    for (const auto& [body, def] : locked) depths.push_back(lab.center(body).z);
    CHECK(lab.peak(6, [&] { return lab.energy(); }) < 1.002 * energy);
    for (std::size_t i = 0; i < locked.size(); ++i) {
        const auto& [body, def] = locked[i];
        CHECK(lab.center(body).z == depths[i]);
        CHECK((lab.pose(body).orientation * glm::conjugate(def.orientation) * Vec3{0, 0, 1}).z == within(1e-9, 1));
        CHECK(lab.bounds(body).low.y > -0.01);
    }
}

TEST_CASE("A body that can turn about one skew axis has its moment about that axis") {
    const Quat turn = Dice(8).rotation();
    const Vec3 axis = glm::conjugate(turn) * Vec3{0, 1, 0};
    const double moment = glm::dot(axis * axis, Vec3{13, 10, 5});
    Lab lab(kWeightless);
    const BodyId body = lab.add({.shape = box({1, 2, 3}),
                                 .orientation = turn,
                                 .mass = 12,
                                 .torque = {50, 20, -70},
                                 .lockedRotation = {.x = true, .z = true}});
    lab.run(2);
    CHECK(glm::distance(lab.spin(body), Vec3{0, 40 / moment, 0}) < 1e-3);
}

TEST_CASE("A body that tumbles with one axis locked keeps its energy") {
    Lab lab(kWeightless);
    const BodyId body = lab.add({.shape = box({0.1, 2, 0.6}),
                                 .orientation = Dice(3).rotation(),
                                 .angularVelocity = {4, 9, -3},
                                 .lockedRotation = {.y = true}});
    const double energy = lab.energy();
    CHECK(lab.peak(10, [&] { return std::abs(lab.energy() / energy - 1); }) < 0.005);
    CHECK(lab.spin(body).y == 0);
}

TEST_CASE("A ball that cannot turn slides down a slope at g (sin - μ cos)") {
    Lab lab;
    const BodyId ball =
        addOnSlope(lab, 0.5, {.shape = sphere(0.5), .position = {0, 0.5, 0}, .friction = 0.3, .lockedRotation = kAll});
    CHECK(lab.steadyAcceleration(ball) == withinPercent(1, kG * (std::sin(0.5) - 0.3 * std::cos(0.5))));
}

TEST_CASE("A plunger drives a wedge out by the law of the inclined plane") {
    Lab lab;
    lab.add(ground(0));
    const Shape shape = hull({{0, 0, -1}, {0, 0, 1}, {-8, 0, -1}, {-8, 0, 1}, {0, 4, -1}, {0, 4, 1}});
    const BodyId wedge = lab.add({.shape = shape, .mass = 3, .friction = 0});
    lab.add({.shape = sphere(0.2),
             .position = {-2, 3 + 0.2 * std::sqrt(1.25), 0},
             .mass = 2,
             .friction = 0,
             .lockedTranslation = {.x = true, .z = true}});
    lab.run(1);
    // a = m g tan / (M + m tan²)
    CHECK(lab.velocity(wedge).x == withinPercent(1, 2 * kG * 0.5 / (3 + 2 * 0.25)));
}

TEST_CASE("A light body that is locked in place stops a heavy one, bears jelly, and ignores pushes") {
    const double softness = GENERATE(0.0, 1.0);
    Lab lab;
    const BodyId shelf =
        lab.add({.shape = box({3, 0.2, 3}), .mass = 0.1, .lockedTranslation = kAll, .lockedRotation = kAll});
    const BodyId load =
        lab.add({.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {0.5, 2, 0}, .softness = softness});
    lab.applyImpulse(shelf, Vec3{9}, Vec3{1, 0, 0});
    lab.setVelocity(shelf, Vec3{1}, Vec3{1});
    lab.run(4);
    CHECK(lab.center(shelf) == Vec3{0});
    CHECK(lab.center(load).y == within(0.015, 0.6));
}

TEST_CASE("A planar pendulum has the same period on any joint, though that repeats its locks") {
    const JointType type = GENERATE(JointType::Ball, JointType::Hinge, JointType::General);
    Lab lab;
    const BodyId bob = lab.add(planar({.shape = sphere(0.1), .position = rotationBy({0, 0, 0.1}) * Vec3{0, -1, 0}}));
    JointDef def{.type = type, .a = bob, .axis = {0, 0, 1}};
    if (type == JointType::General) def.angular.x = JointAxis{};
    const JointId joint = lab.join(def);
    CHECK(lab.period(9, [&] { return lab.center(bob).x; }) == withinPercent(0.5, 2 * kPi * std::sqrt(1.004 / kG)));
    CHECK(glm::length(lab.jointState(joint).force) == withinPercent(3, lab.state(bob).mass * kG));
}

TEST_CASE("A rod between two bodies on crossed rails moves them as a ladder slides") {
    Lab lab;
    const BodyId top = lab.add(
        {.shape = sphere(0.05), .position = {0, 0.8, 0}, .mass = 1, .lockedTranslation = {.x = true, .z = true}});
    const BodyId foot = lab.add(
        {.shape = sphere(0.05), .position = {0.6, 0, 0}, .mass = 1, .lockedTranslation = {.y = true, .z = true}});
    lab.join(
        {.type = JointType::Distance, .a = top, .b = foot, .anchor = lab.center(top), .anchorB = lab.center(foot)});
    // As the rod passes the level, the top has all that it has lost in height.
    CHECK(lab.peak(0.7, [&] { return lab.speed(top); }) >= 0.99 * std::sqrt(2 * kG * 0.8));
    CHECK(lab.peak(3, [&] { return std::abs(glm::distance(lab.center(top), lab.center(foot)) - 1); }) < 0.003);
    CHECK(lab.energy() == withinPercent(3, kG * 0.8));
}

TEST_CASE("A body on a rail is not shot along it by a floor that is a hair off level", "[kMinMobility]") {
    Lab lab;
    lab.add({.type = BodyType::Kinematic,
             .shape = box({40, 2, 40}),
             .position = {0, -1.5, 0},
             .orientation = rotationBy({0, 0, 1e-3}),
             .velocity = {0, 0.1, 0},
             .friction = 0});
    const BodyId ball = lab.add({.shape = sphere(0.5), .lockedTranslation = {.y = true}});
    CHECK(lab.peak(1, [&] { return lab.speed(ball); }) < 0.1);
}

TEST_CASE("A joint that the locks do not let close throws nothing about") {
    Lab lab;
    const BodyId body = lab.add({.shape = box(Vec3{1}), .orientation = Dice(1).rotation(), .lockedTranslation = kAll});
    lab.join({.type = JointType::Distance, .a = body, .anchorB = Vec3{3, 0, 0}, .length = 1});
    CHECK(lab.peak(2, [&] { return glm::length(lab.spin(body)); }) < 0.01);
}
