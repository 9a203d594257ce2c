// Flight, spin, impacts, friction and fast bodies.
#include "support/lab.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// A level square of `cells` x `cells` metres, with two triangles in each.
Mesh tiledFloor(std::uint32_t cells) {
    Mesh floor;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const std::uint32_t here = row * (cells + 1) + column;
            floor.vertices.emplace_back(row, 0, column);
            if (row == cells || column == cells) continue;
            floor.triangles.push_back({here, here + 1, here + cells + 1});
            floor.triangles.push_back({here + 1, here + cells + 2, here + cells + 1});
        }
    }
    return floor;
}

}  // namespace

TEST_CASE("a thrown body follows a parabola") {
    Lab lab;
    const BodyId ball = lab.add({.shape = sphere(0.3), .velocity = {4, 1, 0}});
    lab.run(3);
    CHECK(lab.velocity(ball).y == withinPercent(0.1, 1 - kG * 3));
    CHECK(lab.center(ball).y == withinPercent(0.5, 3 - kG * 9 / 2));
    CHECK(lab.center(ball).x == withinPercent(0.1, 4 * 3));
}

TEST_CASE("force is mass times acceleration, and torque is inertia times angular acceleration") {
    Lab lab{kWeightless};
    const BodyId body = lab.add({.shape = box({1, 2, 3}), .mass = 12, .force = {0, 0, 6}, .torque = {0, 4, 0}});
    lab.run(2);
    CHECK(lab.velocity(body).z == withinPercent(0.1, 6.0 / 12 * 2));
    CHECK(lab.spin(body).y == withinPercent(0.1, 4.0 / (1 + 9) * 2));
}

TEST_CASE("a box spun about its middle axis flips, and keeps its angular momentum and energy") {
    const Vec3 size{0.3, 0.6, 1.2};
    const Vec3 inertia = lengthSquared(size) - size * size;  // 12 kg makes the factor 1.
    const Vec3 spin{0.05, 8, 0.05};
    Lab lab{kWeightless};
    const BodyId body = lab.add({.shape = box(size), .angularVelocity = spin, .mass = 12});
    const auto ownSpin = [&] { return glm::conjugate(lab.pose(body).orientation) * lab.spin(body); };
    const auto momentum = [&] { return lab.pose(body).orientation * (inertia * ownSpin()); };
    SECTION("flip") {
        CHECK(lab.trough(10, [&] { return ownSpin().y; }) < -7);
    }
    SECTION("momentum") {
        const Vec3 start = inertia * spin;
        CHECK(lab.peak(10, [&] { return glm::distance(momentum(), start); }) < 1e-4 * glm::length(start));
    }
    SECTION("energy") {
        const double start = glm::dot(inertia * spin, spin);
        CHECK(lab.peak(10, [&] { return std::abs(glm::dot(momentum(), lab.spin(body)) / start - 1); }) < 0.02);
    }
}

TEST_CASE("a needle keeps its angular momentum and energy, however fast it spins about its length") {
    const double spin = GENERATE(0.0, 300.0, 3000.0);
    Lab lab(kWeightless);
    lab.add({.shape = box({0.25, 0.003, 0.003}), .angularVelocity = {spin, 7, -3}});
    const debug::Totals before = debug::totals(lab);
    lab.run(5);
    const debug::Totals after = debug::totals(lab);
    CHECK(glm::distance(after.angularMomentum, before.angularMomentum) < 0.002 * glm::length(before.angularMomentum));
    CHECK(after.kineticEnergy == withinPercent(0.1, before.kineticEnergy));
}

TEST_CASE("a frictionless floor cannot spin a round needle about its length") {
    Lab lab;
    lab.add(ground(0));
    const BodyId needle = lab.add({.shape = capsule(0.0005, 0.1),
                                   .position = {0, 0.5, 0},
                                   .orientation = rotationBy({0.9, 0, 0}),
                                   .angularVelocity = rotationBy({0.9, 0, 0}) * Vec3{5, 0, 20}});
    const double fastest =
        lab.peak(2, [&] { return std::abs((glm::conjugate(lab.pose(needle).orientation) * lab.spin(needle)).y); });
    // m/s of its surface, against a landing at 3 m/s.
    CHECK(fastest * 0.0005 < 0.03);
}

