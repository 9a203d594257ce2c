#include "ui/export.hpp"

#include <sstream>

#include "editor_fixture.hpp"
#include "support/catch.hpp"
#include "ui/document/body_properties.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

/// The statements of an OBJ file.
struct Obj {
    explicit Obj(const std::string& text) {
        std::istringstream lines(text);
        for (std::string keyword, rest; lines >> keyword && std::getline(lines >> std::ws, rest);) {
            std::istringstream numbers(rest);
            if (Vec3 at{0}; keyword == "v" && numbers >> at.x >> at.y >> at.z) vertices.push_back(at);
            if (keyword == "vt") uvs.push_back(rest);
            if (keyword == "f") faces.push_back(rest);
        }
    }

    /// V - E + F for a closed surface of triangles: 2 if it is welded and has no handle.
    [[nodiscard]] std::ptrdiff_t eulerCharacteristic() const { return std::ssize(vertices) - std::ssize(faces) / 2; }

    std::vector<Vec3> vertices;
    std::vector<std::string> uvs;
    std::vector<std::string> faces;
};

/// A unit cube of quads, one of which faces inward. Vertex 3 is unreferenced, and vertex 10 repeats vertex 1.
constexpr std::string_view kQuadCube =
    "v 0 0 0\nv 1 0 0\nv 0.5 0.5 0.5\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\nv 0 0 0\nv 90 0 0\n"
    "vt 0 0\nvt 0.3 0\nvt 0.3 0.7\nvt 0 0.7\nvt 0.5 0.5\n"
    "f 6/1 7/2 8/3 9/4\nf 1/4 5/3 4/2 2/1\nf 10 2 7 6\nf 5/1 4/2 8/3 9/4\nf 1 6 9 5\nf 2 4 8\nf 2 8 7\n";

Stage stageOn(Scene scene, const std::vector<BodyDef>& bodies, int steps = 0) {
    for (const BodyDef& def : bodies) scene.bodies.push_back({.def = def});
    Stage stage({.scene = scene});
    for (int i = 0; i < steps; ++i) stage.step();
    return stage;
}

Obj exported(const Stage& stage) { return Obj(posedObjText(stage, foregroundBodies(stage))); }

}  // namespace

TEST_CASE("an exported OBJ has its source's vertices, faces and texture coordinates, in their order") {
    const TempFolder folder;
    const Obj source{std::string(kQuadCube)};
    const Shape shape = loadMesh(folder.write("cube.obj", kQuadCube), {.scale = 2});
    const Quat quarterTurn = glm::angleAxis(glm::half_pi<double>(), Vec3{0, 1, 0});
    const Obj obj = exported(stageOn({}, {{.shape = shape, .position = {0, 5, 0}, .orientation = quarterTurn}}));
    CHECK(obj.faces == source.faces);
    CHECK(obj.uvs == source.uvs);
    REQUIRE(obj.vertices.size() == source.vertices.size());
    for (std::size_t i = 0; i < obj.vertices.size(); ++i) {
        const Vec3& at = source.vertices[i];
        CHECK(glm::distance(obj.vertices[i], Vec3{2 * at.z, 5 + 2 * at.y, -2 * at.x}) < 1e-4);
    }
}

TEST_CASE("the indices of later objects and parts follow those of earlier ones") {
    const TempFolder folder;
    const Shape shape = loadMesh(folder.write("cube.obj", kQuadCube));
    const Shape pair = compound({{.shape = shape}, {.shape = shape, .position = {1, 0, 0}}});
    const Obj obj = exported(stageOn({}, {{.shape = shape, .position = {0, 5, 0}}, {.shape = pair}}));
    REQUIRE(obj.faces.size() == 21);
    CHECK(obj.faces[7] == "17/6 18/7 19/8 20/9");
    CHECK(obj.faces[14] == "28/11 29/12 30/13 31/14");
}

