// The material of soft solids, against the theory of elasticity.
#include "deformables.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr double kPoisson = 0.35;

/// A metre cube, made from triangles as a dropped file is.
BodyDef cube(double softness, const Vec3& position) { return jelly(mesh(boxMesh(Vec3{1})), softness, position); }

double strainOnLanding(double softness, double rate = 60) {
    Lab lab{Settings{.rate = rate, .sleep = false, .threads = 1}};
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

/// The part of its height that a metre cube on ice loses under a plate that presses it with `force` (N).
double squashUnder(double force) {
    Lab lab{kWeightless};
    lab.addAll({ground(0), jelly(box(Vec3{1}), 1, {0, 0.5, 0})});
    const BodyId press = lab.add(
        {.shape = box({2, 0.4, 2}), .position = {0, 1.2, 0}, .friction = 0, .damping = 10, .force = {0, -force, 0}});
    lab.join({.type = JointType::Slider, .a = press});
    lab.run(3);
    return 1.2 - lab.center(press).y;
}

/// m by which the middle of `beam`, which lies along x on y = 0, sinks between two rails `span` apart.
double sagBetweenRails(BodyDef beam, double span) {
    constexpr double kRadius = 0.02;
    Lab lab;
    lab.addAll({rail(kRadius, {-span / 2, -kRadius, 0}, 0), rail(kRadius, {span / 2, -kRadius, 0}, 0)});
    beam.damping = 6;
    lab.add(beam);
    const auto bow = [&] { return (topAt(lab, -span / 2, 0) + topAt(lab, span / 2, 0)) / 2 - topAt(lab, 0, 0); };
    lab.run(4);
    return bow();
}

/// Euler-Bernoulli's sag (m) for a beam of `length` on two supports. `gyrationSquared` (m²) is its section's I / A.
double sagInTheory(double softness, double length, double span, double gyrationSquared) {
    const double overhang = (length - span) / 2;
    return kDensity * kG * square(span) * (5 * square(span) - 24 * square(overhang)) /
           (384 * modulusOf(softness, length) * gyrationSquared);
}

}  // namespace

TEST_CASE("a resting cube of any size and density is squashed by its softness squared, in percent", "[kModulusScale]") {
    const auto [size, density, softness, rate] = GENERATE(table<double, double, double, double>(
        {{0.12, 2000, 1, 60}, {1, 30, 1, 60}, {8, 7000, 1, 60}, {1, 1000, 0.5, 30}, {0.5, 1000, 2, 240}}));
    CAPTURE(size, softness);
    Lab lab{Settings{.rate = rate, .sleep = false, .threads = 1}};
    lab.add(ground(0));
    BodyDef def = jelly(box(Vec3{size}), softness, {0, size / 2, 0});
    def.density = density;
    lab.add(def);
    lab.run(6 * std::sqrt(size));
    CHECK(100 * (1 - topAt(lab, 0, 0) / size) == withinPercent(15, square(softness)));
}

TEST_CASE("a cube between smooth plates obeys Hooke's law, and stiffens when it is squashed far",
          "[kShearModulus][kStrainHardening][kMaxwellTime]") {
    const double modulus = modulusOf(1, 1);
    CHECK(squashUnder(0.02 * modulus) == withinPercent(5, 0.02));
    // Rubber (neo-Hookean) loses 0.22 of its height under this load.
    CHECK(squashUnder(0.3 * modulus) == withinPercent(15, 0.22));
}

TEST_CASE("a plank on two rails sags as Euler and Bernoulli say, however thin", "[kMaxCellAspect]") {
    const auto [thickness, softness] = GENERATE(table<double, double>({{0.12, 0.3}, {0.04, 0.1}, {0.015, 0.04}}));
    CAPTURE(thickness);
    const BodyDef plank = jelly(box({1.6, thickness, 0.15}), softness, {0, thickness / 2, 0});
    CHECK(sagBetweenRails(plank, 1.4) == withinPercent(10, sagInTheory(softness, 1.6, 1.4, square(thickness) / 12)));
}

