// Passes vectors, rotations and errors to the library and back.
#include <cmath>
#include <cstdio>
#include <sinew/sinew.hpp>

namespace {

/// Made before `main`.
const sinew::Pose kStart;

bool isNear(const sinew::Vec3& found, const sinew::Vec3& expected, const char* what) {
    if (glm::distance(found, expected) < 1e-3) return true;
    std::printf("%s is %g %g %g, not %g %g %g\n", what, found.x, found.y, found.z, expected.x, expected.y, expected.z);
    return false;
}

bool isRefused(sinew::World& world) try {
    world.remove(sinew::BodyId{});
    return false;
} catch (const sinew::Error&) {
    return true;
}

}  // namespace

/// A bar that points along y, by a quarter turn about z, drifts and makes a quarter turn about x.
extern "C" bool spinsRightly() {
    const double quarter = std::acos(0.0);
    const sinew::Vec3 x{1, 0, 0};
    const sinew::Vec3 z{0, 0, 1};
    const sinew::Shape bar = sinew::compound(
        {{sinew::box({2, 0.2, 0.4}), sinew::Vec3{0}, glm::angleAxis(quarter, z)}, {sinew::sphere(0.1)}});
    sinew::World world({.gravity = sinew::Vec3{0}, .threads = 2});
    const sinew::BodyId body = world.add({.shape = bar,
                                          .orientation = kStart.orientation,
                                          .velocity = sinew::Vec3(glm::dvec3(1, 2, 3)),
                                          .angularVelocity = x * quarter});
    for (int i = 0; i < 60; ++i) world.step();
    const sinew::Pose pose = world.pose(body);
    const sinew::Aabb box = world.bounds(body);
    return isNear(pose.position, {1, 2, 3}, "the position") &&
           isNear(pose.orientation * sinew::Vec3{0, 1, 0}, z, "the bar's direction") &&
           isNear(box.high - box.low, {0.2, 0.4, 2}, "the size of the bounds") && isRefused(world);
}
