#include <sinew/world.hpp>

#include "support/catch.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;

BodyType movingType() { return GENERATE(BodyType::Rigid, BodyType::Skeleton); }

void addFloor(World& world) {
    world.add({.type = BodyType::Static, .shape = box({20, 2, 20}), .position = {0, -1, 0}});
}

/// Where `body` is after some seconds.
Pose after(int seconds, World& world, BodyId body) {
    for (int step = 0; step < 60 * seconds; ++step) world.step();
    return world.pose(body);
}

}  // namespace

TEST_CASE("a ball falls to the floor of a cup") {
    World world;
    addFloor(world);
    world.add(
        {.type = movingType(), .shape = mesh(spun({{0, 0}, {0.5, 0}, {0.5, 1}, {0.42, 1}, {0.42, 0.1}, {0, 0.1}}))});
    const BodyId ball = world.add({.shape = sphere(0.25), .position = {0.03, 1.6, 0}});
    CHECK(after(3, world, ball).position.y == Approx(0.1 + 0.25).margin(0.025));
}

TEST_CASE("a ring falls down a peg and lies on its surface") {
    World world;
    addFloor(world);
    world.add({.type = BodyType::Static, .shape = capsule(0.2, 2), .position = {0, 1, 0}});
    const BodyId ring =
        world.add({.type = movingType(), .shape = mesh(torusMesh(0.5, 0.12)), .position = {0.05, 3, 0}});
    CHECK(glm::distance(after(3, world, ring).position, {0, 0.12, 0}) < 0.2);
    CHECK(world.pose(ring).position.y == Approx(0.12).margin(0.025));
}

TEST_CASE("linked rings hang two inner radii apart") {
    const BodyType type = movingType();
    const Shape ring = mesh(torusMesh(0.5, 0.12));
    World world;
    BodyId last;
    for (int i = 0; i < 4; ++i) {
        last = world.add({.type = i == 0 ? BodyType::Static : type,
                          .shape = ring,
                          .position = {0, -0.7 * i, 0},
                          .orientation = rotationBy(i % 2 == 0 ? Vec3{kQuarterTurn, 0, 0} : Vec3{0, 0, kQuarterTurn})});
    }
    CHECK(after(4, world, last).position.y == Approx(-3 * 2 * (0.5 - 0.12)).margin(0.15));
}

TEST_CASE("a dropped sheet lies flat on the floor") {
    World world;
    addFloor(world);
    const Mesh square{.vertices = {{-0.5, 0, -0.5}, {0.5, 0, -0.5}, {0.5, 0, 0.5}, {-0.5, 0, 0.5}},
                      .triangles = {{0, 1, 2}, {0, 2, 3}}};
    const BodyId sheet = world.add({.type = movingType(),
                                    .shape = mesh(square),
                                    .position = {0, 1, 0},
                                    .orientation = rotationBy({0.25, 0, 0.25})});
    CHECK(after(4, world, sheet).position.y == Approx(0.01).margin(0.005));
}
