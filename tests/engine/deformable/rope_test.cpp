// Particles and their links: pendulums, ropes and targets.
#include "deformables.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr double kPulleyRadius = 0.2;  // m
constexpr double kCordRadius = 0.015;  // m
constexpr double kBeadMass = 0.002;    // kg
constexpr int kOnArc = 18;             // links
constexpr int kHanging = 25;           // links on each side
constexpr double kReach = kPulleyRadius + kCordRadius;
constexpr double kPitch = kPi * kReach / kOnArc;

/// m/s², with which the heavier of two weights (kg) falls after 0.5 s, on a light cord over a fixed drum.
double accelerationOverPulley(double light, double heavy, double friction) {
    std::vector<Vec3> points;
    for (int i = -kHanging; i <= kOnArc + kHanging; ++i) {
        const int onArc = std::clamp(i, 0, kOnArc);
        const double angle = kPi * onArc / kOnArc;
        points.emplace_back(-kReach * std::cos(angle), kReach * std::sin(angle) - kPitch * std::abs(i - onArc), 0);
    }
    BodyDef def = ropeThrough(points, kBeadMass, kCordRadius);
    def.particles.front().mass = light;
    def.particles.back().mass = heavy;
    def.friction = friction;
    Lab lab;
    lab.add(rail(kPulleyRadius, Vec3{0}, friction));
    const BodyId cord = lab.add(def);
    const auto travelAfter = [&](double seconds) {
        CHECK(lab.peak(seconds, [&] { return lengthOf(lab.points(cord)); }) == withinPercent(2, lengthOf(points)));
        return (lab.points(cord).front().y - lab.points(cord).back().y) / 2;
    };
    // The jerk of the release must die away first.
    const std::array travel{travelAfter(0.4), travelAfter(0.1), travelAfter(0.1)};
    return (travel[2] - 2 * travel[1] + travel[0]) / square(0.1);
}

}  // namespace

TEST_CASE("a free particle accelerates by gravity and by its own force") {
    const Particle shot{.velocity = {-2, 6, 1}, .mass = 4, .force = {8, 0, 0}};
    Lab lab;
    const BodyId body = lab.add({.type = BodyType::Particles, .particles = {shot}});
    lab.run(2);
    const Vec3 acceleration = shot.force / shot.mass - Vec3{0, kG, 0};
    CHECK(glm::distance(lab.points(body)[0], shot.velocity * 2.0 + acceleration * square(2) / 2.0) < 0.1);
}

TEST_CASE("a stretched link closes without moving the centre of mass", "[kLinkSlackTime]") {
    Lab lab{kWeightless};
    const BodyId pair = lab.add({.type = BodyType::Particles,
                                 .particles = {{.mass = 1}, {.position = {0, 0, 2.05}, .mass = 4}},
                                 .links = {{.a = 0, .b = 1, .length = 2}}});
    lab.run(2);
    const std::vector<Vec3> ends = lab.points(pair);
    CHECK(lengthOf(ends) == withinPercent(0.1, 2));
    CHECK((ends[0].z + 4 * ends[1].z) / 5 == within(1e-4, 4 * 2.05 / 5));
}

TEST_CASE("a particle on a pinned link is a simple pendulum") {
    const double amplitude = 0.15;
    const Vec3 start = rotationBy({0, 0, amplitude}) * Vec3{0, -0.8, 0};
    Lab lab;
    const BodyId pendulum = lab.add(rope(2, start));
    const auto offset = [&] { return lab.points(pendulum)[1].x; };
    CHECK(lab.period(8, offset) == withinPercent(0.5, 2 * kPi * std::sqrt(0.8 / kG) * (1 + square(amplitude) / 16)));
    CHECK(lab.peak(2, offset) == withinPercent(5, start.x));
}

TEST_CASE("an arm reaches its target, or points at one that is too far") {
    const Vec3 target = GENERATE(Vec3{1, -2, 1.5}, Vec3{-1.5, 1, 0.5}, Vec3{-3, 7, 4});
    BodyDef def = rope(6, {0.8, 0, 0});
    def.particles.back().target = target;
    Lab lab{kWeightless};
    const BodyId arm = lab.add(def);
    lab.run(4);
    CHECK(glm::distance(lab.points(arm).back(), glm::normalize(target) * std::min(glm::length(target), 4.0)) < 0.02);
    CHECK(strain(lab, arm) < 0.01);
}

