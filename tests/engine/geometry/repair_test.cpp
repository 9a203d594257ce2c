#include "geometry/repair.hpp"

#include <random>

#include "geometry/mesh_mass.hpp"
#include "support/catch.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

MassProperties measured(Mesh mesh) { return massOf(repaired(std::move(mesh))).value(); }

Mesh unwelded(const Mesh& mesh) {
    Mesh soup;
    for (const TriangleIndices& corners : mesh.triangles) {
        const Triangle t = triangleOf(mesh, corners);
        append(soup, {.vertices = {t.begin(), t.end()}, .triangles = {{0, 1, 2}}});
    }
    return soup;
}

}  // namespace

TEST_CASE("a shuffled, unwelded, half-reversed torus repairs to the torus") {
    std::mt19937 random(GENERATE(1, 2, 3));
    Mesh soup = unwelded(torusMesh(1, 0.3, 96, 64));
    std::ranges::shuffle(soup.triangles, random);
    for (TriangleIndices& corners : soup.triangles) std::ranges::shuffle(corners, random);
    const RepairedMesh torus = repaired(soup);
    CHECK(torus.closed);
    CHECK(torus.mesh.vertices.size() == std::size_t{96} * 64);
    const double volume = 2 * std::numbers::pi * std::numbers::pi * 0.09;
    CHECK(massOf(torus)->volume == Approx(volume).epsilon(0.005));
    CHECK(massOf(torus)->inertia[1][1] == Approx(volume * (1 + 0.75 * 0.09)).epsilon(0.005));
    const RepairedMesh again = repaired(torus.mesh);
    CHECK(again.repairs.empty());
    CHECK((again.mesh.triangles == torus.mesh.triangles));
}

TEST_CASE("each kind of repair is reported once") {
    Mesh cube = insideOut(boxMesh(Vec3{1}));
    cube.triangles.insert(cube.triangles.end(), {cube.triangles[0], cube.triangles[1], {0, 0, 1}});
    cube.vertices.emplace_back(500);
    const RepairedMesh result = repaired(cube);
    CHECK(result.repairs == std::vector<std::string>{"dropped 1 triangle with no area", "dropped 2 repeated triangles",
                                                     "dropped 1 vertex that no face uses",
                                                     "turned 12 triangles that faced the wrong way"});
    CHECK(result.bounds.high == Vec3{0.5});
}

TEST_CASE("a hole counts as closed, wherever the mesh is") {
    const Vec3 middle = GENERATE(Vec3{0}, Vec3{5e5, 120, 5e6});
    Mesh open = boxMesh(Vec3{0.3}, middle);
    open.triangles.resize(10);
    CHECK_FALSE(repaired(open).closed);
    CHECK(measured(open).volume == Approx(0.027));
    CHECK(glm::distance(measured(open).center, middle) < 1e-6);
}

TEST_CASE("components count once each, whether apart, touching, overlapping or repeated") {
    const auto [shift, volume] =
        GENERATE(std::pair(Vec3{3, 0, 0}, 2.0), std::pair(Vec3{1, 0, 0}, 2.0), std::pair(Vec3{1, 1, 0}, 2.0),
                 std::pair(Vec3{0.5}, 1.875), std::pair(Vec3{0}, 1.0));
    const Quat tilt = rotationBy({0.2, 0.4, 0.1});
    const Mesh pair = joined({boxMesh(Vec3{1}), boxMesh(Vec3{1}, shift)}, {.orientation = tilt});
    CHECK(measured(pair).volume == Approx(volume).epsilon(0.002));
    CHECK(glm::distance(measured(pair).center, tilt * shift / 2.0) < 0.002);
    // Welded from loose triangles, a shared face is one wall, which weighs as a sheet.
    CHECK(measured(unwelded(pair)).volume == Approx(volume).margin(0.03));
}

TEST_CASE("an inner component is a cavity only if it faces the other way") {
    const Mesh concavity = joined({boxMesh(Vec3{2}), insideOut(boxMesh(Vec3{1}))});
    CHECK(measured(concavity).volume == Approx(7));
    CHECK(measured(insideOut(concavity)).volume == Approx(7));
    CHECK(measured(joined({boxMesh(Vec3{2}), boxMesh(Vec3{1})})).volume == Approx(8).epsilon(0.001));
    // In the ring's bounds, but not in the ring.
    const Mesh ring = torusMesh(2, 0.6);
    CHECK(measured(joined({ring, insideOut(boxMesh(Vec3{1}))})).volume == Approx(measured(ring).volume + 1));
}

TEST_CASE("a sheet weighs as a slab 2% as thick as it is long, even when it has both sides") {
    const Mesh sheet{.vertices = {{0, 0, 0}, {2, 0, 0}, {2, 0, 1}, {0, 0, 1}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
    for (const Mesh& form : {sheet, joined({sheet, insideOut(sheet)})}) {
        CHECK(measured(form).volume == Approx(0.08));
        CHECK(measured(form).inertia[0][0] == Approx(0.08 * (1 + 0.04 * 0.04) / 12));
    }
}
