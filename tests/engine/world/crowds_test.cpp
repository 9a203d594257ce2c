// Too many bodies at one place are refused, and scenes that only look like that are not.
#include <span>

#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// The most bodies that may lie at one place: each is inside 200 others.
constexpr int kFullHouse = 201;

struct Gathering {
    /// Adds `make(i)` for each `i` below `count`.
    void add(int count, const auto& make) {
        for (int i = 0; i < count; ++i) bodies.push_back(world.add(make(static_cast<double>(i))));
    }
    void addCubes(int count, const Vec3& place = Vec3{0}) {
        add(count, [&](double) { return BodyDef{.shape = cube, .position = place}; });
    }
    void spreadOut() {
        for (std::size_t i = 0; i < bodies.size(); ++i)
            world.setPose(bodies[i], {.position = {1.01 * static_cast<double>(i), 0.5, 0}});
    }

    World world{{.threads = 1}};
    std::vector<BodyId> bodies;
    Shape cube = box(Vec3{1});
    Dice dice{1};
};

BodyDef sprayOf(std::size_t count) { return {.type = BodyType::Particles, .particles = std::vector<Particle>(count)}; }

}  // namespace

TEST_CASE_METHOD(Gathering, "A crowd's error gives its bodies, its place, the limit and the remedy") {
    world.add(floorDef());
    addCubes(600, {1, 2.5, -3});
    try {
        world.step();
        FAIL("the step was taken");
    } catch (const CrowdError& error) {
        CHECK(error.bodies() == bodies);
        CHECK(error.reason() ==
              "too many at one place: the body at [1, 2.5, -3] lies deep inside 599 others, and the limit is 200; "
              "move them apart, or give them filters that do not collide");
        CHECK(error.what() == "bodies 1, 2, 3 and 597 more: " + error.reason());
    }
}

