#include "stage/stage.hpp"

#include "stage/drawn_mesh.hpp"
#include "stage/open.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::viewer;

namespace {

SceneBody cubeAt(const Vec3& position, std::string name = {}) {
    return {.def = {.shape = box(Vec3{1}), .position = position}, .name = std::move(name)};
}

void run(Stage& stage, int steps) {
    for (int i = 0; i < steps; ++i) stage.step();
}

Aabb boundsOf(const Mesh& mesh) {
    Aabb bounds{mesh.vertices.front(), mesh.vertices.front()};
    for (const Vec3& vertex : mesh.vertices) bounds = {glm::min(bounds.low, vertex), glm::max(bounds.high, vertex)};
    return bounds;
}

/// A tetrahedron with these edges along the axes, 100 units from its origin.
std::string tetrahedron(int x, int y, int z) {
    return "v 100 100 100\nv " + std::to_string(100 + x) + " 100 100\nv 100 " + std::to_string(100 + y) +
           " 100\nv 100 100 " + std::to_string(100 + z) + "\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
}

}  // namespace

TEST_CASE("the widest level slab is the ground, and framing leaves it out") {
    Scene scene = floorScene();
    scene.bodies.push_back({.def = {.type = BodyType::Static, .shape = box({4, 0.2, 4}), .position = {0, 1, 0}}});
    scene.bodies.push_back(cubeAt({0, 3, 0}));
    const Stage stage({.scene = scene});
    CHECK(stage.actors()[0].ground);
    CHECK_FALSE(stage.actors()[1].ground);
    CHECK(glm::distance(stage.subjectBounds().low, Vec3{-2, 0.9, -2}) < 1e-4);
    CHECK(glm::distance(stage.subjectBounds().high, Vec3{2, 3.5, 2}) < 1e-4);
}

TEST_CASE("added bodies get different names and colours") {
    Stage stage({.scene = floorScene()});
    const BodyId first = stage.add(cubeAt({0, 1, 0}, "crate"));
    const BodyId second = stage.add(cubeAt({2, 1, 0}, "crate"));
    CHECK(stage.actor(first).name == "crate");
    CHECK(stage.actor(second).name == "crate 2");
    CHECK(stage.actor(first).color != stage.actor(second).color);
}

TEST_CASE("a change keeps the body's handle, name and colour, and a bad one changes nothing") {
    Stage stage({.scene = floorScene()});
    const BodyId cube = stage.add(cubeAt({0, 1, 0}, "crate"));
    const Color color = stage.actor(cube).color;
    SceneBody edited = stage.describe(cube);
    edited.def.type = BodyType::Skeleton;
    stage.change(cube, edited);
    CHECK(stage.actor(cube).type == BodyType::Skeleton);
    CHECK(stage.actor(cube).color == color);

    edited.name = "other";
    edited.def.friction = -1;
    CHECK_THROWS_AS(stage.change(cube, edited), Error);
    CHECK(stage.actor(cube).name == "crate");
}

TEST_CASE("a captured stage numbers its joints' bodies afresh after a removal") {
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
    CHECK(Stage({.scene = scene}).actors()[2].color == stage.actor(right).color);
}

