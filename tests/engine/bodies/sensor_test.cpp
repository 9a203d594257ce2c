// Sensors report all that enters and leaves them, and push nothing.
#include "support/lab.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

BodyDef asSensor(BodyDef def) {
    def.sensor = true;
    return def;
}

std::vector<ContactEvent> eventsOf(Lab& lab, BodyId sensor, double seconds) {
    std::vector<ContactEvent> found;
    lab.run(seconds, [&] {
        std::ranges::copy_if(lab.events(), std::back_inserter(found),
                             [&](const ContactEvent& event) { return event.a == sensor || event.b == sensor; });
    });
    return found;
}

bool isOnePassage(const std::vector<ContactEvent>& events) {
    return events.size() == 2 && events[0].began && !events[1].began;
}

/// A visitor of each kind, at `position` and no more than 0.2 m across.
Bodies visitors(const Vec3& position, const Vec3& velocity) {
    const Shape cube = box(Vec3{0.1});
    Bodies all{{.shape = sphere(0.05)},
               {.shape = compound({{cube}, {sphere(0.02), {0, 0.06, 0}}})},
               {.type = BodyType::Kinematic, .shape = cube},
               {.type = BodyType::Skeleton, .shape = cube, .softness = 1}};
    for (BodyDef& def : all) {
        def.position = position;
        def.velocity = velocity;
    }
    BodyDef pair{.type = BodyType::Particles,
                 .particles = {{position, velocity}, {position + Vec3{0, 0.1, 0}, velocity}}};
    all.push_back(pair);
    pair.links = {{0, 1}};
    all.push_back(pair);
    return all;
}

}  // namespace

