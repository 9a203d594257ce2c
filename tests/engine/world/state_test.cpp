// Bad values, snapshots and descriptions.
#include <functional>
#include <sinew/debug/trace.hpp>

#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr Quat kZeroQuat{0, 0, 0, 0};

/// A world to give bad values to, and a twin to show that they changed nothing.
struct WorldAndCopy {
    SceneWorld running = start(busyScene());
    SceneWorld twin = start(busyScene());
    World& world = running.world;
    BodyId floor = running.bodies[0];
    BodyId rigid = running.bodies[1];
    BodyId jelly = running.bodies[11];
    BodyId rope = running.bodies[12];
    JointId ball = running.joints[0];
    JointId hinge = running.joints[3];
    JointId drag = running.joints[5];

    static void refuses(const std::string& name, const std::function<void()>& call) {
        INFO(name);
        CHECK_THROWS_AS(call(), Error);
        CHECK_THROWS_WITH(call(), ContainsSubstring(name));
    }

    void checkUnchanged() {
        CHECK(world.add(cubeAt({0, 50, 0})).index == twin.world.add(cubeAt({0, 50, 0})).index);
        CHECK(world.join({.a = rigid}).index == twin.world.join({.a = twin.bodies[1]}).index);
        run(world, 20);
        run(twin.world, 20);
        CHECK((readingsOf(world, running.bodies) == readingsOf(twin.world, twin.bodies)));
    }
};

/// Calls that are made only for what they throw.
template <class Result>
void ignore(const Result& /*result*/) {}

}  // namespace

TEST_CASE_METHOD(WorldAndCopy, "A bad body is refused by name, and changes nothing") {
    const auto refusesDef = [&](const std::string& name, BodyDef def, const std::function<void(BodyDef&)>& spoil) {
        spoil(def);
        refuses(name, [&] { world.add(def); });
        refuses(name, [&] { world.change(jelly, def); });
    };
    const BodyDef cube = cubeAt(kUp);
    const BodyDef chain = ropeAt(kUp);
    for (const double bad : {kNan, kInfinity, -1e300}) {
        CAPTURE(bad);
        for (const auto& [name, field] : {std::pair{"position", &BodyDef::position},
                                          {"velocity", &BodyDef::velocity},
                                          {"angular velocity", &BodyDef::angularVelocity},
                                          {"force", &BodyDef::force},
                                          {"torque", &BodyDef::torque}}) {
            refusesDef(name, cube, [&, member = field](BodyDef& def) { (def.*member).z = bad; });
        }
        refusesDef("orientation", cube, [&](BodyDef& def) { def.orientation.x = bad; });
        refusesDef("offset", cube, [&](BodyDef& def) { def.deformation = {{.offset = Vec3{bad}}}; });
        refusesDef("particle's position", chain, [&](BodyDef& def) { def.particles[4].position.x = bad; });
        refusesDef("particle's target", chain, [&](BodyDef& def) { def.particles[4].target = Vec3{bad}; });
    }
    for (const double bad : {kNan, kInfinity, -1.0}) {
        for (const auto& [name, field] : {std::pair{"friction", &BodyDef::friction},
                                          {"restitution", &BodyDef::restitution},
                                          {"rolling resistance", &BodyDef::rollingResistance},
                                          {"softness", &BodyDef::softness},
                                          {"damping", &BodyDef::damping}}) {
            refusesDef(name, cube, [&, member = field](BodyDef& def) { def.*member = bad; });
        }
        refusesDef("length", chain, [&](BodyDef& def) { def.links[3].length = bad; });
    }
    for (const double bad : {kNan, kInfinity, -1.0, 0.0}) {
        refusesDef("density", cube, [&](BodyDef& def) { def.density = bad; });
        refusesDef("mass", cube, [&](BodyDef& def) { def.mass = bad; });
        refusesDef("mass", chain, [&](BodyDef& def) { def.particles[2].mass = bad; });
        refusesDef("radius", chain, [&](BodyDef& def) { def.radius = bad; });
    }
    refusesDef("type", cube, [](BodyDef& def) { def.type = BodyType{9}; });
    refusesDef("orientation", cube, [](BodyDef& def) { def.orientation = kZeroQuat; });
    refusesDef("shape", cube, [](BodyDef& def) { def.shape = {}; });
    refusesDef("mass", cube, [](BodyDef& def) { def.shape = sphere(1e-9); });
    refusesDef("particles", cube, [](BodyDef& def) { def.particles.resize(1); });
    refusesDef("particles", chain, [](BodyDef& def) { def.particles.clear(); });
    refusesDef("links", chain, [](BodyDef& def) { def.links.push_back({0, 5}); });
    refusesDef("links", chain, [](BodyDef& def) { def.links.push_back({2, 2}); });
    checkUnchanged();
}

