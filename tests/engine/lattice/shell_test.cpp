// The triangles that a soft solid collides as.
#include <set>

#include "engine/lattice/embedded.hpp"
#include "geometry/topology.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// In the shape's frame.
Mesh shellMesh(const Embedded& embedded) {
    Mesh mesh{.triangles = embedded.shell.triangles};
    for (const Vec3& vertex : embedded.shell.vertices) mesh.vertices.push_back(embedded.inShape(vertex));
    return mesh;
}

double distanceTo(const Mesh& mesh, const Vec3& point) {
    double least = kInfinity;
    for (const TriangleIndices& corners : mesh.triangles)
        least = std::min(least, glm::distance(closestPointOnTriangle(triangleOf(mesh, corners), point), point));
    return least;
}

bool isClosed(const Mesh& mesh) { return std::ranges::count(topologyOf(mesh).twins, kNoIndex) == 0; }

}  // namespace

TEST_CASE("a box's shell is the lattice's surface, one radius under its faces") {
    const Vec3 size{1, 0.5, 1};
    const Embedded slab(GENERATE_COPY(box(size), mesh(boxMesh(size))));
    const Shell& shell = slab.shell;
    CHECK(shell.radius == Approx(0.05 * 0.25));
    CHECK(shell.vertices.size() == 5 * 3 * 5 - 3 * 3);
    CHECK(isClosed(shellMesh(slab)));
    for (const Vec3& vertex : shellMesh(slab).vertices)
        REQUIRE(smallest(size / 2.0 - magnitudes(vertex)) == Approx(shell.radius));
    for (std::size_t i = 0; i < shell.triangles.size(); ++i) {
        for (const std::uint32_t vertex : shell.triangles[i]) {
            const Vec3 local = slab.lattice.pointIn(shell.triangleCells[i], shell.vertices[vertex]).local;
            REQUIRE(largest(magnitudes(local - 0.5)) < 0.5001);
        }
    }
}

TEST_CASE("the radius fits within a thin plank, and is half the thickness of a sheet") {
    CHECK(Embedded(box({2, 0.01, 0.3})).shell.radius == Approx(0.0035));
    const Embedded sheet(squareSheet());
    CHECK(sheet.shell.radius == Approx(0.01));
    const Aabb bounds = boxAround(shellMesh(sheet).vertices);
    CHECK(glm::length(bounds.low) < 1e-9);
    CHECK(glm::distance(bounds.high, {1, 0, 1}) < 1e-9);
}

TEST_CASE("a round shape's vertices lie one radius under its surface, and close together") {
    const int resolution = GENERATE(0, 16);
    const double straight = GENERATE(0.0, 1.0);
    const Embedded round(straight == 0 ? sphere(0.5) : capsule(0.5, 2 * straight), resolution);
    const Mesh mesh = shellMesh(round);
    const auto fromAxis = [&](const Vec3& p) {
        return glm::length(p - Vec3{0, std::clamp(p.y, -straight, straight), 0});
    };
    CHECK(isClosed(mesh));
    for (const Vec3& vertex : mesh.vertices) REQUIRE(fromAxis(vertex) + round.shell.radius == Approx(0.5));
    // The middle of a square of 22.5° is at cos² 11.25° of the radius.
    for (const TriangleIndices& corners : mesh.triangles)
        REQUIRE(fromAxis(centroidOf(triangleOf(mesh, corners))) + round.shell.radius > 0.96 * 0.5);

    const Embedded drum(cylinder(0.5, 0.3 + straight), resolution);
    CHECK(isClosed(shellMesh(drum)));
    for (const Vec3& p : shellMesh(drum).vertices) {
        const double depth = std::min(0.5 - std::hypot(p.x, p.z), (0.3 + straight) / 2 - std::abs(p.y));
        REQUIRE(depth == Approx(drum.shell.radius));
    }
}

TEST_CASE("a fine mesh gets few vertices, within 2.5% of its size") {
    const Mesh torus = torusMesh(0.35, 0.15, 96, 48);
    const Embedded ring(mesh(torus));
    const Mesh shell = shellMesh(ring);
    CHECK(isClosed(shell));
    CHECK(shell.vertices.size() <= 160);
    double worst = 0;
    for (const Vec3& vertex : torus.vertices)
        worst = std::max(worst, std::abs(distanceTo(shell, vertex) - ring.shell.radius));
    CHECK(worst < 0.025);
}

