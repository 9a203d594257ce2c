// The cells, nodes and masses of a lattice, and finding the cell at a point.
#include <map>
#include <set>

#include "deformable/cells.hpp"
#include "engine/lattice/embedded.hpp"
#include "geometry/disjoint_sets.hpp"
#include "support/dice.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

double materialVolume(const Lattice& lattice) {
    double volume = 0;
    for (const Cell& cell : lattice.cells) volume += cell.volume;
    return volume;
}

/// Whether every cell can be reached from the first through faces whose four nodes are shared.
bool isFaceConnected(const Lattice& lattice) {
    DisjointSets sets(lattice.cells.size());
    std::map<std::vector<std::uint32_t>, std::uint32_t> cellWithFace;
    for (std::uint32_t cell = 0; cell < lattice.cells.size(); ++cell) {
        for (unsigned face = 0; face < 6; ++face) {
            std::vector<std::uint32_t> nodes;
            for (unsigned i = 0; i < 8; ++i) {
                if ((i >> face / 2 & 1U) == face % 2) nodes.push_back(lattice.cells[cell].nodes[i]);
            }
            sets.unite(cell, cellWithFace.emplace(nodes, cell).first->second);
        }
    }
    for (std::uint32_t cell = 0; cell < lattice.cells.size(); ++cell) {
        if (sets.find(cell) != 0) return false;
    }
    return true;
}

/// How far `point` lies outside its cell, in cells.
double extrapolationAt(const Embedding& embedding, const Vec3& point) {
    return largest(magnitudes(Vec3(embedding.lattice.pointIn(embedding.cellAt(point), point).local) - 0.5)) - 0.5;
}

}  // namespace

TEST_CASE("a box is exactly full cells, with one across a thin side") {
    const auto [size, resolution, counts] = GENERATE(table<Vec3, int, Vec3>({{{1, 1, 1}, 0, {3, 3, 3}},
                                                                             {{1, 0.5, 1}, 0, {4, 2, 4}},
                                                                             {{2, 0.02, 0.3}, 0, {10, 1, 2}},
                                                                             {{2, 0.2, 0.2}, 0, {10, 1, 1}},
                                                                             {{1, 0.08, 0.16}, 0, {10, 1, 2}},
                                                                             {{1, 1, 1}, 1, {1, 1, 1}},
                                                                             {{2, 1, 2}, 20, {20, 10, 20}}}));
    const Lattice lattice = Embedded(box(size), resolution).lattice;
    const Vec3 side = size / counts;
    CHECK(glm::distance(lattice.cellSize, side) < 1e-12);
    CHECK(static_cast<double>(lattice.cells.size()) == counts.x * counts.y * counts.z);
    CHECK(static_cast<double>(lattice.nodes.size()) == (counts.x + 1) * (counts.y + 1) * (counts.z + 1));
    for (const Cell& cell : lattice.cells) {
        REQUIRE(cell.volume == Approx(side.x * side.y * side.z));
        REQUIRE(glm::distance(cell.centroid, Vec3{0.5}) < 1e-9);
        REQUIRE(cell.covariance[1][1] == Approx(side.y * side.y / 12));
    }
}

TEST_CASE("a tilted box gets a grid along its own edges") {
    const Vec3 size = GENERATE(Vec3{2, 0.05, 0.4}, Vec3{2, 0.2, 0.2}, Vec3{1});
    const Lattice lattice = Embedded(mesh(joined({boxMesh(size)}, {.orientation = kAskew}))).lattice;
    const double boxVolume = lattice.cellSize.x * lattice.cellSize.y * lattice.cellSize.z;
    CHECK(static_cast<double>(lattice.cells.size()) * boxVolume == Approx(size.x * size.y * size.z));
}