TEST_CASE_METHOD(WorldAndCopy, "A bad joint is refused by name, and changes nothing") {
    const auto refusesJoint = [&](const std::string& name, JointDef def) {
        def.a = rigid;
        refuses(name, [&] { world.join(def); });
    };
    refusesJoint("type", {.type = JointType{9}});
    refusesJoint("b must", {.b = rigid});
    refusesJoint("b must", {.type = JointType::Drag, .b = jelly});
    refusesJoint("anchor", {.anchor = Vec3{kNan}});
    refusesJoint("axis", {.axis = Vec3{0}});
    refusesJoint("anchorB", {.type = JointType::Distance, .anchorB = Vec3{kInfinity}});
    refusesJoint("length", {.type = JointType::Distance, .length = -1});
    refusesJoint("length", {.length = 1});
    refusesJoint("cone", {.cone = 4});
    refusesJoint("cone", {.type = JointType::Hinge, .cone = 1});
    refusesJoint("limits", {.limits = Limits{}});
    refusesJoint("limits", {.type = JointType::Slider, .limits = Limits{1, -1}});
    refusesJoint("motor", {.motor = Motor{}});
    refusesJoint("torque", {.type = JointType::Hinge, .motor = Motor{1, -1}});
    refusesJoint("frames.b", {.frames = JointFrames{.b = {.orientation = kZeroQuat}}});
    refuses("speed", [&] { world.setMotor(hinge, {kNan, 1}); });
    refuses("hinge", [&] { world.setMotor(ball, {1, 1}); });
    refuses("target", [&] { world.setTarget(drag, Vec3{kNan}); });
    refuses("drag", [&] { world.setTarget(hinge, kUp); });
    checkUnchanged();
}

TEST_CASE_METHOD(WorldAndCopy, "A bad argument is refused by name, and changes nothing") {
    for (const Vec3& bad : {Vec3{0, 0, kNan}, Vec3{-kInfinity, 0, 0}}) {
        refuses("gravity", [&] { world.setGravity(bad); });
        refuses("gravity", [&] { ignore(World({.gravity = bad})); });
        refuses("position", [&] { world.setPose(rigid, {bad}); });
        refuses("velocity", [&] { world.setVelocity(rigid, bad); });
        refuses("angular velocity", [&] { world.setVelocity(rigid, kUp, bad); });
        refuses("velocity", [&] { world.setParticle(rope, 1, {.velocity = bad}); });
        refuses("force", [&] { world.applyForce(rigid, bad); });
        refuses("point", [&] { world.applyForce(rigid, kUp, bad); });
        refuses("torque", [&] { world.applyTorque(rigid, bad); });
        refuses("impulse", [&] { world.applyImpulse(rigid, bad); });
        refuses("point", [&] { world.applyImpulse(rigid, kUp, bad); });
        refuses("origin", [&] { ignore(world.castRay({bad, kUp})); });
        refuses("direction", [&] { ignore(world.castRay({kUp, bad})); });
        refuses("origin", [&] { ignore(world.castShape(sphere(1), kNoRotation, {bad, kUp})); });
        refuses("position", [&] { ignore(world.overlaps(sphere(1), {bad})); });
    }
    refuses("rate", [] { ignore(World({.rate = 0})); });
    refuses("threads", [] { ignore(World({.threads = -1})); });
    refuses("solver", [] { ignore(World({.solver = Solver{9}})); });
    refuses("integrator", [] { ignore(World({.integrator = Integrator{9}})); });
    refuses("iterations", [] { ignore(World({.iterations = 0})); });
    refuses("orientation", [&] { world.setPose(rigid, {kUp, kZeroQuat}); });
    refuses("static", [&] { world.setVelocity(floor, kUp); });
    refuses("softness", [&] { world.setSoftness(jelly, 3.5); });
    refuses("skeleton", [&] { world.setSoftness(rigid, 0.5); });
    refuses("index", [&] { world.setParticle(rope, 5, {}); });
    refuses("particles", [&] { world.setParticle(jelly, 0, {}); });
    refuses("torque", [&] { world.applyTorque(rope, kUp); });
    refuses("direction", [&] { ignore(world.castRay({})); });
    refuses("length", [&] { ignore(world.castRay({kUp, kUp, -1})); });
    refuses("shape", [&] { ignore(world.castShape({}, kNoRotation, {kUp, kUp})); });
    refuses("orientation", [&] { ignore(world.overlaps(sphere(1), {kUp, kZeroQuat})); });
    refuses("snapshot", [&] { world.restore({}); });
    refuses("b must", [&] { debug::traceCollision(world, rigid, rigid); });
    checkUnchanged();
}

