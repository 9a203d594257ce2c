#include "render/camera.hpp"

#include <numbers>

#include "demos/demo.hpp"
#include "stage/mesh_import.hpp"
#include "stage/stage.hpp"
#include "support/catch.hpp"
#include "support/projection.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

namespace {

Vec3 cornerOf(const Aabb& box, int corner) {
    return glm::mix(box.low, box.high, Vec3{corner & 1, corner >> 1 & 1, corner >> 2});
}

bool onScreen(const glm::dvec2& screen) { return glm::clamp(screen, 0.0, 1.0) == screen; }

}  // namespace

TEST_CASE("a camera keeps its placement, even looking straight down") {
    const Vec3 eye = GENERATE(Vec3{3, 2, -5}, Vec3{0, 9, 0}, Vec3{1e4, -2, 1e4});
    const Camera camera({eye, {0, 1, 0}});
    CHECK(glm::distance(camera.eye(), eye) < 1e-9);
    CHECK(glm::distance(screenPositionOf({0, 1, 0}, camera, 2), glm::dvec2{0.5}) < 1e-9);
    CHECK_THROWS_AS(Camera({eye, eye}), Error);
}

TEST_CASE("rays and clip space agree, 10 km from the origin") {
    const Vec3 target{1e4, 0, -1e4};
    const Camera camera({target + Vec3{0.03, 0.02, 0.05}, target});
    const Ray ray = camera.ray({0.2, 0.9}, 1.5);
    const Vec3 point = ray.origin + ray.direction * 0.04;
    CHECK(glm::distance(screenPositionOf(point, camera, 1.5), glm::dvec2{0.2, 0.9}) < 1e-8);
}

TEST_CASE("framing fits a box of any size at any aspect ratio") {
    const double size = GENERATE(0.01, 1.0, 100.0);
    const double aspect = GENERATE(0.5, 2.0);
    const Aabb box{Vec3{7}, Vec3{7} + Vec3{3, 1, 2} * size};
    Camera camera;
    camera.frame(box, aspect);
    double farthest = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec2 fromMiddle = glm::abs(screenPositionOf(cornerOf(box, corner), camera, aspect) - 0.5);
        farthest = std::max({farthest, fromMiddle.x, fromMiddle.y});
    }
    CHECK(farthest > 0.35);
    CHECK(farthest < 0.5);
}

TEST_CASE("a pan moves the target with the mouse, and an orbit keeps the distance") {
    Camera camera({{0, 0, 4}, Vec3{0}});
    camera.pan({0.2, 0.1});
    CHECK(glm::distance(screenPositionOf(Vec3{0}, camera, 2), glm::dvec2{0.6, 0.6}) < 1e-9);
    camera.orbit(glm::radians(90.0), 0);
    CHECK(glm::distance(camera.eye() - camera.target(), Vec3{4, 0, 0}) < 1e-9);
}

TEST_CASE("every demo opens with its bodies on screen or above it, at any aspect ratio") {
    for (const Demo& demo : demos()) {
        if (demo.name == "terrain" || demo.name == "stress") continue;  // Their bodies come in from the sides.
        const Stage stage(demo.make(demo.parameters).at(0));
        for (const double aspect : {0.7, 1.4, 2.0}) {
            CAPTURE(demo.name, aspect);
            const Camera camera = initialCamera(stage, aspect);
            int seen = 0;
            int lost = 0;
            for (const Entity& entity : stage.entities()) {
                if (stage.player() && entity.id != stage.playerBody()) continue;  // The camera goes to the rest.
                for (int corner = 0; corner < 8 && isDynamic(entity.type); ++corner) {
                    const glm::dvec2 screen =
                        screenPositionOf(cornerOf(stage.world().bounds(entity.id), corner), camera, aspect);
                    if (screen.y >= 0) ++(onScreen(screen) ? seen : lost);
                }
            }
            CHECK(seen > 0);
            CHECK(lost == 0);
        }
    }
}