TEST_CASE("the cells hold the volume of the solid") {
    const int resolution = GENERATE(0, 9);
    CHECK(materialVolume(Embedded(sphere(1), resolution).lattice) == Approx(4 * std::numbers::pi / 3).epsilon(0.03));
    CHECK(materialVolume(Embedded(cylinder(1, 3), resolution).lattice) == Approx(3 * std::numbers::pi).epsilon(0.01));
    CHECK(materialVolume(Embedded(hairpin(), resolution).lattice) == Approx(0.504).epsilon(0.01));
    const Shape twice = compound({{box(Vec3{1})}, {box(Vec3{1})}});
    CHECK(materialVolume(Embedded(twice, resolution).lattice) == Approx(1));
}

TEST_CASE("any shape of any size gets one face-connected lattice with its centre of mass") {
    const double size = GENERATE(0.001, 1.0, 100.0);
    const int resolution = GENERATE(0, 1, 2, 13);
    int index = 0;
    for (const Shape& shape : awkwardShapes(size)) {
        CAPTURE(size, resolution, index);
        ++index;
        const Lattice lattice = Embedded(shape, resolution).lattice;
        CHECK(isFaceConnected(lattice));
        CHECK((resolution > 0 || lattice.cells.size() <= 70));
        const PointMoments moments = momentsOf(lattice.nodes, lattice.massFractions);
        CHECK(moments.mass == Approx(1));
        CHECK(glm::length(moments.center) < 1e-6 * size);
        CHECK(std::ranges::min(lattice.massFractions) > 0);
        const Vec3& side = lattice.cellSize;
        CHECK(std::ranges::all_of(lattice.cells, [&](const Cell& cell) {
            const Mat3& c = cell.covariance;
            return cell.volume > 0 && cell.volume <= side.x * side.y * side.z && c[0][0] > 0 &&
                   c[0][0] * c[1][1] > c[0][1] * c[1][0] && glm::determinant(c) > 0;
        }));
    }
}

TEST_CASE("the nodes have the inertia of the solid") {
    const auto [shape, inertia] =
        GENERATE(table<Shape, Vec3>({{box({2, 1, 0.5}), Vec3{1.25, 4.25, 5} / 12.0},
                                     {sphere(1), Vec3{0.4}},
                                     {cylinder(1, 3), Vec3{1, 0.5, 1}},
                                     // One cell thick: the nodes' variance across it is t² / 4, and the rest is exact.
                                     {box({2, 0.1, 1}), Vec3{1.03, 5, 4.03} / 12.0}}));
    const Lattice lattice = Embedded(shape).lattice;
    const PointMoments moments = momentsOf(lattice.nodes, lattice.massFractions);
    for (int axis = 0; axis < 3; ++axis) CHECK(moments.inertia[axis] == Approx(inertia[axis]).epsilon(0.002));
}

TEST_CASE("no node is so light that it vibrates faster than a lone cell of half the mass") {
    // A cube of side h, with its mass at its corners, breathes at ω = 2 √((3 λ + 2 μ) / ρ) / h.
    const double limit = 2 * std::sqrt(2 * (3 * kLameModulus + 2 * kShearModulus * (1 + kMaxwellStiffness)));
    Dice dice(3);
    for (std::uint32_t kind = 0; kind < 4 * Dice::kConvexKinds; ++kind) {
        const Lattice lattice = Embedded(dice.convex(kind, 1)).lattice;
        CAPTURE(kind);
        CHECK(CellElementCache().elementsFor(lattice, 1)->highestFrequency * smallest(lattice.cellSize) < limit);
    }
}

TEST_CASE("a symmetric shape gets symmetric masses") {
    const Shape cube = box(Vec3{1});
    const Shape shape = GENERATE_COPY(box({2, 0.02, 0.3}), sphere(1), capsule(0.3, 1),
                                      compound({{cube, {-1, 0, 0}}, {cube, {1, 0, 0}}}));
    const Lattice lattice = Embedded(shape).lattice;
    for (std::size_t node = 0; node < lattice.nodes.size(); ++node) {
        for (const Vec3& mirror : {Vec3{-1, 1, 1}, Vec3{1, -1, 1}, Vec3{1, 1, -1}}) {
            const auto image = std::ranges::find_if(lattice.nodes, [&](const Vec3& other) {
                return glm::distance(other, mirror * lattice.nodes[node]) < 1e-9;
            });
            REQUIRE(image != lattice.nodes.end());
            REQUIRE(lattice.massFractions[image - lattice.nodes.begin()] == Approx(lattice.massFractions[node]));
        }
    }
}

