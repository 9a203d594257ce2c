// Scenes of rigid bodies that go wrong without one constant of tuning.hpp. Each is tagged with that constant.
#include "collision/manifold.hpp"
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("a slow drum rolls on at its own speed", "[kCylinderReuseFraction]") {
    const double speed = GENERATE(0.01, 0.03, 0.5);
    const double radius = 0.5;
    Lab lab;
    lab.add(ground());
    const BodyId drum = lab.add({.shape = cylinder(radius, 0.4),
                                 .position = {0, radius, 0},
                                 .orientation = rotationBy({kPi / 2, 0, 0}),
                                 .velocity = {speed, 0, 0},
                                 .angularVelocity = {0, 0, -speed / radius}});
    lab.run(10);
    CHECK(lab.speed(drum) == withinPercent(1, speed));
}

TEST_CASE("parts that touch the ground at one place have one contact there", "[kPointMergeFraction]") {
    Lab lab;
    lab.add(ground());
    const Shape ball = sphere(0.5);
    lab.add({.shape = compound({{.shape = ball}, {.shape = ball, .position = {1e-4, 0, 0}}}), .position = {0, 0.5, 0}});
    lab.run(0.1);
    CHECK(lab.contacts().size() == 1);
}

TEST_CASE("the force on a floor is carried over to that floor, and never to a wall", "[kWarmStartNormalCosine]") {
    const Manifold old{.normal = {0, 1, 0}, .normalForces = {100}, .count = 1};
    const auto carriedTo = [&](const glm::vec3& normal) {
        std::array found{Manifold{.normal = normal, .count = 1}};
        transferWarmStart(old, found, 1);
        return found[0].totalNormalForce();
    };
    CHECK(carriedTo(glm::normalize(glm::vec3{0.1F, 1, 0})) == 100);
    CHECK(carriedTo({1, 0, 0}) == 0);
}

TEST_CASE("a slab that lands flat stops dead, with no spin", "[kImpactFraction]") {
    const double speed = GENERATE(5.0, 20.0);
    Lab lab{kWeightless};
    lab.add(ground());
    const BodyId slab = lab.add({.shape = box({1, 0.2, 0.5}), .position = {0, 1, 0}, .velocity = {0, -speed, 0}});
    lab.run(0.4);
    CHECK(lab.speed(slab) < 1e-3 * speed);
    CHECK(glm::length(lab.spin(slab)) < 1e-3 * speed);
}

TEST_CASE("an impact passes along a row of balls in whatever order they were added", "[kMaxImpactPasses]") {
    constexpr std::size_t kCount = 8;
    const std::size_t stride = GENERATE(3U, 5U, 7U);
    Lab lab{kWeightless};
    std::array<BodyId, kCount> row{};
    for (std::size_t added = 0; added < kCount; ++added) {
        const std::size_t place = added * stride % kCount;
        const double x = place == 0 ? -0.5 : static_cast<double>(place);
        row[place] = lab.add({.shape = sphere(0.5), .position = {x, 0, 0}, .restitution = 1});
    }
    lab.setVelocity(row.front(), {3, 0, 0});
    lab.run(0.5);
    CHECK(lab.velocity(row.back()).x == withinPercent(0.01, 3));
}

TEST_CASE("an elastic ball that is set down within a step's fall of the ground rests", "[kBounceThresholdSteps]") {
    Lab lab;
    const double fall = kG / square(lab.settings().rate) / 2;
    lab.add(ground());
    const BodyId ball = lab.add({.shape = sphere(0.1), .position = {0, 0.1 + 0.8 * fall, 0}, .restitution = 1});
    lab.run(1);
    CHECK(lab.peak(1, [&] { return lab.speed(ball); }) < 1e-3);
}

TEST_CASE("an elastic ball that is set down by a wall and pressed to it rests", "[kMinBounceSpeed]") {
    // It arrives at √(2 a d) = 3 mm/s, and gravity has no part along the wall's normal.
    const double acceleration = 0.01;
    const double gap = 4.5e-4;
    Lab lab;
    lab.addAll({ground(0), fixedBox({1, 4, 4}, {1, 0, 0})});
    const BodyId ball = lab.add(
        {.shape = sphere(0.5), .position = {-gap, 0.5, 0}, .mass = 1, .restitution = 1, .force = {acceleration, 0, 0}});
    lab.run(1);
    CHECK(lab.peak(1, [&] { return lab.speed(ball); }) < 1e-4);
}

