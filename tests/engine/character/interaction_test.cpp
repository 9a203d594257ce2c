// A character among things that move.
#include "walker.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// Its top is at y = 0.
BodyDef platform(const Vec3& velocity, double spin = 0) {
    return {.type = BodyType::Kinematic,
            .shape = box({10, 0.4, 10}),
            .position = {0, -0.2, 0},
            .velocity = velocity,
            .angularVelocity = {0, spin, 0}};
}

}  // namespace

TEST_CASE("A character rides a moving platform, and lands on the spot that it jumped from") {
    const Vec3 velocity = GENERATE(Vec3{6, 0, -2}, Vec3{0, 3, 0}, Vec3{1, -3, 0});
    CAPTURE(velocity.x, velocity.y);
    Walker walker;
    const BodyId deck = walker.add(platform(velocity));
    walker.enter();
    walker.stand(1.5);
    const auto place = [&] { return walker.feet() - walker.center(deck); };
    const Vec3 before = place();
    walker.stepsInAir = 0;
    walker.stand(3);
    CHECK(walker.stepsInAir == 0);
    CHECK(walker.standing.value().velocity == velocity);
    walker.move.jumpSpeed = 4;
    walker.stand(1.5);
    CHECK(walker.stepsInAir / 60.0 == within(0.04, 8 / kG));
    CHECK(glm::distance(place(), before) < 0.005);
}

TEST_CASE("A character on a turntable keeps its place on it") {
    Walker walker;
    const BodyId deck = walker.add(platform(Vec3{0}, GENERATE(0.5, -2.0)));
    walker.enter({3, 0, 0});
    walker.stand(0.5);
    const Vec3 before = toLocal(walker.pose(deck), walker.feet());
    walker.stand(20);
    CHECK(glm::distance(toLocal(walker.pose(deck), walker.feet()), before) < 0.01);
}

TEST_CASE("A character stays on a lift that starts and stops") {
    Walker walker;
    const BodyId lift = walker.add(platform(Vec3{0}));
    walker.enter();
    for (const double speed : {2.0, 0.0, -2.0, 2.0, 0.0}) {
        walker.setVelocity(lift, {0, speed, 0});
        walker.stand(0.5);
    }
    CHECK(walker.feet().y == within(0.004, 1));
    CHECK(walker.stepsInAir == 0);
}

TEST_CASE("A moving wall carries a character before it") {
    Walker walker;
    walker.addFloor();
    walker.add({.type = BodyType::Kinematic, .shape = box({1, 3, 9}), .position = {2, 1.6, 0}, .velocity = -kAlongX});
    walker.enter();
    walker.walk(kAlongX * GENERATE(0.0, 3.0), 4);
    CHECK(glm::distance(walker.feet(), Vec3{-2.8, 0, 0}) < 0.01);
}

TEST_CASE("A character pushes a crate only if its force beats the crate's friction") {
    const double friction = GENERATE(100.0, 450.0, 550.0, 5000.0);  // N
    CAPTURE(friction);
    Walker walker;
    walker.addFloor();
    const BodyId crate =
        walker.add({.shape = box({2, 0.8, 2}), .position = {2, 0.4, 0}, .mass = friction / (0.6 * kG)});
    walker.enter();
    walker.walk(kAlongX * 1.5, 8);
    if (friction < walker.move.maxPushForce) {
        // It makes up in each step the speed that the load took in the last, F dt / m.
        CHECK(walker.velocity(crate).x == withinPercent(1, 1.5 - friction / 60 / 80));
    } else {
        // Their meeting has an impulse of up to J = F dt / m x (m + M), which slides them J² / (2 (m + M) (f - F)).
        const double stop = walker.center(crate).x;
        const double slide = square(500.0 / 60 / 80) * (80 + walker.state(crate).mass) / (2 * (friction - 500));
        CHECK(stop - 2 < slide + 1e-4);
        walker.walk(kAlongX * 1.5, 8);
        CHECK(walker.center(crate).x == within(1e-4, stop));
        CHECK(walker.feet().x == within(0.005, stop - 1.3));
    }
}

TEST_CASE("A character and a heavy crate on ice gather speed at F / (m + M)") {
    Walker walker;
    walker.addFloor();
    const BodyId crate = walker.add({.shape = box(Vec3{2}), .position = {3, 1, 0}, .mass = 920, .friction = 0});
    walker.enter();
    walker.walk(kAlongX * 5.0, 1);
    const double before = walker.velocity(crate).x;
    CHECK(before < 0.5);
    walker.walk(kAlongX * 5.0, 2);
    CHECK(walker.velocity(crate).x - before == withinPercent(3, 2 * 500.0 / 1000));
}

TEST_CASE("A character kicks a light ball away without slowing") {
    Walker walker;
    walker.addFloor();
    const BodyId ball = walker.add({.shape = sphere(0.15), .position = {2, 0.15, 0.1}, .mass = 0.4});
    walker.enter();
    walker.walk(kAlongX * 3.0, 2);
    CHECK(walker.feet().x == within(0.15, 5.9));
    CHECK(walker.center(ball).x > 2.5);
}

