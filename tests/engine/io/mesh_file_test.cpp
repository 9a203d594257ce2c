#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/mesh_report.hpp>

#include "geometry/mesh_model.hpp"
#include "io/text_file.hpp"
#include "obj_samples.hpp"
#include "support/catch.hpp"
#include "support/sample_meshes.hpp"
#include "support/temp_folder.hpp"

namespace sinew::test {
namespace {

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

}  // namespace
}  // namespace sinew::test
