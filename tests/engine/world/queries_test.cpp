// Casts, overlaps, and the views under sinew/debug.
#include <sinew/debug/internals.hpp>
#include <sinew/debug/trace.hpp>
#include <sinew/internal/skin.hpp>

#include "support/sample_meshes.hpp"
#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

using BodyIds = std::vector<BodyId>;

/// Each reaches 0.5 m above and below its origin, on the y axis.
std::vector<Shape> unitShapes() {
    return {box(Vec3{1}),
            sphere(0.5),
            capsule(0.25, 0.5),
            cylinder(0.4, 1),
            hull(boxMesh({0.6, 1, 0.8}).vertices),
            compound({{sphere(0.25), {0, 0.25, 0}}, {box({1, 0.5, 0.3}), {0.2, -0.25, 0}}}),
            mesh(boxMesh({2, 1, 1}, {0.3, 0, 0}))};
}

}  // namespace

TEST_CASE("Rays and shapes cast at any shape of any type stop at its top") {
    const Ray down{.origin = {3, 10, -2}, .direction = {0, -7, 0}};
    const std::vector<Shape> shapes = unitShapes();
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Rigid, BodyType::Skeleton}) {
        for (std::size_t target = 0; target < shapes.size(); ++target) {
            CAPTURE(type, target);
            World world;
            const BodyId body =
                world.add({.type = type, .shape = shapes[target], .position = {3, 1, -2}, .softness = 0.5});
            const Hit hit = world.castRay(down).value();
            CHECK(hit.body == body);
            CHECK(hit.distance == Approx(8.5).margin(1e-6));
            CHECK(glm::distance(hit.point, Vec3{3, 1.5, -2}) < 1e-6);
            CHECK(glm::distance(hit.normal, kUp) < 1e-4);
            CHECK(world.bounds(body).high.y == Approx(1.5));
            CHECK_FALSE(world.castRay({down.origin, down.direction, 8.49}));
            CHECK_FALSE(world.castRay({down.origin, kUp}));
            for (const Shape& shape : shapes) {
                const Hit touch = world.castShape(shape, kNoRotation, down).value();
                CHECK(touch.distance == Approx(8).margin(1e-6));
                CHECK(touch.point.y == Approx(1.5).margin(1e-6));
                CHECK(glm::distance(touch.normal, kUp) < 1e-3);
                CHECK(world.overlaps(shape, {{3, 1.999, -2}}) == BodyIds{body});
                CHECK(world.overlaps(shape, {{3, 2.001, -2}}).empty());
            }
        }
    }
}

TEST_CASE("Rays meet round and flat sides where geometry says, at any size and far from the origin") {
    for (std::uint32_t seed = 0; seed < 1200; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const double size = 0.005 * std::pow(1000, dice.between(0, 1));
        const Pose pose{dice.direction() * (dice.oneIn(2) ? 1e4 : 1), dice.rotation()};
        const double angle = dice.between(-3, 3);
        const std::array shapes{sphere(size),
                                capsule(size, size),
                                cylinder(size, size),
                                box(Vec3{2 * size}),
                                hull(boxMesh(Vec3{2 * size}).vertices),
                                mesh(boxMesh(Vec3{2 * size}))};
        const std::size_t kind = seed % shapes.size();
        const Vec3 outward = kind < 3 ? Vec3{std::cos(angle), 0, std::sin(angle)} : Vec3{1, 0, 0};
        const Vec3 normal = pose.orientation * outward;
        const Vec3 point = toWorld(pose, (outward + kUp * (kind == 0 ? 0 : dice.between(-0.4, 0.4))) * size);
        const Vec3 back = glm::normalize(normal + 0.9 * dice.direction());
        const double distance = dice.between(0.1, 100);

        World world({.threads = 1});
        world.add({BodyType::Static, shapes[kind], pose.position, pose.orientation});
        const Hit hit = world.castRay({point + back * distance, -back}).value();
        CHECK(glm::distance(hit.point, point) < 1e-5);
        CHECK(hit.distance == Approx(distance).epsilon(0).margin(1e-5));
        CHECK(glm::distance(hit.normal, normal) < 2e-3);
    }
}

