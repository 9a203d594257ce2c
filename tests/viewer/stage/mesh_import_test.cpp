#include "stage/mesh_import.hpp"

#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

TEST_CASE("an imported mesh is centred, fitted to 1 m and stood upright") {
    const TempFolder folder;
    const auto file = folder.write("spike.obj", tetrahedronObj(5, 10, 20));
    const ImportedMesh mesh = importMesh(file, {.up = UpAxis::Z});
    CHECK(mesh.scale == Approx(0.05));
    CHECK(mesh.body.name == "spike");
    CHECK(mesh.body.def.type == BodyType::Skeleton);
    Stage stage({});
    const Aabb drawn = vertexBounds(stage.world().triangles(stage.add(mesh.body)));
    CHECK(glm::distance(drawn.high, Vec3{0.125, 0.5, 0.25}) < 1e-5);
    CHECK(glm::length(drawn.low + drawn.high) < 1e-5);
    CHECK(importMesh(file, {.scale = 2}).size.z == Approx(40));
}

TEST_CASE("the proxy is the given one, else the one beside the mesh, else generated") {
    const TempFolder folder;
    const auto file = folder.write("spike.obj", tetrahedronObj(5, 5, 5));
    CHECK(importMesh(file).proxy.empty());
    const auto beside = folder.write("spike.proxy.obj", tetrahedronObj(6, 6, 6));
    const auto given = folder.write("other.obj", tetrahedronObj(7, 7, 7));
    CHECK(importMesh(file).proxy == beside);
    CHECK(importMesh(file, {.proxy = given}).proxy == given);
    CHECK(importMesh(file, {.generateProxy = true}).proxy.empty());
}
