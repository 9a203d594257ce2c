#include <random>
#include <sinew/error.hpp>
#include <sinew/internal/mesh_report.hpp>
#include <thread>

#include "support/catch.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

const Outline kCup{{0, 0}, {0.5, 0}, {0.5, 1}, {0.42, 1}, {0.42, 0.1}, {0, 0.1}};
const Outline kSingleWallCup{{0, 0.09}, {0.43, 0.09}, {0.43, 1}};
const Pose kTilted{.position = {5e5, 120, 5e6}, .orientation = rotationBy({0.3, 0.6, 0.9})};

const std::vector<Convex>& partsOf(const Shape& shape) { return shape.data()->solid().parts; }

/// Counts the calls of `progress` that preparing `shape` makes.
int workToPrepare(const Shape& shape) {
    int calls = 0;
    prepareShape(shape, {.progress = [&](std::string_view, double) { return ++calls > 0; }});
    return calls;
}

}  // namespace

TEST_CASE("a cup has room for a ball, and no way out but the top") {
    const Pose pose = GENERATE(Pose{}, kTilted);
    const Shape cup = mesh(joined({spun(GENERATE(kCup, kSingleWallCup))}, pose));
    for (const double y : {0.48, 0.8, 1.2}) CHECK_FALSE(touches(cup, toWorld(pose, Vec3{0, y, 0}), 0.34));
    for (int i = 0; i < 50; ++i) {
        const Vec3 gradientDirection{std::cos(i), 0, std::sin(i)};
        CHECK(touches(cup, toWorld(pose, 0.43 * gradientDirection + Vec3{0, 0.1 + i * 0.017, 0}), 0.03));
        CHECK(touches(cup, toWorld(pose, i * 0.008 * gradientDirection + Vec3{0, 0.09, 0}), 0.03));
    }
    CHECK(reportOf(cup).proxy.restingGap < 0.02);
}

TEST_CASE("a ring keeps its hole and stays whole, in a few small parts, at any size") {
    const double size = GENERATE(1e-6, 1.0, 1e5);
    const Shape ring = mesh(torusMesh(0.5 * size, 0.12 * size));
    CHECK_FALSE(touches(ring, Vec3{0}, 0.345 * size));
    for (int i = 0; i < 50; ++i) CHECK(touches(ring, 0.5 * size * Vec3{std::cos(i), 0, std::sin(i)}, 0.01 * size));
    CHECK(partsOf(ring).size() <= 24);
    CHECK(std::ranges::all_of(partsOf(ring), [](const Convex& part) { return part.polytope.vertices.size() <= 32; }));
}

TEST_CASE("a table has room beneath, though its legs are not convex") {
    const Mesh leg = spun({{0, 0}, {0.05, 0}, {0.03, 0.3}, {0.05, 0.7}, {0, 0.7}}, 12);
    Mesh table = boxMesh({1.2, 0.06, 0.8}, {0, 0.7, 0});
    const std::array<Vec3, 4> feet{{{0.5, 0, 0.3}, {-0.5, 0, 0.3}, {0.5, 0, -0.3}, {-0.5, 0, -0.3}}};
    for (const Vec3& foot : feet) append(table, leg, {.position = foot});
    const Shape shape = mesh(table);
    for (const Vec3& gap : {Vec3{0, 0.38, 0}, Vec3{0, 0.38, 0.3}, Vec3{0.5, 0.38, 0}})
        CHECK_FALSE(touches(shape, gap, 0.22));
    for (const Vec3& foot : feet) CHECK(touches(shape, foot, 0.01));
}

TEST_CASE("the tip of a fine spike on a dense mesh still touches the floor") {
    const Shape shape = mesh(joined({torusMesh(0.3, 0.1, 120, 60), spun({{0, 0}, {0.001, 0}, {0, 1}}, 3)}));
    CHECK(touches(shape, {0, 1, 0}, 0.02));
    CHECK(reportOf(shape).proxy.restingGap < 0.02);
}

