#include <sinew/internal/mesh_report.hpp>

#include "geometry/mesh_model.hpp"
#include "io/text_file.hpp"
#include "support/catch.hpp"
#include "support/sample_meshes.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace std::string_literals;

namespace {

const std::string kCorners =
    "v 0.5 0.5 0.5\nv 3.0 0.5 0.5\nv 3.0 3.0 0.5\nv 0.5 3.0 0.5\nv 0.5 0.5 3.0\nv 3.0 0.5 3.0\nv 3.0 3.0 3.0\nv 0.5 "
    "3.0 3.0\n";
const std::string kFaces = "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
const std::string kCube = kCorners + kFaces;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string withCorners(const std::function<std::string(int)>& spell) {
    std::string faces;
    for (const char c : kFaces) faces += c >= '1' && c <= '8' ? spell(c - '0') : std::string(1, c);
    return kCorners + faces;
}

std::string utf16(std::string_view ascii, bool bigEndian) {
    std::string bytes;
    for (const char c : ascii) bytes += bigEndian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

struct Loaded {
    Shape shape;
    std::string warnings;
};

Loaded load(const std::filesystem::path& file, const MeshOptions& options = {}) {
    Loaded loaded;
    loaded.shape = loadMesh(file, options, {.warn = [&](std::string_view text) { (loaded.warnings += text) += '\n'; }});
    return loaded;
}

}  // namespace

TEST_CASE("every ordinary spelling of a cube gives the same mesh") {
    const std::string text = GENERATE(values<std::string>({
        "\xEF\xBB\xBF" + kCube,
        "\xFF\xFE" + utf16(kCube, false),
        "\xFE\xFF" + utf16(kCube, true),
        utf16(kCube, false),
        "# W\xFCrfel in C:\\models\\\n" + kCube + "\x1A",
        replaced(kCube, "\n", "\r\n"),
        replaced(kCube, "\n", "\r"),
        replaced(replaced(kCube, " ", " \t"), "\n", " \n\n  "),
        replaced(kCube, " ", "\xC2\xA0"),
        kCube.substr(0, kCube.size() - 1),
        replaced(replaced(kCube, "v", "V"), "f", "F"),
        replaced(kCube, "\n", " # side 1\n"),
        replaced(kCube, "\n", "# 1\n"),
        replaced(kCube, " ", " \\\r\n"),
        replaced(kCube, ".", ","),
        replaced(replaced(kCube, "0.5", "+5.E-01"), "3.0", ".3e1"),
        replaced(kCorners, "\n", " 0.2 0.4 0.6\n") + kFaces,
        replaced(kCorners, "\n", " 1.0\n") + kFaces,
        kFaces + kCorners,
        withCorners([](int i) { return std::to_string(i - 9); }),
        "vt 0 0\nvn nan nan nan\n" + withCorners([](int i) { return std::to_string(i) + "/1/1"; }),
        withCorners([](int i) { return std::to_string(i) + "/7/0"; }),
        withCorners([](int i) { return std::to_string(i) + "//"; }),
        "mtllib my cube.mtl\nusemtl red\n" + replaced(kCube, "f ", "o part\ng side\ns off\nf "),
        kCube + "v 500 500 500\nl 1 9\nv 3.1+e2 0 0\n",
        kCube + "f 3 4 1 2\nf 1 1 2\nf 1 2\n",
        replaced(kCube, "f 4 3 2 1", "f 4 3 2 1 4 3 2 1 4"),
    }));
    CAPTURE(text);
    const TempFolder folder;
    const Shape plain = loadMesh(folder.write("plain.obj", kCube));
    const Shape spelt = loadMesh(folder.write("spelt.obj", text));
    CHECK(spelt.data()->triangles()->vertices == plain.data()->triangles()->vertices);
    CHECK(spelt.data()->triangles()->triangles == plain.data()->triangles()->triangles);
    CHECK(spelt.data()->solid().mass.volume == Approx(15.625));
}

TEST_CASE("a bad file is refused with its name, the line and the cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {kCube + "f 1 2 99\n", "line 15: the face uses vertex 99, but the file has only 8"},
        {replaced(kCube, "\n", "\r\n") + "f 1 \\\r\n2 3\r\nf -1 -2 -99", "line 17: the face's index -99 counts back"},
        {kCube + "f 0 1 2", "line 15: the face's corner \"0\" names no vertex"},
        {kCube + "f 1 2 99999999999999999999", "line 15: the face's index \"99999999999999999999\" is too large"},
        {kCube + "f 1 2 x", "line 15: \"x\" is not a corner"},
        {"v nan 0 0\n" + kCube, "line 1: a vertex needs finite numbers"},
        {"v 0 0 -1.#IND00\n" + kCube, "line 1: a vertex needs finite numbers"},
        {"v 0 1e999 0\n" + kCube, "line 1: a vertex needs finite numbers"},
        {"v 0 1,000.5 0\n" + kCube, "line 1: \"1,000.5\" is not a number"},
        {"\nv 1 2\n" + kCube, "line 2: a vertex needs 3 numbers"},
        {" \n", "the file is empty"},
        {kCorners, "the file has 8 vertices and no faces"},
        {kCorners + "f 1 1 2", "the mesh has no face with any area"},
        {"<!DOCTYPE html>\n<html></html>", "this is an HTML web page"},
        {"solid part\nendsolid part\n", "this is an STL file"},
        {std::string(80, ' ') + "\1\0\0\0"s + std::string(50, '\0'), "this is a binary STL file"},
        {std::string(500, '\1'), "this is binary data"},
    }));
    const TempFolder folder;
    CHECK_THROWS_WITH(loadMesh(folder.write("bad.obj", text)), ContainsSubstring("bad.obj: " + message));
}

