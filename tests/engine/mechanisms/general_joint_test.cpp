// The general joint, and joints that change.
#include <sinew/internal/joint_presets.hpp>

#include "mechanisms.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// Its axes are the world's.
JointDef general(BodyId body) { return {.type = JointType::General, .a = body, .axis = kX}; }

std::optional<JointAxis>& axisOf(JointDef& def, int index) {
    return *std::array{&def.linear.x, &def.linear.y, &def.linear.z, &def.angular.x, &def.angular.y, &def.angular.z}
        [static_cast<std::size_t>(index)];
}

double coordinateOf(const JointState& state, int index) {
    return index < 3 ? state.travel[index] : state.angles[index - 3];
}

}  // namespace

TEST_CASE("in all 64 patterns, side by side, each sprung axis gives by F / k and each locked one holds") {
    Lab lab{kWeightless};
    const Vec3 force{1, -2, 3};
    const Vec3 torque{0.3, 0.2, -0.1};
    std::vector<JointId> joints;
    for (unsigned pattern = 0; pattern < 64; ++pattern) {
        const Vec3 at = kX * (3.0 * pattern);
        JointDef def = general(
            lab.add({.shape = box({1, 0.6, 0.3}), .position = at, .mass = 1, .force = force, .torque = torque}));
        def.anchor = at;
        for (int i = 0; i < 6; ++i) {
            if (((pattern >> i) & 1U) != 0) axisOf(def, i) = JointAxis{.spring = Spring{30, i < 3 ? 10.0 : 3.0}};
        }
        joints.push_back(lab.join(def));
    }
    lab.run(4);
    for (unsigned pattern = 0; pattern < 64; ++pattern) {
        for (int i = 0; i < 6; ++i) {
            CAPTURE(pattern, i);
            const double expected = ((pattern >> i) & 1U) * (i < 3 ? force[i] : torque[i - 3]) / 30;
            CHECK(coordinateOf(lab.jointState(joints[pattern]), i) == within(3e-4, expected));
        }
    }
}

TEST_CASE("free axes keep the momentum and energy of two tumbling bodies") {
    Dice dice(3);
    for (unsigned pattern = 1; pattern < 64; ++pattern) {
        CAPTURE(pattern);
        Lab lab{kWeightless};
        JointDef def = general(lab.add({.shape = box({1, 0.4, 0.2}), .position = kX * 0.6, .mass = 2}));
        def.b = lab.add({.shape = box({0.5, 0.9, 0.3}), .position = -kY * 0.5, .mass = 5});
        def.axis = dice.direction();
        for (int i = 0; i < 6; ++i) {
            if (((pattern >> i) & 1U) != 0) axisOf(def, i) = JointAxis{.spring = Spring{i < 3 ? 100.0 : 8.0}};
        }
        lab.join(def);
        lab.setVelocity(def.a, dice.direction(), dice.direction() * 2.0);
        lab.run(0.3);
        const debug::Totals before = debug::totals(lab);
        const double energy = lab.energy();
        CHECK(lab.peak(5, [&] { return std::abs(lab.energy() / energy - 1); }) < 0.05);
        CHECK(errorOf(debug::totals(lab).momentum, before.momentum) < 1e-3);
        CHECK(glm::distance(debug::totals(lab).angularMomentum, before.angularMomentum) < 0.02);
    }
}

TEST_CASE("a joint that turns about any one of its axes is a hinge, and counts whole turns") {
    const int index = GENERATE(0, 1, 2);
    Lab lab;
    JointDef def = general(lab.add(beam()));
    axisOf(def, 3 + index) = JointAxis{.limits = Limits{0, 9}, .motor = Motor{5, 500}};
    const JointId joint = lab.join(def);
    lab.run(1);
    const Vec3 axis = Mat3{1}[index];
    CHECK(errorOf(lab.spin(def.a), axis * 5.0) < 0.01);
    lab.change(joint, lab.describe(joint));
    lab.run(2);
    CHECK(glm::distance(lab.jointState(joint).angles, axis * 9.0) < 0.01);
    CHECK(errorOf(lab.describe(joint).axisY.value(), kY) < 1e-9);
}

TEST_CASE("a wheel spins at its motor's speed while it is steered right round") {
    Lab lab;
    JointDef def =
        general(lab.add({.shape = cylinder(0.4, 0.2), .orientation = rotationBy(kZ * (kPi / 2)), .mass = 20}));
    def.angular = {.x = JointAxis{.motor = Motor{30, 500}}, .y = JointAxis{.motor = Motor{2, 500}}};
    lab.join(def);
    lab.run(0.5);
    CHECK(lab.peak(7, [&] {
        const Vec3 axle = lab.pose(def.a).orientation * -kY;
        return glm::distance(lab.spin(def.a), axle * 30.0 + kY * 2.0);
    }) < 0.01 * 30);
}

