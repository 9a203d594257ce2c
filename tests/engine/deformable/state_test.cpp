// Deformable bodies that are copied, saved, shared among threads and refined.
#include <bit>
#include <numeric>

#include "deformables.hpp"
#include "support/instruction_sets.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// A fine jelly and a fine cloth, which threads must share, under coarse jellies, a ball and a rope with a crate on it.
std::vector<BodyId> addHeap(Lab& lab) {
    BodyDef mattress = jelly(box({1.2, 0.4, 1.2}), 2, {0, 0.2, 0});
    mattress.resolution = 16;
    BodyDef line = rope(30, kX * 0.04, 0.02);
    line.selfCollide = true;
    for (Particle& particle : line.particles) particle.position += Vec3{-0.6, 0.5, 0.4};
    std::vector<BodyId> bodies = lab.addAll({ground(),
                                             mattress,
                                             sheet(32, 1.6, {0, 0.42, 0}),
                                             jelly(box(Vec3{0.3}), 1, {0.2, 0.65, -0.2}, rotationBy({0.2, 0, 0.1})),
                                             jelly(sphere(0.15), 1, {0.25, 1, -0.2}),
                                             {.shape = sphere(0.1), .position = {-0.3, 0.56, -0.1}},
                                             line,
                                             {.shape = box(Vec3{0.1}), .position = {0.62, 0.5, 0.4}}});
    for (std::size_t i = 3; i <= 5; ++i) lab.setVelocity(bodies[i], -kY);
    lab.join({.a = bodies[6], .b = bodies[7], .anchor = {0.56, 0.5, 0.4}});
    return bodies;
}

/// Of every motion, particle and contact.
std::vector<std::uint64_t> bitsOf(const Lab& lab, const std::vector<BodyId>& bodies) {
    std::vector<std::uint64_t> bits;
    const auto record = [&](const Vec3& vector) {
        for (int i = 0; i < 3; ++i) bits.push_back(std::bit_cast<std::uint64_t>(vector[i]));
    };
    for (const BodyId body : bodies) {
        for (const Vec3& vector : {lab.center(body), lab.velocity(body), lab.spin(body)}) record(vector);
        for (const Vec3& point : lab.points(body)) record(point);
    }
    for (const Contact& contact : lab.contacts()) record(contact.point * contact.normalForce);
    return bits;
}

}  // namespace

TEST_CASE("soft solids, cloth and rope run, and continue from a snapshot, bit for bit on any threads", "[threads]") {
    Lab first{Settings{.threads = 1}};
    const std::vector<BodyId> bodies = addHeap(first);
    first.run(0.1);
    const std::vector<std::uint64_t> midway = bitsOf(first, bodies);
    REQUIRE(first.contacts().size() > 500);
    const Snapshot snapshot = first.snapshot();
    first.run(0.05);
    const std::vector<std::uint64_t> end = bitsOf(first, bodies);
    for (const int threads : {1, 2, 4}) {
        CAPTURE(threads);
        Lab lab{Settings{.threads = threads}};
        if (threads > 1) {
            const std::vector<BodyId> own = addHeap(lab);
            lab.run(0.1);
            CHECK(std::ranges::equal(bitsOf(lab, own), midway));
            lab.step();
        }
        lab.restore(snapshot);
        CHECK(std::ranges::equal(bitsOf(lab, bodies), midway));
        lab.run(0.05);
        CHECK(std::ranges::equal(bitsOf(lab, bodies), end));
    }
}

TEST_CASE("a jelly and a stiff cloth bend alike on every instruction set") {
    std::optional<std::vector<Vec3>> expected;
    onEachInstructionSet([&] {
        BodyDef cloth = sheet(7, 0.9, {0, 0.52, 0});
        cloth.bendingLength = 0.2;
        cloth.damping = 5;
        Lab lab;
        const std::vector<BodyId> bodies = lab.addAll({ground(), jelly(box(Vec3{0.5}), 2, {0, 0.25, 0}), cloth});
        lab.run(0.5);
        const std::vector<Vec3> found{lab.center(bodies[1]), lab.center(bodies[2])};
        if (!expected) expected = found;
        for (std::size_t i = 0; i < found.size(); ++i) CHECK(glm::distance(found[i], expected->at(i)) < 0.001);
    });
}

TEST_CASE("a bent body's description makes it again as bent, at its own resolution or another") {
    BodyDef def = jelly(box({1.5, 0.2, 0.2}), 1, {0, 0.1, 0});
    def.damping = 4;
    Lab lab;
    lab.add(fixedBox({0.3, 1, 1}, {0, -0.5, 0}));
    const BodyId bar = lab.add(def);
    lab.run(1);
    REQUIRE(lab.bounds(bar).low.y < -0.05);
    BodyDef bent = lab.describe(bar);
    bent.resolution = GENERATE(std::optional<int>{}, std::optional<int>{20});
    Lab other;
    const Aabb bounds = other.bounds(other.add(bent));
    const double tolerance = bent.resolution ? 0.01 : 1e-5;
    CHECK(glm::distance(bounds.low, lab.bounds(bar).low) < tolerance);
    CHECK(glm::distance(bounds.high, lab.bounds(bar).high) < tolerance);
}

TEST_CASE("resolution gives about that many gaps along the longest side, and keeps the mass") {
    for (const int resolution : {2, 7, 16}) {
        CAPTURE(resolution);
        BodyDef def = jelly(box({2, 1, 1}), 1);
        def.resolution = resolution;
        Lab lab;
        const ParticleCloud cloud = lab.particles(lab.add(def));
        const double expected = (resolution + 1) * square(resolution / 2.0 + 1);
        CHECK(static_cast<double>(cloud.positions.size()) == withinPercent(30, expected));
        CHECK(std::accumulate(cloud.masses.begin(), cloud.masses.end(), 0.0) == withinPercent(0.01, 2000));
    }
}

TEST_CASE("a resolution past the limit is refused by name, and changes nothing") {
    Lab lab;
    BodyDef def = jelly(box(Vec3{1}), 1);
    const BodyId body = lab.add(def);
    const std::vector<Vec3> before = lab.points(body);
    // Building the larger ones first would never end.
    def.resolution = GENERATE(-1, 0, 33, 1000, std::numeric_limits<int>::max());
    CHECK_THROWS_WITH(lab.add(def), ContainsSubstring("resolution") && ContainsSubstring("32"));
    CHECK_THROWS_WITH(lab.change(body, def), ContainsSubstring("resolution"));
    CHECK((lab.points(body) == before));
}
