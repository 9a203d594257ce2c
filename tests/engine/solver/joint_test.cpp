// Joints, motors and the drag joint.
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr Vec3 kAlongZ{0, 0, 1};
/// N m, that it takes to hold the arm level.
constexpr double kArmMoment = 4 * kG * 0.75;

/// 4 kg and 1.5 m long, from the origin along +x.
BodyDef arm() { return {.shape = box({1.5, 0.1, 0.1}), .position = {0.75, 0, 0}, .mass = 4}; }

/// rad, about z from +x.
double bearing(const Lab& lab, BodyId body) { return std::atan2(lab.center(body).y, lab.center(body).x); }

/// Lays `pieces` end to end along +x, each `pitch` long, and joins the first to the world. Returns the last.
BodyId addChain(Lab& lab, Bodies pieces, double pitch, JointType type) {
    std::optional<BodyId> previous;
    Vec3 anchor{0};
    for (BodyDef& piece : pieces) {
        piece.position = anchor + Vec3{pitch / 2, 0, 0};
        const BodyId body = lab.add(piece);
        lab.join({.type = type, .a = body, .b = previous, .anchor = anchor});
        previous = body;
        anchor.x += pitch;
    }
    return previous.value();
}

}  // namespace

TEST_CASE("a pendulum swings with the period that its inertia gives, and keeps its amplitude") {
    const double length = 1.5;
    const double amplitude = 0.2;
    const Vec3 start = rotationBy(kAlongZ * amplitude) * Vec3{0, -length, 0};
    Lab lab;
    const BodyId bob = lab.add({.shape = sphere(0.25), .position = start});
    lab.join({.type = JointType::Ball, .a = bob});
    const auto offset = [&] { return lab.center(bob).x; };
    const double smallSwing = 2 * kPi * std::sqrt((square(length) + 0.4 * square(0.25)) / (kG * length));
    CHECK(lab.period(25, offset) == withinPercent(0.5, smallSwing * (1 + square(amplitude) / 16)));
    CHECK(lab.peak(3, offset) == withinPercent(3, start.x));
}

TEST_CASE("a slender body that hangs by a corner gains no energy as it whirls") {
    Dice dice(7);
    for (const Vec3& size : {Vec3{1.5, 0.06, 0.06}, Vec3{0.2, 0.06, 0.1}}) {
        for (const double softness : {0.0, 0.0, 0.1, 1.0}) {
            CAPTURE(size.x, softness);
            Lab lab;
            const Quat turn = dice.rotation();
            const BodyId body = lab.add(
                {.type = BodyType::Skeleton, .shape = box(size), .orientation = turn, .mass = 1, .softness = softness});
            lab.join({.type = JointType::Ball, .a = body, .anchor = turn * size / 2.0});
            // Its centre starts at y = 0 and at rest. A swing from top to bottom would turn this much energy over.
            const double swing = kG * glm::length(size);
            CHECK(lab.peak(8, [&] { return lab.energy(); }) < 0.05 * swing);
        }
    }
}

TEST_CASE("a tether keeps its length and turns height into speed") {
    const Vec3 start{0, 0, 2.5};
    Lab lab;
    const BodyId bob = lab.add({.shape = sphere(0.15), .position = start});
    lab.join({.type = JointType::Distance, .a = bob, .anchor = start, .anchorB = Vec3{0}});
    CHECK(lab.peak(1.5, [&] { return lab.speed(bob); }) == withinPercent(2, std::sqrt(2 * kG * 2.5)));
    CHECK(lab.peak(3, [&] { return std::abs(glm::length(lab.center(bob)) / 2.5 - 1); }) < 0.005);
}

TEST_CASE("a swinging chain holds 100 times the mass of a link") {
    Bodies pieces(19, {.shape = box({0.38, 0.08, 0.08}), .mass = 0.5});
    pieces.push_back({.shape = sphere(0.2), .mass = 50});
    Lab lab;
    const BodyId weight = addChain(lab, pieces, 0.4, JointType::Ball);
    CHECK(lab.peak(8, [&] { return glm::length(lab.center(weight)); }) < 1.01 * 19.5 * 0.4);
}

TEST_CASE("a welded cantilever stays level", "[kJointStrainTolerance]") {
    Lab lab;
    const BodyId tip = addChain(lab, Bodies(5, {.shape = box({0.9, 0.2, 0.2})}), 0.9, JointType::Fixed);
    lab.run(5);
    CHECK(lab.center(tip).y == within(0.045, 0));
}

TEST_CASE("a hinge keeps its axis and stops at its limits", "[kJointDampingRatio]") {
    Lab lab;
    const BodyId body = lab.add(arm());
    lab.join({.type = JointType::Hinge, .a = body, .axis = kAlongZ, .limits = Limits{.low = -0.7, .high = 0.3}});
    SECTION("pushed across the axis") {
        lab.setVelocity(body, {0, 0, 3});
        CHECK(lab.peak(2, [&] { return std::abs(lab.center(body).z); }) < 0.01);
    }
    SECTION("thrown at the upper limit") {
        lab.setVelocity(body, {0, 3.75, 0}, {0, 0, 5});
        CHECK(lab.peak(0.3, [&] { return bearing(lab, body); }) == within(0.02, 0.3));
    }
    CHECK(lab.trough(3, [&] { return bearing(lab, body); }) > -0.72);
    CHECK(bearing(lab, body) == within(0.01, -0.7));
}

