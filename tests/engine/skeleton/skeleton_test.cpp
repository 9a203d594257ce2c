// Skeletons from stone to jelly. The stiff ones also share the rigid bodies' tests.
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

double heightOf(const std::vector<Vec3>& points) {
    return greatest(points, [](const Vec3& p) { return p.y; }) + greatest(points, [](const Vec3& p) { return -p.y; });
}

double strainOnLanding(double softness, double rate = 60) {
    Lab lab{Settings{.rate = rate, .sleep = false}};
    lab.add(ground());
    const BodyId body = lab.add(cube(softness, {0, 2.3, 0}));
    return lab.peak(1.5, [&] { return strain(lab, body); });
}

/// Whether the linear map that best takes `before` to `after` is a reflection.
bool isInsideOut(const std::vector<Vec3>& before, const std::vector<Vec3>& after) {
    Mat3 covariance{0};
    for (std::size_t i = 0; i < before.size(); ++i)
        covariance += glm::outerProduct(after[i] - after[0], before[i] - before[0]);
    return glm::determinant(covariance) <= 0;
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

TEST_CASE("the softer a skeleton, the more a landing squashes it, at any step rate") {
    double previous = strainOnLanding(0);
    CHECK(previous < 0.01);
    for (const double softness : {0.25, 0.5, 1.0}) {
        const double next = strainOnLanding(softness);
        CHECK(next > 1.2 * previous);
        previous = next;
    }
    CHECK(previous > 0.1);
    CHECK(strainOnLanding(1, 240) == withinPercent(25, previous));
}

TEST_CASE("a resting jelly of any size and density is squashed by about one percent") {
    const auto [size, density] = GENERATE(table<double, double>({{0.12, 2000}, {1, 30}, {8, 7000}}));
    CAPTURE(size);
    Lab lab;
    lab.add(ground());
    const BodyId jelly = lab.add({.type = BodyType::Skeleton,
                                  .shape = box(Vec3{size}),
                                  .position = {0, size / 2, 0},
                                  .density = density,
                                  .softness = 1});
    lab.run(8);
    const double squash = 1 - heightOf(lab.points(jelly)) / size;
    CHECK(squash > 0.01 / 2.5);
    CHECK(squash < 0.01 * 2.5);
}

TEST_CASE("two jellies that collide squash, recover and keep their momentum") {
    Lab lab{kWeightless};
    const BodyId a = lab.add(cube(1, {0, 0, -1}, {0, 0, 6}));
    const BodyId b = lab.add(cube(1, {0.25, -0.2, 1}, {0, 0, -4}));
    SECTION("squash") {
        CHECK(lab.peak(1, [&] { return std::min(strain(lab, a), strain(lab, b)); }) > 0.05);
    }
    SECTION("recover") {
        CHECK(lab.trough(6, [&] { return glm::distance(lab.center(a), lab.center(b)); }) > 0.4);
        CHECK(worse(strain(lab, a), strain(lab, b)) < 0.01);
        CHECK(glm::distance(lab.velocity(a) + lab.velocity(b), Vec3{0, 0, 6 - 4}) < 0.01);
    }
}

TEST_CASE("rolling resistance stops a soft ball where it would a stiff one") {
    Lab lab;
    lab.add(ground());
    const BodyId ball = lab.add({.type = BodyType::Skeleton,
                                 .shape = sphere(0.5),
                                 .position = {0, 0.5, 0},
                                 .velocity = {2, 0, 0},
                                 .angularVelocity = {0, 0, -4},
                                 .rollingResistance = 0.1,
                                 .softness = 0.3});
    lab.run(5);
    const double distance = 2 * 2 / (2 * 0.1 * 9.81 / 1.4);
    CHECK(std::abs(lab.center(ball).x / distance - 1) < 0.1);
    CHECK(glm::length(lab.velocity(ball)) < 0.01);
}

TEST_CASE("a jelly dropped from 10 m, any way up, does not turn inside out") {
    Dice dice(7);
    for (int drop = 0; drop < 10; ++drop) {
        CAPTURE(drop);
        BodyDef def = cube(1, {0, 10, 0});
        def.orientation = dice.rotation();
        Lab lab;
        lab.add(ground());
        const BodyId jelly = lab.add(def);
        const std::vector<Vec3> before = lab.points(jelly);
        lab.run(8);
        CHECK_FALSE(isInsideOut(before, lab.points(jelly)));
        CHECK(strain(lab, jelly) < 0.12);
    }
}

TEST_CASE("stacked jellies fall asleep, with the lowest squashed the most") {
    Lab lab{Settings{}};
    lab.add(ground());
    const std::vector<BodyId> jellies = lab.addAll(tower(3, cube(0.5, Vec3{0})));
    lab.run(15);
    CHECK(lab.center(jellies.back()).y == within(0.1, 2.5));
    CHECK(strain(lab, jellies.front()) > strain(lab, jellies.back()));
    for (const BodyId jelly : jellies) CHECK(lab.state(jelly).asleep);
}

TEST_CASE("a beam across two posts sags only if it is soft") {
    const auto sag = [](double softness) {
        Lab lab;
        lab.addAll({fixedBox({1, 1, 0.4}, {0, -0.5, -1.3}), fixedBox({1, 1, 0.4}, {0, -0.5, 1.3})});
        const BodyId beam = lab.add({.type = BodyType::Skeleton,
                                     .shape = box({0.5, 0.3, 3.2}),
                                     .position = {0, 0.15, 0},
                                     .softness = softness});
        lab.run(5);
        return greatest(lab.points(beam), [](const Vec3& p) { return -p.y; });
    };
    CHECK(sag(0) < 0.01);
    const double soft = sag(0.7);
    CHECK(soft > 0.02);
    CHECK(soft < 0.5);
}

TEST_CASE("a resting skeleton settles when it is made soft, and stands up when it is made stiff") {
    Lab lab{Settings{}};
    lab.add(ground());
    const BodyId body = lab.add(cube(0, {0, 0.5, 0}));
    lab.run(2);
    for (const double softness : {1.0, 0.0, 1.0}) {
        CAPTURE(softness);
        lab.setSoftness(body, softness);
        CHECK(lab.peak(3, [&] { return lab.speed(body); }) < 0.5);
        const double squash = 1 - heightOf(lab.points(body));
        CHECK(squash >= 0.01 * softness / 2.5 - 1e-4);
        CHECK(squash <= 0.01 * softness * 2.5 + 1e-4);
    }
}

TEST_CASE("a change of softness in flight keeps the body's motion") {
    const Vec3 velocity{1, 2, 3};
    const Vec3 spin{0, 1.5, 0};
    Lab lab{kWeightless};
    const BodyId body = lab.add(cube(0, Vec3{0}));
    lab.setVelocity(body, velocity, spin);
    for (const double softness : {0.8, 0.3, 0.0}) {
        lab.run(0.5);
        lab.setSoftness(body, softness);
    }
    lab.run(0.5);
    CHECK(glm::distance(lab.center(body), velocity * 2.0) < 0.001);
    CHECK(glm::distance(lab.spin(body), spin) < 0.01 * glm::length(spin));
}

TEST_CASE("a stack settles on a block whose type and shape are changed under it") {
    Lab lab{Settings{}};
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