TEST_CASE("A cast through a crowd stops where overlaps begin") {
    Dice dice(2);
    World world;
    for (std::uint32_t i = 0; i < 60; ++i) {
        const Shape shape = i % 10 == 0 ? mesh(torusMesh(0.8, 0.2, 12, 6)) : dice.convex(i / 2, 0.7);
        world.add({i % 2 == 0 ? BodyType::Static : BodyType::Rigid, shape, dice.vector(-4, 4), dice.rotation()});
    }
    int hits = 0;
    for (std::uint32_t i = 0; i < 300; ++i) {
        CAPTURE(i);
        const Shape shape = dice.convex(i, 0.4);
        const Quat orientation = dice.rotation();
        const Vec3 origin = dice.direction() * 10.0;
        const Vec3 way = glm::normalize(dice.vector(-4, 4) - origin);
        const std::optional<Hit> hit = world.castShape(shape, orientation, {origin, way});
        const auto overlapsAt = [&](double distance) {
            return world.overlaps(shape, {origin + way * distance, orientation});
        };
        const double free = hit ? hit->distance - 1e-5 : 20;
        for (int sample = 1; sample <= 40; ++sample) REQUIRE(overlapsAt(free * sample / 40).empty());
        if (!hit) continue;
        ++hits;
        CHECK(overlapsAt(hit->distance + 1e-4) == BodyIds{hit->body});
        CHECK(world.overlaps(sphere(1e-4), {hit->point}) == BodyIds{hit->body});
        CHECK(glm::dot(hit->normal, way) < 0);
    }
    CHECK(hits > 100);
}

TEST_CASE("A static mesh is hit from both sides, on its seams, and not through its hole") {
    World world;
    const BodyId ring = world.add({.type = BodyType::Static, .shape = mesh(torusMesh(2, 0.5))});
    CHECK_FALSE(world.castRay({{0, 5, 0}, -kUp}));
    CHECK_FALSE(world.castShape(sphere(1.4), kNoRotation, {{0, 5, 0}, -kUp}));
    CHECK(world.castShape(sphere(1.6), kNoRotation, {{0, 5, 0}, -kUp}).value().body == ring);
    CHECK(world.castRay({{2, 5, 0}, -kUp}).value().distance == Approx(4.5));
    const Hit fromWithin = world.castRay({{2, 0, 0}, kUp}).value();
    CHECK(fromWithin.distance == Approx(0.5));
    CHECK(fromWithin.normal.y < -0.9);
}

TEST_CASE("A cast that starts inside hits at no distance") {
    for (const Shape& shape : unitShapes()) {
        World world;
        const BodyId body = world.add({.shape = shape});
        for (const Ray& ray : {Ray{Vec3{0}, kUp}, Ray{{0, 0.3, 0}, {1, 0, 0}, 0}}) {
            for (const Hit& hit :
                 {world.castRay(ray).value(), world.castShape(box(Vec3{0.1}), kNoRotation, ray).value()}) {
                CHECK(hit.body == body);
                CHECK(hit.distance == 0);
                CHECK(glm::length(hit.normal) == Approx(1));
            }
        }
    }
}

TEST_CASE("Queries see particles, and name their body once") {
    World world;
    BodyDef def = ropeAt({0, 1, 0});
    def.particles[0].pinned = true;
    const BodyId rope = world.add(def);
    CHECK(world.castRay({{0, 2, 0}, -kUp}).value().distance == Approx(0.95));
    CHECK(world.castRay({{5, 1, 0}, {-1, 0, 0}}).value().distance == Approx(3.95));
    CHECK(world.overlaps(box(Vec3{4}), {}) == BodyIds{rope});

    // A rope is solid between its particles, but a link that is far longer than they are thick is not.
    const Ray between{{0.125, 2, 0}, -kUp};
    CHECK(world.castRay(between).value().distance == Approx(0.95));
    def.radius = 0.02;
    world.change(rope, def);
    CHECK_FALSE(world.castRay(between));
}