TEST_CASE("a missing file, a folder, a file over the limit and bad options are refused") {
    const TempFolder folder;
    const auto cube = folder.write("cube.obj", kCube);
    CHECK_THROWS_WITH(loadMesh(cube, {.proxy = folder / "gone.obj"}),
                      ContainsSubstring("gone.obj: there is no such file"));
    CHECK_THROWS_WITH(loadMesh(folder.path()), ContainsSubstring("is a folder"));
    CHECK_THROWS_WITH(readFile(cube, 10), ContainsSubstring("over the limit"));
    CHECK_THROWS_WITH(loadMesh(cube, {.scale = -1}), ContainsSubstring("scale"));
    CHECK_THROWS_WITH(loadMesh(cube, {.detail = 2}), ContainsSubstring("detail"));
    CHECK_THROWS_WITH(loadMesh(cube, {}, {.progress = [](std::string_view, double) { return false; }}),
                      ContainsSubstring("cancelled"));
}

TEST_CASE("text in any ordinary encoding becomes UTF-8") {
    CHECK(decodedText("W\xFCrfel 箱") == "Würfel 箱");
    CHECK(decodedText("\xFF\xFE\xB1\x7B\x3D\xD8\x00\xDE"s) == "箱😀");
    CHECK(decodedText("\xFE\xFF\xD8\x3D\x00\x21"s) == "\uFFFD!");
    CHECK(utf8Of(pathWithEitherSlash("模型\\a b.obj")) == "模型/a b.obj");
}

TEST_CASE("materials are found as Windows would find them, and colour their own faces") {
    const TempFolder folder;
    const auto texture = folder.write("Textures/old wood.png", "pixels");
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
    CHECK(surface.patches[0].color == glm::vec3{1, 0.5, 0});
    CHECK(surface.patches[1].color == glm::vec3{1});
    CHECK(std::filesystem::equivalent(surface.patches[1].texture, texture));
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

TEST_CASE("vertex colours stay with their corners when faces are turned") {
    const TempFolder folder;
    const std::string colored = replaced(replaced(kCorners, "0.5\n", "0.5 255 0 0\n"), "3.0\n", "3.0 0 0 255\n");
    const Shape cube = loadMesh(folder.write("cube.obj", colored + replaced(kFaces, "1 2 6 5", "5 6 2 1")));
    CHECK(surfaceOf(cube).hasVertexColors);
    for (const SurfaceVertex& vertex : surfaceOf(cube).vertices) {
        CHECK(vertex.color == (vertex.position.z < 0 ? glm::vec3{1, 0, 0} : glm::vec3{0, 0, 1}));
    }
}

TEST_CASE("written meshes read back exactly, and scale and detail apply") {
    const TempFolder folder;
    const NamedMesh ring{.name = "a\nv 1 2 \\", .mesh = repaired(torusMesh(0.5, 0.12)).mesh};
    const auto file = folder.write("ring.obj", objText({&ring, 1}));
    CHECK((loadMesh(file).data()->triangles()->vertices == ring.mesh.vertices));
    CHECK(loadMesh(file, {.detail = 0}).data()->solid().parts.size() == 1);
    const Shape scaled = loadMesh(file, {.proxy = folder.write("Ring.Proxy.OBJ", kCube), .scale = 2});
    CHECK(boundsOf(scaled).high.x == Approx(1.24));
    CHECK(scaled.data()->solid().mass.volume == Approx(125));
    CHECK(std::filesystem::equivalent(proxyBeside(file), folder / "Ring.Proxy.OBJ"));
}