TEST_CASE_METHOD(WorldAndCopy, "A stale handle is refused by name, even when its slot has been used again") {
    BodyId removed;
    JointId cut;
    for (World* each : {&twin.world, &world}) {
        removed = each->add(cubeAt({9, 9, 9}));
        cut = each->join({.a = removed});
        each->remove(removed);
        each->join({.a = each->add(cubeAt({9, 9, 9}))});
    }
    for (const BodyId stale : {removed, BodyId{}, BodyId{1000, 1}}) {
        CHECK_FALSE(world.contains(stale));
        const std::string name = "body is a stale";
        refuses(name, [&] { world.remove(stale); });
        refuses(name, [&] { world.change(stale, cubeAt(kUp)); });
        refuses(name, [&] { ignore(world.describe(stale)); });
        refuses(name, [&] { ignore(world.pose(stale)); });
        refuses(name, [&] { ignore(world.bounds(stale)); });
        refuses(name, [&] { ignore(world.particles(stale)); });
        refuses(name, [&] { world.setPose(stale, {}); });
        refuses(name, [&] { world.setVelocity(stale, kUp); });
        refuses(name, [&] { world.setParticle(stale, 0, {}); });
        refuses(name, [&] { world.applyForce(stale, kUp); });
        refuses(name, [&] { world.applyTorque(stale, kUp); });
        refuses(name, [&] { world.applyImpulse(stale, kUp); });
        refuses("skeleton is a stale", [&] { world.setSoftness(stale, 0); });
        refuses("a is a stale", [&] { world.join({.a = stale}); });
        refuses("b is a stale", [&] { world.join({.a = rigid, .b = stale}); });
    }
    for (const JointId stale : {cut, JointId{}, JointId{1000, 1}}) {
        CHECK_FALSE(world.contains(stale));
        refuses("joint is a stale", [&] { world.remove(stale); });
        refuses("joint is a stale", [&] { ignore(world.describe(stale)); });
        refuses("joint is a stale", [&] { world.setMotor(stale, {}); });
        refuses("drag is a stale", [&] { world.setTarget(stale, kUp); });
    }
    checkUnchanged();
}

TEST_CASE("A scene's errors name the body or joint") {
    Scene scene = busyScene();
    scene.joints[1].b = 99;
    WorldAndCopy::refuses("joints[1]: there is no body 99", [&] { start(scene); });
    scene.settings.solver = Solver::Classic;
    WorldAndCopy::refuses("joints[0]: the classic solver has no joints", [&] { start(scene); });
    scene.bodies[2].name = "crate";
    scene.bodies[2].def.mass = 0;
    WorldAndCopy::refuses("bodies[2] (\"crate\"): mass", [&] { start(scene); });
}

TEST_CASE("The largest pushes that are accepted leave a world finite") {
    for (const double mass : {1e-12, 1.0, 1e15}) {
        for (BodyDef def : {cubeAt(kUp), jellyAt(kUp)}) {
            CAPTURE(mass, def.type);
            World world;
            world.add(floorDef());
            def.mass = mass;
            const BodyId body = world.add(def);
            world.applyForce(body, {1e18, -1e18, 0}, Vec3{0.5});
            run(world, 3);
            world.applyImpulse(body, {0, 1e18, 1e18}, Vec3{0.5});
            run(world, 3);
            CHECK(std::ranges::all_of(readingsOf(world, {body}), [](double value) { return std::isfinite(value); }));
        }
    }
}

