#include "stage/stage.hpp"

#include <sinew/cloth.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

namespace {

SceneBody cubeAt(const Vec3& position, std::string name = {}) {
    return {.def = {.shape = box(Vec3{1}), .position = position}, .name = std::move(name)};
}

}  // namespace

TEST_CASE("the widest level slab is the ground, and framing leaves it out") {
    Scene scene = floorScene();
    scene.bodies.push_back({.def = {.type = BodyType::Static, .shape = box({4, 0.2, 4}), .position = {0, 1, 0}}});
    scene.bodies.push_back(cubeAt({0, 3, 0}));
    const Stage stage({.scene = scene});
    CHECK(stage.entities()[0].ground);
    CHECK_FALSE(stage.entities()[1].ground);
    CHECK(glm::distance(stage.foregroundBounds().low, Vec3{-2, 0.9, -2}) < 1e-4);
    CHECK(glm::distance(stage.foregroundBounds().high, Vec3{2, 3.5, 2}) < 1e-4);
}

TEST_CASE("added bodies get different colours") {
    Stage stage({.scene = floorScene()});
    const BodyId first = stage.add(cubeAt({0, 1, 0}, "crate"));
    const BodyId second = stage.add(cubeAt({2, 1, 0}));
    CHECK(stage.entity(first).color != stage.entity(second).color);
}

TEST_CASE("a change keeps the body's handle, name and colour, and a bad one changes nothing") {
    Stage stage({.scene = floorScene()});
    const BodyId cube = stage.add(cubeAt({0, 1, 0}, "crate"));
    const Color color = stage.entity(cube).color;
    SceneBody edited = stage.describe(cube);
    edited.def.type = BodyType::Skeleton;
    stage.change(cube, edited);
    CHECK(stage.entity(cube).type == BodyType::Skeleton);
    CHECK(stage.entity(cube).color == color);

    edited.name = "other";
    edited.def.friction = -1;
    CHECK_THROWS_AS(stage.change(cube, edited), Error);
    CHECK(stage.entity(cube).name == "crate");
}

TEST_CASE("a captured stage renumbers its joints' bodies after a removal") {
    Stage stage({.scene = floorScene()});
    const BodyId gone = stage.add(cubeAt({0, 1, 0}));
    const BodyId left = stage.add(cubeAt({2, 1, 0}, "left"));
    const BodyId right = stage.add(cubeAt({4, 1, 0}, "right"));
    stage.join({.a = gone, .b = left, .anchor = {1, 1, 0}});
    stage.join({.a = right, .b = left, .anchor = {3, 1, 0}});
    stage.remove(gone);
    CHECK(stage.find(gone) == nullptr);

    const Scene scene = stage.capture();
    REQUIRE(scene.bodies.size() == 3);
    REQUIRE(scene.joints.size() == 1);
    CHECK(scene.bodies[scene.joints[0].a].name == "right");
    CHECK(scene.bodies[*scene.joints[0].b].name == "left");
    CHECK(Stage({.scene = scene}).entities()[2].color == stage.entity(right).color);
}

TEST_CASE("restoring undoes edits, and the hook plays the same way again") {
    Scene scene = floorScene();
    scene.bodies.push_back(cubeAt({0, 0.5, 0}));
    const auto kick = [](const StepContext& context) {
        if (context.step == 10) context.world.setVelocity(context.bodies[1], {3, 4, 0});
    };
    Stage stage({.scene = scene, .hook = kick});
    const BodyId cube = stage.entities()[1].id;
    run(stage, 5);
    const Stage::SavedState saved = stage.save();
    run(stage, 35);
    const Vec3 reached = stage.world().pose(cube).position;
    CHECK(reached.x == Approx(3 * 0.5).epsilon(0.01));

    const BodyId extra = stage.add(cubeAt({9, 1, 0}));
    stage.remove(cube);
    stage.restore(saved);
    CHECK(stage.steps() == 5);
    CHECK(stage.find(extra) == nullptr);
    REQUIRE(stage.find(cube) != nullptr);
    run(stage, 35);
    CHECK(stage.world().pose(cube).position == reached);
}

TEST_CASE("poses are interpolated only if the previous state was stored") {
    Scene scene{.settings = {.gravity = Vec3{0}}};
    scene.bodies.push_back({.def = {.shape = sphere(0.1), .velocity = {6, 0, 0}}});
    scene.bodies.push_back(
        {.def = {.type = BodyType::Particles, .particles = {{.position = {0, 5, 0}, .velocity = {0, 0, 12}}}}});
    Stage stage({.scene = scene});
    const BodyId ball = stage.entities()[0].id;
    stage.storePreviousState();
    stage.step();
    CHECK(stage.interpolatedPose(ball, 0.25).position.x == Approx(0.025).epsilon(1e-3));
    CHECK(stage.interpolatedParticles(stage.entities()[1].id, 0.25).positions[0].z == Approx(0.05).epsilon(1e-3));
    stage.step();
    CHECK(stage.interpolatedPose(ball, 0.25).position.x == Approx(0.2).epsilon(1e-3));
}

TEST_CASE("a face that names no particle is refused") {
    const SceneBody cloth{
        .def = {.type = BodyType::Particles, .particles = {{}, {.position = Vec3{1}}}, .faces = {{0, 1, 2}}}};
    Stage stage({});
    CHECK_THROWS_WITH(stage.add(cloth), ContainsSubstring("particle 2"));
    CHECK(stage.entities().empty());
}

TEST_CASE("the pieces of a body take its place on the stage, in its colour") {
    Stage stage({.scene = floorScene()});
    SceneBody vase = cubeAt({0, 0.6, 0}, "vase");
    vase.def.velocity.y = -8;
    vase.def.breakSpeed = 3;
    const BodyId whole = stage.add(vase);
    const Color color = stage.entity(whole).color;
    stage.step();
    const std::vector<BodyId> pieces = stage.world().fractures().at(0).pieces;
    CHECK(stage.find(whole) == nullptr);
    CHECK(stage.entities().size() == pieces.size() + 1);
    for (const BodyId piece : pieces) CHECK(stage.entity(piece).color == color);
}

TEST_CASE("a cloth with its mesh's materials is saved with no colour to hide them") {
    const test::TempFolder folder;
    folder.write("flag.mtl", "newmtl red\nKd 1 0 0\n");
    const Shape sheet =
        loadMesh(folder.write("flag.obj", "mtllib flag.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n"));
    const Stage stage({.scene = {.bodies = {{clothFromMesh(sheet)}}}});
    const Entity& flag = stage.entities().front();
    const Surface drawn = flag.cloth->thickAt(stage.world().particles(flag.id).positions, flag.radius);
    CHECK(drawn.patches.at(0).material.color.value().g == 0);
    CHECK_FALSE(stage.capture().bodies.at(0).color);
}
