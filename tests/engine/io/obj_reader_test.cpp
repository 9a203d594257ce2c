#include "io/obj_reader.hpp"

#include "geometry/shape_data.hpp"
#include "obj_samples.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace sinew::test {
namespace {

using namespace std::string_literals;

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
        withCorners([](int i) { return std::to_string(i) + "/-99999999999/1"; }),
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

TEST_CASE("vertex colours stay with their corners when faces are turned") {
    const TempFolder folder;
    const std::string colored = replaced(replaced(kCorners, "0.5\n", "0.5 255 0 0\n"), "3.0\n", "3.0 0 0 255\n");
    const Shape cube = loadMesh(folder.write("cube.obj", colored + replaced(kFaces, "1 2 6 5", "5 6 2 1")));
    CHECK(surfaceOf(cube).patches.at(0).material.vertexColors);
    for (const SurfaceVertex& vertex : surfaceOf(cube).vertices) {
        CHECK(vertex.color == (vertex.position.z < 0 ? glm::vec3{1, 0, 0} : glm::vec3{0, 0, 1}));
    }
}

TEST_CASE("coordinates are correctly rounded") {
    const ObjContents contents = parseObj("v 0.3 4512345.678901234 1e-7\n" + kCube);
    CHECK(contents.mesh.vertices.at(0) == Vec3{0.3, 4512345.678901234, 1e-7});
}

TEST_CASE("a corner takes only its own indices, in each of its forms") {
    const ObjContents contents = parseObj(kCorners + "vt 0 0\nvt 1 1\nvn 0 0 1\nf 1/ 2// 3/2/\nf +1/-1 2//1 3/1/1/9\n");
    std::vector<std::pair<std::uint32_t, std::uint32_t>> uvsAndNormals;
    for (const TriangleAttributes& triangle : contents.attributes.triangles) {
        for (const CornerAttributes& corner : triangle.corners) uvsAndNormals.emplace_back(corner.uv, corner.normal);
    }
    CHECK(uvsAndNormals ==
          decltype(uvsAndNormals){
              {kNoIndex, kNoIndex}, {kNoIndex, kNoIndex}, {1, kNoIndex}, {1, kNoIndex}, {kNoIndex, 0}, {0, 0}});
}

TEST_CASE("a missing or bad texture coordinate counts as zero, and keeps its place in the list") {
    const ObjContents contents = parseObj("vt\nVT 0,5\nvt -1.#IND 2.5e-1 # note\nvt 1x 1e30\n" + kCube);
    CHECK(contents.attributes.uvs == std::vector<glm::vec2>{{0, 0}, {0.5, 0}, {0, 0.25}, {0, 0}});
}

TEST_CASE("an index too large for an int is refused, not wrapped") {
    CHECK_THROWS_WITH(parseObj(kCube + "f 1 2 4294967295"),
                      ContainsSubstring("line 15") && ContainsSubstring("too large"));
}

TEST_CASE("a long file reports progress, and can be cancelled part of the way through") {
    std::string text = kCorners;
    for (int i = 0; i < 20'000; ++i) text += kFaces;
    double reached = 0;
    const auto untilHalf = [&](std::string_view /*stage*/, double done) {
        reached = done;
        return done < 0.3;
    };
    CHECK_THROWS_WITH(parseObj(text, {.progress = untilHalf}), "cancelled");
    CHECK((reached >= 0.3 && reached < 0.9));
}

}  // namespace
}  // namespace sinew::test