TEST_CASE("a beam's sag follows its section, and not its mesh or resolution") {
    constexpr double kLength = 2.4, kSpan = 2.2, kDepth = 0.16, kSoftness = 0.3;
    const Vec3 size{kLength, kDepth, kDepth};
    const Quat askew = rotationBy({0.4, 0.7, -0.3});
    BodyDef beam = jelly(box(size), kSoftness, {0, kDepth / 2, 0});
    double gyrationSquared = square(kDepth) / 12;
    SECTION("a fine box") { beam.resolution = 30; }
    SECTION("a mesh that lies askew in its file") {
        beam.shape = mesh(joined({boxMesh(size)}, {.orientation = askew}));
        beam.orientation = glm::conjugate(askew);
    }
    SECTION("two halves") {
        const Shape half = box({kLength / 2, kDepth, kDepth});
        beam.shape = compound({{half, kX * (kLength / 4)}, {half, kX * (-kLength / 4)}});
    }
    SECTION("a round bar") {
        beam.shape = cylinder(kDepth / 2, kLength);
        beam.orientation = rotationBy(kZ * (kPi / 2));
        gyrationSquared = square(kDepth) / 16;
    }
    // The softness goes with the longest side of the bounds, in the shape's own frame.
    World gauge({.threads = 1});
    beam.softness *= std::sqrt(largest(extentOf(gauge, gauge.add({.shape = beam.shape}))) / kLength);
    CHECK(sagBetweenRails(beam, kSpan) == withinPercent(10, sagInTheory(kSoftness, kLength, kSpan, gyrationSquared)));
}

TEST_CASE("a stiff beam on two rails does not sag") {
    CHECK(sagBetweenRails(jelly(box({3.2, 0.3, 0.5}), 0, {0, 0.15, 0}), 2.6) == within(1e-4, 0));
}

TEST_CASE("a welded cantilever droops along Timoshenko's curve") {
    constexpr double kLength = 1.5, kDepth = 0.1, kSoftness = 0.08;
    BodyDef def = jelly(box({kLength, kDepth, kDepth}), kSoftness, kX * (kLength / 2));
    def.resolution = GENERATE(std::optional<int>{}, std::optional<int>{30});
    def.damping = 8;
    CAPTURE(def.resolution.value_or(0));
    Lab lab;
    lab.join({.type = JointType::Fixed, .a = lab.add(def)});
    lab.run(3);
    const double load = kDensity * kG / modulusOf(kSoftness, kLength);
    for (const double x : {0.7 * kLength, 0.98 * kLength}) {
        const double bending = load * square(x / kDepth) * (6 * square(kLength) - 4 * kLength * x + square(x)) / 2;
        const double shear = load * 2 * (1 + kPoisson) * 1.2 * x * (kLength - x / 2);
        // The weld holds about half the depth of the beam's length, which takes 13% off the droop.
        CHECK(kDepth / 2 - topAt(lab, x, 0) == withinPercent(20, bending + shear));
    }
}

TEST_CASE("a ball dents a deep jelly as Hertz says") {
    constexpr double kRadius = 0.25, kDent = 0.03;
    const double modulus = modulusOf(1, 1.2) / (1 - square(kPoisson));
    BodyDef slab = jelly(box({1.2, 0.9, 1.2}), 1, {0, 0.45, 0});
    slab.resolution = 16;
    Lab lab{kWeightless};
    lab.addAll({ground(), slab});
    const BodyId ball = lab.add({.shape = sphere(kRadius),
                                 .position = {0, 0.9 + kRadius, 0},
                                 .damping = 20,
                                 .force = -kY * (4.0 / 3 * modulus * std::sqrt(kRadius) * std::pow(kDent, 1.5))});
    lab.run(1.5);
    CHECK(0.9 + kRadius - lab.center(ball).y == withinPercent(20, kDent));
}

TEST_CASE("a soft ball flattens under its own weight as Hertz says") {
    constexpr double kRadius = 0.3;
    BodyDef def = jelly(sphere(kRadius), 1, {0, kRadius, 0});
    def.resolution = 10;
    Lab lab;
    lab.add(ground());
    const BodyId ball = lab.add(def);
    lab.run(2);
    const double modulus = modulusOf(1, 2 * kRadius) / (1 - square(kPoisson));
    const double dent = std::pow(3 * lab.state(ball).mass * kG / (4 * modulus * std::sqrt(kRadius)), 2.0 / 3);
    CHECK(kRadius - lab.center(ball).y == withinPercent(25, dent));
}