TEST_CASE("a joint with its twist locked passes on a shaft's speed round a bend") {
    Lab lab{kWeightless};
    const Quat bend = rotationBy(kZ * 0.7);
    const Shape shaft = box({1, 0.1, 0.1});
    const BodyId input = lab.add({.shape = shaft, .position = -kX * 0.5});
    const BodyId output = lab.add({.shape = shaft, .position = bend * kX * 0.5, .orientation = bend, .damping = 1});
    lab.join({.type = JointType::Hinge, .a = input, .axis = kX, .motor = Motor{6, 100}});
    lab.join({.type = JointType::Hinge, .a = output, .axis = bend * kX});
    lab.join({.type = JointType::General,
              .a = output,
              .b = input,
              .frames = JointFrames{.a = {-kX * 0.5}, .b = {kX * 0.5}},
              .linear = kFreeAxes,
              .angular = {.y = JointAxis{}, .z = JointAxis{}}});
    lab.run(0.5);
    CHECK(lab.peak(2, [&] { return errorOf(lab.spin(output), bend * kX * 6.0); }) < 0.01);
}

TEST_CASE("the brakes of one joint stop a body together, in one step", "[kMaxJointPasses]") {
    Lab lab{kWeightless};
    JointDef def = general(lab.add({.shape = box(Vec3{0.5}), .position = {0.3, 0.3, 0}, .mass = 1}));
    def.linear.x = def.linear.y = JointAxis{.motor = Motor{.maxForce = 1e4}};
    def.angular.z = JointAxis{.motor = Motor{.maxTorque = 1e4}};
    lab.join(def);
    lab.setVelocity(def.a, kX, kZ * 2.0);
    lab.step();
    CHECK(lab.speed(def.a) < 0.02);
    CHECK(glm::length(lab.spin(def.a)) < 0.04);
}

TEST_CASE("a joint that is changed in every step carries its load as one that is left alone") {
    const auto sag = [](bool changes) {
        Lab lab;
        const BodyId body = lab.add(beam());
        const JointId hinge = lab.join({.type = JointType::Hinge, .a = body, .axis = kZ, .spring = Spring{200, 5}});
        lab.run(2, [&] {
            if (changes) lab.change(hinge, lab.describe(hinge));
        });
        return lab.center(body);
    };
    CHECK(glm::distance(sag(true), sag(false)) < 1e-5);
}

TEST_CASE("a joint's spring, limits, strength, type and bodies change under its handle") {
    const BodyType type = GENERATE(BodyType::Rigid, BodyType::Skeleton);
    Lab lab{Settings{}};
    const BodyDef cube{.type = type, .shape = box(Vec3{0.4}), .mass = 5, .softness = 0.5};
    const BodyId body = lab.add(cube);
    const JointId joint = lab.join({.type = JointType::Fixed, .a = body, .userValue = 7});
    const auto travelAfter = [&](const auto& edit) {
        JointDef def = lab.describe(joint);
        edit(def);
        lab.change(joint, def);
        lab.run(3);
        return lab.jointState(joint).travel.x;
    };
    lab.run(3);
    CHECK(travelAfter([](JointDef& def) {
              def.type = JointType::Slider;
              def.spring = Spring{500, 100};
          }) == within(0.002, -5 * kG / 500));
    CHECK(travelAfter([](JointDef& def) { def.spring.value().rest = 1; }) == within(0.002, 1 - 5 * kG / 500));
    CHECK(travelAfter([](JointDef& def) { def.limits = Limits{0, 0.5}; }) == within(0.004, 0.5));
    const BodyId post = lab.add(fixedBox(Vec3{0.1}, kX * 3.0));
    CHECK(travelAfter([&](JointDef& def) {
              def.b = post;
              def.frames.reset();
          }) == within(0.004, 0.5));
    CHECK(lab.center(body).y == within(0.02, 1));
    CHECK(travelAfter([](JointDef& def) { def.breakForce = 1; }) < -10);
    CHECK(lab.joints() == std::vector{joint});
    CHECK(lab.userValue(joint) == 7);
}

TEST_CASE("a joint that makes no sense is refused by its key, and the old one stays") {
    Lab lab;
    const BodyId body = lab.add(beam());
    const JointId joint = lab.join({.type = JointType::Fixed, .a = body});
    const auto refuses = [&](const char* message, JointDef def) {
        def.a = body;
        CHECK_THROWS_WITH(lab.change(joint, def), ContainsSubstring(message));
        CHECK(lab.describe(joint).type == JointType::Fixed);
    };
    using enum JointType;
    refuses("takes max_force", {.type = Slider, .motor = Motor{.speed = 1, .maxTorque = 5}});
    refuses("takes max_torque", {.type = Hinge, .motor = Motor{.speed = 1, .maxForce = 5}});
    refuses("spring.stiffness must be from 0", {.type = Hinge, .spring = Spring{-1}});
    refuses("break force must be from 0", {.breakForce = std::nan("")});
    refuses("limits: a length cannot be negative", {.type = Distance, .limits = Limits{-1, 1}});
    refuses("only general joints", {.type = Hinge, .linear = {.x = JointAxis{}}});
    refuses("parallel", {.type = General, .axisY = kY * -2.0});
    refuses("radians", {.type = General, .angular = {.y = JointAxis{Limits{-30, 30}}, .z = JointAxis{}}});
}