TEST_CASE("a bounce that is over within a step reports its impulse, and that it touched") {
    Lab lab(kWeightless);
    lab.add(ground());
    lab.add({.shape = sphere(0.05), .position = {0, 0.3, 0}, .velocity = {0, -90, 0}, .mass = 2, .restitution = 1});
    lab.step();
    double force = 0;
    for (const Contact& contact : lab.contacts()) force += contact.normalForce;
    CHECK(force / 60 == withinPercent(0.1, 2 * 2 * 90));
    REQUIRE(lab.events().size() == 1);
    CHECK(lab.events()[0].began);
}

TEST_CASE("an elastic impact keeps momentum and reverses the closing speed") {
    EACH_STIFF_TYPE(type);
    const Shape shape = type == BodyType::Rigid ? sphere(0.5) : mesh(boxMesh(Vec3{1}));
    Lab lab{kWeightless};
    const BodyId light = lab.add(
        {.type = type, .shape = shape, .position = {-3, 0, 0}, .velocity = {5, 0, 0}, .mass = 2, .friction = 0});
    const BodyId heavy = lab.add({.type = type, .shape = shape, .velocity = {-1, 0, 0}, .mass = 5, .restitution = 1});
    lab.run(1);
    CHECK(2 * lab.velocity(light).x + 5 * lab.velocity(heavy).x == within(0.005, 2 * 5 - 5 * 1));
    CHECK(lab.velocity(heavy).x - lab.velocity(light).x == within(type == BodyType::Rigid ? 0.014 : 0.1, 5 + 1));
}

TEST_CASE("an elastic impact off the centre shares its impulse between speed and spin") {
    EACH_STIFF_TYPE(type);
    const double arm = 0.35;
    Lab lab{kWeightless};
    const BodyId cube = lab.add({.type = type, .shape = box(Vec3{1}), .mass = 12, .friction = 0, .restitution = 1});
    lab.add({.shape = sphere(0.05), .position = {-1.1, arm, 0}, .velocity = {5, 0, 0}, .mass = 1});
    lab.run(1);
    const double inertia = 12.0 / 6;
    const double impulse = 2 * 5 / (1 + 1.0 / 12 + square(arm) / inertia);
    CHECK(lab.velocity(cube).x == withinPercent(3, impulse / 12));
    CHECK(lab.spin(cube).z == withinPercent(3, -impulse * arm / inertia));
}

TEST_CASE("a ball or a marble rebounds to its height times the square of the restitution") {
    const auto [radius, drop, rate, percent] =
        GENERATE(table<double, double, double, double>({{0.3, 2.2, 60, 4}, {0.3, 2.9, 60, 4}, {0.008, 0.05, 240, 10}}));
    CAPTURE(drop);
    Lab lab{Settings{.rate = rate, .sleep = false}};
    lab.add(ground());
    const BodyId ball = lab.add({.shape = sphere(radius), .position = {0, drop + radius, 0}, .restitution = 0.75});
    const double fallTime = std::sqrt(2 * drop / kG);
    lab.run(1.2 * fallTime);
    CHECK(lab.peak(fallTime, [&] { return lab.center(ball).y; }) - radius ==
          withinPercent(percent, square(0.75) * drop));
}

TEST_CASE("elastic bounces neither gain nor lose height") {
    Lab lab;
    lab.add(ground());
    const BodyId ball = lab.add({.shape = sphere(0.2), .position = {0, 1.7, 0}, .restitution = 1});
    const auto height = [&] { return lab.center(ball).y - 0.2; };
    // A step may miss the apex by g (dt / 2)² / 2, which is 0.02% of it.
    CHECK(lab.peak(18, height) < 1.001 * 1.5);
    CHECK(lab.peak(1.5, height) > 0.999 * 1.5);
}

TEST_CASE("an impact passes along a row of touching balls to the last") {
    Lab lab{kWeightless};
    Bodies row;
    for (const double x : {-1.5, 0.0, 0.5, 1.0, 1.5, 2.0})
        row.push_back({.shape = sphere(0.25), .position = {x, 0, 0}, .friction = 0, .restitution = 1});
    row.front().velocity = {3, 0, 0};
    std::vector<BodyId> balls = lab.addAll(row);
    lab.run(1);
    CHECK(lab.velocity(balls.back()).x == withinPercent(5, 3));
    balls.pop_back();
    CHECK(greatest(balls, [&](BodyId ball) { return lab.speed(ball); }) < 0.15);
}