TEST_CASE("restoring undoes edits, and the hook plays the same way again") {
    Scene scene = floorScene();
    scene.bodies.push_back(cubeAt({0, 0.5, 0}));
    const auto kick = [](const Cue& cue) {
        if (cue.step == 10) cue.world.setVelocity(cue.bodies[1], {3, 4, 0});
    };
    Stage stage({.scene = scene, .hook = kick});
    const BodyId cube = stage.actors()[1].id;
    run(stage, 5);
    const Stage::Saved saved = stage.save();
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

TEST_CASE("drawing falls between the last two steps only when the earlier was remembered") {
    Scene scene{.settings = {.gravity = Vec3{0}}};
    scene.bodies.push_back({.def = {.shape = sphere(0.1), .velocity = {6, 0, 0}}});
    scene.bodies.push_back(
        {.def = {.type = BodyType::Particles, .particles = {{.position = {0, 5, 0}, .velocity = {0, 0, 12}}}}});
    Stage stage({.scene = scene});
    const BodyId ball = stage.actors()[0].id;
    stage.rememberPoses();
    stage.step();
    CHECK(stage.drawnPose(ball, 0.25).position.x == Approx(0.025).epsilon(1e-3));
    CHECK(stage.drawnParticles(stage.actors()[1].id, 0.25).positions[0].z == Approx(0.05).epsilon(1e-3));
    stage.step();
    CHECK(stage.drawnPose(ball, 0.25).position.x == Approx(0.2).epsilon(1e-3));
}

TEST_CASE("a face that names no particle is refused") {
    const SceneBody cloth{.def = {.type = BodyType::Particles, .particles = {{}, {.position = Vec3{1}}}},
                          .faces = {{0, 1, 2}}};
    Stage stage({});
    CHECK_THROWS_WITH(stage.add(cloth), ContainsSubstring("particle 2"));
    CHECK(stage.actors().empty());
}

TEST_CASE("the drawn mesh of a jelly cube is squashed by about one percent") {
    Scene scene = floorScene();
    scene.bodies.push_back(
        {.def = {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {3, 0.5, 0}, .softness = 1}});
    Stage stage({.scene = scene});
    run(stage, 180);
    const Aabb drawn = boundsOf(drawnMesh(stage, stage.actors()[1].id));
    CHECK(drawn.high.y - drawn.low.y == Approx(0.99).margin(0.006));
    CHECK((drawn.low.x + drawn.high.x) / 2 == Approx(3).margin(0.01));
}

TEST_CASE("a surface that bends has short edges and the same area") {
    World world;
    const Shape beam = box({4, 1, 1});
    const Surface surface =
        skinnedSurface(beam, world, world.add({.type = BodyType::Skeleton, .shape = beam, .softness = 1})).surface;
    double area = 0;
    float longest = 0;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return surface.vertices[surface.indices[i + k % 3]].position; };
        area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
        for (std::size_t k = 0; k < 3; ++k) longest = std::max(longest, glm::distance(corner(k), corner(k + 1)));
    }
    CHECK(area == Approx(18));
    CHECK(longest <= 0.5F);
}

TEST_CASE("an imported mesh is centred, fitted to 1 m and stood upright") {
    const test::TempFolder folder;
    const auto file = folder.write("spike.obj", tetrahedron(5, 10, 20));
    const ImportedMesh mesh = importMesh(file, {.up = UpAxis::Z});
    CHECK(mesh.scale == Approx(0.05));
    CHECK(mesh.body.name == "spike");
    CHECK(mesh.body.def.type == BodyType::Skeleton);
    Stage stage({});
    const Aabb drawn = boundsOf(drawnMesh(stage, stage.add(mesh.body)));
    CHECK(glm::distance(drawn.high, Vec3{0.125, 0.5, 0.25}) < 1e-5);
    CHECK(glm::length(drawn.low + drawn.high) < 1e-5);
    CHECK(importMesh(file, {.scale = 2}).size.z == Approx(40));
}

TEST_CASE("the proxy is the given one, else the one beside the mesh, else generated") {
    const test::TempFolder folder;
    const auto file = folder.write("spike.obj", tetrahedron(5, 5, 5));
    CHECK(importMesh(file).proxy.empty());
    const auto beside = folder.write("spike.proxy.obj", tetrahedron(6, 6, 6));
    const auto given = folder.write("other.obj", tetrahedron(7, 7, 7));
    CHECK(importMesh(file).proxy == beside);
    CHECK(importMesh(file, {.proxy = given}).proxy == given);
    CHECK(importMesh(file, {.generateProxy = true}).proxy.empty());
}

TEST_CASE("SCENE may be an OBJ file, a scene file or a demo") {
    const test::TempFolder folder;
    std::string told;
    const Feedback feedback{.warn = [&told](std::string_view message) { told += message; }};
    Stage dropped(openScene(folder.write("SPIKE.OBJ", tetrahedron(4, 4, 4)).string(), {}, feedback).at(0));
    CHECK_THAT(told, ContainsSubstring("0.25"));
    run(dropped, 180);
    CHECK(dropped.subjectBounds().low.y == Approx(0).margin(0.01));

    const auto file = folder.write("ball.json", R"({"bodies": [{"name": "ball", "shape": {"sphere": 1}}]})");
    CHECK(openScene(file.string()).at(0).scene.bodies.at(0).name == "ball");
    CHECK(openScene("stiff-and-soft").size() == 2);
    CHECK_THROWS_WITH(openScene("towr"), ContainsSubstring("towr") && ContainsSubstring("tower"));
    CHECK_THROWS_WITH(openScene("missing.obj"), ContainsSubstring("missing.obj"));
    CHECK_THROWS_WITH(openScene("tower", {.proxy = "a.obj"}), ContainsSubstring("OBJ"));
}
