#include "scene_samples.hpp"
#include "support/catch.hpp"

namespace sinew::test {
namespace {

TEST_CASE("the greatest damping and length that a world takes open from a file") {
    const TempFolder folder;
    const BodyDef rope{.type = BodyType::Particles,
                       .damping = 1e9,
                       .particles = {Particle{}, Particle{.position = {1e9, 0, 0}}},
                       .links = {Link{0, 1, 1e9}}};
    saveScene({.bodies = {SceneBody{rope}}}, folder / "a.json");
    CHECK(start(loadScene(folder / "a.json")).bodies.size() == 1);
}

TEST_CASE("the least and greatest sizes that a shape takes open from a file") {
    const TempFolder folder;
    const auto scenery = [](const Shape& shape) { return SceneBody{{.type = BodyType::Static, .shape = shape}}; };
    const Shape shard = hull({{0, 0, 0}, {1e12, 0, 0}, {0, 1e12, 0}, {0, 0, 1e12}});
    saveScene({.bodies = {scenery(box({1e12, 1, 1e-12})), scenery(capsule(1e-12, 1e12)), scenery(sphere(1e-12)),
                          scenery(shard), scenery(loadMesh(format1("pyramid.obj"), {.scale = 1e-11}))}},
              folder / "a.json");
    const Scene scene = loadScene(folder / "a.json");
    CHECK(source<BoxSource>(scene.bodies.at(0)).size == Vec3{1e12, 1, 1e-12});
    CHECK(start(scene).bodies.size() == 5);
}

TEST_CASE("saving keeps every bit of a number and every character of a name") {
    const TempFolder folder;
    const Vec3 position{0.1 + 0.2, -1e-300, 1e8 / 3};
    const std::string name = "\"a\"\\\n\t箱";
    saveScene({.bodies = {{.def = {.shape = sphere(1), .position = position}, .name = name}}}, folder / "a.json");
    const Scene scene = loadScene(folder / "a.json");
    CHECK(scene.bodies.at(0).def.position == position);
    CHECK(scene.bodies.at(0).name == name);
}

TEST_CASE("saving names the bodies that joints hold, and leaves out drag joints") {
    const TempFolder folder;
    const BodyDef ball{.shape = sphere(1)};
    saveScene({.bodies = {{ball}, {ball, "body0"}, {ball}},
               .joints = {{.a = 0, .b = 1}, {.def = {.type = JointType::Drag}, .a = 2}}},
              folder / "a.json");
    const Scene scene = loadScene(folder / "a.json");
    REQUIRE(scene.joints.size() == 1);
    CHECK((scene.joints[0].a == 0 && scene.joints[0].b == 1U && scene.bodies[2].name.empty()));
}

TEST_CASE("meshes with no file go with the scene") {
    const TempFolder folder;
    fs::create_directory(folder / "here");
    fs::copy_file(format1("pyramid.obj"), folder / "deleted.obj");
    const Shape orphan = loadMesh(folder / "deleted.obj", {.scale = 2});
    fs::remove(folder / "deleted.obj");
    const Shape made =
        mesh({{{0, 0, 0}, {1, 0, 0}, {0, 4, 0}, {0, 0, 1}}, {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}});
    saveScene({.bodies = {{{.shape = made}}, {{.shape = made}}, {{.shape = orphan}}}}, folder / "here/a.json");

    fs::rename(folder / "here", folder / "there");
    const Scene scene = loadScene(folder / "there/a.json");
    CHECK(std::distance(fs::directory_iterator(folder / "there"), {}) == 3);
    CHECK(boundsOf(scene.bodies.at(1).def.shape).high.y == Approx(4));
    CHECK(boundsOf(scene.bodies.at(2).def.shape).high.y == Approx(6));
}

TEST_CASE("a scene that could not be opened again is not saved") {
    const TempFolder folder;
    const fs::path file = folder.write("a.json", "old");
    const BodyDef ball{.shape = sphere(1)};
    const BodyDef lost{.shape = sphere(1), .position = Vec3{std::numeric_limits<double>::quiet_NaN()}};
    const BodyDef flown{.shape = sphere(1), .position = {2e9, 0, 0}};
    BodyDef nested = ball;
    for (int depth = 0; depth < 30; ++depth) nested.shape = compound({{nested.shape}});
    const BodyDef dot{.type = BodyType::Particles, .particles = {Particle{}}};
    const auto held = [&](const JointDef& joint, const Settings& settings = {}) {
        return Scene{.settings = settings, .bodies = {{ball}}, .joints = {{joint}}};
    };
    const std::vector<std::pair<Scene, std::string>> refusals{
        {{.bodies = {{lost}}}, "position must be"},
        {{.bodies = {{flown}}}, "position must be"},
        {{.bodies = {{ball, "twin"}, {ball, "twin"}}}, "two bodies are named"},
        {{.bodies = {SceneBody{}}}, "shape is missing"},
        {{.bodies = {{nested}}}, "nested deeper"},
        {{.bodies = {{.def = dot, .faces = {{0, 1, 2}}}}}, "faces: there is no particle 2"},
        {{.joints = {{.a = 3}}}, "a joint holds body 3"},
        {{.settings = {.rate = 0}}, "rate: must be"},
        {{.camera = SceneCamera{}}, "camera.target: must differ"},
        {held({.cone = 4}), "joints[0].cone: must be"},
        {held({.type = JointType::Hinge, .axis = Vec3{0}}), "joints[0].axis: an axis cannot be zero"},
        {held({}, {.solver = Solver::Classic}), "joints: the classic solver has no joints"},
    };
    for (const auto& refusal : refusals) {
        CHECK_THROWS_WITH(saveScene(refusal.first, file),
                          ContainsSubstring("a.json: cannot be saved: " + refusal.second));
    }
    CHECK(folder.read("a.json") == "old");
}

TEST_CASE("the limit on substeps is read, checked, and saved unless it is the default") {
    const TempFolder folder;
    saveScene(sceneOf(R"({"max_substep_rate": 960})"), folder / "low.json");
    CHECK(loadScene(folder / "low.json").settings.maxSubstepRate == 960);
    saveScene(sceneOf(R"({"max_substep_rate": 30720})"), folder / "default.json");
    CHECK_THAT(folder.read("default.json"), !ContainsSubstring("max_substep_rate"));
    CHECK_THROWS_WITH(sceneOf(R"({"max_substep_rate": 0})"), ContainsSubstring("max_substep_rate: must be a number"));
}

TEST_CASE("a saved scene has its keys in order, and leaves out defaults and keys that have no effect") {
    const TempFolder folder;
    const BodyDef ball{.shape = sphere(1), .density = 5, .mass = 2, .friction = 0, .filter = {.mask = 1'000'000}};
    const BodyDef dot{.type = BodyType::Particles, .position = {1, 2, 3}, .particles = {Particle{}}};
    saveScene(
        {.settings = {.rate = 30, .iterations = 3},
         .bodies = {{ball, "ball"}, {dot}},
         .joints = {{.def = {.type = JointType::Fixed, .axis = {1, 0, 0}}}, {.def = {.axis = {1, 0, 0}, .cone = 1}}}},
        folder / "a.json");
    CHECK(folder.read("a.json") == R"({
  "format": 1,
  "rate": 30,
  "bodies": [
    {"name": "ball", "friction": 0, "filter": {"category": 1, "mask": 1000000}, "shape": {"sphere": 1}, "mass": 2},
    {"type": "particles", "particles": [
        {"position": [0, 0, 0]}
      ], "links": []}
  ],
  "joints": [
    {"type": "fixed", "a": "ball", "anchor": [0, 0, 0]},
    {"type": "ball", "a": "ball", "anchor": [0, 0, 0], "axis": [1, 0, 0], "cone": 1}
  ]
}
)");
}

}  // namespace
}  // namespace sinew::test