TEST_CASE("a flat sole stays flat") {
    Outline dome{{0, 0}};
    for (int i = 0; i <= 12; ++i)
        dome.emplace_back(std::cos(i * std::numbers::pi / 24), std::sin(i * std::numbers::pi / 24));
    const Embedded jelly(mesh(spun(dome, GENERATE(24U, 96U))));
    const Mesh shell = shellMesh(jelly);
    double soleArea = 0;
    for (const TriangleIndices& corners : shell.triangles) {
        const Aabb box = boxAround(triangleOf(shell, corners));
        REQUIRE(box.low.y > 0.99 * jelly.shell.radius);
        if (box.high.y < 1.01 * jelly.shell.radius) soleArea += areaOf(triangleOf(shell, corners));
    }
    CHECK(soleArea > 0.85 * std::numbers::pi);
}

TEST_CASE("the corners and faces of a prism stay in place") {
    const Shape shape = hairpin();
    const Embedded pin(shape, GENERATE(0, 5, 20));
    const Mesh shell = shellMesh(pin);
    const Mesh& prism = *dataOf(shape).triangles();
    const double radius = pin.shell.radius;
    CHECK(isClosed(shell));
    for (const Vec3& corner : prism.vertices) REQUIRE(distanceTo(shell, corner) < 1.001 * std::sqrt(3.0) * radius);
    for (const TriangleIndices& corners : prism.triangles)
        REQUIRE(distanceTo(shell, centroidOf(triangleOf(prism, corners))) == Approx(radius).epsilon(0.001));
}

TEST_CASE("a mesh's shell follows its proxy") {
    const Embedded body(mesh(torusMesh(1, 0.2), boxMesh({1, 2, 1})));
    CHECK(boxAround(shellMesh(body).vertices).high.y + body.shell.radius == Approx(1));
}

TEST_CASE("a compound's shell leaves out what is buried") {
    const Shape cube = box(Vec3{1});
    const Embedded pair(compound({{cube, {-0.5, 0, 0}}, {cube, {0.5, 0, 0}}, {sphere(0.3), {0.5, 0, 0}}}), 4);
    const Mesh shell = shellMesh(pair);
    CHECK(isClosed(shell));
    CHECK(distanceTo(shell, Vec3{0}) == Approx(0.5 - pair.shell.radius));
    CHECK(distanceTo(shell, {0.5, 0, 0}) == Approx(0.5 - pair.shell.radius));

    const Embedded twice(compound({{sphere(1)}, {sphere(1)}}));
    CHECK(isClosed(shellMesh(twice)));
    CHECK(distanceTo(shellMesh(twice), {0, 1, 0}) < twice.shell.radius + 0.03);
}

TEST_CASE("any shape of any size gets short edges, sound triangles and no unused vertex") {
    const double size = GENERATE(0.001, 1.0, 100.0);
    const int resolution = GENERATE(0, 1, 13);
    int index = 0;
    for (const Shape& shape : awkwardShapes(size)) {
        CAPTURE(size, resolution, index);
        ++index;
        const Embedded body(shape, resolution);
        const Shell& shell = body.shell;
        const Mesh mesh{shell.vertices, shell.triangles};
        REQUIRE(!mesh.triangles.empty());
        CHECK(shell.radius > 0);
        CHECK(shell.vertexCells.size() == mesh.vertices.size());
        CHECK(shell.triangleCells.size() == mesh.triangles.size());
        std::set<std::uint32_t> used;
        double longest = 0;
        double leastArea = kInfinity;
        for (const TriangleIndices& corners : mesh.triangles) {
            used.insert(corners.begin(), corners.end());
            Triangle inCells = triangleOf(mesh, corners);
            for (Vec3& corner : inCells) corner = corner * body.lattice.axes / body.lattice.cellSize;
            longest = std::max(longest, longestSide(boxAround(inCells)));
            leastArea = std::min(leastArea, areaOf(inCells));
        }
        CHECK(used.size() == mesh.vertices.size());
        CHECK(longest < 1.4);
        CHECK(leastArea > 1e-7);
    }
}
