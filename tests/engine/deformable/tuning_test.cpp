// Scenes of deformable bodies that go wrong without one constant of tuning.hpp. Each is tagged with that constant.
#include "deformables.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// Presses a soft block between smooth plates, with `load` x its Young's modulus. Returns each side over what it was.
Vec3 stretchUnderPress(const Vec3& size, double softness, double load, double seconds) {
    Lab lab{kWeightless};
    lab.add(ground(0));
    const BodyId block = lab.add(jelly(box(size), softness, kY * (size.y / 2)));
    const BodyId press = lab.add({.shape = box({6, 0.4, 6}),
                                  .position = kY * (size.y + 0.2),
                                  .mass = 1600,
                                  .friction = 0,
                                  .damping = 40,
                                  .force = -kY * (load * modulusOf(softness, largest(size)) * size.x * size.z)});
    lab.join({.type = JointType::Slider, .a = press});
    lab.run(seconds);
    const Vec3 extent = extentOf(lab, block);
    return Vec3{extent.x, lab.center(press).y - 0.2, extent.z} / size;
}

}  // namespace

TEST_CASE("a squashed cube bulges by Poisson's ratio", "[kPoissonRatio][kLameModulus]") {
    const Vec3 stretch = stretchUnderPress(Vec3{1}, 1, 0.02, 3);
    CHECK((stretch.x - 1) / (1 - stretch.y) == withinPercent(5, 0.35));
}

TEST_CASE("no load presses a jelly to nothing", "[kCrushedVolume][kCrushStiffness]") {
    const Vec3 stretch = stretchUnderPress(Vec3{1}, 3, 10, 1.5);
    CHECK(stretch.x * stretch.y * stretch.z > 0.25);
}

TEST_CASE("a thin soft mat is about as stiff across its thickness as Hooke's law says", "[kThinCellRate]") {
    constexpr double kLoad = 0.02;
    // Its few nodes are slow to spread, and one that cannot spread is 1.6 times as stiff.
    CHECK(1 - stretchUnderPress({1, 0.02, 1}, 3, kLoad, 1).y == withinPercent(50, kLoad));
}

TEST_CASE("a jelly gives back less of a hard blow than of a light one", "[kStrainDamping]") {
    const auto restitutionAt = [](double speed) {
        Lab lab{kWeightless};
        lab.add(ground(0));
        const BodyId body = lab.add(jelly(box(Vec3{1}), 2, kY * 0.51));
        lab.setVelocity(body, -kY * speed);
        lab.run(1);
        return lab.velocity(body).y / speed;
    };
    // With linear damping they would be equal.
    CHECK(restitutionAt(8) < 0.9 * restitutionAt(0.2));
}

TEST_CASE("a firm rod that starts bent straightens within a fifth of a second", "[kMaxDampingRatio]") {
    constexpr double kWidth = 0.05, kBow = 0.01;
    BodyDef def = jelly(box({1, kWidth, kWidth}), 0.02);
    for (int i = -5; i <= 5; ++i)
        def.deformation.push_back({.point = kX * (0.1 * i), .offset = kY * (kBow * square(i / 5.0))});
    Lab lab{kWeightless};
    const BodyId rod = lab.add(def);
    REQUIRE(extentOf(lab, rod).y > kWidth + 0.9 * kBow);
    lab.run(0.2);
    CHECK(extentOf(lab, rod).y == within(0.1 * kBow, kWidth));
}

TEST_CASE("a floppy rod that starts bent straightens within two of its periods", "[kRubbingRelaxation]") {
    constexpr double kWidth = 0.03, kBow = 0.01, kSoftness = 2;
    BodyDef def = jelly(box({1, kWidth, kWidth}), kSoftness);
    for (int i = -5; i <= 5; ++i)
        def.deformation.push_back({.point = kX * (0.1 * i), .offset = kY * (kBow * square(i / 5.0))});
    Lab lab{Settings{.gravity = kWeightless, .sleep = false}};
    const BodyId rod = lab.add(def);
    // A free beam's first mode has ω = 22.4 √(E I / (ρ A L⁴)).
    const double period = 2 * kPi / (22.4 * std::sqrt(modulusOf(kSoftness, 1) / kDensity * square(kWidth) / 12));
    lab.run(2 * period);
    CHECK(lab.peak(period, [&] { return extentOf(lab, rod).y; }) == within(0.05 * kBow, kWidth));
}