TEST_CASE("a sheet collides as a slab 2% as thick as it is long") {
    const Shape sheet =
        mesh({.vertices = {{0, 0, 0}, {2, 0, 0}, {2, 0, 1}, {0, 0, 1}}, .triangles = {{0, 1, 2}, {0, 2, 3}}});
    REQUIRE(partsOf(sheet).size() == 1);
    CHECK(partsOf(sheet)[0].polytope.faces.size() == 6);
    CHECK(partsOf(sheet)[0].halfSize.y == Approx(0.02).epsilon(0.1));
}

TEST_CASE("a convex mesh or proxy is exactly itself, and a proxy supplies the mass") {
    const Shape plain = mesh(boxMesh({1, 2, 3}));
    const Shape standIn = mesh(torusMesh(0.3, 0.1), boxMesh({1, 2, 3}));
    for (const Shape& shape : {plain, standIn}) {
        REQUIRE(partsOf(shape).size() == 1);
        CHECK(std::ranges::is_permutation(partsOf(shape)[0].polytope.vertices, boxMesh({1, 2, 3}).vertices));
        CHECK(shape.data()->solid().mass.volume == Approx(6));
    }
    CHECK(plain.data()->triangles()->triangles.size() == 12);
    CHECK(standIn.data()->triangles() == nullptr);
}

TEST_CASE("a concave proxy is split") {
    const Shape shape = mesh(boxMesh(Vec3{1}), torusMesh(0.5, 0.12));
    CHECK_FALSE(touches(shape, Vec3{0}, 0.35));
}

TEST_CASE("the parts, given back as a proxy, are the same parts") {
    const Shape first = mesh(spun(kCup));
    const Shape second = mesh(spun(kCup), proxyOf(first));
    REQUIRE(partsOf(second).size() == partsOf(first).size());
    for (std::size_t i = 0; i < partsOf(first).size(); ++i) {
        CHECK(massOf(partsOf(second)[i]).volume == Approx(massOf(partsOf(first)[i]).volume));
    }
}

TEST_CASE("threads that prepare meshes at once get the same parts") {
    const Shape first = mesh(torusMesh(0.5, 0.2));
    const Shape second = mesh(torusMesh(0.5, 0.2));
    std::thread other([&] {
        prepareShape(first, {});
        prepareShape(second, {});
    });
    const Mesh parts = proxyOf(second);
    other.join();
    CHECK((proxyOf(first).vertices == parts.vertices));
}

TEST_CASE("decomposition waits until it is needed, can be cancelled, and serves every scale") {
    const Shape ring = mesh(torusMesh(0.5, 0.2));
    CHECK(boundsOf(ring).high.x == Approx(0.7));
    CHECK_THROWS_AS(prepareShape(ring, {.progress = [](std::string_view, double) { return false; }}), Error);
    CHECK(workToPrepare(ring) > 0);
    const Shape large = rescaled(ring, 3);
    CHECK(workToPrepare(large) == 0);
    CHECK(large.data()->solid().mass.inertia[1][1] == Approx(243 * ring.data()->solid().mass.inertia[1][1]));
    CHECK(touches(large, {1.5, 0, 0}));
}

TEST_CASE("any triangle soup gets parts that cover it and a real body's inertia") {
    std::mt19937 random(GENERATE(range(0, 6)));
    std::uniform_real_distribution<double> coordinate(-1, 1);
    const Vec3 squash = GENERATE(Vec3{1}, Vec3{1, 0, 1}, Vec3{1, 1e-5, 1e-5});
    Mesh heap;
    for (std::uint32_t i = 0; i < 6; ++i) {
        heap.vertices.push_back(squash * Vec3{coordinate(random), coordinate(random), coordinate(random)});
        if (i >= 2) heap.triangles.push_back({i, i - 1, static_cast<std::uint32_t>(random() % (i - 1))});
    }
    const MeshReport report = reportOf(mesh(heap));
    CHECK(report.proxy.restingGap < 0.025);
    CHECK(report.volume > 0);
    CHECK(report.inertia[0][0] > 0);
    CHECK(glm::determinant(report.inertia) > 0);
}
