// The limit on substeps, and the report of the bodies that meet it.
#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// 1,000 kg on 1 kg, and a cube that carries only itself.
struct LoadedCube {
    explicit LoadedCube(const Settings& settings) : world(settings) { world.add(floorDef()); }

    [[nodiscard]] bool reports(BodyId body) const { return std::ranges::count(world.overloaded(), body) == 1; }

    World world;
    BodyId light = world.add({.shape = box(Vec3{1}), .position = {0, 0.5, 0}, .mass = 1});
    BodyId heavy = world.add({.shape = box(Vec3{1}), .position = {0, 1.5, 0}, .mass = 1000});
    BodyId alone = world.add(cubeAt({5, 0.5, 0}));
};

constexpr Settings kLowLimit{.sleep = false, .threads = 1, .maxSubstepRate = 240};

}  // namespace

TEST_CASE("A body is reported while its load needs more substeps than the limit allows") {
    LoadedCube scene(kLowLimit);
    CHECK(scene.world.overloaded().empty());
    run(scene.world, 30);
    CHECK(scene.reports(scene.light));
    CHECK_FALSE(scene.reports(scene.alone));
    CHECK(std::ranges::is_sorted(scene.world.overloaded()));

    SECTION("until the load is taken off") {
        scene.world.remove(scene.heavy);
        CHECK_FALSE(scene.reports(scene.heavy));
        run(scene.world, 300);
        CHECK(scene.world.overloaded().empty());
    }
    SECTION("until the limit is raised") {
        scene.world.setMaxSubstepRate(Settings{}.maxSubstepRate);
        run(scene.world, 120);
        CHECK(scene.world.overloaded().empty());
    }
    SECTION("and a body that takes its slot is not") {
        scene.world.remove(scene.light);
        CHECK_FALSE(scene.reports(scene.world.add(cubeAt({-5, 0.5, 0}))));
    }
    SECTION("and a snapshot keeps the limit and the report") {
        World copy({.threads = 1});
        copy.restore(scene.world.snapshot());
        CHECK(copy.settings().maxSubstepRate == 240);
        CHECK(copy.overloaded() == scene.world.overloaded());
    }
}

TEST_CASE("A load of 1000 to 1 is within the default limit on substeps") {
    LoadedCube scene({.sleep = false, .threads = 1});
    run(scene.world, 60);
    CHECK(scene.world.overloaded().empty());
}

TEST_CASE("An overloaded rope is reported once, as one body") {
    World world(kLowLimit);
    BodyDef def = ropeAt({0, 0, 0});
    for (Particle& particle : def.particles) particle.position = -kUp * particle.position.x;
    def.particles.front().pinned = true;
    def.particles.back().mass = 1000;
    const BodyId rope = world.add(def);
    run(world, 30);
    CHECK(world.overloaded() == std::vector{rope});
}

TEST_CASE("A body is reported in the step in which it strikes too fast for the limit") {
    // A search for contacts holds while a ball closes by half its radius, and there is one for every four substeps.
    constexpr double kRadius = 0.01;
    const double limit = GENERATE(240.0, Settings{}.maxSubstepRate, 4 * Settings{}.maxSubstepRate);
    const double rate = GENERATE(30.0, 60.0);
    const double excess = GENERATE(0.9, 1.1);
    CAPTURE(limit, rate, excess);
    const double speed = excess * kRadius / 2 * limit / 4;
    World world({.gravity = Vec3{0}, .rate = rate, .sleep = false, .threads = 1, .maxSubstepRate = limit});
    world.add(floorDef());
    world.add(cubeAt({5, 0.5, 0}));
    const BodyId ball = world.add({.shape = sphere(kRadius),
                                   .position = kUp * (kRadius + speed / rate / 2),
                                   .velocity = -kUp * speed,
                                   .restitution = 1});
    world.step();
    CHECK(world.overloaded() == (excess > 1 ? std::vector{ball} : std::vector<BodyId>{}));
    CHECK(world.state(ball).velocity.y > 0);
    run(world, 3);
    CHECK(world.overloaded().empty());
}

TEST_CASE("No sleeper is overloaded, and a new limit on substeps wakes it") {
    LoadedCube scene({.threads = 1, .maxSubstepRate = 960});
    run(scene.world, 10);
    REQUIRE(scene.reports(scene.light));
    run(scene.world, 600);
    REQUIRE(scene.world.state(scene.light).asleep);
    CHECK(scene.world.overloaded().empty());
    scene.world.setMaxSubstepRate(960);
    CHECK(scene.world.state(scene.light).asleep);
    scene.world.setMaxSubstepRate(1920);
    CHECK_FALSE(scene.world.state(scene.light).asleep);
}

TEST_CASE("The classic solver has no substeps, and reports no overload") {
    LoadedCube scene({.threads = 1, .solver = Solver::Classic, .maxSubstepRate = 1});
    run(scene.world, 30);
    CHECK(scene.world.overloaded().empty());
}

TEST_CASE("The limit on substeps must be from 1 Hz to 1 MHz") {
    const double bad = GENERATE(0.0, -240.0, 0.5, 2e6, kInfinity, std::numeric_limits<double>::quiet_NaN());
    CAPTURE(bad);
    const auto explains = ContainsSubstring("max substep rate must be from 1 to 1e+06");
    CHECK_THROWS_WITH(World({.maxSubstepRate = bad}), explains);
    World world(kLowLimit);
    CHECK_THROWS_WITH(world.setMaxSubstepRate(bad), explains);
    CHECK(world.settings().maxSubstepRate == 240);
}
