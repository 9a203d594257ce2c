// No contact, impact or push-out adds energy.
#include "laws.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr double kMaxEnergyGain = 0.03;

/// rad/s. Its ends move at 0.5 to 10 m/s, or one time in three it does not turn.
Vec3 anySpin(Trial& trial, double length) {
    if (trial.oneIn(3)) return Vec3{0};
    const double rate = std::min(trial.logUniform(1, 20) / length, 100.0);
    return trial.note("spin", trial.direction() * rate);
}

BodyDef anyTumbler(Trial& trial, double length) {
    return {.shape = trial.anyShape(length, 1.0 / 200),
            .orientation = trial.rotation(),
            .angularVelocity = anySpin(trial, length),
            .density = trial.logUniform("density", 30, 11000),
            .friction = trial.oneOf("friction", {0.0, 0.3, 1.0}),
            .restitution = trial.oneOf("restitution", {0.0, 0.0, 0.5, 1.0})};
}

}  // namespace

TEST_CASE("No throw gains energy or dips a tenth of its length into the floor", "[energy][kMaxTurn]") {
    for (const std::uint32_t seed : seeds(100)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double length = trial.logUniform(0.02, 5);
        BodyDef thrown = anyTumbler(trial, length);
        thrown.position.y = length + trial.uniform("drop", 0, 2);
        thrown.velocity = trial.note("velocity", trial.anyVector(0.1, 10));
        INFO(trial.record());
        lab.place(slab(400, 2, thrown.friction));
        const BodyId body = lab.place(thrown);

        // The floor passes through the origin, from which potential energy is measured.
        const double first = lab.energy();
        double dip = 0;
        const double most = lab.peak(3, [&] {
            dip = worse(dip, -lowestPoint(thrown.shape, lab.localPose(body)));
            return lab.energy();
        });
        CHECK(most / first - 1 <= kMaxEnergyGain);
        CHECK(dip / length <= 0.1);
    }
}

TEST_CASE("A thin coin that wobbles as it spins stays out of the floor", "[energy]") {
    for (const std::uint32_t seed : seeds(30)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double radius = trial.logUniform("radius", 0.01, 0.03);
        const Quat tilt = trial.rotation();
        const Vec3 spin = kAlongY * trial.uniform("spin", 60, 100) + kAlongX * trial.uniform("wobble", 5, 30);
        const BodyDef coin{.shape = cylinder(radius, radius / 80),
                           .position = kAlongY * 0.3,
                           .orientation = tilt,
                           .angularVelocity = tilt * spin,
                           .friction = 1};
        INFO(trial.record());
        lab.place(slab(400, 2, 1));
        const BodyId body = lab.place(coin);
        CHECK(lab.peak(2, [&] { return -lowestPoint(coin.shape, lab.localPose(body)); }) <= 0.2 * radius);
    }
}

TEST_CASE("Thin sticks that fall in a heap move no faster than their fall allows", "[energy]") {
    for (const std::uint32_t seed : seeds(3)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double length = trial.logUniform("length", 0.05, 2);
        const double width = length / trial.logUniform("slenderness", 20, 200);
        const double spacing = length * trial.uniform("spacing / length", 0.07, 0.15);
        const double friction = trial.logUniform("friction", 0.1, 1);
        const std::uint32_t count = trial.note("sticks", 15 + trial.below(26));
        const std::string_view kind = trial.oneOf<std::string_view>("kind", {"box", "cylinder", "capsule"});
        INFO(trial.record());
        const Shape stick = kind == "box"        ? box({width, length, width})
                            : kind == "cylinder" ? cylinder(width / 2, length)
                                                 : capsule(width / 2, length - width);
        lab.place(slab(400, 2, friction));
        std::vector<BodyId> sticks;
        for (std::uint32_t i = 0; i < count; ++i) {
            const Vec3 miss = trial.vector(-0.2, 0.2) * length;
            const Quat level = rotationBy(kAlongY * trial.between(0, 2 * kPi)) * rotationBy(kAlongZ * (kPi / 2));
            sticks.push_back(lab.place({.shape = stick,
                                        .position = {miss.x, length + i * spacing, miss.z},
                                        .orientation = level,
                                        .friction = friction}));
        }

        const double height = lab.localCenter(sticks.back()).y;
        const double first = lab.energy();
        double most = first;
        const double fastest = lab.peak(1.5 + std::sqrt(2 * height / kG), [&] {
            most = worse(most, lab.energy());
            return greatest(sticks, [&](BodyId body) { return lab.speed(body); });
        });
        CHECK(most / first - 1 <= kMaxEnergyGain);
        // A stick that is struck as a lever can leave faster than the one that struck it.
        CHECK(fastest <= 2 * std::sqrt(2 * kG * height));
    }
}

