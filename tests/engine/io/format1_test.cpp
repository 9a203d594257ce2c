// The files in format1/, which every release must open.
#include <numbers>

#include "scene_samples.hpp"
#include "support/catch.hpp"

namespace sinew::test {
namespace {

void checkBall(const SceneBody& body) {
    const BodyDef& ball = body.def;
    CHECK(body.name == "ball");
    CHECK(body.color == Color{0xE0, 0x7A, 0x3C});
    CHECK(ball.type == BodyType::Rigid);
    CHECK(ball.position == Vec3{-8, 3, 0});
    CHECK(ball.orientation == Quat{0.8, 0, 0.6, 0});
    CHECK(ball.velocity == Vec3{1, 2, 3});
    CHECK(ball.angularVelocity == Vec3{4, 5, 6});
    CHECK(ball.force == Vec3{7, 8, 9});
    CHECK(ball.torque == Vec3{10, 11, 12});
    CHECK(Vec3{ball.friction, ball.restitution, ball.rollingResistance} == Vec3{0.3, 0.4, 0.05});
    CHECK((ball.density == 500 && !ball.mass && ball.damping == 0.1));
    CHECK((ball.filter.category == 2 && ball.filter.mask == ~2U));
}

void checkShapes(const std::vector<SceneBody>& bodies) {
    CHECK(source<BoxSource>(bodies[0]).size == Vec3{60, 2, 40});
    CHECK(source<CylinderSource>(bodies[1]).radius == 1);
    CHECK(source<CylinderSource>(bodies[1]).height == 0.2);
    CHECK(source<SphereSource>(bodies[2]).radius == 0.5);
    CHECK(source<CapsuleSource>(bodies[3]).radius == 0.2);
    CHECK(source<CapsuleSource>(bodies[3]).height == 1);
    CHECK(source<HullSource>(bodies[4]).points.size() == 4);
    const ShapePart& head = source<CompoundSource>(bodies[5]).parts.at(1);
    CHECK(head.position == Vec3{0.5, 0, 0});
    CHECK(glm::angle(head.orientation) == Approx(std::numbers::pi / 2));
    CHECK(fs::equivalent(source<MeshSource>(bodies[6]).options.proxy, format1("wedge.obj")));
    CHECK(boundsOf(bodies[6].def.shape).high.y == Approx(1.5));
    CHECK(source<MeshSource>(bodies[7]).options.detail == 0.25);
}

void checkFlag(const SceneBody& body) {
    const BodyDef& flag = body.def;
    REQUIRE(flag.particles.size() == 3);
    REQUIRE(flag.links.size() == 3);
    CHECK(flag.radius == 0.05);
    CHECK((flag.particles[0].pinned && !flag.particles[1].pinned && flag.particles[0].mass == 1));
    CHECK(flag.particles[1].position == Vec3{15, 4, 0});
    CHECK(flag.particles[1].velocity == Vec3{0, 0, 1});
    CHECK(flag.particles[1].force == Vec3{0, 3, 0});
    CHECK(flag.particles[1].mass == 2);
    CHECK(flag.particles[2].target == Vec3{14, 3, 1});
    CHECK((!flag.links[0].length && flag.links[2].a == 1 && flag.links[2].b == 2 && flag.links[2].length == 1.4));
    CHECK(flag.faces == decltype(flag.faces){{0, 1, 2}});
    CHECK(body.faces == flag.faces);
}

void checkJoints(const std::vector<SceneJoint>& joints) {
    REQUIRE(joints.size() == 5);
    for (std::size_t i = 0; i < joints.size(); ++i) CHECK(joints[i].def.type == static_cast<JointType>(i));
    CHECK((joints[0].a == 3 && !joints[0].b && !joints[0].def.collide && joints[0].def.cone == 0.5));
    CHECK(joints[0].def.anchor == Vec3{-4, 3.7, 0});
    CHECK(joints[0].def.axis == Vec3{0, -1, 0});
    CHECK((joints[1].a == 4 && joints[1].b == 3U && joints[1].def.collide && joints[1].def.length == 2));
    CHECK(joints[1].def.anchorB == Vec3{-4, 3, 0});
    CHECK((joints[2].def.limits.value().low == -0.6 && joints[2].def.limits.value().high == 0.2));
    CHECK((joints[2].def.motor.value().speed == 1.5 && joints[2].def.motor.value().maxTorque == 20));
    CHECK(joints[3].def.frames.value().b.position == Vec3{4.5, 1, 0});
}

void checkEveryKey(const Scene& scene) {
    CHECK(scene.settings.gravity == Vec3{0, -9.8, 0.1});
    CHECK((scene.settings.rate == 120 && !scene.settings.sleep && scene.settings.solver == Solver::Default));
    CHECK(scene.camera.value().position == Vec3{0, 8, 20});
    CHECK(scene.camera.value().target == Vec3{0, 1, 0});
    REQUIRE(scene.bodies.size() == 9);
    CHECK(scene.bodies[0].def.type == BodyType::Static);
    CHECK(scene.bodies[1].def.type == BodyType::Kinematic);
    CHECK(scene.bodies[3].def.mass == 3);
    const BodyDef& jelly = scene.bodies[7].def;
    CHECK((jelly.type == BodyType::Skeleton && jelly.softness == 0.7 && jelly.deformation.size() == 5));
    CHECK(jelly.deformation.at(0).point == Vec3{0, 3, 0});
    CHECK(jelly.deformation.at(0).offset == Vec3{0, -0.1, 0});
    CHECK(jelly.deformation.at(0).velocity == Vec3{0.1, 0, 0});
    checkBall(scene.bodies[2]);
    checkShapes(scene.bodies);
    checkFlag(scene.bodies[8]);
    checkJoints(scene.joints);
}

TEST_CASE("every key of format 1 is read, and survives a save to another folder") {
    const Scene scene = loadScene(format1("every_key.json"));
    checkEveryKey(scene);
    const TempFolder folder;
    saveScene(scene, folder / "saved.json");
    checkEveryKey(loadScene(folder / "saved.json"));
}

TEST_CASE("the classic solver's settings are read and saved") {
    const TempFolder folder;
    saveScene(loadScene(format1("classic.json")), folder / "saved.json");
    const Settings settings = loadScene(folder / "saved.json").settings;
    CHECK(
        (settings.solver == Solver::Classic && settings.integrator == Integrator::Verlet && settings.iterations == 4));
}

TEST_CASE("a bent bar and a squashed cube that release a83d6f8 saved open as they were") {
    const SceneWorld running = start(loadScene(format1("deformed.json")));
    // The bounds are those that it printed. At rest the bar is 0.2 m high, and the cube 1 m.
    for (const auto& [body, saved] : {std::pair{1U, Aabb{{-1.005, -0.178, -0.153}, {1.005, 0.208, 0.153}}},
                                      {3U, Aabb{{4.484, -0.001, -0.516}, {5.516, 0.912, 0.516}}}}) {
        const Aabb bounds = running.world.bounds(running.bodies.at(body));
        CHECK(glm::distance(bounds.low, saved.low) < 0.015);
        CHECK(glm::distance(bounds.high, saved.high) < 0.015);
    }
}

TEST_CASE("the format 1 files start") {
    CHECK(start(loadScene(format1("every_key.json"))).joints.size() == 5);
    CHECK(start(loadScene(format1("classic.json"))).bodies.size() == 2);
}

}  // namespace
}  // namespace sinew::test
