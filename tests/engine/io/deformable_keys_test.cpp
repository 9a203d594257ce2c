// The keys of cloth and of soft solids, in the API and in files.
#include "scene_samples.hpp"
#include "support/catch.hpp"

namespace sinew::test {
namespace {

BodyDef clothTriangle() {
    return {.type = BodyType::Particles,
            .particles = {{.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 0, 1}}},
            .faces = {{0, 1, 2}}};
}

std::string triangleText(const std::string& keys) {
    return R"({"bodies": [{"type": "particles", "particles": [{"position": [0, 0, 0]}, {"position": [1, 0, 0]},)"
           R"({"position": [0, 0, 1]}], )" +
           keys + "}]}";
}

std::string ballText(const std::string& keys) { return R"({"bodies": [{"shape": {"sphere": 1}, )" + keys + "}]}"; }

TEST_CASE("the keys of cloth and soft solids pass through a world and a file") {
    BodyDef sheet = clothTriangle();
    sheet.selfCollide = false;
    sheet.bendingLength = 0.05;
    const BodyDef jelly{.type = BodyType::Skeleton, .shape = box(Vec3{1}), .softness = 3, .resolution = 4};
    const Scene scene{.bodies = {{sheet}, {jelly}, {clothTriangle()}}};
    const TempFolder folder;
    saveScene(capture(scene, start(scene)), folder / "a.json");
    const std::vector<SceneBody> bodies = loadScene(folder / "a.json").bodies;
    CHECK(bodies.at(0).def.faces == sheet.faces);
    CHECK(bodies.at(0).def.selfCollide == std::optional(false));
    CHECK(bodies.at(0).def.bendingLength == 0.05);
    CHECK(bodies.at(1).def.softness == 3);
    CHECK(bodies.at(1).def.resolution == 4);
    CHECK(!bodies.at(2).def.selfCollide.has_value());
}

TEST_CASE("a scene body's faces stand in for those of its definition") {
    const auto faces = clothTriangle().faces;
    Scene scene{.bodies = {{.def = clothTriangle(), .faces = {{2, 1, 0}}}}};
    CHECK(capture(scene, start(scene)).bodies.at(0).faces == faces);

    scene.bodies[0].def.faces.clear();
    const SceneWorld running = start(scene);
    CHECK(running.world.describe(running.bodies[0]).faces == scene.bodies[0].faces);
    const TempFolder folder;
    saveScene(scene, folder / "a.json");
    CHECK(loadScene(folder / "a.json").bodies.at(0).def.faces == scene.bodies[0].faces);
}

TEST_CASE("the API refuses bad faces, bending lengths and resolutions by name") {
    World world;
    const auto refuses = [&](BodyDef def, const auto& edit, const std::string& message) {
        edit(def);
        CHECK_THROWS_WITH(world.add(def), ContainsSubstring(message));
    };
    const BodyDef jelly{.type = BodyType::Skeleton, .shape = box(Vec3{1}), .softness = 1};
    refuses(clothTriangle(), [](BodyDef& def) { def.faces[0][1] = 3; }, "faces: there is no particle 3 among the 3");
    refuses(clothTriangle(), [](BodyDef& def) { def.bendingLength = -1; }, "bending length must be from 0 to 1000");
    refuses(jelly, [](BodyDef& def) { def.faces = {{0, 1, 2}}; }, "faces need a body whose type is Particles");
    refuses(jelly, [](BodyDef& def) { def.resolution = 0; }, "resolution must be from 1 to 32, not 0");
    refuses(jelly, [](BodyDef& def) { def.resolution = 33; }, "resolution must be from 1 to 32, not 33");
}

TEST_CASE("a file's bad faces, bending lengths and resolutions are refused at their keys") {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {triangleText(R"("faces": [[0, 1, 3]])"), "faces[0][2]: must be a whole number from 0 to 2, not 3"},
        {triangleText(R"("bending_length": -1)"), "bending_length: must be a number from 0 to 1000"},
        {triangleText(R"("self_collide": 1)"), "self_collide: must be true or false"},
        {triangleText(R"("resolution": 4)"), "resolution: a particles body does not take this key"},
        {ballText(R"("resolution": 1000)"), "resolution: must be a whole number from 1 to 32"},
        {ballText(R"("resolution": 2.5)"), "resolution: must be a whole number from 1 to 32"},
        {ballText(R"("self_collide": true)"), R"(self_collide: only a body with "type": "particles")"},
        {ballText(R"("faces": [])"), R"(faces: only a body with "type": "particles")"},
    };
    for (const auto& refusal : refusals) CHECK_THROWS_WITH(sceneOf(refusal.first), ContainsSubstring(refusal.second));
}

TEST_CASE("a rigid body's resolution and a bending length without faces get warnings") {
    std::string warnings;
    const Feedback feedback{.warn = [&](std::string_view warning) { warnings += warning; }};
    sceneOf(ballText(R"("resolution": 4)"), feedback);
    sceneOf(triangleText(R"("bending_length": 0.1)"), feedback);
    CHECK_THAT(warnings, ContainsSubstring("resolution: has no effect unless") &&
                             ContainsSubstring("bending_length: has no effect without \"faces\""));
}

}  // namespace
}  // namespace sinew::test
