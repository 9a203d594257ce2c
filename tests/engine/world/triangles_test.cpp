// World::triangles.
#include <sinew/internal/skin.hpp>

#include "support/lab.hpp"
#include "support/sample_meshes.hpp"
#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

Aabb boxAroundVertices(const Mesh& mesh) {
    Aabb box = kEmptyBox;
    for (const Vec3& vertex : mesh.vertices) box = merged(box, vertex);
    return box;
}

/// By the divergence theorem, so it is right only for closed surfaces that face outward.
double enclosedVolume(const Mesh& mesh) {
    double volume = 0;
    for (const auto& [a, b, c] : mesh.triangles)
        volume += glm::dot(mesh.vertices.at(a), glm::cross(mesh.vertices.at(b), mesh.vertices.at(c))) / 6;
    return volume;
}

}  // namespace

TEST_CASE("A body's triangles enclose its volume, where the body is") {
    const BodyType type = GENERATE(BodyType::Static, BodyType::Rigid, BodyType::Skeleton);
    const std::vector<std::pair<Shape, double>> shapes{
        {box({1, 2, 3}), 6},
        {sphere(0.5), kPi / 6},
        {cylinder(0.5, 2), kPi / 2},
        {compound({{box(Vec3{1}), {0.5, 0, 0}}, {box(Vec3{1}), {1.5, 0, 0}}}), 2},
        {mesh(boxMesh({2, 1, 1}, {3, 0, 0})), 2}};
    for (const auto& [shape, volume] : shapes) {
        World world;
        const BodyId body = world.add(
            {.type = type, .shape = shape, .position = {5, -2, 1}, .orientation = Dice(3).rotation(), .softness = 1});
        const Mesh drawn = world.triangles(body);
        CHECK(enclosedVolume(drawn) == withinPercent(1, volume));
        CHECK(glm::distance(middleOf(boxAroundVertices(drawn)), world.state(body).center) < 1e-3);
    }
}

TEST_CASE("The triangles of a resting jelly cube are squashed by softness² percent") {
    Lab lab;
    lab.add(ground());
    const BodyId jelly =
        lab.add({.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {3, 0.5, 0}, .softness = 1});
    const Mesh before = lab.triangles(jelly);
    lab.run(3);
    const Mesh after = lab.triangles(jelly);
    CHECK(after.triangles == before.triangles);
    CHECK(sizeOf(boxAroundVertices(after)).y == within(0.006, 0.99));
    CHECK(middleOf(boxAroundVertices(after)).x == within(0.01, 3));
}

TEST_CASE("A skinned surface is subdivided to suit its resolution, keeps its area, and is made once") {
    const std::optional<int> resolution = GENERATE(as<std::optional<int>>(), std::nullopt, 4, 20);
    World world;
    const BodyDef def{.type = BodyType::Skeleton, .shape = box({4, 1, 1}), .softness = 1, .resolution = resolution};
    const BodyId beam = world.add(def);
    const Mesh drawn = world.triangles(beam);
    double area = 0;
    double longest = 0;
    for (const auto& triangle : drawn.triangles) {
        const auto corner = [&](std::size_t k) { return drawn.vertices[triangle[k % 3]]; };
        area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
        for (std::size_t k = 0; k < 3; ++k) longest = std::max(longest, glm::distance(corner(k), corner(k + 1)));
    }
    CHECK(area == Approx(18));
    const double cell = 4.0 / resolution.value_or(12);
    CHECK(longest <= std::hypot(cell / 2, cell / 2) + 1e-6);
    CHECK(longest > cell / 4);
    CHECK(&skinnedSurface(world, world.add(def)) == &skinnedSurface(world, beam));
}

TEST_CASE("A cloth's triangles are its faces, and ropes and particles are given their thickness") {
    Lab lab;
    BodyDef cloth{.type = BodyType::Particles, .links = {{0, 1}, {1, 2}, {2, 0}}, .faces = {{0, 1, 2}}};
    cloth.particles = {{.position = {0, 5, 0}}, {.position = {1, 5, 0}}, {.position = {0, 5, 1}}};
    BodyDef spray = ropeAt({0, 0, 5}, 3);
    spray.links.clear();
    const std::vector<BodyId> bodies = lab.addAll({cloth, ropeAt({0, 0, 9}), spray});
    lab.run(0.5);
    CHECK(lab.triangles(bodies[0]).triangles == cloth.faces);
    CHECK(lab.triangles(bodies[0]).vertices == lab.points(bodies[0]));
    for (const auto& [body, length] : {std::pair(bodies[1], 1.0), std::pair(bodies[2], 0.5)}) {
        const Mesh drawn = lab.triangles(body);
        CHECK(glm::distance(sizeOf(boxAroundVertices(drawn)), Vec3{length + 0.1, 0.1, 0.1}) < 1e-3);
        CHECK(middleOf(boxAroundVertices(drawn)).y == within(0.03, -kG / 8));
        CHECK(enclosedVolume(drawn) > 0);
    }
}