TEST_CASE("a rope swings down and keeps its length", "[kDeformableBias]") {
    Lab lab;
    const BodyId body = lab.add(rope(41, {0, 0, 0.08}));
    double lowest = 0;
    const double longest = lab.peak(8, [&] {
        const std::vector<Vec3> line = lab.points(body);
        lowest = std::min(lowest, line.back().y);
        return lengthOf(line);
    });
    CHECK(longest < 1.02 * 3.2);
    CHECK(lowest < -0.875 * 3.2);
}

TEST_CASE("a rope keeps its length within 2% at any count and load", "[kLinkCourantSquared]") {
    const auto [count, load] = GENERATE(table<std::uint32_t, double>({{5, 1}, {200, 1}, {30, 100}, {30, 3000}}));
    CAPTURE(count, load);
    BodyDef def = rope(count + 1, Vec3{0.8, -0.6, 0} * (2.0 / count), 0.01);
    def.particles.back().mass *= load;
    Lab lab;
    const BodyId line = lab.add(def);
    CHECK(lab.peak(1.5, [&] { return lengthOf(lab.points(line)); }) == withinPercent(2, 2));
}

TEST_CASE("a hanging chain sways with Bernoulli's period, and keeps swaying") {
    constexpr double kLength = 1.2;
    constexpr double kFirstZeroOfJ0 = 2.4048;
    BodyDef def = rope(25, -kY * (kLength / 24));
    def.particles.back().mass /= 2;
    // The first mode: J0(2.4048 √s), with s the part of the length that hangs below.
    for (Particle& particle : def.particles) {
        const double q = square(kFirstZeroOfJ0) / 4 * (1 + particle.position.y / kLength);
        particle.velocity.x = 0.2 * (1 - q + q * q / 4 - q * q * q / 36 + q * q * q * q / 576);
    }
    Lab lab;
    const BodyId chain = lab.add(def);
    const auto offset = [&] { return lab.center(chain).x; };
    const double first = lab.peak(2, offset);
    CHECK(lab.period(6, offset) == withinPercent(1, 4 * kPi / kFirstZeroOfJ0 * std::sqrt(kLength / kG)));
    CHECK(lab.peak(2, offset) == withinPercent(5, first));
}

TEST_CASE("a rope between two pins hangs in a catenary") {
    // With y = a cosh(x / a), pins at x = ±a carry a length of 2 a sinh 1, which sags by a (cosh 1 - 1).
    constexpr double kScale = 0.7;
    const double half = kScale * std::sinh(1.0);
    const double depth = std::sqrt(square(half) - square(kScale));
    std::vector<Vec3> points;
    for (int i = -20; i <= 20; ++i) points.emplace_back(kScale * i / 20, depth * (std::abs(i) / 20.0 - 1), 0);
    BodyDef def = ropeThrough(points, 0.05, 0.01);
    def.particles.front().pinned = def.particles.back().pinned = true;
    def.damping = 6;
    Lab lab;
    const BodyId line = lab.add(def);
    lab.run(3);
    for (const Vec3& point : lab.points(line))
        CHECK(point.y == within(0.005, kScale * (std::cosh(point.x / kScale) - std::cosh(1.0))));
}

TEST_CASE("a rope that is pinned far beyond its length is taut and straight", "[kMaxLinkError]") {
    const double stretch = GENERATE(1.05, 1.3, 3.0);
    CAPTURE(stretch);
    BodyDef def = rope(11, kX * 0.1, 0.01);
    for (Link& link : def.links) link.length = 0.1;
    for (Particle& particle : def.particles) particle.position *= stretch;
    def.particles.back().pinned = true;
    Lab lab;
    const BodyId line = lab.add(def);
    CHECK(lab.peak(1, [&] { return extentOf(lab, line).y - 2 * def.radius; }) < 0.01);
}