TEST_CASE("A thin sensor sees each kind of body pass, at any speed, and does not slow it") {
    const double speed = GENERATE(3.0, 300.0, 30'000.0);
    const bool isMesh = GENERATE(false, true);
    const Vec3 size{0.002, 2, 2};
    for (const BodyDef& def : visitors({-1, 0, 0}, {speed, 0, 0})) {
        CAPTURE(speed, isMesh, def.type, def.links.size());
        Lab lab(kWeightless);
        const BodyId gate =
            lab.add({.type = BodyType::Static, .shape = isMesh ? mesh(boxMesh(size)) : box(size), .sensor = true});
        const BodyId visitor = lab.add(def);
        const std::vector<ContactEvent> events = eventsOf(lab, gate, 0.7);
        REQUIRE(isOnePassage(events));
        CHECK(events[0].b == visitor);
        CHECK(events[0].point.x == within(0.002, -0.001));
        CHECK(events[0].normal.x == within(0.01, -1));
        CHECK(events[0].speed == withinPercent(1, speed));
        CHECK(events[0].impulse == 0);
        CHECK(lab.velocity(visitor).x == withinPercent(0.01, speed));
        CHECK(lab.contacts().empty());
    }
}

TEST_CASE("A sensor reports a shot if its line comes within their two radii, and no other") {
    Dice dice(11);
    for (int shot = 0; shot < 300; ++shot) {
        const double radius = std::pow(10, dice.vector(-2, 1).x);
        const double bullet = radius * std::pow(10, dice.vector(-2, 0.5).x);
        const bool hits = shot % 2 == 0;
        const Quat turn = dice.rotation();
        const double travel = (radius + bullet) * dice.vector(5, 200).x;
        CAPTURE(shot, radius, bullet);
        Lab lab(kWeightless);
        const BodyId sensor = lab.add({.type = BodyType::Static, .shape = sphere(radius), .sensor = true});
        lab.add({.shape = sphere(bullet),
                 .position = turn * Vec3{-1.4 * travel, (radius + bullet) * (hits ? 0.995 : 1.005), 0},
                 .velocity = turn * Vec3{60 * travel, 0, 0}});
        CHECK(eventsOf(lab, sensor, 0.05).size() == (hits ? 2 : 0));
    }
}

TEST_CASE("A sensor sees a ball that enters, bounces and leaves within a step") {
    const double speed = GENERATE(20.0, 200.0);
    Lab lab(kWeightless);
    lab.add(ground());
    const BodyId mat = lab.add(asSensor(fixedBox({1, 0.01, 1}, {0, 0.005, 0})));
    lab.add(
        {.shape = sphere(0.05), .position = {0, 0.05 + speed / 120, 0}, .velocity = {0, -speed, 0}, .restitution = 1});
    CHECK(isOnePassage(eventsOf(lab, mat, 1.0 / 60)));
}

TEST_CASE("A sensor sees the tip of a rod that sweeps through it between steps") {
    const BodyType type = GENERATE(BodyType::Rigid, BodyType::Kinematic);
    const double distance = GENERATE(0.95, 1.06);
    Lab lab(kWeightless);
    const BodyId sensor = lab.add({.type = BodyType::Static,
                                   .shape = sphere(0.02),
                                   .position = rotationBy({0, 0, 0.6}) * Vec3{distance, 0, 0},
                                   .sensor = true});
    lab.add({.type = type, .shape = box({2, 0.02, 0.02}), .angularVelocity = {0, 0, 72}});
    CHECK(eventsOf(lab, sensor, 1.0 / 60).size() == (distance < 1 ? 2 : 0));
}

TEST_CASE("A moving sensor sees static and sleeping bodies, and wakes none") {
    const BodyType type = GENERATE(BodyType::Kinematic, BodyType::Rigid);
    Lab lab(Settings{.threads = 1});
    lab.add(ground());
    const BodyId crate = lab.add({.shape = box(Vec3{1}), .position = {3, 0.5, 0}});
    const BodyId post = lab.add(fixedBox({0.1, 2, 0.1}, {6, 1, 0}));
    lab.run(2);
    const BodyId probe = lab.add({.type = type,
                                  .shape = sphere(0.1),
                                  .position = {0, 0.5, 0},
                                  .velocity = {500, 0, 0},
                                  .gravityScale = 0,
                                  .sensor = true});
    const std::vector<ContactEvent> events = eventsOf(lab, probe, 0.1);
    CHECK(std::ranges::count(events, crate, &ContactEvent::a) == 2);
    CHECK(std::ranges::count(events, post, &ContactEvent::a) == 2);
    CHECK(lab.state(crate).asleep);
}

TEST_CASE("A body stays in a sensor while it sleeps, and leaves when it is moved, filtered out or removed") {
    const bool isMesh = GENERATE(false, true);
    Lab lab(Settings{.threads = 1});
    lab.add(ground());
    const BodyId room =
        lab.add({.type = BodyType::Static, .shape = isMesh ? mesh(boxMesh(Vec3{4})) : box(Vec3{4}), .sensor = true});
    const BodyId crate = lab.add({.shape = box(Vec3{1}), .position = {0, 0.5, 0}});
    REQUIRE(eventsOf(lab, room, 3).size() == 1);
    REQUIRE(lab.state(crate).asleep);
    const Snapshot inside = lab.snapshot();
    const std::vector<std::function<void()>> edits{
        [&] { lab.setPose(crate, {{9, 0.5, 0}}); }, [&] { lab.setPose(room, {{9, 0, 0}}); },
        [&] { lab.setFilter(room, {.mask = 2}); }, [&] { lab.remove(crate); }, [&] { lab.remove(room); }};
    for (const auto& edit : edits) {
        lab.restore(inside);
        lab.change(crate, lab.describe(crate));
        CHECK(eventsOf(lab, room, 0.1).empty());
        edit();
        const std::vector<ContactEvent> events = eventsOf(lab, room, 0.1);
        REQUIRE(events.size() == 1);
        CHECK_FALSE(events[0].began);
    }
}

TEST_CASE("Sensors change nothing in a pile, and report alike on any number of threads", "[threads]") {
    const auto drop = [](int threads, bool withSensors) {
        Lab lab(Settings{.threads = threads});
        lab.add(ground());
        Dice dice(5);
        std::vector<BodyId> bodies;
        bodies.reserve(150);
        for (std::uint32_t i = 0; i < 150; ++i)
            bodies.push_back(lab.add({.shape = dice.convex(i, 0.3), .position = dice.vector(-3, 3) + Vec3{0, 4, 0}}));
        for (int i = 0; withSensors && i < 4; ++i) lab.add(asSensor(fixedBox({4, 0.1, 4}, {0, 0.2 + i, 0})));
        std::vector<double> heard;
        lab.run(1.2, [&] {
            for (const ContactEvent& event : lab.events())
                heard.insert(heard.end(), {1.0 * event.b.index, event.speed});
        });
        std::vector<Vec3> centers(bodies.size());
        std::ranges::transform(bodies, centers.begin(), [&](BodyId body) { return lab.center(body); });
        return std::pair{centers, heard};
    };
    const auto alone = drop(1, true);
    CHECK((alone == drop(4, true)));
    CHECK((alone.first == drop(1, false).first));
}

TEST_CASE("A cast passes through a sensor unless its ray asks for it") {
    Lab lab;
    const BodyId floor = lab.add(ground());
    const BodyId sensor = lab.add(asSensor(fixedBox(Vec3{1}, {0, 2, 0})));
    Ray ray{.origin = {0, 5, 0}, .direction = {0, -1, 0}};
    CHECK(lab.castRay(ray).value().body == floor);
    ray.hitsSensors = true;
    CHECK(lab.castRay(ray).value().body == sensor);
    CHECK(lab.castShapeAll(sphere(0.1), kNoRotation, ray).size() == 2);
}

TEST_CASE("The classic solver has sensors too") {
    Lab lab(Settings{.solver = Solver::Classic});
    const BodyId gate = lab.add(asSensor(fixedBox({2, 0.01, 2}, Vec3{0})));
    lab.add({.shape = box(Vec3{0.1}), .position = {0, 1, 0}, .velocity = {0, -100, 0}});
    CHECK(isOnePassage(eventsOf(lab, gate, 0.5)));
}