TEST_CASE("the flat top of a resting jelly stays flat") {
    Lab lab;
    lab.addAll({ground(), jelly(box({1.4, 0.4, 0.9}), 0.5, {0, 0.2, 0})});
    lab.run(2);
    Dice dice(7);
    for (int i = 0; i < 20; ++i) {
        const Vec3 spot = dice.vector(-0.4, 0.4);
        CHECK(topAt(lab, spot.x, spot.z) == within(2e-4, topAt(lab, 0, 0)));
    }
}

TEST_CASE("a jelly keeps its spin and its angular momentum") {
    const double softness = GENERATE(0.2, 1.0, 3.0);
    CAPTURE(softness);
    Lab lab{kWeightless};
    const BodyId body = lab.add(jelly(box({0.8, 0.4, 0.6}), softness));
    lab.setVelocity(body, Vec3{0}, kY * 3.0);
    const Vec3 before = debug::totals(lab).angularMomentum;
    lab.run(10);
    CHECK(glm::distance(debug::totals(lab).angularMomentum, before) < 0.01 * glm::length(before));
    // It swells by ρ ω² r² / E, which at softness 3 is under 2%.
    CHECK(lab.spin(body).y == withinPercent(3, 3));
}

TEST_CASE("a jelly that spins fast enough to stretch does not spin itself up") {
    const double softness = GENERATE(0.7, 2.0);
    const double spin = GENERATE(50.0, 200.0);
    CAPTURE(softness, spin);
    Lab lab{kWeightless};
    const BodyId body = lab.add(jelly(box(Vec3{0.5}), softness));
    lab.setVelocity(body, Vec3{0}, Vec3{0.1, 0.2, 1} * spin);
    const Vec3 before = debug::totals(lab).angularMomentum;
    lab.run(2);
    CHECK(glm::distance(debug::totals(lab).angularMomentum, before) < 0.01 * glm::length(before));
}

