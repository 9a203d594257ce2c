// Filters, events, waking, and the calls that change a running world.
#include <functional>
#include <map>

#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// Steps, and spells the events between two bodies: B as they begin to touch, and E as they cease.
std::string eventsOver(World& world, int steps, BodyId a, BodyId b) {
    std::string story;
    for (int i = 0; i < steps; ++i) {
        world.step();
        for (const ContactEvent& event : world.events()) {
            if (std::minmax(event.a, event.b) == std::minmax(a, b)) story += event.began ? 'B' : 'E';
        }
    }
    return story;
}

/// Two cubes asleep on a table whose top is 2 m up, and another asleep on the floor.
struct Sleepers {
    World world;
    BodyId floor = world.add(floorDef());
    BodyId table = world.add({.type = BodyType::Kinematic, .shape = box({3, 0.2, 3}), .position = {0, 1.9, 0}});
    BodyId lower = world.add(cubeAt({0, 2.5, 0}));
    BodyId upper = world.add(cubeAt({0, 3.5, 0}));
    BodyId bystander = world.add(cubeAt({10, 0.5, 0}));

    void settle() {
        run(world, 120);
        for (const BodyId body : {lower, upper, bystander}) REQUIRE(world.state(body).asleep);
    }
};

}  // namespace

TEST_CASE("Bodies collide only if each one's category is in the other's mask") {
    const auto lands = [](BodyDef def, const Filter& falling, const Filter& standing) {
        World world;
        BodyDef floor = floorDef();
        floor.filter = standing;
        def.filter = falling;
        world.add(floor);
        const BodyId body = world.add(def);
        run(world, 60);
        return world.state(body).center.y > 0;
    };
    BodyDef bullet = cubeAt(kUp);
    bullet.velocity.y = -300;
    for (const BodyDef& def : {cubeAt(kUp), jellyAt(kUp), ropeAt(kUp), bullet}) {
        CHECK(lands(def, {2, 4}, {6, 3}));
        CHECK_FALSE(lands(def, {2, 1}, {6, 3}));
        CHECK_FALSE(lands(def, {4, 4}, {6, 3}));
    }
}

TEST_CASE("Joined bodies collide only if asked to, or once the joint is gone") {
    for (const bool collide : {false, true}) {
        World world;
        const BodyId floor = world.add(floorDef());
        const BodyId cube = world.add(cubeAt({0, 0.5, 0}));
        run(world, 5);
        const JointId slider = world.join(
            {.type = JointType::Slider, .a = cube, .b = floor, .limits = Limits{-0.3, 0}, .collide = collide});
        run(world, 60);
        CHECK(world.pose(cube).position.y == Approx(collide ? 0.5 : 0.2).margin(0.01));
        world.remove(slider);
        run(world, 90);
        CHECK(world.pose(cube).position.y == Approx(0.5).margin(0.01));
    }
}

TEST_CASE("Touching begins once and ends once, for every type of body") {
    for (const BodyDef& def : {cubeAt({0, 0.6, 0}), jellyAt({0, 0.505, 0}), ropeAt({0, 0.2, 0})}) {
        CAPTURE(def.type);
        World world;
        const BodyId floor = world.add(floorDef());
        const BodyId body = world.add(def);
        const auto over = [&](int steps) { return eventsOver(world, steps, floor, body); };
        CHECK(over(180) == "B");
        CHECK(world.state(body).asleep);

        SECTION("not when it is remade") {
            world.change(body, world.describe(body));
            CHECK(over(30).empty());
        }
        SECTION("when it jumps") {
            world.setVelocity(body, {0, 5, 0});
            CHECK(over(30) == "E");
            CHECK(over(32) == "B");
        }
        SECTION("when it is carried off") {
            world.setPose(body, {{0, 50, 0}});
            CHECK(over(1) == "E");
        }
        SECTION("when it is removed, though another takes its place") {
            const BodyDef twin = world.describe(body);
            world.remove(body);
            const BodyId next = world.add(twin);
            CHECK(world.contacts().empty());
            CHECK(over(1) == "E");
            REQUIRE(world.events().size() == 2);
            CHECK(world.events()[1].b == next);
            CHECK(over(10).empty());
        }
        SECTION("when the floor is removed") {
            world.remove(floor);
            CHECK(over(1) == "E");
        }
    }
}

