// Free and linked particles: ropes, cloth and targets.
#include "support/lab.hpp"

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
