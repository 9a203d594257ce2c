// Casts that ignore a body, return all hits, and name the part or triangle.
#include "support/allocations.hpp"
#include "support/lab.hpp"
#include "support/sample_meshes.hpp"
#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

Ray downAt(const Vec3& point) { return {.origin = {point.x, 10, point.z}, .direction = -kUp}; }

/// A level grid of `cells` x `cells` squares, 1 m wide, in a shuffled order and with mixed winding. A triangle with no
/// area comes first.
Mesh shuffledGrid(std::uint32_t cells) {
    Mesh grid;
    for (std::uint32_t i = 0; i <= cells; ++i) {
        for (std::uint32_t k = 0; k <= cells; ++k) {
            const std::uint32_t at = i * (cells + 1) + k;
            grid.vertices.emplace_back(i, 0, k);
            if (i == cells || k == cells) continue;
            grid.triangles.push_back({at, at + 1, at + cells + 2});
            grid.triangles.push_back({at, at + cells + 1, at + cells + 2});
        }
    }
    Dice dice(5);
    for (std::size_t i = 1; i < grid.triangles.size(); ++i) std::swap(grid.triangles[i], grid.triangles[dice.below(i)]);
    grid.triangles.insert(grid.triangles.begin(), {0, 0, 1});
    return grid;
}

}  // namespace

TEST_CASE("A cast passes through the body that it ignores") {
    World world;
    const BodyId floor = world.add(floorDef());
    const BodyId self = world.add(GENERATE(cubeAt({0, 2, 0}), jellyAt({0, 2, 0}), ropeAt({0, 2, 0})));
    Ray ray{.origin = {0, 2, 0}, .direction = -kUp};
    CHECK(world.castRay(ray).value().body == self);
    ray.ignore = self;
    CHECK(world.castRay(ray).value().distance == Approx(2));
    CHECK(world.castShape(sphere(0.25), kNoRotation, ray).value().distance == Approx(1.75));
    REQUIRE(world.castRayAll(ray).size() == 1);
    CHECK(world.castRayAll(ray)[0].body == floor);
    world.remove(self);
    CHECK_THROWS_WITH(world.castRay(ray), ContainsSubstring("ignore"));
}

TEST_CASE("A cast for all hits meets each body once, nearest first") {
    World world;
    BodyDef spray = ropeAt({7, 0, 0});
    spray.links.clear();
    const BodyId particles = world.add(spray);
    const BodyId jelly = world.add(jellyAt({5, 0, 0}));
    const BodyId wall = world.add({.type = BodyType::Static, .shape = mesh(boxMesh(Vec3{1})), .position = {10, 0, 0}});
    const BodyId cube = world.add({.shape = box(Vec3{1}), .position = {2, 0, 0}, .filter = {.category = 2}});
    const std::vector<std::pair<BodyId, double>> expected{{cube, 1.5}, {jelly, 4.5}, {particles, 6.95}, {wall, 9.5}};
    const Ray ray{.direction = {3, 0, 0}};
    for (const double radius : {0.0, 0.25}) {
        const std::vector<Hit> hits =
            radius > 0 ? world.castShapeAll(sphere(radius), kNoRotation, ray) : world.castRayAll(ray);
        REQUIRE(hits.size() == expected.size());
        for (std::size_t i = 0; i < hits.size(); ++i) {
            CHECK(hits[i].body == expected[i].first);
            CHECK(hits[i].distance == within(1e-6, expected[i].second - radius));
        }
    }
    CHECK(world.castRayAll({.direction = ray.direction, .length = 6}).size() == 2);
    CHECK(world.castRayAll(ray, 1).size() == 3);
    CHECK_THROWS_AS(world.castRayAll({}), Error);
}

TEST_CASE("A hit names the part of a compound as it was given, however many convex parts that has") {
    const BodyType type = GENERATE(BodyType::Static, BodyType::Rigid, BodyType::Skeleton);
    const std::uint32_t count = GENERATE(3U, 30U);
    const Shape pair = compound({{box({0.5, 1, 1}), {-0.25, 0, 0}}, {box({0.5, 1, 1}), {0.25, 0, 0}}});
    std::vector<ShapePart> parts;
    parts.reserve(count);
    for (std::uint32_t i = 0; i < count; ++i) parts.push_back({i % 2 == 0 ? pair : box(Vec3{1}), {i, 0, 0}});
    Lab lab;
    const BodyId floor = lab.add(fixedBox({99, 1, 99}, -kUp));
    lab.add({.type = type, .shape = compound(parts), .softness = count == 3 ? 2.0 : 0.0});
    lab.run(0.2);
    for (std::uint32_t i = 0; i < count; ++i) {
        for (const double x : {i - 0.3, i + 0.3}) CHECK(lab.castRay(downAt({x, 0, 0})).value().part == i);
    }
    const Hit plain = lab.castRay(downAt({0, 0, 9})).value();
    CHECK(plain.body == floor);
    CHECK_FALSE((plain.part || plain.triangle));
}

TEST_CASE("A hit names the triangle of a static mesh or a cloth as it was given, whatever was repaired") {
    const Mesh grid = shuffledGrid(5);
    BodyDef cloth{.type = BodyType::Particles, .faces = grid.triangles};
    for (const Vec3& vertex : grid.vertices) cloth.particles.push_back({.position = vertex});
    for (const BodyDef& def : {BodyDef{.type = BodyType::Static, .shape = mesh(grid)}, cloth}) {
        World world;
        world.add(def);
        for (std::uint32_t i = 1; i < grid.triangles.size(); ++i) {
            const auto [a, b, c] = grid.triangles[i];
            const Ray ray = downAt((grid.vertices[a] + grid.vertices[b] + grid.vertices[c]) / 3.0);
            CHECK(world.castRay(ray).value().triangle == i);
            CHECK(world.castShape(sphere(0.1), kNoRotation, ray).value().triangle == i);
        }
    }
}

TEST_CASE("A shape is prepared by its first cast only") {
    World world;
    world.add(floorDef());
    const Shape shape = compound({{box(Vec3{1})}, {hull(boxMesh(Vec3{1}).vertices), {2, 0, 0}}});
    CHECK(world.castShape(shape, kNoRotation, downAt(Vec3{0})));
    const std::size_t before = allocationCount();
    const std::optional<Hit> hit = world.castShape(shape, kNoRotation, downAt(Vec3{0}));
    const bool clear = world.overlaps(shape, {{0, 5, 0}}).empty();
    const std::size_t after = allocationCount();
    CHECK(after == before);
    CHECK((hit && clear));
}