TEST_CASE("a heavy block that strikes a light one on the ground does not crush it", "[kImpactStrainTolerance]") {
    const double speed = GENERATE(5.0, 10.0);
    const double size = 0.2;
    Lab lab{kWeightless};
    lab.addAll({ground(), {.shape = box(Vec3{size}), .position = {0, size / 2, 0}, .mass = 1}});
    const BodyId heavy =
        lab.add({.shape = box(Vec3{size}), .position = {0, 1, 0}, .velocity = {0, -speed, 0}, .mass = 100});
    CHECK(lab.trough(0.6, [&] { return lab.center(heavy).y; }) == within(size / 4, 1.5 * size));
}

TEST_CASE("a great body that starts half buried rises at a walking pace",
          "[kMaxContactPushSpeed][kContactDampingRatio]") {
    Lab lab{kWeightless};
    lab.add(fixedBox(Vec3{40}, {0, -20, 0}));
    const BodyId block = lab.add({.shape = box(Vec3{10})});
    lab.run(0.5);
    CHECK(lab.center(block).y / lab.time() < 3);
    lab.run(5);
    CHECK(lab.center(block).y == withinPercent(1, 5));
}

TEST_CASE("a tether that is far too short draws its body in, and does not launch it", "[kMaxJointPullSpeed]") {
    const Vec3 start{GENERATE(5.0, 50.0), 0, 0};
    Lab lab{kWeightless};
    const BodyId ball = lab.add({.shape = sphere(0.5), .position = start});
    lab.join({.type = JointType::Distance, .a = ball, .anchor = start, .anchorB = Vec3{0}, .length = 1});
    CHECK(lab.peak(8, [&] { return lab.speed(ball); }) < 10);
    CHECK(glm::length(lab.center(ball)) == withinPercent(1, 1));
}

TEST_CASE("a dragged body catches up with the hand in half a second", "[kDragRate]") {
    const Vec3 target{1, 0, 0};
    Lab lab{kWeightless};
    const BodyId body = lab.add({.shape = box(Vec3{1})});
    lab.setTarget(lab.join({.type = JointType::Drag, .a = body}), target);
    lab.run(0.5);
    CHECK(glm::distance(lab.center(body), target) < 0.02);
}

TEST_CASE("a particle reaches its target within a second", "[kTargetRate]") {
    const Vec3 target{1, 0, 0};
    Lab lab{kWeightless};
    const BodyId body = lab.add({.type = BodyType::Particles, .particles = {{.target = target}}});
    lab.run(1);
    CHECK(glm::distance(lab.points(body).front(), target) < 0.01);
}

TEST_CASE("an arm that has reached its target comes to rest", "[kTargetDamping]") {
    BodyDef def = rope(6, {0.8, 0, 0});
    def.particles.back().target = Vec3{1, -2, 1.5};
    Lab lab{kWeightless};
    lab.add(def);
    const double most = lab.peak(3, [&] { return lab.energy(); });
    CHECK(lab.energy() < 1e-4 * most);
}

TEST_CASE("a fall of two seconds is out by under 0.3%, however long the step", "[kBaseSubstepRate]") {
    Lab lab{Settings{.rate = GENERATE(10.0, 60.0), .sleep = false, .threads = 1}};
    const BodyId ball = lab.add({.shape = sphere(0.5)});
    lab.run(2);
    CHECK(-lab.center(ball).y == withinPercent(0.3, kG * square(2) / 2));
}

TEST_CASE("a small bead that creeps down a smooth ball keeps to its surface", "[kReuseFraction]") {
    const double radius = GENERATE(0.001, 0.004);
    Lab lab;
    lab.add({.type = BodyType::Static, .shape = sphere(radius), .friction = 0});
    const BodyId bead = lab.add(
        {.shape = sphere(radius), .position = rotationBy({0, 0, 0.3}) * Vec3{0, 2 * radius, 0}, .damping = 3 / radius});
    CHECK(lab.peak(1, [&] {
        const Vec3 center = lab.center(bead);
        return center.y > radius ? std::abs(glm::length(center) / (2 * radius) - 1) : 0;
    }) < 0.003);
    CHECK(lab.center(bead).y < radius);
}