TEST_CASE("a block holds on a slope below the angle of friction, and slides by Coulomb's law above it") {
    EACH_STIFF_TYPE(type);
    const BodyDef block{.type = type, .shape = box({1, 0.5, 1}), .position = {0, 0.25, 0}, .friction = 0.5};
    Lab lab;
    SECTION("below") {
        const BodyId body = addOnSlope(lab, std::atan(0.4), block);
        lab.run(1);
        const Vec3 settled = lab.center(body);
        CHECK(lab.peak(10, [&] { return glm::distance(lab.center(body), settled); }) < 0.001);
    }
    SECTION("above") {
        const BodyId body = addOnSlope(lab, 0.65, block);
        CHECK(lab.steadyAcceleration(body) == withinPercent(2, kG * (std::sin(0.65) - 0.5 * std::cos(0.65))));
    }
}

TEST_CASE("a rolling body gives part of its fall to its spin") {
    const BodyDef ball{.shape = sphere(0.4), .position = {0, 0.4, 0}};
    const BodyDef drum{.shape = cylinder(0.4, 1), .position = {0, 0.4, 0}, .orientation = rotationBy({kPi / 2, 0, 0})};
    Lab lab;
    const double sliding = kG * std::sin(0.3);
    SECTION("sphere") { CHECK(lab.steadyAcceleration(addOnSlope(lab, 0.3, ball)) == withinPercent(2, sliding / 1.4)); }
    SECTION("drum") { CHECK(lab.steadyAcceleration(addOnSlope(lab, 0.3, drum)) == withinPercent(3, sliding / 1.5)); }
}

TEST_CASE("friction stops a slider in the same distance in every direction") {
    const double heading = GENERATE(0.0, 0.4, kPi / 4, 2.0);
    const Vec3 direction{std::cos(heading), 0, std::sin(heading)};
    const Vec3 start{0, 0.1, 0};
    Lab lab;
    lab.add(ground(0.4));
    const BodyId tile =
        lab.add({.shape = box({1, 0.2, 1}), .position = start, .velocity = direction * 5.0, .friction = 0.4});
    lab.run(2);
    CHECK(glm::distance(lab.center(tile), start + direction * square(5) / (2 * 0.4 * kG)) < 0.07);
}

TEST_CASE("rolling resistance stops a ball where its work equals the ball's energy") {
    Lab lab;
    lab.add(ground());
    const BodyId ball = lab.add({.shape = sphere(0.25),
                                 .position = {0, 0.25, 0},
                                 .velocity = {3, 0, 0},
                                 .angularVelocity = {0, 0, -3 / 0.25},
                                 .rollingResistance = 0.1});
    lab.run(6);
    CHECK(lab.center(ball).x == withinPercent(5, 0.7 * square(3) / (0.1 * kG)));
    CHECK(lab.speed(ball) < 0.001);
}

TEST_CASE("a body slides over the internal edges of a level mesh at a steady velocity") {
    const Shape shape = GENERATE(box(Vec3{0.5}), sphere(0.25));
    const Vec3 velocity{7, 0, 4};
    Lab lab;
    lab.add({.type = BodyType::Static, .shape = mesh(tiledFloor(30)), .friction = 0});
    const BodyId slider = lab.add({.shape = shape, .position = {2, 0.25, 3}, .velocity = velocity});
    lab.run(0.3);
    CHECK(lab.peak(3, [&] { return glm::distance(lab.velocity(slider), velocity); }) < 0.02);
}

TEST_CASE("a moving platform keeps its course and carries its load") {
    const Vec3 velocity{-0.8, 0.4, 0.3};
    Lab lab{Settings{}};
    const BodyId platform = lab.add({.type = BodyType::Kinematic, .shape = box({3, 0.4, 3}), .velocity = velocity});
    const BodyId load = lab.add({.shape = box(Vec3{1}), .position = {0, 0.7, 0}, .velocity = velocity});
    lab.run(5);
    CHECK(glm::distance(lab.center(platform), velocity * 5.0) < 0.001);
    CHECK(glm::distance(lab.center(load), velocity * 5.0 + Vec3{0, 0.7, 0}) < 0.03);
}