TEST_CASE("A character weighs on what it stands on") {
    const double angle = GENERATE(0.0, 0.4);
    Walker walker;
    const BodyId floor = walker.addFloor();
    const double rise = std::tan(angle);
    const Shape wedge = hull({{-2, 0, -2},
                              {-2, 0, 2},
                              {2, 0, -2},
                              {2, 0, 2},
                              {-2, 1 - 2 * rise, -2},
                              {-2, 1 - 2 * rise, 2},
                              {2, 1 + 2 * rise, -2},
                              {2, 1 + 2 * rise, 2}});
    const BodyId block = walker.add({.shape = wedge, .mass = 20, .friction = 0});
    walker.enter({0, 1 + 0.3 / std::cos(angle) - 0.3, 0});
    walker.stand(3);
    double load = 0;
    for (const Contact& contact : walker.contacts()) {
        if (contact.a == floor || contact.b == floor) load += contact.normalForce;
    }
    CHECK(load == withinPercent(1, 100 * kG));
    CHECK(walker.speed(block) < 0.01);
}

TEST_CASE("A character is thrown by an impulse, and hit by a heavy ball") {
    Walker walker;
    walker.addFloor();
    walker.enter();
    walker.stand(0.2);
    SECTION("upward") {
        walker.applyImpulse(walker.body, {0, 80 * 6, 0});
        double highest = 0;
        walker.walk(Vec3{0}, 1, [&] { highest = worse(highest, walker.feet().y); });
        CHECK(highest == withinPercent(1, 36 / (2 * kG)));
    }
    SECTION("sideways") {
        walker.add({.shape = sphere(0.5),
                    .position = {-2, 0.9, 0},
                    .velocity = kAlongX * 10.0,
                    .mass = 320,
                    .gravityScale = 0});
        double fastest = 0;
        walker.walk(Vec3{0}, 0.3, [&] { fastest = worse(fastest, walker.velocity(walker.body).x); });
        CHECK(fastest == withinPercent(2, 10 * 320.0 / 400));
    }
}

TEST_CASE("A character walks across a soft slab") {
    Walker walker;
    walker.addFloor();
    const BodyId slab =
        walker.add({.type = BodyType::Skeleton, .shape = box({3, 0.25, 3}), .position = {3, 0.125, 0}, .softness = 1});
    walker.enter();
    walker.walk(kAlongX * 1.5, 2);
    walker.stand(1);
    CHECK(walker.standing.value().body == slab);
    CHECK(walker.feet().y == within(0.05, 0.22));
    walker.walk(kAlongX * 1.5, 2);
    CHECK(walker.feet().x == within(0.3, 6));
}

TEST_CASE("A character trips a sensor, and passes through it and what it is filtered from") {
    Walker walker;
    walker.addFloor();
    BodyDef gate = fixedBox({0.2, 3, 3}, {2, 1.5, 0});
    gate.sensor = true;
    const BodyId sensor = walker.add(gate);
    walker.add({.type = BodyType::Static, .shape = box({0.2, 0.4, 3}), .position = {4, 0, 0}, .filter = {.mask = 0}});
    walker.enter();
    std::vector<double> crossings;
    walker.walk(kAlongX * 2.0, 3, [&] {
        CHECK(walker.feet().y == within(0.004, 0));
        for (const ContactEvent& event : walker.events()) {
            if (event.a == sensor || event.b == sensor) crossings.push_back(walker.feet().x);
        }
    });
    REQUIRE(crossings.size() == 2);
    CHECK(crossings[0] == within(0.07, 1.6));
    CHECK(crossings[1] == within(0.07, 2.4));
}

TEST_CASE("A character goes on from a snapshot bit for bit") {
    Walker walker;
    walker.addFloor();
    for (int i = 0; i < 6; ++i) walker.addBlock({4 - 0.6 * i, 0.2, 4}, {3, 0.2 * i + 0.1, 0});
    walker.add({.shape = box(Vec3{0.6}), .position = {6, 0.3, 0.1}, .mass = 10});
    walker.enter();
    for (int i = 0; i < 12; ++i) {
        walker.move.jumpSpeed = i == 9 ? 3 : 0;
        walker.walk(kAlongX * 2.5, 0.2);
        const Snapshot snapshot = walker.snapshot();
        walker.walk(kAlongX * 2.5, 1);
        const Vec3 first = walker.feet();
        walker.restore(snapshot);
        walker.walk(kAlongX * 2.5, 1);
        CHECK(walker.feet() == first);
        walker.restore(snapshot);
    }
}

TEST_CASE("A character that wanders through rubble never sinks into it or is thrown") {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Walker walker;
        walker.addFloor();
        for (std::uint32_t i = 0; i < 60; ++i) {
            const Vec3 at = dice.vector(-6, 6) * Vec3{1, 0.05, 1};
            const Shape shape = i % 6 == 0 ? mesh(boxMesh(dice.vector(0.3, 2))) : dice.convex(i, 0.9);
            walker.add({BodyType::Static, shape, at, dice.rotation()});
        }
        walker.enter({0, 3, 0});
        double deepest = 0;
        double fastest = 0;
        for (int turn = 0; turn < 20; ++turn) {
            const Vec3 way = (dice.vector(-5, 5) - walker.feet()) * Vec3{1, 0, 1};
            walker.walk(glm::normalize(way) * 4.0, 0.7, [&] {
                for (const Contact& contact : walker.contacts()) deepest = worse(deepest, contact.depth);
                fastest = worse(fastest, walker.velocity(walker.body).y);
            });
        }
        CHECK(deepest < 0.015);
        // What the steepest walkable slope asks for.
        CHECK(fastest < 1.1 * 4 * std::tan(0.8));
    }
}