TEST_CASE("a soft mesh keeps its source's vertices, each where it is drawn") {
    const TempFolder folder;
    const Obj source{std::string(kQuadCube)};
    const Shape shape = loadMesh(folder.write("cube.obj", kQuadCube));
    const Stage stage = stageOn(floorScene(), {{.type = BodyType::Skeleton, .shape = shape, .softness = 2}}, 240);
    const Obj obj = exported(stage);
    CHECK(obj.faces == source.faces);
    REQUIRE(obj.vertices.size() == source.vertices.size());
    CHECK(obj.vertices[7].y == Approx(0.96).margin(0.02));  // Squashed by softness² percent.
    CHECK(obj.vertices[9] == obj.vertices[0]);
    CHECK(glm::distance(obj.vertices[10], source.vertices[10]) < 0.02 * 90);
    const Mesh drawn = stage.world().triangles(stage.entities().back().id);
    for (const std::size_t corner : {0U, 1U, 3U, 4U, 5U, 6U, 7U, 8U}) {
        CHECK(std::ranges::any_of(drawn.vertices,
                                  [&](const Vec3& at) { return glm::distance(at, obj.vertices[corner]) < 1e-5; }));
    }
}

TEST_CASE("a PLY keeps its vertices and texture coordinates, and an STL is welded") {
    const TempFolder folder;
    const auto exportOf = [&](const std::string& name, const std::string& text) {
        return exported(stageOn({}, {{.type = BodyType::Static, .shape = loadMesh(folder.write(name, text))}}));
    };
    const Obj ply = exportOf("a.ply",
                             "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
                             "property float z\nproperty float s\nproperty float t\nelement face 1\n"
                             "property list uchar int vertex_indices\nend_header\n"
                             "7 7 7 0 0\n0 1 0 0 1\n1 0 0 1 0\n0 0 0 0.25 0\n3 3 2 1\n");
    CHECK(ply.vertices == std::vector<Vec3>{{7, 7, 7}, {0, 1, 0}, {1, 0, 0}, {0, 0, 0}});
    CHECK(ply.faces == std::vector<std::string>{"4/4 3/3 2/2"});
    CHECK(ply.uvs.at(3) == "0.25 0");
    const Obj stl = exportOf("a.stl",
                             "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\n"
                             "endloop\nendfacet\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 1 0\n"
                             "vertex 0 1 0\nendloop\nendfacet\nendsolid\n");
    CHECK(stl.vertices.size() == 4);
    CHECK(stl.faces == std::vector<std::string>{"1 2 3", "1 3 4"});
}

TEST_CASE("a primitive is exported welded, whether stiff or soft") {
    const Shape shape = GENERATE(box({1, 0.7, 0.3}), sphere(0.5), cylinder(0.3, 1), capsule(0.2, 0.6));
    const double softness = GENERATE(0.0, 1.0);
    const BodyDef def{.type = BodyType::Skeleton, .shape = shape, .position = {0, 0.5, 0}, .softness = softness};
    CHECK(exported(stageOn(floorScene(), {def}, 10)).eulerCharacteristic() == 2);
}

TEST_CASE("each piece of a broken body is exported welded") {
    const BodyDef def{.shape = box(Vec3{1}), .position = {0, 0.6, 0}, .velocity = {0, -10, 0}, .breakSpeed = 3};
    const Stage stage = stageOn(floorScene(), {def}, 5);
    const std::vector<BodyId> pieces = foregroundBodies(stage);
    REQUIRE(pieces.size() > 1);
    for (const BodyId& piece : pieces) CHECK(Obj(posedObjText(stage, {&piece, 1})).eulerCharacteristic() == 2);
}

TEST_CASE_METHOD(EditorFixture, "an export holds the mesh as it is deformed") {
    openCubes();
    session.select({named(session.stage(), "a")});
    changeBodies(session, "soften", [](DocumentBody& body) { setSoftness(body.def, 1); });
    setGravity(session, {0, -5 * kEarthGravity, 0});
    for (int i = 0; i < 180; ++i) session.advance(kFrame);
    exportMeshes(session, folder / "out.obj");
    const Aabb bounds = boundsOf(loadMesh(folder / "out.obj"));
    CHECK(bounds.high.y - bounds.low.y == Approx(0.95).margin(0.025));
}

TEST_CASE_METHOD(EditorFixture, "an exported proxy is in the file's own units") {
    openBrick();
    exportProxy(session, *meshes.current(), folder / "out.obj");
    CHECK(glm::distance(boundsOf(loadMesh(folder / "out.obj")).high, {40, 10, 20}) < 0.01);
}
