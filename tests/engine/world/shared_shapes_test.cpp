// Copies of a shape share all that is worked out from it.
#include <sinew/internal/shapes.hpp>
#include <thread>

#include "world/simulation.hpp"
#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

Shape tetrahedronMesh() {
    return mesh({{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}});
}

/// The skeleton that a soft body of this shape gets, in a world of its own that is gone on return.
std::shared_ptr<const SurfaceLayout> skeletonInNewWorld(const Shape& shape, std::optional<int> resolution = {}) {
    World world({.threads = 1});
    world.add(floorDef());
    const BodyId body =
        world.add({.type = BodyType::Skeleton, .shape = shape, .softness = 1, .resolution = resolution});
    run(world, 2);
    return world.internals().state.entities.at(body).shape->softLayout(resolution);
}

const Collider* colliderIn(const World& world, BodyId body) {
    return &world.internals().state.entities.at(body).shape->collider();
}

}  // namespace

TEST_CASE("A shape's skeleton is built once for each resolution, however many worlds use it") {
    for (const Shape& shape : {box({1, 2, 1}), tetrahedronMesh(), compound({{sphere(0.5)}, {box(Vec3{1}), kUp}})}) {
        const auto first = skeletonInNewWorld(shape);
        const auto coarse = skeletonInNewWorld(shape, 2);
        CHECK(first != coarse);
        CHECK(skeletonInNewWorld(Shape(shape)) == first);
        CHECK(skeletonInNewWorld(shape, 2) == coarse);
    }
}

TEST_CASE("Worlds on several threads share one skeleton of a shape", "[threads]") {
    const Shape shape = tetrahedronMesh();
    std::array<std::shared_ptr<const SurfaceLayout>, 4> skeletons;
    std::vector<std::thread> threads;
    threads.reserve(skeletons.size());
    for (auto& skeleton : skeletons) threads.emplace_back([&] { skeleton = skeletonInNewWorld(shape); });
    for (std::thread& thread : threads) thread.join();
    CHECK(std::ranges::count(skeletons, skeletons[0]) == 4);
}

TEST_CASE("A mesh has one collider for static bodies and one for moving bodies, in all worlds") {
    const Shape shape = tetrahedronMesh();
    World first;
    World second;
    const auto colliderOf = [&](World& world, BodyType type) {
        return colliderIn(world, world.add({.type = type, .shape = shape}));
    };
    CHECK(colliderOf(first, BodyType::Static) == colliderOf(second, BodyType::Static));
    CHECK(colliderOf(first, BodyType::Rigid) == colliderOf(second, BodyType::Kinematic));
    CHECK(colliderOf(first, BodyType::Static) != colliderOf(first, BodyType::Rigid));
}

TEST_CASE("A shape's preparation lasts as long as its last user, and no longer") {
    World world;
    BodyDef def = jellyAt(kUp);
    const std::weak_ptr<const SurfaceLayout> skeleton = skeletonInNewWorld(def.shape);
    const BodyId first = world.add(def);
    const BodyId twin = world.add(jellyAt(-kUp));
    CHECK(colliderIn(world, first) == colliderIn(world, twin));
    def = {};
    world.remove(first);
    CHECK_FALSE(skeleton.expired());
    world.remove(twin);
    world.step();
    CHECK(skeleton.expired());
}
