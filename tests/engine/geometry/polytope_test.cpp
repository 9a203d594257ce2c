#include <map>
#include <random>
#include <utility>

#include "geometry/solid.hpp"
#include "geometry/triangles.hpp"
#include "support/catch.hpp"

using namespace sinew;

namespace {

Vec3 randomDirection(std::mt19937& random) {
    std::normal_distribution<double> normal;
    return glm::normalize(Vec3{normal(random), normal(random), normal(random)});
}

/// Every edge has a face on each side, Euler's formula holds, and every vertex is behind every face.
void checkConvex(const Polytope& polytope, double tolerance) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    double highest = -kInfinity;
    for (const Face& face : polytope.faces) {
        std::uint32_t from = cornersOf(polytope, face).back();
        for (const std::uint32_t to : cornersOf(polytope, face)) ++edges[{std::exchange(from, to), to}];
        for (const Vec3& vertex : polytope.vertices) highest = std::max(highest, signedDistance(face.plane, vertex));
    }
    CHECK(std::ranges::all_of(edges, [&](const auto& edge) {
        return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
    }));
    CHECK(polytope.vertices.size() + polytope.faces.size() == edges.size() / 2 + 2);
    CHECK(std::abs(highest) <= tolerance);
}

/// A lattice of 5 x 5 x 5 points that fills a tilted cube.
std::vector<Vec3> filledCube(double size, const Vec3& middle) {
    std::vector<Vec3> points;
    points.reserve(125);
    for (int i = 0; i < 125; ++i) {
        points.push_back(middle +
                         rotationBy({0.3, 0.5, 0.7}) * (Vec3(glm::ivec3(i, i / 5, i / 25) % 5) / 4.0 - 0.5) * size);
    }
    return points;
}

}  // namespace

TEST_CASE("the hull of a filled cube has its 8 corners and 6 faces, at any size and place") {
    const auto [size, middle] = GENERATE(std::pair(1.0, Vec3{0}), std::pair(1e-9, Vec3{0}), std::pair(1e7, Vec3{0}),
                                         std::pair(0.3, Vec3{5e5, 120, 5e6}));
    const Polytope cube = convexHull(filledCube(size, middle)).value();
    CHECK(cube.vertices.size() == 8);
    CHECK(cube.faces.size() == 6);
    CHECK(massOf(cube).volume / std::pow(size, 3) == Approx(1));
    checkConvex(cube, 1e-7 * size);
}

TEST_CASE("faces that are flat to six digits are merged") {
    std::vector<Vec3> points = filledCube(1, Vec3{0});
    for (Vec3& point : points) point = glm::round(point * 1e6) / 1e6;
    const Polytope cube = convexHull(points).value();
    CHECK(cube.vertices.size() == 8);
    CHECK(cube.faces.size() == 6);
}

TEST_CASE("points with no volume have no hull, but a thin plate does") {
    std::vector<Vec3> points = boxPolytope({1, 1e-6, 1}).vertices;
    CHECK(massOf(convexHull(points).value()).volume == Approx(8e-6));
    for (Vec3& point : points) point = rotationBy({1, 2, 3}) * Vec3{point.x, 0, point.z};
    CHECK_FALSE(convexHull(points));
    CHECK_FALSE(convexHull(std::vector(5, Vec3{1})));
    CHECK_FALSE(convexHull({}));
}

TEST_CASE("a box's vertices and faces come in the stated order") {
    const Polytope box = boxPolytope({1, 2, 3});
    CHECK(box.vertices[0b101] == Vec3{1, -2, 3});
    CHECK(box.faces[2].plane.normal == Vec3{0, -1, 0});
    CHECK(massOf(box).volume == Approx(48));
    checkConvex(box, 0);
}

TEST_CASE("the two sides of any cut are convex and add up to the whole") {
    std::mt19937 random(GENERATE(range(0, 20)));
    std::vector<Vec3> points(40);
    for (Vec3& point : points) point = randomDirection(random);
    Polytope whole = convexHull(points).value();
    for (int cut = 0; cut < 4; ++cut) {
        const Vec3 normal = randomDirection(random);
        const double offset = glm::dot(normal, massOf(whole).center);
        const Polytope front = clipped(whole, {.normal = -normal, .offset = -offset}).value();
        const Polytope back = clipped(whole, {.normal = normal, .offset = offset}).value();
        CHECK(massOf(front).volume + massOf(back).volume == Approx(massOf(whole).volume).epsilon(1e-12));
        checkConvex(back, 1e-12);
        whole = back;
    }
}

TEST_CASE("a cut may pass through corners or lie along a face") {
    const Polytope cube = boxPolytope(Vec3{1});
    const Polytope wedge = clipped(cube, {.normal = glm::normalize(Vec3{1, 1, 0})}).value();
    CHECK(wedge.vertices.size() == 6);
    CHECK(massOf(wedge).volume == Approx(4));
    checkConvex(wedge, 1e-12);
    CHECK(clipped(cube, {.normal = {1, 0, 0}, .offset = 1}).value().vertices == cube.vertices);
    CHECK_FALSE(clipped(cube, {.normal = {1, 0, 0}, .offset = -1}));
}