TEST_CASE("A snapshot continues bit for bit, in its own world or in another that outlives it", "[threads]") {
    for (const Solver solver : {Solver::Default, Solver::Classic}) {
        for (const int before : {0, 45, 400}) {
            CAPTURE(solver, before);
            Scene scene = busyScene();
            scene.settings.solver = solver;
            if (solver == Solver::Classic) scene.joints.clear();
            SceneWorld running = start(scene);
            World& world = running.world;
            run(world, before);
            // These are still pending when the snapshot is taken.
            world.applyForce(running.bodies[2], {1e4, 0, 0});
            world.remove(running.bodies[3]);
            const Snapshot snapshot = world.snapshot();
            const auto continued = [&](World& from) {
                run(from, 30);
                const BodyId added = from.add(cubeAt({0, 3, 0}));
                run(from, 60);
                return std::pair{added.index, readingsOf(from, running.bodies)};
            };
            const auto expected = continued(world);
            world.remove(running.bodies[11]);
            world.setGravity(kUp);
            world.step();
            world.restore(snapshot);
            CHECK((continued(world) == expected));

            scene = {};
            world = World({.gravity = Vec3{0}, .rate = 30, .threads = 3});
            world.add(jellyAt(kUp));
            world.step();
            world.restore(snapshot);
            CHECK(world.settings().threads == 3);
            CHECK((continued(world) == expected));
        }
    }
}

TEST_CASE("A description gives back what a body was made from") {
    BodyDef def{.shape = compound({{box({1, 2, 3}), {1, 2, 0}, rotationBy({1, 0, 1})}}),
                .position = {1, 2, 3},
                .orientation = rotationBy({0.1, 0.2, 0.3}),
                .velocity = {4, 5, 6},
                .angularVelocity = {7, 8, 9},
                .friction = 0.25};
    for (const BodyType type : {BodyType::Kinematic, BodyType::Rigid, BodyType::Skeleton}) {
        def.type = type;
        World world;
        const BodyId body = world.add(def);
        const BodyDef now = world.describe(body);
        CHECK(now.shape.data() == def.shape.data());
        CHECK(glm::distance(now.position, def.position) < 1e-12);
        CHECK(std::abs(glm::dot(now.orientation, def.orientation)) == Approx(1).epsilon(1e-12));
        CHECK(now.velocity == def.velocity);
        CHECK(now.angularVelocity == def.angularVelocity);
        CHECK(now.friction == 0.25);
        CHECK(glm::distance(world.state(body).center, def.position + def.orientation * Vec3{1, 2, 0}) < 1e-12);
    }
}

TEST_CASE("A captured scene, and a world whose bodies are all remade, carry on as the original does") {
    const Scene scene = busyScene();
    SceneWorld running = start(scene);
    // The pile is chaotic, and its removal shifts every joint's indices.
    for (std::size_t i = 1; i <= 10; ++i) running.world.remove(running.bodies[i]);
    run(running.world, 70);
    const SceneWorld captured = start(capture(scene, running));
    REQUIRE(captured.bodies.size() == scene.bodies.size() - 10);
    REQUIRE(captured.joints.size() == scene.joints.size());
    World restarted;
    restarted.restore(captured.world.snapshot());
    World remade;
    remade.restore(running.world.snapshot());
    for (const BodyId body : running.bodies) {
        if (remade.contains(body)) remade.change(body, remade.describe(body));
    }

    for (const auto& [steps, tolerance] : {std::pair{0, 1e-5}, {30, 0.02}}) {
        for (World* world : {&running.world, &restarted, &remade}) run(*world, steps);
        for (std::size_t i = 11; i < scene.bodies.size(); ++i) {
            CAPTURE(steps, i);
            const Aabb expected = running.world.bounds(running.bodies[i]);
            for (const Aabb& box : {restarted.bounds(captured.bodies[i - 10]), remade.bounds(running.bodies[i])})
                CHECK(glm::distance(box.low, expected.low) + glm::distance(box.high, expected.high) < tolerance);
        }
    }
    const double turn = running.world.describe(running.joints[3]).frames->turn;
    CHECK(turn == Approx(9 * 100 / 60.0).epsilon(0.02));
    CHECK(restarted.describe(captured.joints[3]).frames->turn == Approx(turn).margin(0.02));
    CHECK(remade.describe(running.joints[3]).frames->turn == Approx(turn).margin(0.02));
}
