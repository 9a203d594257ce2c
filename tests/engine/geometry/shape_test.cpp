#include <sinew/internal/mesh_report.hpp>

#include "support/catch.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

const Solid& solidOf(const Shape& shape) { return shape.data()->solid(); }

}  // namespace

TEST_CASE("simple shapes have their textbook mass") {
    CHECK(solidOf(box({1, 2, 3})).mass.inertia[0][0] == Approx(6.0 * (4 + 9) / 12));
    CHECK(solidOf(sphere(2)).mass.inertia[2][2] == Approx(0.4 * (4.0 / 3 * std::numbers::pi * 8) * 4));
    CHECK(solidOf(cylinder(2, 3)).mass.inertia[1][1] == Approx(std::numbers::pi * 12 * 4 / 2));
    CHECK(solidOf(cylinder(2, 3)).mass.inertia[0][0] == Approx(std::numbers::pi * 12 * (3 * 4 + 9) / 12));
    const MassProperties corner = solidOf(hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}})).mass;
    CHECK(corner.volume == Approx(1.0 / 6));
    CHECK(corner.center.y == Approx(0.25));
    CHECK(corner.inertia[0][1] == Approx(1.0 / 480));
}

TEST_CASE("a round shape's surface is closed, and encloses what its formula says") {
    const Shape shape = GENERATE(sphere(0.7), capsule(0.3, 1), cylinder(0.5, 0.2));
    const MeshReport drawn = reportOf(mesh(proxyOf(shape)));
    CHECK(drawn.warnings.empty());
    CHECK(drawn.volume == Approx(solidOf(shape).mass.volume).epsilon(0.01));
    CHECK(drawn.inertia[0][0] == Approx(solidOf(shape).mass.inertia[0][0]).epsilon(0.02));
    CHECK(drawn.bounds.high.y == Approx(boundsOf(shape).high.y));
}

TEST_CASE("normals are smooth on a sphere and split at a box's edges") {
    const Shape ball = sphere(2);
    CHECK(std::ranges::all_of(surfaceOf(ball).vertices, [](const SurfaceVertex& vertex) {
        return glm::dot(vertex.normal, vertex.position / 2.0F) > 0.999F;
    }));
    const Shape cube = mesh(boxMesh(Vec3{1}, {5e5, 0, 5e6}));
    const Surface& surface = surfaceOf(cube);
    CHECK(surface.vertices.size() == 24);
    CHECK(std::ranges::all_of(surface.vertices, [](const SurfaceVertex& vertex) {
        return glm::dot(vertex.normal, vertex.position) == 0.5F;
    }));
}

TEST_CASE("nested compounds flatten, and their mass follows the parallel axis theorem") {
    const Shape pair = compound(
        {{.shape = box(Vec3{1}), .position = {2, 0, 0}}, {.shape = mesh(boxMesh(Vec3{1})), .position = {-2, 0, 0}}});
    const Shape upright =
        compound({{.shape = pair, .position = {0, 7, 0}, .orientation = rotationBy({0, 0, std::numbers::pi / 2})}});
    const Solid& solid = solidOf(upright);
    REQUIRE(solid.parts.size() == 2);
    CHECK(solid.parts[0].pose.position.y == Approx(9));
    CHECK(solid.mass.center.y == Approx(7));
    CHECK(solid.mass.inertia[0][0] == Approx(2 * (1.0 / 6 + 4)));
    CHECK(solid.mass.inertia[1][1] == Approx(2.0 / 6));
    CHECK(boundsOf(upright).low.y == Approx(4.5));
    CHECK(surfaceOf(upright).indices.size() == 72);
}

TEST_CASE("a shape constructor names the argument that it refuses") {
    const double bad = GENERATE(0.0, -1.0, kInfinity, std::nan(""), 1e300);
    CHECK_THROWS_WITH(box({1, bad, 1}), ContainsSubstring("box's size along y"));
    CHECK_THROWS_WITH(sphere(bad), ContainsSubstring("sphere's radius"));
    CHECK_THROWS_WITH(capsule(1, bad), ContainsSubstring("capsule's height"));
    CHECK_THROWS_WITH(cylinder(bad, 1), ContainsSubstring("cylinder's radius"));
    CHECK_THROWS_WITH(rescaled(mesh(boxMesh(Vec3{1})), bad), ContainsSubstring("scale"));
}

TEST_CASE("hulls, compounds and meshes with nothing solid in them are refused") {
    CHECK_THROWS_WITH(hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}), ContainsSubstring("no volume"));
    CHECK_THROWS_WITH(compound({}), ContainsSubstring("at least one part"));
    CHECK_THROWS_WITH(compound({{.shape = sphere(1)}, {}}), ContainsSubstring("part 1 has no shape"));
    CHECK_THROWS_WITH(compound({{.shape = sphere(1), .orientation = {0, 0, 0, 0}}}), ContainsSubstring("orientation"));
    CHECK_THROWS_WITH(mesh({.vertices = {{0, 0, 0}}, .triangles = {{0, 0, 5}}}), ContainsSubstring("vertex 5"));
    CHECK_THROWS_WITH(mesh(boxMesh(Vec3{1}), Mesh{}), ContainsSubstring("proxy: the mesh has no face"));
    CHECK_THROWS_WITH(boundsOf(Shape{}), ContainsSubstring("empty"));
}

TEST_CASE("compounds that double at each level stop at the limit") {
    const auto doubled = [] {
        Shape shape = sphere(1);
        for (int level = 0; level < 30; ++level) shape = compound({{.shape = shape}, {.shape = shape}});
    };
    CHECK_THROWS_WITH(doubled(), ContainsSubstring("at most 100000"));
}