TEST_CASE("A bounce within one step is still an event") {
    World world({.gravity = Vec3{0}});
    const BodyId floor = world.add(floorDef());
    const BodyId ball =
        world.add({.shape = sphere(0.1), .position = {0, 3, 0}, .velocity = {0, -50, 0}, .restitution = 1});
    CHECK(eventsOver(world, 20, floor, ball) == "BE");
}

TEST_CASE("A resting body's contacts carry its weight, asleep too") {
    Sleepers scene;
    scene.settle();
    double lift = 0;
    for (const Contact& contact : scene.world.contacts()) {
        if (contact.a == scene.table) lift += contact.normal.y * contact.normalForce;
        if (contact.b == scene.table) lift -= contact.normal.y * contact.normalForce;
    }
    CHECK(lift == Approx(2000 * 9.81).epsilon(0.01));
}

TEST_CASE("A sleeping stack wakes and moves when something disturbs it, and its neighbour sleeps on") {
    using S = Sleepers;
    const auto editTable = [](S& s, const std::function<void(BodyDef&)>& edit) {
        BodyDef def = s.world.describe(s.table);
        edit(def);
        s.world.change(s.table, def);
    };
    const std::map<std::string, std::function<void(S&)>> ways{
        {"support removed", [](S& s) { s.world.remove(s.table); }},
        {"lower body removed", [](S& s) { s.world.remove(s.lower); }},
        {"support carried off", [](S& s) { s.world.setPose(s.table, {{-10, 5, 0}}); }},
        {"support lowered", [](S& s) { s.world.setPose(s.table, {{0, 1.7, 0}}); }},
        {"support raised", [](S& s) { s.world.setPose(s.table, {{0, 2.02, 0}}); }},
        {"support reshaped",
         [&](S& s) { editTable(s, [](BodyDef& def) { def.shape = compound({{def.shape, -kUp}}); }); }},
        {"support filtered out", [&](S& s) { editTable(s, [](BodyDef& def) { def.filter.mask = 0; }); }},
        {"support let go", [&](S& s) { editTable(s, [](BodyDef& def) { def.type = BodyType::Rigid; }); }},
        {"support sinks", [](S& s) { s.world.setVelocity(s.table, {0, -0.5, 0}); }},
        {"support slides", [](S& s) { s.world.setVelocity(s.table, {0.5, 0, 0}); }},
        {"impulse", [](S& s) { s.world.applyImpulse(s.upper, {3000, 0, 0}); }},
        {"force", [](S& s) { s.world.applyForce(s.lower, {0, 6e5, 0}); }},
        {"torque", [](S& s) { s.world.applyTorque(s.upper, {0, 0, 2e5}); }},
        {"velocity", [](S& s) { s.world.setVelocity(s.lower, {0, 5, 0}); }},
        {"struck", [](S& s) { s.world.add({.shape = sphere(0.4), .position = {-3, 3.6, 0}, .velocity = {30, 0, 0}}); }},
        {"kinematic body arrives",
         [](S& s) { s.world.add({BodyType::Kinematic, sphere(0.4), {-2, 3.5, 0}, kNoRotation, {4, 0, 0}}); }},
        {"static body added inside", [](S& s) { s.world.add({BodyType::Static, box(Vec3{1}), {0.7, 3.6, 0}}); }},
        {"joint made",
         [](S& s) {
             s.world.join({.type = JointType::Distance,
                           .a = s.upper,
                           .anchor = {0, 4, 0},
                           .anchorB = Vec3{0, 6, 0},
                           .length = 1});
         }},
        {"dragged",
         [](S& s) {
             s.world.setTarget(s.world.join({.type = JointType::Drag, .a = s.upper, .anchor = {0, 4, 0}}), {0, 6, 0});
         }},
    };
    for (const auto& way : ways) {
        INFO(way.first);
        Sleepers scene;
        scene.settle();
        way.second(scene);
        run(scene.world, 25);
        CHECK(glm::distance(scene.world.pose(scene.upper).position, Vec3{0, 3.5, 0}) > 0.1);
        CHECK(scene.world.state(scene.bystander).asleep);
    }
}

TEST_CASE("Everything wakes when gravity changes") {
    Sleepers scene;
    scene.settle();
    scene.world.setGravity(scene.world.settings().gravity);
    CHECK(scene.world.state(scene.upper).asleep);
    scene.world.setGravity(kUp * 2.0);
    run(scene.world, 60);
    for (const BodyId body : {scene.lower, scene.upper, scene.bystander})
        CHECK(scene.world.state(body).velocity.y == Approx(2).margin(0.15));
}

