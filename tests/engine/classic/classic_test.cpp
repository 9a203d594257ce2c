// The classic solver, against its formulas.
#include <set>

#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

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

TEST_CASE("a classic body's particles follow each edit at once, and carry on from it") {
    Lab lab{Settings{.gravity = kWeightless, .solver = Solver::Classic}};
    const BodyId cube = lab.add({.shape = box(Vec3{1})});
    lab.run(0.1);
    lab.setPose(cube, {.position = {5, 0, 0}});
    CHECK(greatest(lab.points(cube), [](const Vec3& point) { return std::abs(point.x - 5); }) == within(1e-9, 0.5));
    lab.setVelocity(cube, {0, 2, 0});
    lab.run(1);
    CHECK(glm::distance(lab.center(cube), Vec3{5, 2, 0}) < 1e-6);

    lab.remove(cube);
    const BodyId next = lab.add({.shape = box(Vec3{2}), .position = {-9, 0, 0}});
    lab.run(0.1);
    CHECK(greatest(lab.points(next), [](const Vec3& point) { return std::abs(point.x + 9); }) == within(1e-6, 1));
}
