// Bundles, and saving to streams and through links.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sinew/internal/whole_file.hpp>

#include "formats.hpp"
#include "support/sample_meshes.hpp"

namespace sinew::test {
namespace {

namespace fs = std::filesystem;

/// What is drawn at each corner of each triangle, in order.
std::vector<std::vector<float>> cornersOf(const Shape& shape) {
    const Surface& surface = surfaceOf(shape);
    std::vector<std::vector<float>> corners;
    for (const SurfacePatch& patch : surface.patches) {
        const Material& material = patch.material;
        for (const std::uint32_t index : std::span(surface.indices).subspan(patch.firstIndex, patch.indexCount)) {
            const auto& [position, normal, uv, own] = surface.vertices[index];
            const glm::vec3 color =
                material.color.value_or(glm::vec3{1}) * (material.vertexColors ? own : glm::vec3{1});
            corners.push_back({position.x, position.y, position.z, std::round(normal.x * 1000), uv.x, uv.y, color.r,
                               color.g, color.b, material.opacity, static_cast<float>(material.wrap[0]),
                               material.texture ? static_cast<float>(material.texture->bytes.size()) : 0});
        }
    }
    std::ranges::sort(corners);
    return corners;
}

Scene ringScene() { return {.bodies = {{{.shape = mesh(torusMesh(1, 0.3, 8, 4))}}}}; }

TEST_CASE("a bundle opens anywhere with its meshes, materials and textures, and saves again") {
    Scene scene;
    const TempFolder elsewhere;
    {
        MeshFolder folder;
        folder.write("a.tga", kWhiteTga);
        folder.write("a.mtl", "newmtl m\nKd 1 0.5 0\nd 0.5\nmap_Kd -clamp on -s 2 2 a.tga\n");
        scene.bodies = {
            {{.shape = folder.load(
                  "a.obj", "mtllib a.mtl\nvt 0.3 0.7\n" + replaced(kCube, "f 4 1 5 8", "usemtl m\nf 4/1 1/1 5/1 8/1"),
                  {.scale = 0.3})}},
            {{.shape = folder.load("a.ply", seedText("tetrahedron.ply"), {.proxy = folder / "a.obj"})}},
            {{.shape = folder.load("a.dae", kCollada)}},
            ringScene().bodies[0]};
        saveScene(scene, folder / "a.sinew");
        CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 6);
        fs::copy(folder / "a.sinew", elsewhere / "a.sinew");
    }
    std::string warnings;
    saveScene(loadScene(elsewhere / "a.sinew", {.warn = [&](std::string_view text) { warnings += text; }}),
              elsewhere / "b.json");
    CHECK(warnings.empty());
    for (const char* name : {"a.sinew", "b.json"}) {
        const Scene opened = loadScene(elsewhere / name);
        for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
            CAPTURE(name, i);
            CHECK(cornersOf(opened.bodies.at(i).def.shape) == cornersOf(scene.bodies[i].def.shape));
            CHECK(reportOf(opened.bodies[i].def.shape).volume == Approx(reportOf(scene.bodies[i].def.shape).volume));
        }
    }
}

TEST_CASE("nothing in a bundle reaches outside it") {
    const TempFolder folder;
    const std::string outside = folder.write("cube.obj", kCube).string();
    const auto open = [&](const std::string& name, std::map<std::string, std::string> files) {
        files["scene.json"] = R"({"bodies": [{"shape": {"mesh": ")" + name + R"("}}]})";
        return loadScene(folder.write("a.sinew", zipped(files)));
    };
    CHECK(open("Parts\\\\Cube.obj", {{"parts/cube.obj", kCube}}).bodies.size() == 1);
    for (const std::string& name : {std::string("../cube.obj"), outside})
        CHECK_THROWS_WITH(open(name, {}), ContainsSubstring("cannot refer to a file outside"));
    for (const char* entry : {"../a.obj", "/a.obj", "b/../../a.obj", "..\\a.obj"})
        CHECK_THROWS_WITH(open("a.obj", {{entry, kCube}}),
                          ContainsSubstring("a.sinew: the entry") && ContainsSubstring("leads outside"));
    const std::string library = folder.write("a.mtl", "newmtl m\nKd 1 0 0\n").string();
    CHECK_FALSE(
        materialOf(open("a.obj", {{"a.obj", "mtllib " + library + "\nusemtl m\n" + kCube}}).bodies[0].def.shape).color);
}

TEST_CASE("a bundle that is damaged, or would unpack too far, is refused") {
    const TempFolder folder;
    const std::string bundle = zipped({{"scene.json", "{}" + std::string(5000, ' ')}});
    const auto claiming = [&](std::uint32_t size) {
        return std::string(bundle).replace(bundle.find("PK\1\2") + 24, 4, bytesOf(size));
    };
    CHECK_THROWS_WITH(loadScene(folder.write("a.sinew", claiming(0xF0000000))),
                      ContainsSubstring("over the limit of 1024 MB"));
    CHECK_THROWS_WITH(loadScene(folder.write("a.sinew", claiming(10))),
                      ContainsSubstring("a.sinew: the entry \"scene.json\""));
    CHECK_THROWS_WITH(loadScene(folder.write("a.sinew", bundle.substr(0, 60))), ContainsSubstring("cut short"));
    CHECK_THROWS_WITH(loadScene(folder.write("a.sinew", zipped({{"a", "b"}}))),
                      ContainsSubstring("\"scene.json\" is missing"));
}

TEST_CASE("a scene saved to a descriptor is appended there, with its meshes inside it") {
    const TempFolder folder;
    const int log = open(folder.write("log", "// before\n").c_str(), O_WRONLY | O_APPEND);
    saveScene(ringScene(), "/dev/fd/" + std::to_string(log));
    close(log);
    CHECK(folder.read("log").starts_with("// before\n{"));
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
    CHECK(cornersOf(loadScene(folder / "log").bodies.at(0).def.shape) == cornersOf(ringScene().bodies[0].def.shape));
}

TEST_CASE("a scene saved through a link, even a dangling one, opens by both names") {
    const TempFolder folder;
    fs::create_directory(folder / "real");
    fs::create_symlink("real/a.json", folder / "link.json");
    saveScene(ringScene(), folder / "link.json");
    CHECK(fs::is_symlink(folder / "link.json"));
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
    CHECK(loadScene(folder / "real/a.json").bodies.size() == 1);
    CHECK(loadScene(folder / "link.json").bodies.size() == 1);
}

TEST_CASE("a file that is replaced keeps its owner") {
    const TempFolder folder;
    const fs::path file = folder.write("a", "old");
    // Only root can give it to another.
    const uid_t owner = chown(file.c_str(), 4321, 4321) == 0 ? 4321 : getuid();
    writeFileWhole(file, "new");
    struct stat status{};
    REQUIRE(stat(file.c_str(), &status) == 0);
    CHECK(status.st_uid == owner);
    CHECK(folder.read("a") == "new");
}

}  // namespace
}  // namespace sinew::test
