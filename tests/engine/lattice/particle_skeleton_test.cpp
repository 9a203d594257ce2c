// The particles and links that users see.
#include "engine/lattice/embedded.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("a box's particles are its nodes, with its inertia") {
    const Vec3 size{0.6, 1.8, 1};
    const Embedded body(box(size));
    const ParticleSkeleton& particles = body.particles;
    REQUIRE(particles.positions.size() == body.lattice.nodes.size());
    for (std::size_t i = 0; i < particles.positions.size(); ++i)
        REQUIRE(glm::distance(particles.positions[i], body.lattice.nodes[i]) < 1e-12);
    const Vec3 inertia = (lengthSquared(size) - size * size) / 12.0;
    const PointMoments moments = momentsOf(particles.positions, particles.massFractions);
    for (int axis = 0; axis < 3; ++axis) CHECK(moments.inertia[axis] == Approx(inertia[axis]).epsilon(0.01));
}

TEST_CASE("a sphere's particles lie within it, and have 2/5 m r²") {
    const ParticleSkeleton particles = Embedded(sphere(2)).particles;
    for (const Vec3& position : particles.positions) REQUIRE(glm::length(position) < 2 + 1e-9);
    const PointMoments moments = momentsOf(particles.positions, particles.massFractions);
    for (int axis = 0; axis < 3; ++axis) CHECK(moments.inertia[axis] == Approx(1.6).epsilon(0.01));
}

TEST_CASE("a simple proxy has a particle at each corner") {
    std::vector<Vec3> corners;
    for (int i = 0; i < 40; ++i) {
        const double height = (i + 0.5) / 20 - 1;
        const double across = std::sqrt(1 - height * height);
        corners.emplace_back(across * std::cos(2.4 * i), 0.5 * height, across * std::sin(2.4 * i));
    }
    const Embedded body(hull(corners), GENERATE(0, 1, 9));
    for (const Vec3& corner : corners) {
        REQUIRE(std::ranges::any_of(body.particles.positions,
                                    [&](const Vec3& p) { return glm::distance(body.inShape(p), corner) < 1e-9; }));
    }
}

TEST_CASE("no link crosses the gap of a hairpin") {
    const Embedded pin(hairpin(), GENERATE(0, 4, 7, 20));
    const double tolerance = 0.05 * pin.lattice.cellSize.x;
    for (const Link& link : pin.particles.links) {
        const Vec3 middle = pin.inShape((pin.particles.positions[link.a] + pin.particles.positions[link.b]) / 2.0);
        REQUIRE((middle.x < 0.2 + tolerance || std::abs(middle.y - 0.3) > 0.1 - tolerance));
    }
}

TEST_CASE("any shape of any size gets linked particles with its centre of mass") {
    const double size = GENERATE(0.001, 1.0, 100.0);
    const int resolution = GENERATE(0, 13);
    int index = 0;
    for (const Shape& shape : awkwardShapes(size)) {
        CAPTURE(size, resolution, index);
        ++index;
        const ParticleSkeleton particles = Embedded(shape, resolution).particles;
        const PointMoments moments = momentsOf(particles.positions, particles.massFractions);
        CHECK(moments.mass == Approx(1));
        CHECK(glm::length(moments.center) < 1e-4 * size);
        CHECK(std::ranges::min(particles.massFractions) > 0);
        std::vector<int> links(particles.positions.size());
        for (const Link& link : particles.links) {
            ++links[link.a];
            ++links[link.b];
        }
        CHECK(std::ranges::min(links) >= 3);
        CHECK(std::ranges::all_of(particles.links, [&](const Link& link) {
            const double length = glm::distance(particles.positions[link.a], particles.positions[link.b]);
            return length > 0 && link.length.value() == Approx(length);
        }));
    }
}