TEST_CASE("a bullet reaches a thin wall and stays on its own side") {
    const Shape shape = GENERATE(sphere(0.04), box(Vec3{0.08}));
    const double range = GENERATE(7.3, 9.0, 11.6);
    Lab lab{kWeightless};
    lab.add(thinWall());
    const BodyId bullet =
        lab.add({.shape = shape, .position = {-range, 0, 0}, .velocity = {320, 0, 0}, .angularVelocity = {5, 18, -9}});
    const double furthest = lab.peak(0.2, [&] { return lab.center(bullet).x; });
    CHECK(furthest < 0);
    CHECK(furthest > -0.5);
}

TEST_CASE("a bullet gives its momentum to a free plate") {
    Lab lab{kWeightless};
    const BodyId plate = lab.add({.shape = box({0.02, 1.5, 1.5}), .mass = 8});
    const BodyId bullet =
        lab.add({.shape = sphere(0.04), .position = {-9, 0, 0}, .velocity = {250, 0, 0}, .mass = 0.1});
    lab.run(0.5);
    CHECK(lab.center(bullet).x < lab.center(plate).x);
    CHECK(lab.velocity(plate).x == withinPercent(3, 0.1 * 250 / 8.1));
}

TEST_CASE("two bullets on one line do not pass each other") {
    Lab lab{kWeightless};
    const BodyId left = lab.add({.shape = sphere(0.1), .position = {-6.3, 0, 0}, .velocity = {70, 0, 0}});
    const BodyId right = lab.add({.shape = sphere(0.1), .position = {4, 0, 0}, .velocity = {-60, 0, 0}});
    CHECK(lab.peak(0.5, [&] { return lab.center(left).x - lab.center(right).x; }) < 0);
}

TEST_CASE("a fast body that clears a corner by 3 cm flies on untouched") {
    const double range = GENERATE(8.1, 8.8, 9.5, 10.2);
    const Vec3 velocity{130, 0, 0};
    Lab lab{kWeightless};
    lab.add(fixedBox(Vec3{2}, {0, -1, 0}));
    const BodyId ball = lab.add({.shape = sphere(0.1), .position = {-range, 0.13, 0}, .velocity = velocity});
    CHECK(lab.peak(0.3, [&] { return glm::distance(lab.velocity(ball), velocity); }) < 0.01);
}

TEST_CASE("a long fall does not bury a body") {
    Lab lab;
    lab.add(ground());
    const BodyId brick = lab.add({.shape = box(Vec3{0.2}), .position = {0, GENERATE(90.0, 120.3), 0}});
    CHECK(lab.trough(7, [&] { return lab.center(brick).y; }) == within(0.02, 0.1));
}

TEST_CASE("bodies that start inside each other part gently") {
    Lab lab{kWeightless};
    const BodyId a = lab.add({.shape = box(Vec3{1})});
    const BodyId b = lab.add({.shape = box(Vec3{1}), .position = {0.05, -0.1, 0.25}});
    CHECK(lab.peak(3, [&] { return worse(lab.speed(a), lab.speed(b)); }) < 3);
    CHECK(glm::distance(lab.center(a), lab.center(b)) > 0.97);
}

TEST_CASE("an elastic ball bounces at full speed when it reaches a wall just as a substep ends") {
    for (int substeps = 1; substeps <= 12; ++substeps) {
        for (const double speed : {12.0, 48.0, 60.0, 96.0, 120.0}) {
            CAPTURE(substeps, speed);
            Lab lab{Settings{.gravity = Vec3{0}}};
            lab.add(ground());
            const BodyId ball = lab.add({.shape = sphere(0.1),
                                         .position = {0, 0.1 + speed * substeps / 240, 0},
                                         .velocity = {0, -speed, 0},
                                         .restitution = 1});
            lab.run(0.1);
            CHECK(lab.velocity(ball).y == Approx(speed).epsilon(1e-3));
        }
    }
}
