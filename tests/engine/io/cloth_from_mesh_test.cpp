// Cloth made from a mesh, through the API and from a scene file.
#include <map>
#include <sinew/internal/skin.hpp>
#include <sinew/internal/vectors.hpp>

#include "scene_samples.hpp"
#include "support/catch.hpp"

namespace sinew::test {
namespace {

/// Two triangles that share no vertex, in the plane z = 0.
Shape unweldedRectangle(double width, double height) {
    return mesh({{{0, 0, 0}, {width, 0, 0}, {width, height, 0}, {0, 0, 0}, {width, height, 0}, {0, height, 0}},
                 {{0, 1, 2}, {3, 4, 5}}});
}

double linkLength(const BodyDef& def, const Link& link) {
    return glm::distance(def.particles[link.a].position, def.particles[link.b].position);
}

/// The summed length of the edges that have one face. A crack would add to it.
double perimeterOf(const BodyDef& def) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
    for (const auto& face : def.faces) {
        for (std::size_t i = 0; i < 3; ++i) ++uses[std::minmax(face[i], face[(i + 1) % 3])];
    }
    double perimeter = 0;
    for (const auto& [edge, count] : uses) perimeter += count == 1 ? linkLength(def, {edge.first, edge.second}) : 0;
    return perimeter;
}

BodyState startingState(const BodyDef& def) {
    World world({.threads = 1});
    return world.state(world.add(def));
}

Scene flagScene(const std::string& keys, const Feedback& feedback = {}) {
    const TempFolder folder;
    folder.write("flag.obj", "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n");
    const std::string text = R"({"bodies": [{"type": "particles", "shape": {"mesh": "flag.obj"}, )" + keys + "}]}";
    return loadScene(folder.write("a.json", text), feedback);
}

TEST_CASE("a rectangle of two triangles becomes a welded grid with no diagonal links") {
    const BodyDef def = clothFromMesh(unweldedRectangle(4, 1), {.maxEdgeLength = 0.25});
    CHECK(def.particles.size() == std::size_t{17} * 5);
    CHECK(def.faces.size() == std::size_t{2} * 16 * 4);
    CHECK(def.links.size() == 16 * 5 + 17 * 4);
    for (const Link& link : def.links) REQUIRE(linkLength(def, link) == Approx(0.25));
    CHECK(def.radius == Approx(0.05));
    CHECK(clothFromMesh(unweldedRectangle(7, 7)).particles.size() == std::size_t{33} * 33);
}

TEST_CASE("a refined sheet keeps its outline, winding, mass and centre") {
    // A 2 x 1 rectangle with a gable 1 high.
    const Shape house =
        mesh({{{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}, {0.5, 2, 0}}, {{0, 1, 2}, {0, 2, 3}, {3, 2, 4}}});
    const BodyDef def = clothFromMesh(house, {.arealDensity = 0.5, .maxEdgeLength = 0.2});
    CHECK(perimeterOf(def) == Approx(4 + std::hypot(0.5, 1) + std::hypot(1.5, 1)));
    for (const Link& link : def.links) REQUIRE(linkLength(def, link) < 0.201);
    for (const auto& face : def.faces) {
        const auto corner = [&](std::size_t i) { return def.particles[face[i]].position; };
        REQUIRE(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z > 0);
    }
    const BodyState state = startingState(def);
    CHECK(state.mass == Approx(0.5 * 3));
    CHECK(glm::distance(state.center, (2.0 * Vec3{1, 0.5, 0} + Vec3{2.5, 4, 0} / 3.0) / 3.0) < 1e-3);
}

TEST_CASE("a file's mesh becomes a placed, pinned cloth with no warning, and is saved as particles") {
    const Scene scene = flagScene(R"("position": [0, 3, 0], "orientation": [0, 1, 0, 0], "velocity": [0, 0, 1],
        "mass": 2, "max_edge_length": 0.25, "pins": [[[0, 0, 0], [0, 9, 0]]], "radius": 0.01, "bending_length": 0.1)",
                                  {.warn = [](std::string_view warning) { FAIL_CHECK(warning); }});
    const TempFolder folder;
    saveScene(scene, folder / "saved.json");
    const BodyDef flag = loadScene(folder / "saved.json").bodies.at(0).def;
    CHECK((flag.particles.size() == std::size_t{9} * 5 && flag.faces.size() == std::size_t{2} * 8 * 4));
    CHECK((flag.radius == 0.01 && flag.bendingLength == 0.1));
    CHECK(startingState(flag).mass == Approx(2));
    CHECK(glm::distance(startingState(flag).center, Vec3{-1, 3.5, 0}) < 1e-6);
    for (const Particle& particle : flag.particles) {
        REQUIRE(particle.pinned == (particle.position.x > -0.1));
        REQUIRE(particle.velocity.z == (particle.pinned ? 0 : 1));
    }
}