TEST_CASE("a slider falls along its rail, without turning, as far as its stop") {
    const Vec3 rail{0, -0.8, 0.6};
    Lab lab;
    const BodyId body = lab.add(arm());
    lab.join({.type = JointType::Slider, .a = body, .axis = rail, .limits = Limits{.low = -1, .high = 1.5}});
    lab.run(0.5);
    CHECK(lab.speed(body) == withinPercent(2, 0.8 * kG * 0.5));
    lab.run(2);
    CHECK(glm::distance(lab.center(body), arm().position + rail * 1.5) < 0.02);
    CHECK(std::abs(lab.pose(body).orientation.w) > std::cos(0.01 / 2));
}

TEST_CASE("a ball joint swings as far as its cone in every direction, and twists freely") {
    const double heading = GENERATE(0.0, 0.8, 2.5, 4.0);
    Lab lab{Vec3{0, std::cos(heading), std::sin(heading)} * kG};
    const BodyId body = lab.add(arm());
    lab.join({.type = JointType::Ball, .a = body, .axis = {1, 0, 0}, .cone = 0.5});
    SECTION("swing") {
        const auto swing = [&] { return std::acos(glm::normalize(lab.center(body)).x); };
        CHECK(lab.peak(3, swing) < 0.52);
        CHECK(swing() == within(0.01, 0.5));
    }
    SECTION("twist") {
        lab.setGravity(kWeightless);
        lab.setVelocity(body, Vec3{0}, {4, 0, 0});
        lab.run(3);
        CHECK(lab.spin(body).x == withinPercent(1, 4));
    }
}

TEST_CASE("a motor lifts an arm only if its torque exceeds the moment of the arm's weight") {
    const double share = GENERATE(0.9, 1.1);
    Lab lab;
    const BodyId body = lab.add(arm());
    lab.join({.type = JointType::Hinge,
              .a = body,
              .axis = kAlongZ,
              .motor = Motor{.speed = 1, .maxTorque = share * kArmMoment}});
    lab.run(0.25);
    const double inertia = 4 * (square(1.5) / 3 + square(0.1) / 12);
    CHECK(lab.spin(body).z == withinPercent(3, (share - 1) * kArmMoment / inertia * 0.25));
}

TEST_CASE("a strong motor starts, reverses and holds a hinge as it is told") {
    Lab lab{Settings{}};
    const BodyId body = lab.add(arm());
    const JointId hinge = lab.join({.type = JointType::Hinge, .a = body, .axis = kAlongZ});
    for (const double speed : {1.5, -2.0, 0.0, 0.5}) {
        lab.setMotor(hinge, {.speed = speed, .maxTorque = 5 * kArmMoment});
        lab.run(3);
        CHECK(lab.spin(body).z == within(0.01, speed));
        CHECK(lab.state(body).asleep == (speed == 0));
    }
}

TEST_CASE("a motor turns two free bodies against each other and adds no angular momentum") {
    Lab lab{kWeightless};
    const BodyId rotor = lab.add({.shape = sphere(0.5), .mass = 1});
    const BodyId stator = lab.add({.shape = sphere(0.5), .position = kAlongZ, .mass = 3});
    lab.setMotor(lab.join({.type = JointType::Hinge, .a = rotor, .b = stator, .axis = kAlongZ}),
                 {.speed = 4, .maxTorque = 10});
    lab.run(1);
    CHECK(lab.spin(rotor).z == withinPercent(1, 3));
    CHECK(lab.spin(stator).z == withinPercent(1, -1));
}

TEST_CASE("a drag carries a body of any mass to its target, and lets it fall when removed", "[kDragAngularDamping]") {
    const double mass = GENERATE(0.01, 5000.0);
    const Vec3 grip{0.5, 0.5, 0.5};
    const Vec3 target{2, 3, -1};
    Lab lab;
    const BodyId body = lab.add({.shape = box(Vec3{1}), .mass = mass});
    const JointId drag = lab.join({.type = JointType::Drag, .a = body, .anchor = grip});
    lab.setTarget(drag, target);
    lab.run(12);
    CHECK(glm::distance(toWorld(lab.pose(body), grip), target) < 0.05);
    CHECK(glm::distance(lab.center(body), target - Vec3{0, glm::length(grip), 0}) < 0.1);
    lab.remove(drag);
    lab.run(1);
    CHECK(lab.velocity(body).y == withinPercent(1, -kG));
}

TEST_CASE("a drag cannot pull a body through a wall", "[kDragAcceleration]") {
    Lab lab{kWeightless};
    lab.add(thinWall());
    const BodyId body = lab.add({.shape = box(Vec3{0.5}), .position = {-2, 0, 0}});
    lab.setTarget(lab.join({.type = JointType::Drag, .a = body, .anchor = lab.center(body)}), {50, 0, 0});
    CHECK(lab.peak(3, [&] { return lab.center(body).x; }) == within(0.02, -0.26));
}

TEST_CASE("a changed body keeps its joint and its motion, and has its new mass") {
    Lab lab{kWeightless};
    const BodyId body = lab.add(arm());
    lab.join({.type = JointType::Slider, .a = body, .axis = kAlongZ});
    lab.applyImpulse(body, {0, 0, 4});
    lab.run(1);
    BodyDef def = lab.describe(body);
    def.mass = 10;
    def.type = GENERATE(BodyType::Rigid, BodyType::Skeleton);
    lab.change(body, def);
    lab.applyImpulse(body, {0, 5, 20});
    lab.run(1);
    CHECK(glm::distance(lab.center(body), arm().position + kAlongZ * (1 + (1 + 20.0 / 10))) < 0.01);
}
