// A body's own gravity, centre of mass, inertia and damping.
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("Each kind of body falls at its share of gravity") {
    const double scale = GENERATE(0.0, 0.25, -1.0, 30.0);
    const Solver solver = GENERATE(Solver::Default, Solver::Classic);
    BodyDef cord = rope(3, {0.2, 0, 0});
    cord.particles[0].pinned = false;
    for (BodyDef def : Bodies{{.shape = box(Vec3{1})},
                              {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .softness = 1},
                              {.type = BodyType::Particles, .particles = {{}}},
                              cord}) {
        CAPTURE(scale, solver, def.type);
        def.gravityScale = scale;
        Lab lab(Settings{.sleep = false, .solver = solver});
        const BodyId body = lab.add(def);
        lab.run(1);
        CHECK(lab.velocity(body).y == within(0.002 * (1 + std::abs(scale)), -kG * scale));
    }
}

TEST_CASE("A tower presses on the floor or the ceiling with its scaled weight, and stands") {
    const double scale = GENERATE(0.01, 20.0, -1.0, -5.0);
    CAPTURE(scale);
    Lab lab;
    const BodyId base = lab.add(scale > 0 ? ground() : fixedBox({9, 2, 9}, {0, 9, 0}));
    const Bodies blocks = tower(8, {.shape = box(Vec3{1}), .mass = 10, .gravityScale = scale});
    const std::vector<BodyId> bodies = lab.addAll(blocks);
    lab.run(4);
    double load = 0;
    for (const Contact& contact : lab.contactsOf(base)) load += contact.normalForce;
    CHECK(load == withinPercent(1, 80 * kG * std::abs(scale)));
    for (std::size_t i = 0; i < bodies.size(); ++i)
        CHECK(glm::distance(lab.center(bodies[i]), blocks[i].position) < 0.03);
}

TEST_CASE("A block tips off a ledge only if its chosen centre of mass is beyond the edge") {
    const double offset = GENERATE(-0.25, -0.15, 0.15, 0.25);
    const double overhang = offset < 0 ? 0.2 : -0.2;
    Lab lab;
    lab.add(fixedBox({4, 2, 4}, {-2, -1, 0}));
    const BodyId block =
        lab.add({.shape = box({2, 0.2, 1}), .position = {overhang, 0.1, 0}, .centerOfMass = Vec3{offset, 0, 0}});
    CHECK(lab.center(block).x == Approx(overhang + offset));
    CHECK(lab.bounds(block).high.x == Approx(overhang + 1));
    lab.run(3);
    CHECK((lab.center(block).y < 0) == (overhang + offset > 0));
}

TEST_CASE("A ballasted ball rocks with the period of a tumbler") {
    const double radius = GENERATE(0.05, 2.0);
    const double depth = 0.4 * radius;
    Lab lab(Settings{.rate = 240, .sleep = false});
    lab.add(ground());
    const BodyId ball = lab.add({.shape = sphere(radius),
                                 .position = {0, radius, 0},
                                 .orientation = rotationBy({0, 0, 0.1}),
                                 .centerOfMass = Vec3{0, -depth, 0}});
    // ω² = m g d / (I + m (R - d)²), and the inertia is still the shape's.
    const double period = 2 * kPi * std::sqrt((0.4 * square(radius) + square(radius - depth)) / (kG * depth));
    CHECK(lab.period(4 * period, [&] { return lab.spin(ball).z; }) == withinPercent(1, period));
}

TEST_CASE("A torque turns a body by its chosen moments, along the axes of its shape") {
    const Vec3 moments{2, 30, 31};
    const Quat turn = Dice(2).rotation();
    for (int axis = 0; axis < 3; ++axis) {
        Lab lab(kWeightless);
        const Vec3 direction = turn * Mat3{1}[axis];
        const BodyId body = lab.add({.shape = compound({{box({1, 2, 3}), {1, 0, 0}, rotationBy({0.3, 0.4, 0})}}),
                                     .orientation = turn,
                                     .mass = 5,
                                     .torque = direction * 6.0,
                                     .inertia = moments});
        lab.run(0.5);
        CHECK(glm::distance(lab.spin(body), direction * (3 / moments[axis])) < 1e-3);
    }
}

TEST_CASE("A cylinder with the inertia of a hoop rolls down at g sin(angle) / 2") {
    Lab lab;
    const BodyId hoop = addOnSlope(lab, 0.2,
                                   {.shape = cylinder(0.5, 1),
                                    .position = {0, 0.5, 0},
                                    .orientation = rotationBy({kPi / 2, 0, 0}),
                                    .mass = 4,
                                    .inertia = Vec3{0.8, 1, 0.8}});
    CHECK(lab.steadyAcceleration(hoop) == withinPercent(1, kG * std::sin(0.2) / 2));
}

TEST_CASE("Angular damping slows a spin as exp(-c t), adds to damping, and leaves the velocity") {
    const double softness = GENERATE(0.0, 0.5);
    const double damping = GENERATE(0.0, 0.3);
    Lab lab(kWeightless);
    const BodyId body = lab.add({.type = BodyType::Skeleton,
                                 .shape = box(Vec3{1}),
                                 .velocity = {2, 0, 0},
                                 .angularVelocity = {0, 3, 0},
                                 .softness = softness,
                                 .damping = damping,
                                 .angularDamping = 0.5});
    lab.run(2);
    CHECK(lab.spin(body).y == withinPercent(2, 3 * std::exp(-2 * (0.5 + damping))));
    CHECK(lab.velocity(body).x == withinPercent(1, 2 * std::exp(-2 * damping)));
}

TEST_CASE("An option that a body cannot take is refused by name") {
    Lab lab;
    const Shape cube = box(Vec3{1});
    const auto refuses = [&](const BodyDef& def, const char* name) {
        CHECK_THROWS_WITH(lab.add(def), ContainsSubstring(name));
    };
    refuses({.shape = cube, .gravityScale = NAN}, "gravity");
    refuses({.shape = cube, .centerOfMass = Vec3{1e5}}, "center of mass");
    refuses({.shape = cube, .inertia = Vec3{1, 0, 1}}, "inertia");
    refuses({.shape = cube, .inertia = Vec3{1e-12}}, "inertia");
    refuses({.shape = cube, .angularDamping = -1}, "angular");
    refuses({.type = BodyType::Skeleton, .shape = cube, .sensor = true}, "sensor");
    refuses({.type = BodyType::Skeleton, .shape = cube, .lockedRotation = {.y = true}}, "locked rotation");
    CHECK(lab.bodies().empty());
}
