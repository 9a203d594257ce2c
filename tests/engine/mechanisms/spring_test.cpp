// Springs, dampers, motors and limits on the named joints.
#include "mechanisms.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("a mass on a spring has the period 2π √(m / k), and keeps its amplitude") {
    const JointType type = GENERATE(JointType::Slider, JointType::Distance);
    const double mass = GENERATE(1e-3, 2.0, 5e4);
    const double omega = GENERATE(2.0, 30.0);
    CAPTURE(type, mass, omega);
    Lab lab;
    const BodyId body = lab.add(bob(mass));
    JointDef def{.type = type, .a = body, .spring = Spring{mass * square(omega)}};
    if (type == JointType::Distance) def.anchorB = kY * 10.0;
    lab.join(def);
    const double sag = kG / square(omega);
    const auto height = [&] { return lab.center(body).y + sag; };
    CHECK(lab.period(20, height) == withinPercent(0.3, 2 * kPi / omega));
    CHECK(lab.peak(7, height) == withinPercent(1, sag));
}

TEST_CASE("a spring that is faster than the base substep keeps its period") {
    constexpr double kOmega = 150;
    Lab lab = labAt(240, kWeightless);
    const BodyId body = lab.add(bob(1));
    lab.join({.type = JointType::Slider, .a = body, .spring = Spring{.stiffness = square(kOmega), .rest = 0.01}});
    CHECK(lab.period(2, [&] { return lab.center(body).y - 0.01; }) == withinPercent(0.2, 2 * kPi / kOmega));
    CHECK(lab.overloaded().empty());
}

TEST_CASE("a fast spring that is critically damped closes as (1 + ω t) exp(-ω t)") {
    constexpr double kOmega = 80;
    Lab lab = labAt(240, kWeightless);
    const BodyId body = lab.add(bob(1));
    lab.join({.type = JointType::Slider, .a = body, .spring = Spring{square(kOmega), 2 * kOmega, 0.01}});
    CHECK(lab.peak(0.2, [&] {
        const double phase = kOmega * lab.time();
        return std::abs(1 - lab.center(body).y / 0.01 - (1 + phase) * std::exp(-phase));
    }) < 0.03);
}

TEST_CASE("a damped spring overshoots by exp(-π ζ / √(1 - ζ²)), at any step rate") {
    const double ratio = GENERATE(0.05, 0.3, 0.7);
    const double rate = GENERATE(30.0, 60.0, 500.0);
    CAPTURE(ratio, rate);
    Lab lab = labAt(rate, kWeightless);
    const BodyId body = lab.add(bob(5));
    lab.join({.type = JointType::Slider, .a = body, .spring = Spring{5 * 9.0, 2 * ratio * 5 * 3, 1.0}});
    CHECK(lab.peak(3, [&] { return lab.center(body).y - 1; }) ==
          within(0.005, std::exp(-kPi * ratio / std::sqrt(1 - square(ratio)))));
}

TEST_CASE("a damper alone gives the terminal speed m g / c") {
    const double damping = GENERATE(20.0, 1e5);
    Lab lab;
    const BodyId body = lab.add(bob(2));
    lab.join({.type = JointType::Slider, .a = body, .spring = Spring{.damping = damping}});
    lab.run(2);
    CHECK(-lab.velocity(body).y == withinPercent(0.5, 2 * kG / damping));
}

TEST_CASE("a torsion spring has the period 2π √(I / k), and winds through whole turns") {
    Lab lab{kWeightless};
    const BodyId body = lab.add(beam());
    const JointId hinge =
        lab.join({.type = JointType::Hinge, .a = body, .axis = kZ, .spring = Spring{.stiffness = 2, .rest = 7.0}});
    const auto angle = [&] { return lab.jointState(hinge).angles.x - 7; };
    CHECK(lab.period(30, angle) == withinPercent(0.3, 2 * kPi * std::sqrt(beamInertia() / 2)));
    CHECK(lab.peak(10, angle) == withinPercent(1, 7));
}

