#include <sinew/internal/shapes.hpp>

#include "obj_samples.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace sinew::test {
namespace {

struct Loaded {
    Shape shape;
    std::string warnings;
};

Loaded load(const std::filesystem::path& file, const MeshOptions& options = {}) {
    Loaded loaded;
    loaded.shape = loadMesh(file, options, {.warn = [&](std::string_view text) { (loaded.warnings += text) += '\n'; }});
    return loaded;
}

TEST_CASE("materials are found as Windows would find them, and colour their own faces") {
    const TempFolder folder;
    folder.write("Textures/old wood.png", "\211PNG");
    folder.write("My Looks.MTL",
                 "newmtl Material #1\r\nKd 1 0,5 0\r\nNEWMTL Material #2\r\nKd 0 0 0\r\nmap_Kd -s 2 4 1 C:\\art\\Old "
                 "Wood.PNG\r\n");
    const Loaded cube =
        load(folder.write("cube.obj", "mtllib my looks.mtl\nvt 0.5 0.25\nusemtl Material #1\n" +
                                          replaced(kCube, "f 4 1 5 8", "usemtl Material #2\nf 4/1 1/1 5/1 8/1")));
    CHECK(cube.warnings.empty());
    const Surface& surface = surfaceOf(cube.shape);
    REQUIRE(surface.patches.size() == 2);
    CHECK(surface.patches[0].indexCount == 30);
    CHECK(surface.patches[0].material.color == glm::vec3{1, 0.5, 0});
    CHECK(!surface.patches[1].material.color);
    REQUIRE(surface.patches[1].material.texture);
    CHECK(surface.patches[1].material.texture->name == "old wood.png");
    CHECK(surface.vertices[surface.indices.back()].uv == glm::vec2{1});
}

TEST_CASE("a missing library, material or texture is only a warning") {
    const TempFolder folder;
    folder.write("looks.mtl", "newmtl wood\nmap_Kd gone.png\n");
    const auto warnings = [&](const std::string& head) {
        return load(folder.write("cube.obj", head + kCube)).warnings;
    };
    CHECK_THAT(warnings("mtllib gone.mtl\n"),
               ContainsSubstring("cube.obj: the material library \"gone.mtl\" is missing"));
    CHECK_THAT(warnings("mtllib looks.mtl\nusemtl iron\n"), ContainsSubstring("\"iron\" is in no material library"));
    CHECK_THAT(warnings("mtllib looks.mtl\nusemtl wood\n"), ContainsSubstring("the texture \"gone.png\" is missing"));
}

TEST_CASE("a diffuse colour may be grey, run to 255, or be absent") {
    const auto [statement, color] = GENERATE(table<std::string, std::optional<glm::vec3>>({
        {"Kd 0.25", glm::vec3{0.25}},
        {"kd 255 0 51 # note", glm::vec3{1, 0, 0.2}},
        {"Kd 0 0 0", glm::vec3{0}},
        {"Kd spectral file.rfl", std::nullopt},
        {"Ka 1 1 1", std::nullopt},
    }));
    const TempFolder folder;
    folder.write("cube.mtl", "newmtl\n" + statement);
    const Loaded cube = load(folder.write("cube.obj", "mtllib cube.mtl\nusemtl\n" + kCube));
    CHECK(surfaceOf(cube.shape).patches.at(0).material.color == color);
}

}  // namespace
}  // namespace sinew::test