TEST_CASE("a few thin pins do not change how fast a jelly stops ringing") {
    const auto energyLeft = [](int pins) {
        std::vector<ShapePart> parts{{.shape = box(Vec3{1})}};
        for (int i = 0; i < pins; ++i)
            parts.push_back({.shape = box({0.02, 0.04, 0.02}), .position = {0.1 * i - 0.4, 0.5, 0}});
        BodyDef def = jelly(compound(parts), 1);
        for (const double x : {-0.5, 0.5}) {
            for (const Vec3& point : {Vec3{x, -0.5, 0.5}, Vec3{x, 0.5, 0.5}, Vec3{x, 0, -0.5}})
                def.deformation.push_back({.point = point, .velocity = kX * x});
        }
        Lab lab{kWeightless};
        lab.add(def);
        const double start = lab.energy();
        lab.run(0.1);
        return std::log(lab.energy() / start);
    };
    CHECK(energyLeft(8) == withinPercent(15, energyLeft(0)));
}

TEST_CASE("a corner that only just touches does not rattle beside one that is loaded", "[kSurfaceCushion]") {
    // Each stands on the rim of its foot at one small angle or another.
    for (int i = 0; i < 12; ++i) {
        CAPTURE(i);
        Dice dice(static_cast<std::uint32_t>(i));
        std::vector<Vec3> points(40);
        for (Vec3& point : points) point = dice.direction() * Vec3{0.5, 0.15, 0.5};
        Lab lab{Settings{.threads = 1}};
        lab.add(ground());
        lab.add(jelly(hull(points), 2, kY * 0.16));
        lab.add({.shape = box({0.5, 0.1, 0.5}), .position = kY * 0.37, .mass = 100});
        CHECK(fallsAsleep(lab, 8));
    }
}

TEST_CASE("welds on two faces of a soft cube leave what is between them free to stretch", "[kAnchorFraction]") {
    constexpr double kStrain = 0.01;
    BodyDef def = jelly(box(Vec3{1}), 1);
    def.resolution = 8;
    Lab lab{kWeightless};
    const BodyId cube = lab.add(def);
    const BodyId weight = lab.add({.shape = sphere(0.1),
                                   .position = -kY * 0.6,
                                   .mass = 100,
                                   .damping = 30,
                                   .force = -kY * (kStrain * modulusOf(1, 1))});
    lab.join({.type = JointType::Fixed, .a = cube, .anchor = kY * 0.5});
    lab.join({.type = JointType::Fixed, .a = cube, .b = weight, .anchor = -kY * 0.5});
    lab.run(1);
    // A load on part of a face stretches it more than one that is spread evenly.
    CHECK(-lab.center(weight).y - 0.6 > kStrain);
}

TEST_CASE("a jelly that starts stretched beyond all reason takes its shape again", "[kMaxOffsetSizes]") {
    BodyDef def = jelly(box(Vec3{1}), 1);
    for (const double x : {-0.5, 0.5}) def.deformation.push_back({.point = kX * x, .offset = kX * (1000 * x)});
    Lab lab{kWeightless};
    const BodyId body = lab.add(def);
    lab.run(3);
    CHECK(strain(lab, body) < 0.01);
}

TEST_CASE("the finest wrinkles of a limp cloth come to rest", "[kFoldDamping]") {
    constexpr std::uint32_t kSide = 8;
    BodyDef def = sheet(kSide, 0.7, Vec3{0});
    for (std::size_t i = 0; i < def.particles.size(); ++i)
        def.particles[i].velocity.y = (i + i / kSide) % 2 == 0 ? 0.02 : -0.02;
    Lab lab{kWeightless};
    lab.add(def);
    const double start = lab.energy();
    lab.run(0.5);
    CHECK(lab.energy() < 0.01 * start);
}

TEST_CASE("a particle that is whirled on a link keeps its distance and its energy", "[kMaxLinkTurn]") {
    constexpr double kLength = 0.1;
    BodyDef def = rope(2, kX * kLength);
    def.particles.back().velocity = kY * (kLength * GENERATE(100.0, 120.0));
    Lab lab{kWeightless};
    const BodyId sling = lab.add(def);
    const double start = lab.energy();
    CHECK(lab.peak(0.25, [&] { return strain(lab, sling); }) < 0.02);
    CHECK(lab.energy() == withinPercent(5, start));
}

TEST_CASE("a heavy crate comes to rest in a hammock", "[kMaxBiasRate]") {
    Lab lab;
    lab.add(hammock(6, 1, Vec3{0}));
    const BodyId crate =
        lab.add({.shape = box(Vec3{0.25}), .position = {0.01, 0.135, 0.02}, .mass = 200, .damping = 0.5});
    lab.run(2);
    CHECK(lab.peak(0.5, [&] { return lab.speed(crate); }) < 1e-3);
}