TEST_CASE("a fast spring whose reaction goes through a hinge's pin loses under 0.1% in a radian", "[kSpringLoss]") {
    const double omega = GENERATE(10.0, 45.0, 300.0);
    CAPTURE(omega);
    Lab lab{kWeightless};
    const BodyId body = lab.add(beam());
    lab.join({.type = JointType::Hinge, .a = body, .axis = kZ});
    lab.join({.type = JointType::Distance,
              .a = body,
              .anchor = kX * 0.5,
              .anchorB = Vec3{0.5, 1, 0},
              .spring = Spring{.stiffness = 4 * beamInertia() * square(omega), .rest = 1.001}});
    const double energy = lab.energy();
    lab.run(100 / omega);
    CHECK(lab.peak(0.5, [&] { return lab.energy(); }) == withinPercent(10, energy));
}

TEST_CASE("two free bodies on a spring swing by their reduced mass, and keep their momentum and energy") {
    Lab lab{kWeightless};
    const BodyId a = lab.add(bob(1));
    const BodyId b = lab.add(bob(300, kX * 2.0));
    const JointId spring =
        lab.join({.type = JointType::Distance, .a = a, .b = b, .anchorB = kX * 2.0, .spring = Spring{20}});
    SECTION("along the spring") {
        lab.setVelocity(a, kX);
        CHECK(lab.period(10, [&] { return lab.jointState(spring).travel.x - 2; }) ==
              withinPercent(0.3, 2 * kPi * std::sqrt(300.0 / 301 / 20)));
    }
    SECTION("whirling") {
        lab.setVelocity(a, {1, 6, 0});
        const debug::Totals before = debug::totals(lab);
        CHECK(lab.peak(20, [&] { return std::abs(lab.energy() / before.kineticEnergy - 1); }) < 0.01);
        CHECK(errorOf(debug::totals(lab).momentum, before.momentum) < 1e-3);
    }
}

TEST_CASE("a spring that is too stiff for any substep holds like a lock, and is reported") {
    Lab lab;
    const BodyId body = lab.add(beam());
    const JointId hinge = lab.join({.type = JointType::Hinge, .a = body, .axis = kZ, .spring = Spring{1e16}});
    CHECK(lab.peak(0.5, [&] { return std::abs(lab.jointState(hinge).angles.x); }) < 1e-4);
    CHECK(lab.overloaded() == std::vector{body});
}

TEST_CASE("a heavy body rests on a spring through a light one, at the sag m g / k, and sleeps") {
    Lab lab{Settings{}};
    const BodyId hub = lab.add(bob(0.5, Vec3{0}, 0.05));
    const BodyId load = lab.add(bob(400, -kY));
    lab.join({.type = JointType::Slider, .a = hub, .spring = Spring{2e4, 3e3}});
    lab.join({.type = JointType::Fixed, .a = load, .b = hub});
    lab.run(6);
    CHECK(-lab.center(hub).y == withinPercent(1, 400.5 * kG / 2e4));
    CHECK(lab.state(load).asleep);
}

TEST_CASE("a slider's motor lifts a weight at its speed, or else pushes with all its force") {
    const double mass = GENERATE(0.01, 3000.0);
    Lab lab;
    const BodyId body = lab.add(beam(mass));
    const JointId slider = lab.join({.type = JointType::Slider, .a = body});
    lab.setMotor(slider, {.speed = 0.5, .maxForce = 2 * mass * kG});
    lab.run(1);
    CHECK(lab.velocity(body).y == withinPercent(0.5, 0.5));
    lab.setMotor(slider, {.speed = 0.5, .maxForce = 0.75 * mass * kG});
    lab.run(1);
    CHECK(lab.velocity(body).y == withinPercent(0.5, 0.5 - 0.25 * kG));
}