TEST_CASE("the arms of a hairpin share nodes only at the bend, and each point finds its own arm") {
    const int resolution = GENERATE(0, 3, 4, 5, 6, 7, 10, 11, 20, 32);
    CAPTURE(resolution);
    const Embedded pin(hairpin(), resolution);
    CHECK(isFaceConnected(pin.lattice));
    const double bend = 0.21 + pin.lattice.cellSize.x;
    std::array<std::set<std::uint32_t>, 2> nodesOfArm;
    for (const Cell& cell : pin.lattice.cells) {
        for (const std::uint32_t node : cell.nodes) {
            if (pin.inShape(pin.lattice.nodes[node]).x > bend)
                nodesOfArm[pin.centerOf(cell).y > 0.3 ? 1 : 0].insert(node);
        }
    }
    CHECK(std::ranges::none_of(nodesOfArm[0], [&](std::uint32_t node) { return nodesOfArm[1].contains(node); }));
    for (int i = 0; i <= 20; ++i) {
        for (const double y : {-0.01, 0.1, 0.2, 0.23, 0.37, 0.4, 0.5, 0.61}) {
            const Vec3 point{std::lerp(bend, 2.01, i / 20.0), y, 0.03 * i};
            REQUIRE((pin.centerOf(pin.lattice.cells[pin.cellAt(pin.inBody(point))]).y > 0.3) == (y > 0.3));
        }
    }
}

TEST_CASE("a gap is bridged by little material") {
    const Shape cube = box(Vec3{1});
    const Lattice lattice = Embedded(compound({{cube}, {cube, {3, 0, 0}}, {cube, {3, 3, 0}}}), 12).lattice;
    CHECK(isFaceConnected(lattice));
    CHECK(materialVolume(lattice) == Approx(3).epsilon(0.02));
}

TEST_CASE("thin rods at an angle keep their cells from end to end") {
    const Shape rod = cylinder(0.01, 2);
    const Embedded cross(compound({{rod}, {rod, Vec3{0}, kAskew}, {rod, Vec3{0}, kAskew * kAskew}}), GENERATE(0, 16));
    for (const Quat& turn : {kNoRotation, kAskew, kAskew * kAskew}) {
        for (int i = -50; i <= 50; ++i)
            REQUIRE(extrapolationAt(cross, cross.inBody(turn * Vec3{0, i / 50.0, 0})) < 0.35);
    }
}

TEST_CASE("a field on the nodes is continuous along a line through the solid") {
    const Embedded ball(sphere(1), 7);
    const auto fieldAt = [&](const Vec3& point) {
        const CellPoint at = ball.lattice.pointIn(ball.cellAt(point), point);
        double sum = 0;
        for (std::size_t i = 0; i < 8; ++i)
            sum += weightsOf(at)[i] * static_cast<float>(ball.lattice.cells[at.cell].nodes[i] % 2);
        return sum;
    };
    // Each step is 1 / 1000 of a cell, and the field changes by at most √3 in a cell.
    const Vec3 step = kAskew * Vec3{ball.lattice.cellSize.x / 1000, 0, 0};
    for (int i = -3000; i < 3000; ++i) {
        const Vec3 point = static_cast<double>(i) * step;
        REQUIRE(std::abs(fieldAt(point + step) - fieldAt(point)) < 0.002);
    }
    CHECK(ball.cellAt(Vec3{1e9}) < ball.lattice.cells.size());
}

TEST_CASE("a comb at the finest resolution keeps its node indices within 16 bits") {
    std::vector<ShapePart> parts{{box({1, 0.02, 1})}};
    for (int i = 0; i < 70; ++i) parts.push_back({box({0.004, 1, 1}), {(i + 0.5) / 70 - 0.5, 0.5, 0}});
    const Lattice lattice = Embedded(compound(parts), 32).lattice;
    CHECK(lattice.nodes.size() < 65536);
    CHECK(isFaceConnected(lattice));
}
