// The geometry of breaking: cuts, cracks and the pattern of a blow.
#include "breaking.hpp"
#include "fracture/crack.hpp"
#include "fracture/shatter.hpp"
#include "geometry/piece_surface.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

Mesh meshFrom(const CutMesh& cut) {
    Mesh mesh{.vertices = cut.vertices};
    for (const CutTriangle& triangle : cut.triangles) mesh.triangles.push_back(triangle.corners);
    return mesh;
}

/// Whether each edge is run as often one way as the other.
bool isClosed(const CutMesh& mesh) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> runs;
    for (const CutTriangle& triangle : mesh.triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = triangle.corners[i];
            const std::uint32_t to = triangle.corners[(i + 1) % 3];
            runs[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    }
    return std::ranges::all_of(runs, [](const auto& edge) { return edge.second == 0; });
}

double insideAreaOf(const CutMesh& mesh) {
    double area = 0;
    for (const CutTriangle& triangle : mesh.triangles) {
        const auto [a, b, c] = mesh[triangle];
        if (triangle.source == CutTriangle::kInside) area += glm::length(glm::cross(b - a, c - a)) / 2;
    }
    return area;
}

}  // namespace

TEST_CASE("a cut across a cup is capped by a ring, and leaves the hollow open") {
    const Shape cup = mesh(cupMesh(1));
    const Plane level{kY, 0.6};
    const double ring = 8 * std::sin(kPi / 8) * (square(0.5) - square(0.4));
    const std::array<CutMesh, 2> halves = split(dataOf(cup).piece().mesh, {&level, 1});
    for (const CutMesh& half : halves) {
        CHECK(isClosed(half));
        CHECK(insideAreaOf(half) == Approx(ring).epsilon(1e-5));
    }
    CHECK(enclosedVolume(meshFrom(halves[1])) == Approx(0.4 * ring).epsilon(1e-5));
}

TEST_CASE("planes through a mesh's own corners, edges and faces leave it closed") {
    const Shape cube = mesh(boxMesh(Vec3{2}));
    const Vec3 corner = glm::normalize(Vec3{1});
    const std::vector<std::pair<std::vector<Plane>, double>> cuts{{{{glm::normalize(kX + kY), 0}}, 4},
                                                                  {{{kX, 1}}, 8},
                                                                  {{{-corner, -corner.x}}, 8.0 / 6},
                                                                  {{{kX, 0}, {kY, 0}, {kZ, 0}, {kX, 0}}, 1}};
    for (const auto& [planes, volume] : cuts) {
        const std::array<CutMesh, 2> sides = split(dataOf(cube).piece().mesh, planes);
        CHECK((isClosed(sides[0]) && isClosed(sides[1])));
        CHECK(enclosedVolume(meshFrom(sides[0])) == Approx(volume));
    }
}

TEST_CASE("a crack takes off one prong of a fork, and spares the other") {
    const Shape prong = box({0.2, 1, 0.2});
    const Shape fork = compound({{box({1, 0.2, 0.2})}, {prong, {-0.4, 0.6, 0}}, {prong, {0.4, 0.6, 0}}});
    const std::vector<Piece> pieces = crack(dataOf(fork).piece(), {kY, 0.6}, {0.4, 0.6, 0}, CrackLimits(fork, 0.001));
    REQUIRE(pieces.size() == 2);
    CHECK(pieces[0].mass.volume == Approx(0.02));
    CHECK(glm::distance(pieces[0].mass.center, Vec3{0.4, 0.85, 0}) < 1e-9);
    CHECK(pieces[1].mass.volume == Approx(0.1));
}

TEST_CASE("the pieces of any shape are closed, and have its volume and its centre") {
    for (std::uint32_t seed = 0; seed < 36; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const double size = std::pow(10, dice.between(-3, 3));
        const Shape shape = anyShape(dice, seed, size);
        const Piece& whole = dataOf(shape).piece();
        const Vec3 point = whole.mesh.vertices[dice.below(whole.mesh.vertices.size())];
        const ShatterPattern pattern{point, glm::normalize(whole.mass.center - point), 10 + dice.below(30), 1e-4, seed};
        const std::vector<Piece> pieces = shatter(shape, pattern);
        CHECK(pieces.size() >= pattern.count);
        double volume = 0;
        double drawn = 0;
        Vec3 moment{0};
        for (const Piece& piece : pieces) {
            CHECK(isClosed(piece.mesh));
            CHECK(piece.mass.volume >= pattern.minVolume * whole.mass.volume);
            volume += piece.mass.volume;
            drawn += enclosedVolume(meshFrom(piece.mesh));
            moment += piece.mass.center * piece.mass.volume;
        }
        CHECK(volume / whole.mass.volume == within(1e-3, 1));
        CHECK(drawn / enclosedVolume(meshFrom(whole.mesh)) == within(1e-6, 1));
        CHECK(glm::distance(moment / volume, whole.mass.center) < 1e-3 * size);
    }
}

TEST_CASE("no piece of a cup reaches into its hollow") {
    const Shape cup = mesh(cupMesh(1));
    for (Piece& piece : shatter(cup, {{0.5, 0.5, 0}, -kX, 30, 1e-4, 1})) {
        const Shape shape = pieceShape(cup, std::move(piece));
        for (const double y : {0.45, 0.7, 1.0}) CHECK_FALSE(touches(shape, kY * y, 0.3));
    }
}

TEST_CASE("pieces grow with their distance from the blow") {
    const std::uint32_t seed = GENERATE(1U, 2U, 3U);
    const Vec3 point{-0.02, 0.5, -0.3};
    const std::vector<Piece> pieces = shatter(box({0.04, 2, 2}), {point, kX, 30, 1e-4, seed});
    std::array<double, 3> thirds{};
    for (std::size_t i = 0; i < 30; ++i) thirds[i / 10] += pieces.at(i).mass.volume;
    CHECK(glm::distance(pieces[0].mass.center, point) < 0.15);
    CHECK(2 * thirds[0] < thirds[1]);
    CHECK(2 * thirds[1] < thirds[2]);
}