TEST_CASE("a crate rests on a light cloth on the ground", "[kRateHoldTime][kLoadRateBand]") {
    const double mass = GENERATE(8.0, 10.0, 12.0, 14.0, 16.0);
    CAPTURE(mass);
    Lab lab;
    lab.addAll({ground(), sheet(6, 0.6, kY * 0.008)});
    const BodyId crate = lab.add({.shape = box(Vec3{0.25}), .position = {0.01, 0.145, 0.02}, .mass = mass});
    lab.run(1);
    CHECK(lab.peak(0.5, [&] { return lab.speed(crate); }) < 1e-3);
}

TEST_CASE("a cloth that is jammed in a slot does not take all the substeps that it may", "[kMaxHeapRate]") {
    constexpr double kSlot = 0.012;  // m, three quarters of its thickness
    Lab lab;
    lab.addAll({ground(), fixedBox({2, 1, 2}, kY * (0.5 + kSlot)), sheet(3, 0.3, kY * (kSlot / 2))});
    lab.run(0.5);
    // No rate could open the slot.
    CHECK(debug::islands(lab).at(0).substeps * lab.settings().rate < lab.settings().maxSubstepRate / 4);
}

TEST_CASE("a cloth slides over a smooth cloth at a steady speed", "[kMaxRise]") {
    constexpr double kSpeed = 4;
    BodyDef track = weave(21, 6, {-1.5, 0.008, -0.375}, kX * 0.15, kZ * 0.15);
    track.friction = 0;
    for (Particle& particle : track.particles) particle.pinned = true;
    Lab lab;
    lab.add(track);
    const BodyId slider = lab.add(sheet(4, 0.3, {-1.1, 0.024, 0.01}));
    lab.run(0.2);
    lab.setVelocity(slider, kX * kSpeed);
    lab.run(0.5);
    CHECK(lab.velocity(slider).x == withinPercent(1, kSpeed));
}

TEST_CASE("a jelly, a cloth or a rope slides over smooth flush tiles at a steady speed", "[kFlushFraction]") {
    constexpr double kSpeed = 3;
    const std::size_t kind = GENERATE(0U, 1U, 2U);
    CAPTURE(kind);
    const std::array defs{jelly(box(Vec3{0.3}), 0.5, kY * 0.15), sheet(4, 0.3, kY * 0.008),
                          ropeThrough({{0, 0.01, 0}, {0.1, 0.01, 0}, {0.2, 0.01, 0}}, 0.01, 0.01)};
    Lab lab;
    for (int i = 0; i < 8; ++i) {
        BodyDef tile = fixedBox({0.5, 0.2, 2}, {0.5 * i, -0.1, 0});
        tile.friction = 0;
        lab.add(tile);
    }
    const BodyId slider = lab.add(defs.at(kind));
    lab.run(0.2);
    lab.setVelocity(slider, kX * kSpeed);
    lab.run(1);
    CHECK(lab.velocity(slider).x == withinPercent(1, kSpeed));
}

TEST_CASE("a cloth that is thicker than its weave still shears, and hangs long from a corner", "[kFaceClearance]") {
    constexpr double kSpacing = 0.05;
    const double side = kSpacing / std::numbers::sqrt2;
    BodyDef def = weave(6, 6, Vec3{0}, Vec3{side, -side, 0}, Vec3{-side, -side, 0});
    def.particles.front().pinned = true;
    def.radius = kSpacing;
    def.damping = 3;
    Lab lab;
    const BodyId cloth = lab.add(def);
    lab.run(1.5);
    // Between the diagonal of its square and the length of two sides, it is nearer the second.
    CHECK(-lab.points(cloth).back().y > (10 * side + 10 * kSpacing) / 2);
}

TEST_CASE("an elastic rope that is set down a millimetre above the ground rests", "[kMinSurfaceBounceSpeed]") {
    BodyDef def = ropeThrough({{0, 0.011, 0}, {0.1, 0.011, 0}}, 0.01, 0.01);
    def.restitution = 1;
    Lab lab;
    lab.add(ground());
    const BodyId line = lab.add(def);
    lab.run(0.05);
    CHECK(lab.peak(0.3, [&] { return lab.speed(line); }) < 1e-3);
}

TEST_CASE("a body does not fall asleep while a light part of it swings", "[kLocalSleepFactor]") {
    // A pendulum of a gram, beside a tonne that hangs still.
    BodyDef def = rope(2, {0.1, -0.5, 0}, 0.001);
    def.particles.push_back({.position = kZ, .pinned = true});
    def.particles.push_back({.position = kZ - kY, .mass = 1000});
    def.links.push_back({2, 3});
    Lab lab{Settings{.threads = 1}};
    lab.add(def);
    CHECK_FALSE(fallsAsleep(lab, 3));
}