TEST_CASE_METHOD(Gathering, "Crowds of every kind are refused") {
    SECTION("one more than the limit") { addCubes(kFullHouse + 1); }
    SECTION("very many") { addCubes(20'000); }
    SECTION("boxes scattered within their own width") {
        add(600, [&](double) {
            return BodyDef{.shape = cube, .position = dice.vector(0, 1), .orientation = dice.rotation()};
        });
    }
    SECTION("sticks that cross at a point, anywhere along them") {
        const Shape stick = box({1, 0.01, 0.01});
        add(300, [&](double) {
            const Quat turn = dice.rotation();
            return BodyDef{.shape = stick, .position = turn * Vec3{dice.between(0, 0.45), 0, 0}, .orientation = turn};
        });
    }
    SECTION("cards in one plane") {
        const Shape card = box({1, 0.005, 1});
        add(300, [&](double) { return BodyDef{.shape = card, .position = dice.vector(0, 0.8) * Vec3{1, 0, 1}}; });
    }
    SECTION("compounds") {
        const Shape pair = compound({{sphere(0.1), {-1, 0, 0}}, {cube, {1, 0, 0}}});
        add(300, [&](double) { return BodyDef{.shape = pair}; });
    }
    SECTION("soft bodies") {
        add(300, [&](double) { return BodyDef{.type = BodyType::Skeleton, .shape = cube, .softness = 0.5}; });
    }
    SECTION("two sprays from one point") {
        add(2, [](double) { return sprayOf(300); });
    }
    SECTION("under the classic solver") {
        world = World({.threads = 1, .solver = Solver::Classic});
        addCubes(300);
    }
    CHECK_THROWS_AS(world.step(), CrowdError);
    CHECK(world.time() == 0);
}

TEST_CASE_METHOD(Gathering, "Many bodies that are close, but make no crowd, are stepped") {
    SECTION("a tilted deck of cards") {
        const Shape card = box({0.063, 0.0003, 0.088});
        const Quat tilt = rotationBy({0.5, 0, 0.6});
        add(300, [&](double i) {
            return BodyDef{.shape = card, .position = tilt * kUp * (0.0003 * i), .orientation = tilt};
        });
    }
    SECTION("fast beads") {
        const Shape bead = sphere(0.005);
        add(1000, [&](double i) {
            const Vec3 cell = glm::mod(glm::floor(i / Vec3{1, 10, 100}), 10.0);
            return BodyDef{.shape = bead, .position = cell * 0.01, .velocity = Vec3{2}};
        });
    }
    SECTION("frames nested about one centre") {
        add(250, [](double i) {
            const double side = 1 + 0.02 * i;
            const Shape rail = box({side, 0.01, 0.01});
            const Shape post = box({0.01, side, 0.01});
            const Vec3 across{side / 2, 0, 0};
            const Vec3 up{0, side / 2, 0};
            return BodyDef{.shape = compound({{rail, up}, {rail, -up}, {post, across}, {post, -across}})};
        });
    }
    SECTION("small bodies inside two large ones") {
        add(2, [](double) { return BodyDef{.shape = box(Vec3{10})}; });
        const Shape bead = sphere(0.005);
        add(400, [&](double i) { return BodyDef{.shape = bead, .position = {0.02 * i - 4, 0, 0}}; });
    }
    SECTION("a body inside a spray") {
        world.add(sprayOf(400));
        addCubes(1);
    }
    SECTION("a body inside many static ones") {
        add(400, [&](double) { return BodyDef{.type = BodyType::Static, .shape = cube}; });
        addCubes(1);
    }
    SECTION("bodies that do not collide") {
        add(400, [&](double) { return BodyDef{.shape = cube, .filter = {.category = 2, .mask = 1}}; });
    }
    SECTION("bodies that are added at one place, and then moved") {
        addCubes(600);
        spreadOut();
    }
    SECTION("what is left when a crowd is removed") {
        addCubes(600);
        for (const BodyId body : std::span(bodies).subspan(2)) world.remove(body);
    }
    world.step();
    CHECK(world.time() > 0);
}

TEST_CASE_METHOD(Gathering, "A crowd is refused however it is gathered") {
    SECTION("by setPose") {
        addCubes(300);
        spreadOut();
        world.step();
        for (const BodyId body : bodies) world.setPose(body, {});
    }
    SECTION("by change") {
        add(300, [&](double) { return BodyDef{.shape = cube, .filter = {.mask = 0}}; });
        world.step();
        for (const BodyId body : bodies) world.change(body, {.shape = cube});
    }
    SECTION("by setParticle") {
        add(300, [](double i) { return ropeAt({i, 0, 0}, 1); });
        world.step();
        for (const BodyId body : bodies) world.setParticle(body, 0, {});
    }
    SECTION("by one body more") {
        world = World({.rate = 1e4, .threads = 1});
        const Shape ball = sphere(1);
        add(kFullHouse, [&](double) { return BodyDef{.shape = ball}; });
        world.step();
        world.add({.shape = ball});
    }
    SECTION("from a snapshot") {
        addCubes(300);
        const Snapshot crowded = world.snapshot();
        spreadOut();
        world.step();
        world.restore(crowded);
    }
    CHECK_THROWS_AS(world.step(), CrowdError);
    CHECK_THROWS_AS(world.step(), CrowdError);
}

TEST_CASE("A world that refuses a crowd goes on, bit for bit, as one that was never asked") {
    std::array<Gathering, 2> twins;
    for (Gathering& twin : twins) {
        twin.world.add(floorDef());
        twin.addCubes(300);
        twin.world.applyForce(twin.bodies[0], {1e5, 0, 0});
    }
    REQUIRE_THROWS_AS(twins[0].world.step(), CrowdError);
    for (Gathering& twin : twins) {
        twin.spreadOut();
        run(twin.world, 10);
    }
    CHECK(readingsOf(twins[0].world, twins[0].bodies) == readingsOf(twins[1].world, twins[1].bodies));
}

TEST_CASE_METHOD(Gathering, "The largest crowd that is allowed parts") {
    world.setGravity(Vec3{0});
    const Shape ball = sphere(0.5);
    add(kFullHouse, [&](double) { return BodyDef{.shape = ball}; });
    run(world, 300);
    CHECK(std::ranges::all_of(readingsOf(world, bodies), [](double x) { return std::isfinite(x); }));
    CHECK(std::ranges::none_of(world.contacts(), [](const Contact& contact) { return contact.depth > 0.05; }));
}