TEST_CASE("a jelly that is struck in free flight keeps its momentum, gains no energy, and stops ringing") {
    Lab lab{kWeightless};
    const BodyId body = lab.add(jelly(box({0.9, 0.5, 0.6}), GENERATE(0.5, 3.0)));
    lab.applyImpulse(body, kX * -60.0, Vec3{0.45, 0, 0});
    CHECK(energyGain(lab, 8) < 0.01);
    CHECK(glm::distance(debug::totals(lab).momentum, kX * -60.0) < 0.01);
    CHECK(strain(lab, body) < 0.002);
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

TEST_CASE("a jelly dropped from 10 m, any way up, does not turn inside out") {
    Dice dice(7);
    for (int drop = 0; drop < 10; ++drop) {
        CAPTURE(drop);
        BodyDef def = cube(drop % 2 == 0 ? 1 : 3, {0, 10, 0});
        def.orientation = dice.rotation();
        Lab lab;
        lab.add(ground());
        const BodyId body = lab.add(def);
        const std::vector<Vec3> before = lab.points(body);
        lab.run(5);
        CHECK_FALSE(isInsideOut(before, lab.points(body)));
        lab.setPose(body, {kY * 1000.0});
        lab.run(4);
        CHECK(strain(lab, body) < 0.02);
    }
}

TEST_CASE("a body that is squashed flat stays between the plates, and recovers") {
    const bool round = GENERATE(false, true);
    CAPTURE(round);
    Lab lab{kWeightless};
    lab.add(ground(0.1));
    const BodyId body = lab.add(jelly(round ? sphere(0.3) : box(Vec3{0.6}), 2, {0, 0.3, 0}));
    const std::vector<Vec3> before = lab.points(body);
    const BodyId press = lab.add(
        {.type = BodyType::Kinematic, .shape = box({5, 1, 5}), .position = {0, 1.1, 0}, .velocity = {0, -0.5, 0}});
    CHECK(lab.peak(1, [&] {
        return worse(-lab.bounds(body).low.y, lab.bounds(body).high.y - lab.bounds(press).low.y);
    }) < 0.01);
    CHECK(extentOf(lab, body).y < 0.12);
    lab.setVelocity(press, {0, 2, 0});
    lab.run(5);
    CHECK_FALSE(isInsideOut(before, lab.points(body)));
    CHECK(strain(lab, body) < 0.01);
}

TEST_CASE("a body that starts with no thickness at all takes its shape again") {
    BodyDef def = jelly(box(Vec3{1}), GENERATE(1.0, 3.0));
    for (const double x : {-0.5, 0.5}) {
        for (const double y : {-0.5, 0.5}) {
            for (const double z : {-0.5, 0.5}) def.deformation.push_back({.point = {x, y, z}, .offset = {0, -y, 0}});
        }
    }
    Lab lab{kWeightless};
    const BodyId body = lab.add(def);
    REQUIRE(extentOf(lab, body).y < 0.05);
    lab.run(8);
    CHECK(strain(lab, body) < 0.01);
}

TEST_CASE("a nearly stiff body that starts squashed springs back at once", "[kMinSoftness]") {
    BodyDef def = jelly(box(Vec3{1}), GENERATE(1e-30, 1e-12, 0.01));
    for (const double x : {-0.5, 0.5}) {
        for (const double y : {-0.5, 0.5}) {
            for (const double z : {-0.5, 0.5})
                def.deformation.push_back({.point = {x, y, z}, .offset = {0, -y / 10, 0}});
        }
    }
    Lab lab{kWeightless};
    const BodyId body = lab.add(def);
    lab.run(0.1);
    CHECK(extentOf(lab, body).y == withinPercent(0.1, 1));
    lab.run(0.2);
    CHECK(lab.energy() < 1e-3);
}

TEST_CASE("a rod that is too stiff for the limit on substeps still straightens") {
    BodyDef def = jelly(box({1, 0.05, 0.05}), 0.001);
    for (int i = -5; i <= 5; ++i) {
        const double x = 0.1 * i;
        for (const Vec3& point : {Vec3{x, -0.025, 0.025}, Vec3{x, 0.025, 0.025}, Vec3{x, 0, -0.025}})
            def.deformation.push_back({.point = point, .offset = {-0.08 * x * point.y, 0.04 * x * x, 0}});
    }
    Lab lab{kWeightless};
    const BodyId rod = lab.add(def);
    lab.run(0.8);
    CHECK(extentOf(lab, rod).y == within(0.002, 0.05));
}

TEST_CASE("gelatine wobbles on, but internal friction ends a faint quiver", "[kRubbingSpeed][kRubbingDamping]") {
    const auto energyLeft = [](double speed) {
        BodyDef def = jelly(box(Vec3{1}), 3);
        for (const double y : {-0.5, 0.5}) {
            for (const Vec3& point : {Vec3{-0.5, y, 0.5}, Vec3{0.5, y, 0.5}, Vec3{0, y, -0.5}})
                def.deformation.push_back({.point = point, .velocity = kY * (2 * y * speed)});
        }
        Lab lab{kWeightless};
        lab.add(def);
        const double start = lab.energy();
        lab.run(0.2);
        return lab.energy() / start;
    };
    CHECK(energyLeft(0.5) > 0.1);
    CHECK(energyLeft(0.005) < 0.02);
}

TEST_CASE("a resting skeleton settles when it is made soft, and stands up when it is made stiff") {
    Lab lab{Settings{.threads = 1}};
    lab.add(ground(0));
    const BodyId body = lab.add(cube(0, {0, 0.5, 0}));
    lab.run(2);
    for (const double softness : {1.0, 0.0, 1.0}) {
        CAPTURE(softness);
        lab.setSoftness(body, softness);
        CHECK(lab.peak(3, [&] { return lab.speed(body); }) < 0.5);
        CHECK(1 - (topAt(lab, 0, 0) - lab.bounds(body).low.y) == within(0.002 * softness + 1e-4, 0.01 * softness));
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