TEST_CASE("a cloth shows its mesh's materials and texture coordinates after it is torn, saved or bundled") {
    // Two squares side by side, with a seam between them: u = x on the left, and u = 5 - x on the right.
    const TempFolder folder;
    folder.write("flag.mtl", "newmtl left\nKd 1 0 0\nnewmtl right\nKd 0 0 1\n");
    const Shape sheet = loadMesh(folder.write("flag.obj",
                                              "mtllib flag.mtl\nv 0 0 0\nv 1 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 0 1 0\n"
                                              "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvt 4 0\nvt 3 0\nvt 3 1\nvt 4 1\n"
                                              "usemtl left\nf 1/1 2/2 5/3 6/4\nusemtl right\nf 2/5 3/6 4/7 5/8\n"));
    BodyDef flag = clothFromMesh(sheet, {.position = {0, 3, 0}, .maxEdgeLength = 0.25, .pins = {{Vec3{0}, {0, 9, 0}}}});
    flag.tearForce = 0.5;
    const Scene scene{.bodies = {{flag}}};
    SceneWorld running = start(scene);
    for (int step = 0; step < 60; ++step) running.world.step();
    const fs::path file = folder / GENERATE("saved.json", "saved.sinew");
    saveScene(capture(scene, running), file);
    const BodyDef torn = loadScene(file).bodies.at(0).def;
    REQUIRE(torn.particles.size() > flag.particles.size());

    const ClothSkin skin = clothSkinOf(torn);
    REQUIRE(skin.surface.patches.size() == 2);
    CHECK(skin.surface.indices.size() == 3 * torn.faces.size());
    for (const SurfacePatch& patch : skin.surface.patches) {
        const bool isLeft = patch.material.color.value().r > 0.5;
        for (const std::uint32_t index : std::span(skin.surface.indices).subspan(patch.firstIndex, patch.indexCount)) {
            const Vec3& point = torn.drawnPoints[skin.particles[index]];
            const glm::vec2 expected{isLeft ? point.x : 5 - point.x, point.y};
            REQUIRE((isLeft ? point.x <= 1 : point.x >= 1));
            REQUIRE(glm::distance(skin.surface.vertices[index].uv, expected) < 1e-5);
        }
    }
    CHECK(clothFromMesh(unweldedRectangle(1, 1)).drawnAs.data() == nullptr);

    // A face that a program adds is plain.
    flag.faces.push_back({0, 1, static_cast<std::uint32_t>(flag.particles.size())});
    flag.particles.push_back({.position = {0, 2, 0}});
    CHECK_NOTHROW(World().add(flag));
    const SurfacePatch added = clothSkinOf(flag).surface.patches.at(2);
    CHECK((added.indexCount == 3 && added.material == Material{}));
}

TEST_CASE("a cloth that cannot be made is refused with the cause") {
    const Shape square = unweldedRectangle(1, 1);
    CHECK_THROWS_WITH(clothFromMesh(box(Vec3{1})), ContainsSubstring("must be a mesh"));
    CHECK_THROWS_WITH(clothFromMesh({}), ContainsSubstring("must be a mesh"));
    CHECK_THROWS_WITH(clothFromMesh(square, {.arealDensity = 0}), ContainsSubstring("areal density must be from"));
    CHECK_THROWS_WITH(clothFromMesh(square, {.maxEdgeLength = 1e-6}), ContainsSubstring("at most 50000 particles"));
    CHECK_THROWS_WITH(clothFromMesh(square, {.pins = {{Vec3{1}, Vec3{0}}}}), ContainsSubstring("low corner"));

    Mesh strip;
    for (std::uint32_t i = 0; i <= 50'000; ++i) {
        strip.vertices.emplace_back(i * 0.5, i % 2, 0);
        if (i >= 2) strip.triangles.push_back({i - 2, i - 1, i});
    }
    CHECK_THROWS_WITH(clothFromMesh(mesh(strip)), ContainsSubstring("this mesh has 50001 vertices"));

    const std::vector<std::pair<std::string, std::string>> refusals{
        {R"("pins": [[[5, 5, 5], [6, 6, 6]]])", "bodies[0]: pins[0] holds no particle"},
        {R"("pins": [[[1, 1, 1], [0, 0, 0]]])", "pins[0]: the low corner comes first"},
        {R"("pins": [0])", "pins[0]: must be a box"},
        {R"("mass": 1, "areal_density": 1)", "not both"},
        {R"("density": 1)", "density: a cloth takes \"areal_density\""},
        {R"("links": [])", "links: a cloth with a \"shape\" takes these from its mesh"},
        {R"("softness": 1)", "softness: a cloth does not take this key"},
        {R"("particles": [{"position": [0, 0, 0]}])", "shape: a particles body does not take this key"},
    };
    for (const auto& refusal : refusals) CHECK_THROWS_WITH(flagScene(refusal.first), ContainsSubstring(refusal.second));
    CHECK_THROWS_WITH(sceneOf(R"({"bodies": [{"shape": {"sphere": 1}, "pins": []}]})"),
                      ContainsSubstring("pins: only a body with"));
}

}  // namespace
}  // namespace sinew::test
