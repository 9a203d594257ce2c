#include "render/camera.hpp"

#include "support/catch.hpp"
#include "support/projection.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

TEST_CASE("a camera keeps its placement, even looking straight down") {
    const Vec3 eye = GENERATE(Vec3{3, 2, -5}, Vec3{0, 9, 0}, Vec3{1e4, -2, 1e4});
    const Camera camera({eye, {0, 1, 0}});
    CHECK(glm::distance(camera.eye(), eye) < 1e-9);
    CHECK(glm::distance(placeOf({0, 1, 0}, camera, 2), glm::dvec2{0.5}) < 1e-9);
    CHECK_THROWS_AS(Camera({eye, eye}), Error);
}

TEST_CASE("rays and clip space agree, 10 km from the origin") {
    const Vec3 target{1e4, 0, -1e4};
    const Camera camera({target + Vec3{0.03, 0.02, 0.05}, target});
    const Ray ray = camera.ray({0.2, 0.9}, 1.5);
    const Vec3 point = ray.origin + ray.direction * 0.04;
    CHECK(glm::distance(placeOf(point, camera, 1.5), glm::dvec2{0.2, 0.9}) < 1e-8);
}

TEST_CASE("framing fits a box of any size in a picture of any shape") {
    const double size = GENERATE(0.01, 1.0, 100.0);
    const double aspect = GENERATE(0.5, 2.0);
    const Aabb box{Vec3{7}, Vec3{7} + Vec3{3, 1, 2} * size};
    Camera camera;
    camera.frame(box, aspect);
    double farthest = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = glm::mix(box.low, box.high, Vec3{corner & 1, corner >> 1 & 1, corner >> 2});
        const glm::dvec2 fromMiddle = glm::abs(placeOf(point, camera, aspect) - 0.5);
        farthest = std::max({farthest, fromMiddle.x, fromMiddle.y});
    }
    CHECK(farthest > 0.35);
    CHECK(farthest < 0.5);
}

TEST_CASE("a pan carries the target's point with the drag, and an orbit keeps the distance") {
    Camera camera({{0, 0, 4}, Vec3{0}});
    camera.pan({0.2, 0.1});
    CHECK(glm::distance(placeOf(Vec3{0}, camera, 2), glm::dvec2{0.6, 0.6}) < 1e-9);
    camera.orbit(glm::radians(90.0), 0);
    CHECK(glm::distance(camera.eye() - camera.target(), Vec3{4, 0, 0}) < 1e-9);
}
