// The keys of breaking, materials, and what has broken, in the API and in files.
#include <sinew/internal/enum_table.hpp>

#include "breaking.hpp"
#include "engine/io/scene_samples.hpp"

namespace sinew::test {
namespace {

std::string ballWith(const std::string& keys) { return R"({"bodies": [{"shape": {"sphere": 1}, )" + keys + "}]}"; }

std::string cubeCutBy(const std::string& cuts) {
    return R"({"bodies": [{"shape": {"piece": {"of": {"box": [2, 2, 2]}, "cuts": )" + cuts + "}}}]}";
}

/// Runs a scene, saves it, and returns it as it is then and as it opens.
std::pair<Scene, Scene> savedAfter(const Scene& scene, int steps) {
    SceneWorld running = start(scene);
    for (int i = 0; i < steps; ++i) running.world.step();
    const TempFolder folder;
    const Scene now = capture(scene, running);
    saveScene(now, folder / "a.json");
    return {now, loadScene(folder / "a.json")};
}

TEST_CASE("pieces open as they were saved, in their colour and on their joints") {
    constexpr Color kBlue{0, 0, 255};
    const BodyDef cup{.shape = mesh(cupMesh(1)), .breakSpeed = 0.5};
    const Scene scene{.settings = {.gravity = kWeightless, .maxPieces = 900},
                      .bodies = {{cup, "cup", kBlue}, {shot({-1, 0.6, 0}, kX * 100.0), "shot"}},
                      .joints = {{.def = {.anchor = {0.45, 0.9, 0}}}}};
    const auto [saved, opened] = savedAfter(scene, 5);
    REQUIRE(saved.bodies.size() > 8);
    REQUIRE(opened.bodies.size() == saved.bodies.size());
    CHECK(opened.settings.maxPieces == 900);
    CHECK(opened.joints.at(0).a == saved.joints.at(0).a);
    const SceneWorld before = start(saved);
    const SceneWorld after = start(opened);
    for (std::size_t i = 1; i < saved.bodies.size(); ++i) {
        CHECK(opened.bodies[i].color == kBlue);
        CHECK(opened.bodies[i].def.breakSpeed == 0.5);
        CHECK(glm::distance(after.world.state(after.bodies[i]).center, before.world.state(before.bodies[i]).center) <
              1e-5);
        CHECK(drawnVolumeOf(after.world, {after.bodies[i]}) ==
              withinPercent(0.01, drawnVolumeOf(before.world, {before.bodies[i]})));
    }
}

TEST_CASE("a dent survives saving") {
    BodyDef clay = jelly(box(Vec3{1}), 0.5);
    clay.yieldStrain = 0.02;
    const auto [saved, opened] = savedAfter({.bodies = {{ground()}, {landing(clay, 5)}}}, 90);
    const SceneWorld before = start(saved);
    SceneWorld after = start(opened);
    for (int i = 0; i < 60; ++i) after.world.step();
    const double height = extentOf(before.world, before.bodies[1]).y;
    CHECK(height < 0.9);
    CHECK(extentOf(after.world, after.bodies[1]).y == within(0.002, height));
}

TEST_CASE("a piece is what its cuts keep and do not remove") {
    const SceneWorld running =
        start(sceneOf(cubeCutBy(R"([{"keep": [[0, 2, 0, 1]]}, {"remove": [[1, 0, 0, 0], [0, 0, 1, 0]]}])")));
    CHECK(running.world.state(running.bodies[0]).mass == Approx(1000 * 1.5 * 3));
    CHECK(drawnVolumeOf(running.world, running.bodies) == Approx(1.5 * 3));
}

TEST_CASE("a piece keeps its texture where it was, and its broken faces are an inside") {
    const TempFolder folder;
    folder.write("a.png", "\211PNG");
    folder.write("a.mtl", "newmtl skin\nmap_Kd a.png\n");
    // A tetrahedron whose texture coordinates are x and y.
    folder.write("a.obj",
                 "mtllib a.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0 1\n"
                 "f 1/1 3/3 2/2\nf 1/1 2/2 4/1\nf 1/1 4/1 3/3\nf 2/2 3/3 4/1\n");
    const Scene scene = loadScene(folder.write(
        "a.json",
        R"({"bodies": [{"shape": {"piece": {"of": {"mesh": "a.obj"}, "cuts": [{"keep": [[1, 0, 0, 0.5]]}]}}}]})"));
    const Surface& surface = surfaceOf(scene.bodies[0].def.shape);
    REQUIRE(surface.patches.size() == 2);
    for (const SurfacePatch& patch : surface.patches) {
        CHECK(patch.material.texture);
        for (std::uint32_t i = patch.firstIndex; i < patch.firstIndex + patch.indexCount; ++i) {
            const SurfaceVertex& vertex = surface.vertices[surface.indices[i]];
            const glm::vec3 position = surface.origin + Vec3(vertex.position);
            if (patch.inside) {
                CHECK((position.x == 0.5F && vertex.normal.x > 0.999F));
            } else {
                CHECK(glm::distance(vertex.uv, glm::vec2(position)) < 1e-6);
            }
        }
    }
}

TEST_CASE("each material is the same in a file as in the API, and makes a body") {
    for (const MaterialPreset material : kEnumValues<MaterialPreset>) {
        CAPTURE(nameOf(material));
        const Scene scene = sceneOf(ballWith(R"("material": ")" + std::string(nameOf(material)) + '"'));
        const auto valuesOf = [](const BodyDef& def) {
            return std::tuple(def.type, def.density, def.friction, def.restitution, def.softness, def.breakSpeed,
                              def.yieldStrain, def.tearStrain);
        };
        const BodyDef expected = withMaterial({}, material);
        CHECK((valuesOf(scene.bodies[0].def) == valuesOf(expected)));
        const SceneWorld running = start(scene);
        CHECK(running.world.state(running.bodies[0]).mass == withinPercent(1, expected.density * 4 * kPi / 3));
    }
}

TEST_CASE("a key beside a material wins, wherever it stands") {
    const auto defOf = [](const std::string& keys) { return sceneOf(ballWith(keys)).bodies[0].def; };
    const BodyDef glass = defOf(R"("friction": 0.1, "material": "glass", "mass": 3, "break_speed": null)");
    CHECK((glass.friction == 0.1 && glass.mass == 3 && !glass.breakSpeed && glass.restitution == 0.15));
    const BodyDef hardened = defOf(R"("material": "clay", "softness": 0)");
    CHECK((hardened.softness == 0 && !hardened.yieldStrain));
    const BodyDef floor = defOf(R"("type": "static", "material": "rubber")");
    CHECK((floor.type == BodyType::Static && floor.restitution == 0.8));
}

TEST_CASE("a file's bad or misplaced keys of breaking are refused by name") {
    const std::string soft = R"("type": "skeleton", "softness": 1, )";
    const std::vector<std::pair<std::string, std::string>> refusals{
        {ballWith(R"("break_speed": 0)"), "break_speed: must be a number from"},
        {ballWith(R"("type": "static", "break_speed": 1)"), "break_speed: "},
        {ballWith(R"("yield_strain": 0.1)"), "yield_strain: "},
        {ballWith(R"("type": "skeleton", "tear_strain": 0.1)"), "tear_strain: only a soft skeleton"},
        {ballWith(soft + R"("tear_strain": -1)"), "tear_strain: must be a number from"},
        {ballWith(soft + R"("dents": [{"point": [0, 0, 0]}])"), "dents: only a skeleton with a \"yield_strain\""},
        {ballWith(R"("tear_force": 10)"), "tear_force: only a body with \"type\": \"particles\""},
        {ballWith(R"("material": "glas")"), "glass"},
        {R"({"max_pieces": -1})", "max_pieces: must be a whole number from 0"},
        {cubeCutBy(R"([{"keep": [[1, 0, 0, -5]]}])"), "cuts[0]: this cut leaves nothing"},
        {cubeCutBy(R"([{"keep": [[0, 0, 0, 1]]}])"), "keep[0]: a plane's normal cannot be zero"},
        {cubeCutBy("[{}]"), "cuts[0]: needs either"},
    };
    for (const auto& refusal : refusals) CHECK_THROWS_WITH(sceneOf(refusal.first), ContainsSubstring(refusal.second));
}

TEST_CASE("the API refuses a limit that a body cannot take, by name") {
    World world;
    const Shape ball = sphere(1);
    CHECK_THROWS_WITH(world.add({.type = BodyType::Static, .shape = ball, .breakSpeed = 1}),
                      ContainsSubstring("break speed"));
    CHECK_THROWS_WITH(world.add({.shape = ball, .breakSpeed = -1}), ContainsSubstring("break speed must be from"));
    CHECK_THROWS_WITH(world.add({.shape = ball, .yieldStrain = 0.1}), ContainsSubstring("yield strain needs"));
    CHECK_THROWS_WITH(world.add({.shape = ball, .tearStrain = 0.1}), ContainsSubstring("tear strain needs"));
    CHECK_THROWS_WITH(world.add({.shape = ball, .tearForce = 1}), ContainsSubstring("tear force needs"));
    CHECK_THROWS_WITH(withMaterial(rope(2, kX), MaterialPreset::Steel), ContainsSubstring("takes no material"));
    CHECK(world.bodies().empty());
}

}  // namespace
}  // namespace sinew::test