TEST_CASE("Two free bodies that collide keep their momentum and gain no energy", "[energy]") {
    for (const std::uint32_t seed : seeds(100)) {
        Trial trial(seed);
        Lab lab(kWeightless);
        const double lengthA = trial.logUniform(0.02, 5);
        const double lengthB = lengthA * trial.logUniform(0.2, 1);
        const BodyId a = lab.add(anyTumbler(trial, lengthA));
        const BodyId b = lab.add(anyTumbler(trial, lengthB));
        const Vec3 approach = trial.note("approach", trial.anyVector(0.5, 50) * std::sqrt(lengthA));
        INFO(trial.record());

        // Centre toward centre, so that they cannot miss, in the frame of their joint centre of mass.
        const double distance = 1.5 * (lengthA + lengthB);
        Pose start = lab.pose(b);
        start.position += lab.center(a) - lab.center(b) - glm::normalize(approach) * distance;
        lab.setPose(b, start);
        const double massA = lab.state(a).mass;
        const double massB = lab.state(b).mass;
        const double reducedMass = massA * massB / (massA + massB);
        lab.setVelocity(a, -approach * (reducedMass / massA), lab.spin(a));
        lab.setVelocity(b, approach * (reducedMass / massB), lab.spin(b));

        const double first = lab.energy();
        const double most = lab.peak(distance / glm::length(approach) + 0.5, [&] { return lab.energy(); });
        CHECK(most / first - 1 <= kMaxEnergyGain);
        // Against the most momentum that this energy could give either body.
        CHECK(glm::length(debug::totals(lab).momentum) <= 1e-3 * std::sqrt(2 * reducedMass * first));
        const double deflection = glm::distance(lab.velocity(b) - lab.velocity(a), approach) / glm::length(approach);
        CHECK(deflection > 1e-4);
    }
}

TEST_CASE("a small drum that rolls fast and wobbles keeps its rims out of the floor", "[kMaxTurn]") {
    Dice dice(5);
    for (int trial = 0; trial < 100; ++trial) {
        const double length = dice.between(0.02, 0.04);
        const double radius = length * dice.between(0.25, 0.5);
        const double speed = dice.between(2, 4);
        Lab lab{Settings{.sleep = false, .threads = 1}};
        lab.add(ground());
        const BodyId drum = lab.add({.shape = cylinder(radius, length),
                                     .position = {0, radius, 0},
                                     .orientation = rotationBy({kPi / 2, 0, 0}),
                                     .velocity = {speed, 0, 0},
                                     .angularVelocity = {0, dice.between(0, 20), -speed / radius}});
        CAPTURE(trial);
        // A rim may swing by half a radian between two searches, and so leave its tangent by this much.
        REQUIRE(lab.trough(1, [&] { return lab.bounds(drum).low.y; }) >
                -std::hypot(radius, length / 2) * (1 - std::cos(0.5)));
    }
}

TEST_CASE("a hinge whose body is turned off its axis by any angle is pulled back, and launches nothing") {
    const JointType type = GENERATE(JointType::Hinge, JointType::General);
    const double degrees = GENERATE(40, 50, 89.9, 90, 90.1, 130, 170);
    CAPTURE(type, degrees);
    Lab lab{kWeightless};
    const BodyId door = lab.add({.shape = box(Vec3{0.5}), .mass = 1});
    JointDef hinge{.type = type, .a = door, .axis = {0, 0, 1}};
    if (type == JointType::General) hinge.angular.x = JointAxis{};
    lab.join(hinge);
    lab.setPose(door, {.orientation = rotationBy({degrees * kPi / 180, 0, 0})});
    // A joint is pulled shut at up to 8 rad/s, and the cube's moment of inertia is 1 / 24.
    CHECK(lab.peak(2, [&] { return lab.energy(); }) < 2 * square(8) / 24 / 2);
    CHECK((lab.pose(door).orientation * Vec3{0, 0, 1}).z > 0.999);
}