TEST_CASE("two weights on a rope over a smooth drum are Atwood's machine", "[kLinkStrain]") {
    const double light = GENERATE(1.0, 4.0);
    CAPTURE(light);
    const double heavy = 1.5 * light;
    const double total = heavy + light + 67 * kBeadMass;
    // The cord that has gone over adds to the imbalance, so the acceleration grows as a cosh.
    const double growth = std::sqrt(2 * kBeadMass / kPitch * kG / total);
    CHECK(accelerationOverPulley(light, heavy, 0) ==
          withinPercent(5, kG * (heavy - light) / total * std::cosh(0.5 * growth)));
}

TEST_CASE("a rope over a rough drum obeys the capstan equation") {
    constexpr double kFriction = 0.3;
    const double grip = std::exp(kFriction * kPi);
    CHECK(accelerationOverPulley(1, 0.8 * grip, kFriction) == within(0.02, 0));
    CHECK(accelerationOverPulley(1, 2 * grip, kFriction) == withinPercent(10, kG / 3));
}

TEST_CASE("a rope that is placed through a body does not explode, though it may stay caught") {
    Dice dice(4);
    for (std::uint32_t trial = 0; trial < 24; ++trial) {
        CAPTURE(trial);
        Lab lab{kWeightless};
        lab.add({.shape = dice.convex(trial, 0.5),
                 .position = dice.vector(-0.1, 0.1),
                 .orientation = dice.rotation(),
                 .mass = 50});
        lab.add(ropeThrough({{-0.375, 0, 0}, {-0.125, 0, 0}, {0.125, 0, 0}, {0.375, 0, 0}}, 1, 0.05));
        // J: parting them does work, but less than a fall of 2 m would.
        CHECK(lab.peak(2, [&] { return lab.energy(); }) < 54 * kG * 2);
    }
}

TEST_CASE("a rope hangs on a rail that is thinner than the gaps between its particles", "[kMinSlideFraction]") {
    std::vector<Vec3> points;
    points.reserve(24);
    for (int i = 0; i < 24; ++i) points.emplace_back(0.05 * (i - 11.5), 0.1, 0);
    Lab lab;
    lab.add(rail(0.003, Vec3{0}));
    const BodyId line = lab.add(ropeThrough(points, 0.02, 0.015));
    lab.run(2);
    CHECK(lab.bounds(line).high.y > 0);
}

TEST_CASE("a falling rope piles up in coils only if it collides with itself") {
    constexpr double kRadius = 0.015;
    std::vector<Vec3> points;
    points.reserve(80);
    for (int i = 0; i < 80; ++i)
        points.emplace_back(0.07 * std::cos(0.3 * i), 0.02 + 0.024 * i, 0.07 * std::sin(0.3 * i));
    BodyDef def = ropeThrough(points, 0.01, kRadius);
    def.damping = 2;
    const bool collides = GENERATE(true, false);
    if (collides) def.selfCollide = true;
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    const BodyId line = lab.add(def);
    CHECK(fallsAsleep(lab, 8));
    const std::vector<Vec3> end = lab.points(line);
    CHECK(lengthOf(end) == withinPercent(2, lengthOf(points)));
    if (!collides) {
        CHECK(lab.bounds(line).high.y == within(0.002, 2 * kRadius));
        return;
    }
    CHECK(lab.bounds(line).high.y > 3.4 * kRadius);
    double nearest = kInfinity;
    for (std::size_t i = 0; i < end.size(); ++i) {
        for (std::size_t k = i + 2; k < end.size(); ++k) nearest = std::min(nearest, glm::distance(end[i], end[k]));
    }
    CHECK(nearest > 0.85 * 2 * kRadius);
}

TEST_CASE("a link of no length holds a load without opening") {
    constexpr double kRadius = 0.01;
    BodyDef def = ropeThrough({Vec3{0}, kY * -0.1, kY * -0.1, kY * -0.2}, 0.01, kRadius);
    def.particles.front().pinned = true;
    def.particles.back().mass = 10;
    Lab lab{Settings{.sleep = false}};
    const BodyId line = lab.add(def);
    lab.run(5);
    // It counts as a radius long.
    CHECK(glm::distance(lab.points(line)[1], lab.points(line)[2]) < 0.02 * kRadius);
}
