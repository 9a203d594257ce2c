// What must not depend on the machine: the number of threads, and the instruction set.
#include <bit>
#include <sinew/debug/internals.hpp>

#include "support/instruction_sets.hpp"
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr int kPyramidRows = 42;

/// A pyramid that threads must share, which a ball strikes, and rows of small islands that they can deal out.
std::vector<BodyId> addBusyScene(Lab& lab) {
    Dice dice(7);
    Bodies defs = pyramid(kPyramidRows);
    defs.push_back({.shape = sphere(1), .position = {0, 5, -2}, .velocity = {0, 0, 20}});
    defs.push_back(ground());
    const std::array shapes{box(Vec3{0.8}), sphere(0.4), capsule(0.3, 0.4), cylinder(0.4, 0.6)};
    for (std::size_t i = 0; i < 240; ++i) {
        const std::size_t row = i / 24;
        defs.push_back({.type = i % 15 == 0 ? BodyType::Skeleton : BodyType::Rigid,
                        .shape = shapes.at(i % shapes.size()),
                        .position = Vec3{i % 24, 0, row} * 3.0 + Vec3{-36, 0.7, 10},
                        .orientation = dice.rotation(),
                        .velocity = dice.vector(-1, 1) - Vec3{0, 3, 0},
                        .restitution = i % 7 == 0 ? 0.6 : 0,
                        .softness = i % 15 == 0 ? 0.7 : 0});
    }
    defs.push_back(rope(30, {0.1, 0, 0}));
    for (Particle& particle : defs.back().particles) particle.position += Vec3{0, 0.1, -10};
    std::vector<BodyId> bodies = lab.addAll(defs);

    const std::array types{JointType::Ball, JointType::Hinge, JointType::Slider, JointType::Fixed};
    for (std::size_t i = 0; i < 60; ++i) {
        const Vec3 position = Vec3{i, 5, 0} - Vec3{30, 0, 20};
        const std::optional<BodyId> previous = i % 6 == 0 ? std::nullopt : std::optional{bodies.back()};
        bodies.push_back(lab.add({.shape = shapes[0], .position = position, .velocity = dice.vector(-1, 1)}));
        lab.join({.type = types.at(i % types.size()),
                  .a = bodies.back(),
                  .b = previous,
                  .anchor = position - Vec3{0.5, 0, 0},
                  .axis = {0, 0, 1}});
    }
    return bodies;
}

/// The bits of every motion, particle and contact, after the busy scene has run on `threads`.
std::vector<std::uint64_t> busySceneBits(int threads) {
    Lab lab{Settings{.threads = threads}};
    const std::vector<BodyId> bodies = addBusyScene(lab);
    lab.run(0.25);

    const std::vector<debug::Island> islands = debug::islands(lab);
    REQUIRE(islands.size() > 200);
    REQUIRE(std::ranges::any_of(islands, [](const debug::Island& island) {
        return !island.asleep && island.bodies.size() >= kPyramidRows * (kPyramidRows + 1) / 2;
    }));

    std::vector<std::uint64_t> bits;
    const auto record = [&](const auto& vector) {
        for (int i = 0; i < vector.length(); ++i) bits.push_back(std::bit_cast<std::uint64_t>(vector[i]));
    };
    for (const BodyId body : bodies) {
        record(lab.pose(body).orientation);
        for (const Vec3& vector : {lab.center(body), lab.velocity(body), lab.spin(body)}) record(vector);
        for (const Vec3& point : lab.points(body)) record(point);
    }
    for (const Contact& contact : lab.contacts()) record(contact.point * contact.normalForce);
    return bits;
}

}  // namespace

TEST_CASE("a busy scene gives the same bits on any number of threads", "[threads]") {
    const std::vector<std::uint64_t> alone = busySceneBits(1);
    for (const int threads : {1, 2, 4}) {
        CAPTURE(threads);
        CHECK(std::ranges::equal(busySceneBits(threads), alone));
    }
}

TEST_CASE("stacks stand and joints hold on every instruction set") {
    onEachInstructionSet([] {
        checkStands(pyramid(8), 3, {.drift = 0.005, .sag = 0.01, .speed = 0.001});
        checkStands(tower(2, {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .softness = 0.3}), 3,
                    {.drift = 0.01, .sag = 0.02, .speed = 0.005});

        Lab lab;
        const BodyId door = lab.add({.shape = box({1, 2, 0.1}), .position = {0.5, 0, 0}});
        lab.join({.type = JointType::Hinge, .a = door, .motor = Motor{.speed = kPi / 2, .maxTorque = 1e6}});
        lab.run(1);
        CHECK(glm::distance(lab.center(door), Vec3{0, 0, -0.5}) < 0.01);
    });
}
