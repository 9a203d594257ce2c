#include "support/allocations.hpp"
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

#ifndef SINEW_SANITIZED

TEST_CASE("a steady step allocates nothing") {
    const std::size_t atStart = allocationCount();
    // On one thread: with more, each grows its scratch space whenever it first happens to take a larger island.
    Lab lab;
    lab.add(ground());
    lab.addAll(pyramid(12));
    lab.addAll(tower(2, {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {0, 0, 5}, .softness = 0.4}));
    const BodyId wheel = lab.add({.shape = cylinder(1, 0.2), .position = {0, 2, -5}});
    lab.join({.type = JointType::Hinge,
              .a = wheel,
              .anchor = lab.center(wheel),
              .motor = Motor{.speed = 2, .maxTorque = 1e4}});
    lab.run(3);
    const std::size_t whenSettled = allocationCount();
    lab.run(1);
    const std::size_t whileSteady = allocationCount() - whenSettled;
    CHECK(whenSettled > atStart);
    CHECK(whileSteady == 0);
}

#endif
