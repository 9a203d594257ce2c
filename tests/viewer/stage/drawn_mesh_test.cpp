#include "stage/drawn_mesh.hpp"

#include "support/catch.hpp"
#include "support/stages.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

TEST_CASE("the drawn mesh of a jelly cube is squashed by about one percent") {
    Scene scene = floorScene();
    scene.bodies.push_back(
        {.def = {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {3, 0.5, 0}, .softness = 1}});
    Stage stage({.scene = scene});
    run(stage, 180);
    const Aabb drawn = vertexBounds(drawnMesh(stage, stage.entities()[1].id));
    CHECK(drawn.high.y - drawn.low.y == Approx(0.99).margin(0.006));
    CHECK((drawn.low.x + drawn.high.x) / 2 == Approx(3).margin(0.01));
}

TEST_CASE("a skinned surface is subdivided to suit its resolution, and keeps its area") {
    const std::optional<int> resolution = GENERATE(as<std::optional<int>>(), std::nullopt, 4, 20);
    const BodyDef beam{.type = BodyType::Skeleton, .shape = box({4, 1, 1}), .softness = 1, .resolution = resolution};
    const Stage stage({.scene = {.bodies = {{beam}}}});
    const Surface surface = skinnedSurface(stage.world(), stage.entities()[0]).surface;
    double area = 0;
    float longest = 0;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return surface.vertices[surface.indices[i + k % 3]].position; };
        area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
        for (std::size_t k = 0; k < 3; ++k) longest = std::max(longest, glm::distance(corner(k), corner(k + 1)));
    }
    CHECK(area == Approx(18));
    const double cell = 4.0 / resolution.value_or(12);
    CHECK(longest <= std::hypot(cell / 2, cell / 2) + 1e-6);
    CHECK(longest > cell / 4);
}