TEST_CASE("a dropped mesh is on screen as it starts, and after toppling in any direction") {
    const Vec3 size = GENERATE(Vec3{1, 1, 0.5}, Vec3{0.1, 1, 0.1}, Vec3{1, 0.1, 1}, Vec3{30, 60, 30});
    const double aspect = GENERATE(0.7, 1.4, 2.0);
    const Stage stage({dropScene({.body = {{.shape = box(size)}}, .size = size})});
    const Camera camera = initialCamera(stage, aspect);
    for (int corner = 0; corner < 8; ++corner) {
        CHECK(onScreen(screenPositionOf(cornerOf(stage.foregroundBounds(), corner), camera, aspect)));
    }
    // It turns about an edge of its base, so its top lands a height beyond that edge.
    const double reach = std::hypot(size.y + size.z / 2, size.x / 2);
    for (int step = 0; step < 24; ++step) {
        const double angle = step * std::numbers::pi / 12;
        CHECK(onScreen(screenPositionOf(Vec3{std::cos(angle), 0, std::sin(angle)} * reach, camera, aspect)));
    }
}

TEST_CASE("the axis views keep the target and the distance") {
    const auto [view, right, backward] = GENERATE(table<View, Vec3, Vec3>(
        {{View::Front, {1, 0, 0}, {0, 0, 1}}, {View::Side, {0, 0, -1}, {1, 0, 0}}, {View::Top, {1, 0, 0}, {0, 1, 0}}}));
    const Vec3 target{1, 2, 3};
    Camera camera({target + Vec3{2, 3, -6}, target});
    camera.look(view);
    CHECK(glm::distance(camera.eye(), target + 7.0 * backward) < 1e-9);
    CHECK(glm::distance(camera.axes()[0], right) < 1e-9);
}

TEST_CASE("a point on a ray projects to the ray's screen position, in either projection") {
    Camera camera({{3, 2, 5}, {0, 1, 0}});
    camera.orthographic = GENERATE(false, true);
    const glm::dvec2 screen{0.2, 0.9};
    const Ray ray = camera.ray(screen, 1.5);
    CHECK(glm::length(ray.direction) == Approx(1));
    const Vec3 point = ray.origin + ray.direction * 4.0;
    CHECK(glm::distance(camera.project(point, 1.5).value(), screen) < 1e-9);
    CHECK(glm::distance(screenPositionOf(point, camera, 1.5), screen) < 1e-9);
    CHECK(camera.project(camera.eye() + camera.axes()[2], 1.5).has_value() == camera.orthographic);
}

TEST_CASE("an orthographic view has parallel rays, and the perspective view's scale at the target") {
    Camera camera({{3, 2, 5}, {0, 1, 0}});
    const double height = camera.viewHeightAt(camera.target());
    camera.orthographic = true;
    CHECK(camera.viewHeightAt({-30, 0, -50}) == Approx(height));
    const Ray top = camera.ray({0.3, 0}, 2);
    const Ray bottom = camera.ray({0.3, 1}, 2);
    CHECK(top.direction == bottom.direction);
    CHECK(glm::distance(top.origin, bottom.origin) == Approx(height));
}

TEST_CASE("an orthographic ray hits a small body that is behind the eye") {
    Scene scene;
    const Shape shape = GENERATE(sphere(0.005), box(Vec3{0.01}), cylinder(0.005, 0.01));
    scene.bodies.push_back({.def = {.shape = shape, .position = {0, 0, 30}}});
    const Stage stage({.scene = scene});
    Camera camera({{0, 0, 0.05}, Vec3{0}});
    camera.orthographic = true;
    const std::optional<Hit> hit = stage.world().castRay(camera.ray({0.5, 0.5}, 1));
    CHECK(glm::distance(hit.value().point, Vec3{0, 0, 30.005}) < 1e-4);
}

TEST_CASE("an orthographic view frames a box by its outline, however deep it is") {
    Camera camera;
    camera.orthographic = true;
    camera.look(View::Front);
    camera.frame({{-1, -1, -50}, {1, 1, 50}}, 2);
    CHECK(camera.project({0, 1, 50}, 2).value().y == Approx(0.1));
}

TEST_CASE("a camera that stops following does not jump when it follows again") {
    Camera camera({{0, 0, 4}, Vec3{0}});
    camera.follow({1, 0, 0}, 0);
    camera.stopFollowing();
    camera.follow({9, 0, 0}, 1);
    camera.follow({9, 2, 0}, 1);
    CHECK(glm::distance(camera.eye(), Vec3{0, 2, 4}) < 1e-9);
}