TEST_CASE("a motor stalls against a spring at F / k, or else at a limit") {
    const double limit = GENERATE(0.3, 5.0);
    Lab lab{kWeightless};
    const JointId slider = lab.join({.type = JointType::Slider,
                                     .a = lab.add(bob(1)),
                                     .limits = Limits{-1, limit},
                                     .motor = Motor{.speed = 1, .maxForce = 40},
                                     .spring = Spring{50, 10}});
    lab.run(4);
    CHECK(lab.jointState(slider).travel.x == within(0.004, std::min(limit, 40.0 / 50)));
}

TEST_CASE("a limit, a brake, a spring and a motor each hold a small bob on a long arm") {
    const double radius = GENERATE(0.5, 0.05, 0.005);
    const JointType type = GENERATE(JointType::Hinge, JointType::General);
    CAPTURE(radius, type);
    Lab lab;
    const BodyId body = lab.add(bob(1, kX, radius));
    const auto hang = [&](const JointAxis& axis) {
        if (type == JointType::Hinge)
            return lab.join({.type = type,
                             .a = body,
                             .axis = kZ,
                             .limits = axis.limits,
                             .motor = axis.motor,
                             .spring = axis.spring});
        const JointAxis swing{.limits = Limits{-0.1, 0.1}, .motor = Motor{0, 100}};
        return lab.join({.type = type, .a = body, .axis = kZ, .angular = {axis, swing, swing}});
    };
    const auto checkRestsAt = [&](const JointAxis& axis, double angle) {
        const JointId joint = hang(axis);
        lab.run(3);
        CHECK(lab.peak(1, [&] { return lab.speed(body); }) < 0.005);
        CHECK(lab.jointState(joint).angles.x == within(0.01, angle));
        CHECK(glm::length(lab.jointState(joint).travel) < 0.02 * radius);
    };
    SECTION("limit") { checkRestsAt({.limits = Limits{-0.3, 0.3}}, -0.3); }
    SECTION("brake") { checkRestsAt({.motor = Motor{0, 100}}, 0); }
    SECTION("spring") { checkRestsAt({.spring = Spring{kG * std::cos(0.2) / 0.2, 10}}, -0.2); }
    SECTION("motor") {
        hang({.motor = Motor{3, 100}});
        lab.run(1);
        CHECK(lab.peak(3, [&] { return std::abs(lab.speed(body) - 3); }) < 0.03);
    }
}

TEST_CASE("a tether does nothing until it is taut, and then stops its load without a bounce") {
    const double mass = GENERATE(0.01, 1e4);
    const double speed = GENERATE(0.0, 100.0);
    CAPTURE(mass, speed);
    Lab lab;
    const BodyId body = lab.add(bob(mass, -kY));
    const JointId tether =
        lab.join({.type = JointType::Distance, .a = body, .anchor = -kY, .anchorB = Vec3{0}, .limits = Limits{0, 3}});
    lab.run(0.5);
    CHECK(-lab.velocity(body).y == withinPercent(0.01, 0.5 * kG));
    CHECK(lab.jointState(tether).force == Vec3{0});
    lab.setVelocity(body, -kY * speed);
    CHECK(lab.peak(2, [&] { return -lab.center(body).y; }) < 3 * 1.02);
    lab.run(2);
    CHECK(-lab.center(body).y == withinPercent(0.3, 3));
    CHECK(lab.jointState(tether).force.y == withinPercent(0.5, mass * kG));
}

TEST_CASE("a distance joint's low limit is a strut") {
    Lab lab;
    const BodyId body = lab.add(bob(2, kY * 3.0));
    lab.join({.type = JointType::Distance, .a = body, .anchor = kY * 3.0, .anchorB = Vec3{0}, .limits = Limits{1, 4}});
    lab.run(2);
    CHECK(lab.center(body).y == within(0.01, 1));
}

