// Meshes that are made to fit each other, with their generated proxies.
#include "geometry/bores.hpp"
#include "geometry/normalized_mesh.hpp"
#include "support/lab.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

std::size_t boreCountOf(const Mesh& mesh) {
    const NormalizedMesh normalized = normalizedMeshOf(repaired(mesh));
    return Bores(simplifiedSurface(normalized, 2000), DistanceField(normalized.mesh, normalized.components)).size();
}

Mesh tubeMesh(double inner, double outer, double height) {
    return spun({{inner, 0}, {outer, 0}, {outer, height}, {inner, height}, {inner, 0}}, 48);
}

}  // namespace

TEST_CASE("a tube has a bore, and a ring, a rod and a slot have none") {
    CHECK(boreCountOf(tubeMesh(0.3, 0.5, 0.4)) > 30);
    CHECK(boreCountOf(torusMesh(0.35, 0.15)) == 0);
    CHECK(boreCountOf(spun({{0, 0}, {0.3, 0}, {0.3, 1}, {0, 1}})) == 0);
    CHECK(boreCountOf(joined({boxMesh({0.2, 1, 1}), boxMesh({0.2, 1, 1}, {0.5, 0, 0})})) == 0);
}

TEST_CASE("a nut slides down a peg that has 3% of its radius to spare") {
    const double size = GENERATE(0.01, 3.0);
    Lab lab;
    lab.addAll({ground(), {.type = BodyType::Static, .shape = cylinder(0.29 * size, 4 * size)}});
    const BodyId nut =
        lab.add({.shape = mesh(tubeMesh(0.3 * size, 0.5 * size, 0.4 * size)), .position = {0, 2.02 * size, 0}});
    lab.run(1.5 * std::sqrt(size));
    CHECK(lab.bounds(nut).low.y == within(0.01 * size, 0));
}

TEST_CASE("thin cups nest, and each stays on the floor of the last", "[kMaxThinManifolds]") {
    std::vector<Shape> shapes;
    for (int i = 0; i < 3; ++i) {
        // Walls of 2 mm, with 1.5 mm of room.
        const double r = 0.04 - 0.0035 * i;
        shapes.push_back(
            mesh(spun({{0, 0}, {r, 0}, {r, 0.06}, {r - 0.002, 0.06}, {r - 0.002, 0.002}, {0, 0.002}}, 48)));
    }
    for (const double turn : {1.0, 1.4, 1.8, 2.2}) {
        CAPTURE(turn);
        Lab lab;
        lab.add(ground());
        std::vector<BodyId> cups;
        for (const Shape& shape : shapes) {
            const auto below = static_cast<double>(cups.size());
            cups.push_back(lab.add(
                {.shape = shape, .position = {0, 0.062 * below, 0}, .orientation = rotationBy({0, turn * below, 0})}));
        }
        lab.run(1);
        double worst = 0;
        for (int step = 0; step < 20; ++step) {
            for (std::size_t i = 0; i < cups.size(); ++i)
                worst = std::max(worst, std::abs(lab.bounds(cups[i]).low.y - 0.002 * static_cast<double>(i)));
            lab.step();
        }
        CHECK(worst < 0.001);
    }
}

TEST_CASE("a spinning disc that falls 1 mm clear of a rim falls freely") {
    const double height = GENERATE(0.004, 0.007, 0.01);
    std::vector<Vec3> corners;
    for (int i = 0; i < 16; ++i) {
        for (const double y : {0.0, 0.002}) corners.push_back(rotationBy({0, kPi * i / 8, 0}) * Vec3{0.04, y, 0});
    }
    Lab lab;
    lab.add(fixedBox({0.1, 0.1, 0.1}, {0.091, -0.05, 0}));
    const BodyId disc = lab.add(
        {.shape = hull(corners), .position = {0, height, 0}, .velocity = {0, -0.8, 0}, .angularVelocity = {0, 5, 0}});
    lab.run(0.1);
    CHECK(glm::distance(lab.velocity(disc), Vec3{0, -0.8 - 0.1 * kG, 0}) < 1e-4);
    CHECK(glm::distance(lab.spin(disc), Vec3{0, 5, 0}) < 1e-3);
}

TEST_CASE("a body of many parts that is let go 1 mm clear of a rim falls freely") {
    const double height = GENERATE(0.001, 0.003, 0.005, 0.009);
    const Shape half = box({0.04, 0.01, 0.04});
    Lab lab;
    lab.add(fixedBox({0.1, 0.1, 0.1}, {0.091, -0.05, 0}));
    const BodyId body =
        lab.add({.shape = compound({{half, {-0.02, 0.005, 0}}, {half, {0.02, 0.005, 0}}}), .position = {0, height, 0}});
    lab.run(0.1);
    CHECK(glm::distance(lab.velocity(body), Vec3{0, -0.1 * kG, 0}) < 1e-4);
    CHECK(glm::length(lab.spin(body)) < 1e-3);
}

TEST_CASE("a round vase stands upright on its flat sole") {
    const Quat turn = GENERATE(Quat(kNoRotation), rotationBy({0.3, 0.6, 0.9}));
    Outline profile{{0, 0}};
    for (int i = 0; i <= 24; ++i)
        profile.emplace_back(0.12 + 0.25 * std::sin(0.1 * i), 0.25 - 0.25 * std::cos(0.1 * i));
    profile.insert(profile.end(), {{0.1, 0.6}, {0.15, 1}, {0, 1}});
    Lab lab;
    lab.add(ground());
    const BodyId vase = lab.add(
        {.shape = mesh(joined({spun(profile, 64)}, {.orientation = turn})), .orientation = glm::conjugate(turn)});
    lab.run(2);
    CHECK(glm::distance(lab.pose(vase).orientation * turn * Vec3{0, 1, 0}, Vec3{0, 1, 0}) < 0.002);
    CHECK(lab.pose(vase).position.y == within(0.001, 0));
}
