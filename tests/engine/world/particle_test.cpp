// Free and linked particles, under the default solver and the classic one.
#include <set>

#include "lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

double lengthOf(const std::vector<Vec3>& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
    return length;
}

/// A level square of `side` x `side` particles, 10 cm apart.
BodyDef cloth(std::uint32_t side, const Vec3& middle) {
    BodyDef def{.type = BodyType::Particles, .radius = 0.03};
    const Vec3 corner = middle - Vec3{side - 1, 0, side - 1} * 0.05;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const std::uint32_t here = row * side + column;
            def.particles.push_back({.position = corner + Vec3{row, 0, column} * 0.1, .mass = 0.02});
            if (row > 0) def.links.push_back({.a = here - side, .b = here});
            if (column > 0) def.links.push_back({.a = here - 1, .b = here});
        }
    }
    return def;
}

/// One step of the classic method, as its description gives it.
void stepByTheBook(BodyDef& def, const Settings& settings) {
    const double dt = 1 / settings.rate;
    const bool naive = settings.integrator == Integrator::Naive;
    const std::vector<Particle> before = def.particles;
    for (Particle& particle : def.particles) {
        if (particle.pinned) continue;
        particle.position += particle.velocity * dt + settings.gravity * square(dt) * (naive ? 0.5 : 1);
        particle.velocity += settings.gravity * dt;
    }
    const auto mobility = [](const Particle& particle) { return particle.pinned ? 0 : 1 / particle.mass; };
    for (int pass = 0; pass < settings.iterations; ++pass) {
        for (const Link& link : def.links) {
            Particle& a = def.particles[link.a];
            Particle& b = def.particles[link.b];
            const Vec3 span = b.position - a.position;
            const Vec3 pull = (span - glm::normalize(span) * link.length.value()) / (mobility(a) + mobility(b));
            a.position += pull * mobility(a);
            b.position -= pull * mobility(b);
        }
    }
    if (naive) return;
    for (std::size_t i = 0; i < before.size(); ++i)
        def.particles[i].velocity = (def.particles[i].position - before[i].position) / dt;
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

TEST_CASE("a stretched link closes without moving the centre of mass") {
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

TEST_CASE("a rope swings down and keeps its length") {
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

TEST_CASE("a rope swings a crate of 50 times a particle's mass") {
    Lab lab;
    const BodyId line = lab.add(rope(11, {0, -0.15, 0}, 0.2));
    const BodyId crate =
        lab.add({.shape = box(Vec3{0.4}), .position = {0, -1.7, 0}, .velocity = {0, 0, 1}, .mass = 10});
    lab.join({.type = JointType::Ball, .a = line, .b = crate, .anchor = {0, -1.5, 0}});
    CHECK(lab.trough(3, [&] { return lab.center(crate).z; }) == withinPercent(15, -std::sqrt(1.7 / kG)));
    CHECK(lab.peak(3, [&] { return glm::length(lab.center(crate)); }) < 1.03 * 1.7);
}

TEST_CASE("a cloth drapes over a ball without stretching or sinking in") {
    const Vec3 center{0, 0.6, 0};
    Lab lab;
    lab.addAll({ground(), {.type = BodyType::Static, .shape = sphere(0.6), .position = center}});
    const BodyId sheet = lab.add(cloth(19, {0, 1.35, 0}));
    lab.run(4);
    const std::vector<Vec3> points = lab.points(sheet);
    CHECK(greatest(points, [&](const Vec3& p) { return 0.63 - glm::distance(p, center); }) < 0.01);
    CHECK(greatest(points, [](const Vec3& p) { return p.y; }) == within(0.02, 1.23));
    CHECK(points.front().y < center.y);
    CHECK(strain(lab, sheet) < 0.05);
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

TEST_CASE("the classic solver follows its formulas") {
    const Settings settings{.solver = Solver::Classic,
                            .integrator = GENERATE(Integrator::Projected, Integrator::Verlet, Integrator::Naive),
                            .iterations = GENERATE(1, 6)};
    CAPTURE(settings.integrator, settings.iterations);
    BodyDef def = rope(6, {0.4, 0, 0});
    def.particles[2].position += Vec3{0, 0.1, -0.05};
    def.particles[4].mass = 3;
    Lab lab{settings};
    const BodyId body = lab.add(def);
    lab.run(0.5, [&] { stepByTheBook(def, settings); });
    const std::vector<Vec3> points = lab.points(body);
    for (std::size_t i = 0; i < def.particles.size(); ++i)
        CHECK(glm::distance(points.at(i), def.particles[i].position) < 0.001);
}

TEST_CASE("a classic body links each of its corners to every other") {
    Lab lab{Settings{.solver = Solver::Classic}};
    const ParticleCloud cloud = lab.particles(lab.add({.type = BodyType::Skeleton, .shape = box({1, 2, 3})}));
    std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (const Link& link : cloud.links) pairs.insert(std::minmax(link.a, link.b));
    CHECK(cloud.positions.size() == 8);
    CHECK(pairs.size() == 8 * 7 / 2);
}

TEST_CASE("classic bodies that meet off centre keep their momentum, gain no energy and start to spin") {
    Lab lab{Settings{.gravity = kWeightless, .solver = Solver::Classic}};
    BodyDef def{.type = BodyType::Skeleton, .shape = box(Vec3{1}), .mass = 3, .restitution = 1};
    const BodyId struck = lab.add(def);
    def.position = {-2, -0.65, 0};
    def.velocity = {4, 0, 0};
    def.mass = 2;
    const BodyId striker = lab.add(def);
    lab.run(2);
    CHECK(glm::distance(2.0 * lab.velocity(striker) + 3.0 * lab.velocity(struck), 2.0 * def.velocity) < 0.08);
    CHECK(2 * square(lab.speed(striker)) + 3 * square(lab.speed(struck)) <= 2 * square(4));
    CHECK(lab.velocity(struck).x > 0.5);
    CHECK(lab.spin(struck).z > 0.1);
}

TEST_CASE("a classic cube dropped on a corner ends on a face") {
    Lab lab{Settings{.solver = Solver::Classic}};
    lab.add(ground());
    const BodyId cube = lab.add({.type = BodyType::Skeleton,
                                 .shape = box(Vec3{1}),
                                 .position = {0, 1.8, 0},
                                 .orientation = rotationBy({0.35, 0, -0.25})});
    lab.run(8);
    CHECK(lab.center(cube).y == within(0.05, 0.5));
}
