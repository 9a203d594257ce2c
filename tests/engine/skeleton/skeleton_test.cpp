// What skeletons of any softness share. Stiff ones also take the rigid bodies' tests, and soft ones those in
// deformable/.
#include "support/lab.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// A metre cube, made from triangles as a dropped file is.
BodyDef cube(double softness, const Vec3& position, const Vec3& velocity = Vec3{0}) {
    return {.type = BodyType::Skeleton,
            .shape = mesh(boxMesh(Vec3{1})),
            .position = position,
            .velocity = velocity,
            .softness = softness};
}

}  // namespace

TEST_CASE("a skeleton's particles have the mass, centre and inertia of the solid") {
    const Vec3 size{0.6, 1.8, 1};
    const Vec3 center{-2, 1, 4};
    Lab lab;
    const ParticleCloud cloud =
        lab.particles(lab.add({.type = BodyType::Skeleton, .shape = box(size), .position = center, .mass = 12}));
    double mass = 0;
    Vec3 moment{0};
    Vec3 inertia{0};
    for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
        const Vec3 arm = cloud.positions[i] - center;
        mass += cloud.masses[i];
        moment += cloud.masses[i] * arm;
        inertia += cloud.masses[i] * (lengthSquared(arm) - arm * arm);
        CHECK(cloud.masses[i] > 0);
        CHECK(std::ranges::count_if(cloud.links, [&](const Link& link) { return link.a == i || link.b == i; }) >= 3);
    }
    CHECK(mass == withinPercent(0.01, 12));
    CHECK(glm::length(moment) / mass < 0.001);
    for (int axis = 0; axis < 3; ++axis)
        CHECK(inertia[axis] == withinPercent(3, lengthSquared(size) - square(size[axis])));
}

TEST_CASE("a stiff cube keeps its spin and its shape") {
    const Vec3 spin{-2, 1, 5};
    Lab lab{kWeightless};
    const BodyId body = lab.add(cube(0, Vec3{0}));
    lab.setVelocity(body, Vec3{0}, spin);
    CHECK(lab.peak(10, [&] { return strain(lab, body); }) < 0.002);
    CHECK(glm::distance(lab.spin(body), spin) < 0.01 * glm::length(spin));
}

TEST_CASE("no particle of a fast skeleton passes a thin wall") {
    const double softness = GENERATE(0.0, 0.5, 1.0);
    CAPTURE(softness);
    Lab lab{kWeightless};
    lab.add(thinWall());
    const BodyId body = lab.add(cube(softness, {-9.4, 0, 0}, {100, 0, 0}));
    CHECK(lab.peak(0.5, [&] { return greatest(lab.points(body), [](const Vec3& p) { return p.x; }); }) < 0.05);
}

TEST_CASE("a stack settles on a block whose type and shape are changed under it") {
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    const std::vector<BodyId> blocks = lab.addAll(tower(2));
    lab.run(2);
    BodyDef def = lab.describe(blocks.front());
    def.type = BodyType::Skeleton;
    def.softness = GENERATE(0.0, 0.3);
    def.shape = box({1.2, 0.6, 1.2});
    lab.change(blocks.front(), def);
    lab.run(4);
    CHECK(lab.center(blocks.front()).y == within(0.01, 0.3));
    CHECK(lab.center(blocks.back()).y == within(0.02, 0.6 + 0.5));
}