TEST_CASE("Queries see a soft body as it is deformed") {
    World world({.gravity = {0, -100, 0}});
    world.add(floorDef());
    const BodyId jelly = world.add(jellyAt({0, 0.5, 0}));
    run(world, 180);
    const Hit hit = world.castRay({{0.1, 5, 0.1}, -kUp}).value();
    CHECK(hit.body == jelly);
    CHECK(hit.point.y < 0.98);
    // The top is dished, so it is compared with the nearest particle.
    const Vec3 nearest = std::ranges::min(world.particles(jelly).positions, {},
                                          [&](const Vec3& point) { return glm::distance(point, hit.point); });
    CHECK(hit.point.y == Approx(nearest.y).margin(0.005));
    CHECK(world.overlaps(sphere(0.1), {hit.point + kUp * 0.101}).empty());
}

TEST_CASE("Queries follow masks, moves and removals at once") {
    World world;
    const BodyId near = world.add({.shape = sphere(1), .position = {3, 0, 0}, .filter = {.category = 2, .mask = 0}});
    const BodyId far = world.add({.type = BodyType::Static, .shape = sphere(1), .position = {6, 0, 0}});
    const Ray ray{Vec3{0}, {1, 0, 0}};
    const Shape all = box(Vec3{20});
    CHECK(world.castRay(ray).value().body == near);
    CHECK(world.castRay(ray, 1).value().body == far);
    CHECK(world.castShape(sphere(1), kNoRotation, ray, 1).value().distance == Approx(4));
    CHECK_FALSE(world.castRay(ray, 4));
    CHECK(world.overlaps(all, {}) == BodyIds{near, far});
    CHECK(world.overlaps(all, {}, 2) == BodyIds{near});
    world.setPose(near, {{50, 0, 0}});
    CHECK(world.castRay(ray).value().body == far);
    world.remove(far);
    CHECK(world.castRay(ray).value().distance == Approx(49));
    CHECK(world.overlaps(all, {}).empty());
}

TEST_CASE("The debug views show a world's tree, pairs, islands and totals") {
    World world({.sleep = false});
    const BodyId floor = world.add(floorDef());
    const BodyId lower = world.add(cubeAt({0, 0.5, 0}));
    const BodyId upper = world.add(cubeAt({0, 1.5, 0}));
    const BodyId lone = world.add(cubeAt({5, 0.5, 0}));
    run(world, 60);

    CHECK(std::ranges::count(debug::treeNodes(world), true, &debug::TreeNode::leaf) == 3);
    CHECK(debug::treeNodes(world).size() == 5);
    CHECK(std::ranges::count(debug::broadPairs(world), true, &debug::BroadPair::touching) == 3);
    const std::vector<debug::Island> islands = debug::islands(world);
    REQUIRE(islands.size() == 2);
    CHECK(islands[0].bodies == BodyIds{lower, upper});
    CHECK(islands[0].box.high.y == Approx(2).margin(0.01));
    CHECK(islands[1].bodies == BodyIds{lone});
    CHECK(debug::stageTimes(world).size() == 6);
    std::vector<debug::Segment> edges;
    debug::appendProxyEdges(world, floor, edges);
    CHECK(edges.size() == 12);

    const debug::Totals resting = debug::totals(world);
    CHECK(resting.potentialEnergy == Approx(1000 * 9.81 * 2.5).epsilon(0.01));
    CHECK(resting.awakeBodies == 3);
    CHECK(resting.contactPoints == 12);
    world.setVelocity(lone, {2, 0, 0}, {0, 3, 0});
    CHECK(debug::totals(world).kineticEnergy == Approx(2000 + 1000.0 / 6 * 9 / 2).epsilon(1e-3));
    CHECK(debug::totals(world).momentum.x == Approx(2000).epsilon(1e-3));
    CHECK(debug::totals(world).angularMomentum.y == Approx(500).epsilon(1e-3));
}