TEST_CASE("a limit gives by no more than a lock does, under a load of 1,000 times its body's weight") {
    Lab lab;
    const BodyId light = lab.add(bob(1));
    const JointId slider = lab.join({.type = JointType::Slider, .a = light, .limits = Limits{-0.1, 0}});
    lab.applyImpulse(light, -kY);
    lab.run(2, [&] { lab.applyForce(light, -kY * (1000 * kG)); });
    CHECK(lab.jointState(slider).travel.x == within(0.01 * 0.4, -0.1));
}

TEST_CASE("a ball joint's twist stops at its limits, however the joint has swung") {
    const double torque = GENERATE(-0.05, 0.05);
    const Vec3 gravity = GENERATE(Vec3{0}, Vec3{0, -6, 8});
    Lab lab{gravity};
    BodyDef def = beam();
    def.damping = 1;
    const BodyId body = lab.add(def);
    const JointId ball = lab.join({.a = body, .axis = kX, .cone = 0.9, .twist = Limits{-0.3, 4}});
    lab.run(6, [&] { lab.applyTorque(body, lab.pose(body).orientation * kX * torque); });
    const Quat turn = lab.pose(body).orientation;
    const double limit = torque > 0 ? 4 : -0.3;
    CHECK(std::remainder(2 * std::atan2(turn.x, turn.w) - limit, 2 * kPi) == within(0.01, 0));
    CHECK(lab.jointState(ball).angles.x == within(0.01, limit));
    CHECK(std::acos((turn * kX).x) == within(0.01, gravity == kWeightless ? 0 : 0.9));
}

TEST_CASE("a slender body gains no energy by striking its cone and its twist limit together") {
    Dice dice(9);
    for (int trial = 0; trial < 30; ++trial) {
        CAPTURE(trial);
        Lab lab;
        const BodyId body = lab.add(
            {.shape = box({0.3, 0.05, 0.03}), .position = dice.direction(), .orientation = dice.rotation(), .mass = 1});
        lab.join({.a = body, .axis = dice.direction(), .cone = dice.between(0.2, 1), .twist = Limits{-0.4, 0.4}});
        double least = lab.energy();
        // J: a twentieth of what it would lose in falling by its arm.
        CHECK(lab.peak(3, [&] {
            least = std::min(least, lab.energy());
            return lab.energy() - least;
        }) < 0.05 * kG);
    }
}

TEST_CASE("a twist limit that is never reached leaves a ball joint's swing as it is") {
    const auto swing = [](const std::optional<Limits>& twist) {
        Lab lab;
        const BodyId body = lab.add({.shape = box({0.3, 1, 0.2}), .position = {0.3, -0.5, 0}, .velocity = kZ});
        lab.join({.a = body, .axis = -kY, .twist = twist});
        lab.run(3);
        return lab.center(body);
    };
    CHECK(glm::distance(swing(Limits{-100, 100}), swing(std::nullopt)) < 0.005);
}

TEST_CASE("springs and tethers carry soft solids and ropes") {
    const bool isRope = GENERATE(false, true);
    CAPTURE(isRope);
    BodyDef def{.type = BodyType::Skeleton, .shape = box(Vec3{0.4}), .position = -kY * 0.2, .mass = 6, .softness = 0.5};
    if (isRope) {
        def = rope(6, -kY * 0.1);
        def.particles[0].pinned = false;
    }
    Lab lab;
    const BodyId body = lab.add(def);
    JointDef joint{.type = JointType::Distance, .a = body, .anchorB = kY};
    double length = 1.3;
    SECTION("a spring") {
        joint.spring = Spring{300, 60};
        length = 1 + 6 * kG / 300;
    }
    SECTION("a tether") { joint.limits = Limits{0, length}; }
    const JointId id = lab.join(joint);
    lab.run(4);
    CHECK(lab.jointState(id).travel.x == within(0.004, length));
    CHECK(lab.jointState(id).force.y == withinPercent(1, 6 * kG));
}