TEST_CASE("A body asleep on a joint wakes when the joint or its holder changes") {
    World world;
    const BodyId hook = world.add({.type = BodyType::Kinematic, .shape = sphere(0.1), .position = {0, 2, 0}});
    const BodyId load = world.add(cubeAt(Vec3{0}));
    const JointId hinge =
        world.join({.type = JointType::Hinge, .a = load, .b = hook, .anchor = {0, 2, 0}, .axis = {0, 0, 1}});
    run(world, 90);
    REQUIRE(world.state(load).asleep);
    SECTION("joint removed") { world.remove(hinge); }
    SECTION("holder removed") {
        world.remove(hook);
        CHECK_FALSE(world.contains(hinge));
    }
    SECTION("holder moved") { world.setPose(hook, {{0, 3, 0}}); }
    SECTION("holder starts") { world.setVelocity(hook, kUp); }
    SECTION("motor starts") { world.setMotor(hinge, {1, 1e6}); }
    run(world, 30);
    CHECK(glm::length(world.pose(load).position) > 0.45);
}

TEST_CASE("A sleeping rope wakes when its pin is moved or pulled out") {
    World world({.gravity = {9.81, 0, 0}});
    BodyDef def = ropeAt(Vec3{0});
    def.particles[0].pinned = true;
    const BodyId rope = world.add(def);
    run(world, 90);
    REQUIRE(world.state(rope).asleep);
    SECTION("moved") { world.setParticle(rope, 0, {.position = {-1, 0, 0}, .pinned = true}); }
    SECTION("pulled out") { world.setParticle(rope, 0, {}); }
    run(world, 30);
    CHECK(std::abs(world.state(rope).center.x - 0.5) > 0.5);
}

TEST_CASE("Pushes give the momentum that mechanics says, and a force lasts one step") {
    for (const BodyDef& def : {cubeAt(Vec3{0}), jellyAt(Vec3{0}), ropeAt(Vec3{0})}) {
        World world({.gravity = Vec3{0}});
        const BodyId body = world.add(def);
        const double mass = world.state(body).mass;
        world.applyImpulse(body, {mass, 0, 0});
        world.applyForce(body, {0, 60 * mass, 0});
        world.applyForce(body, {0, 0, 6 * mass}, Vec3{0.5, 0, 0});
        run(world, 10);
        CHECK(glm::distance(world.state(body).velocity, Vec3{1, 1, 0.1}) < 1e-4);
    }
    World world({.gravity = Vec3{0}});
    const BodyId cube = world.add(cubeAt(Vec3{0}));
    world.applyImpulse(cube, {0, 1000, 0}, Vec3{0.5, 0, 0});
    CHECK(world.state(cube).angularVelocity.z == Approx(3));
    world.applyTorque(cube, {0, 0, 1e4});
    run(world, 10);
    CHECK(world.state(cube).angularVelocity.z == Approx(4).epsilon(1e-4));
}

TEST_CASE("A force on a particle outlasts a change to that particle") {
    World world({.gravity = Vec3{0}});
    const BodyId dot = world.add(ropeAt(Vec3{0}, 1));
    world.applyForce(dot, {60, 0, 0});
    world.setParticle(dot, 0, {.force = {0, 60, 0}});
    run(world, 2);
    CHECK(glm::distance(world.state(dot).velocity, Vec3{1, 2, 0}) < 1e-4);
}

TEST_CASE("A ball joint swings no farther than its cone") {
    World world;
    const BodyId arm = world.add({.shape = box({2, 0.2, 0.2}), .position = {1, 0, 0}, .velocity = {0, 0, 2}});
    world.join({.a = arm, .axis = {1, 0, 0}, .cone = 0.5});
    double widest = 0;
    for (int i = 0; i < 180; ++i) {
        world.step();
        widest = std::max(widest, std::acos(glm::normalize(world.pose(arm).position).x));
    }
    CHECK(widest == Approx(0.5).margin(0.02));
}

TEST_CASE("Bodies that start inside each other part gently") {
    for (std::uint32_t seed = 0; seed < 25; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        World world({.gravity = Vec3{0}, .threads = 1});
        const BodyId a = world.add({.shape = dice.convex(seed, 0.5)});
        world.add({.shape = dice.convex(seed / 5, 0.5), .position = dice.vector(-0.1, 0.1)});
        run(world, 120);
        CHECK(glm::length(world.state(a).velocity) < 1);
        for (const Contact& contact : world.contacts()) CHECK(contact.depth < 0.01);
    }
}