TEST_CASE("An island names each body once, however its particles are stored") {
    World world;
    const BodyId gone = world.add(cubeAt({9, 0, 0}));
    const BodyId cube = world.add(cubeAt({-1, 0, 0}));
    world.remove(gone);
    const BodyId rope = world.add(ropeAt(Vec3{0}));
    world.join({.a = cube, .b = rope});
    CHECK(debug::islands(world).at(0).bodies == BodyIds{rope, cube});
}

TEST_CASE("A trace gives the distance or depth of the nearest parts") {
    World world;
    const BodyId cube = world.add(cubeAt(Vec3{0}));
    const BodyId ball = world.add({.shape = sphere(0.5), .position = {3, 0, 0}});
    const debug::CollisionTrace apart = debug::traceCollision(world, cube, ball);
    CHECK(apart.separation == Approx(2));
    CHECK(apart.rounding == 0.5);
    CHECK(glm::distance(apart.pointA, Vec3{0.5, 0, 0}) < 1e-9);
    CHECK(glm::distance(apart.pointB, Vec3{2.5, 0, 0}) < 1e-9);
    CHECK(apart.difference.triangles.size() == 12);

    const debug::CollisionTrace sunk = debug::traceCollision(world, cube, world.add(cubeAt({0.1, 0.8, 0})));
    CHECK(sunk.separation == Approx(-0.2));
    CHECK(sunk.normal.y == Approx(1));
    CHECK(sunk.steps.front().phase == debug::TraceStep::Phase::Gjk);
    CHECK(sunk.steps.back().phase == debug::TraceStep::Phase::Epa);

    // The first particle's box is the nearer along every axis, but the second particle is nearer.
    const BodyId spray = world.add({.type = BodyType::Particles, .particles = {{Vec3{1.5}}, {{0, -1.6, 0}}}});
    CHECK(debug::traceCollision(world, cube, spray).separation == Approx(1.08));
    const BodyId ground = world.add({.type = BodyType::Static, .shape = mesh(boxMesh({9, 1, 9}, {0, -5, 0}))});
    CHECK(debug::traceCollision(world, cube, ground).separation == Approx(4));
    CHECK(debug::traceCollision(world, ground, cube).normal.y == Approx(1));
}

TEST_CASE("A skin follows a skeleton's deformation, in the shape's frame") {
    const Mesh block = boxMesh({1, 0.6, 0.8}, {2, 1, 0});
    const Shape shape = compound({{hull(block.vertices), Vec3{0}, rotationBy({0.3, 0.5, 0.1})}});
    World world;
    const BodyId body = world.add({.type = BodyType::Skeleton, .shape = shape});
    std::vector<ParticleDeformation> moved(3);
    skinDeformation(world, body, moved);
    CHECK(moved.empty());

    // A stretch along the block's own long axis neither moves nor turns it.
    const Vec3 center = world.state(body).center;
    const Vec3 axis = rotationBy({0.3, 0.5, 0.1}) * Vec3{1, 0, 0};
    const Mat3 strain = glm::outerProduct(axis, axis) * 0.1;
    BodyDef def = world.describe(body);
    def.softness = 1;
    for (const Vec3& point : world.particles(body).positions)
        def.deformation.push_back({point, strain * (point - center)});
    world.change(body, def);
    skinDeformation(world, body, moved);
    REQUIRE(moved.size() == def.deformation.size());

    const std::array points{center + Vec3{0.3, 0.1, -0.2}};
    const SkinWeights skin = skinWeights(world, body, points).at(0);
    glm::vec3 offset{0};
    glm::mat3 gradient{0};
    for (std::size_t i = 0; i < kSkinParticles; ++i) {
        offset += moved[skin.particles[i]].offset * skin.weights[i];
        gradient += moved[skin.particles[i]].gradient * skin.weights[i];
    }
    CHECK(glm::distance(Vec3(offset), strain * (points[0] - center)) < 1e-3);
    CHECK(glm::distance(Mat3(gradient) * axis, axis * 1.1) < 1e-2);
}
