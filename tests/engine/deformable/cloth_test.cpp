// Cloth as a surface that keeps its length, bends by its bending length, and lets nothing through.
#include <sinew/cloth.hpp>
#include <sinew/files.hpp>

#include "deformables.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

bool pierces(const Vec3& from, const Vec3& to, const std::array<Vec3, 3>& corners) {
    const auto side = [](const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
        return glm::dot(glm::cross(b - a, c - a), d - a);
    };
    const auto& [a, b, c] = corners;
    const Vec3 turns{side(from, to, a, b), side(from, to, b, c), side(from, to, c, a)};
    return side(a, b, c, from) * side(a, b, c, to) < 0 && (smallest(turns) > 0 || largest(turns) < 0);
}

/// How many links of `linked` pass through a face of `faced`, which may be the same body.
int crossings(const World& world, BodyId linked, BodyId faced) {
    const ParticleCloud threads = world.particles(linked);
    const std::vector<Vec3> points = world.particles(faced).positions;
    int count = 0;
    for (const auto& face : world.describe(faced).faces) {
        const std::array corners{points[face[0]], points[face[1]], points[face[2]]};
        const double size = glm::distance(corners[0], corners[1]) + glm::distance(corners[0], corners[2]);
        for (const Link& link : threads.links) {
            const Vec3& from = threads.positions[link.a];
            if (lengthSquared(from - corners[0]) > square(size + 1.1 * *link.length)) continue;
            if (linked == faced && std::ranges::any_of(face, [&](auto i) { return i == link.a || i == link.b; }))
                continue;
            count += pierces(from, threads.positions[link.b], corners) ? 1 : 0;
        }
    }
    return count;
}

}  // namespace

TEST_CASE("a cloth drapes over a ball without stretching or sinking in") {
    const Vec3 center{0, 0.6, 0};
    BodyDef def = sheet(19, 1.8, {0, 1.35, 0});
    def.radius = 0.03;
    const bool isNet = GENERATE(false, true);
    CAPTURE(isNet);
    if (isNet) def.faces.clear();
    Lab lab;
    lab.addAll({ground(), {.type = BodyType::Static, .shape = sphere(0.6), .position = center}});
    const BodyId cloth = lab.add(def);
    lab.run(3);
    const std::vector<Vec3> points = lab.points(cloth);
    CHECK(greatest(points, [&](const Vec3& p) { return 0.63 - glm::distance(p, center); }) < 0.01);
    CHECK(greatest(points, [](const Vec3& p) { return p.y; }) == within(0.02, 1.23));
    CHECK(points.front().y < center.y);
    CHECK(strain(lab, cloth) < 0.02);
}

TEST_CASE("a cloth with a fan of links at each pole gains no energy as it lands and folds") {
    const auto [size, arealDensity] = GENERATE(std::pair(1.0, 0.2), std::pair(2.0, 3.0), std::pair(5.0, 3.0));
    CAPTURE(size);
    BodyDef def = clothFromMesh(loadMesh(SINEW_SOURCE_DIR "/models/bowl.obj", {.scale = size}),
                                {.position = {0, size / 2, 0}, .arealDensity = arealDensity});
    def.selfCollide = false;
    Lab lab;
    lab.add(ground());
    const BodyId cloth = lab.add(def);
    const auto energy = [&] { return debug::totals(lab).kineticEnergy + debug::totals(lab).potentialEnergy; };
    const double before = energy();
    double least = before;
    const auto rise = [&] {
        least = std::min(least, energy());
        return energy() - least;
    };
    CHECK(lab.peak(0.6 * std::sqrt(size), rise) < 0.01 * before);
    CHECK(energy() < 0.3 * before);
    // Its yarns buckle while it collapses, and then straighten.
    lab.run(0.4 * std::sqrt(size));
    CHECK(strain(lab, cloth) < 0.02);
}

TEST_CASE("a cloth of few contacts or many slides and bounces as the laws say") {
    // The wide kernels solve the contacts of the larger ones.
    const std::uint32_t side = GENERATE(4U, 9U, 23U);
    CAPTURE(side);
    BodyDef def = sheet(side, 1, kY * 0.008);
    // A bounce may start a substep short of the ground, which is 5 mm at this rate.
    Lab lab{Settings{.rate = 480}};
    lab.add(ground());
    SECTION("sliding") {
        const BodyId cloth = lab.add(def);
        lab.run(0.2);
        const Vec3 start = lab.center(cloth);
        lab.setVelocity(cloth, {1.2, 0, 1.6});
        lab.run(1);
        CHECK(glm::distance(start, lab.center(cloth)) == withinPercent(2, 2.0 * 2.0 / (2 * def.friction * kG)));
    }
    SECTION("bouncing") {
        def.restitution = 0.5;
        for (Particle& particle : def.particles) particle.position.y += 1;
        const BodyId cloth = lab.add(def);
        lab.run(0.5);
        CHECK(lab.peak(0.4, [&] { return lab.center(cloth).y; }) == withinPercent(3, 0.008 + 0.5 * 0.5));
    }
}

TEST_CASE("a cloth that is built through itself stays as it is") {
    const Mesh pane{{{-0.5, 0, -0.3}, {-0.5, 0, 0.3}, {0.5, 0, 0.3}, {0.5, 0, -0.3}}, {{0, 1, 2}, {0, 2, 3}}};
    const Mesh crossed = joined({pane}, {{0.013, 0.001, 0.02}, rotationBy({0, 0.2, GENERATE(0.0, 0.1, 1.2)})});
    Lab lab{kWeightless};
    const BodyId cloth = lab.add(clothFromMesh(mesh(joined({pane, crossed})), {.maxEdgeLength = 0.15}));
    const std::vector<Vec3> built = lab.points(cloth);
    lab.run(0.3);
    const std::vector<Vec3> now = lab.points(cloth);
    for (std::size_t i = 0; i < built.size(); ++i) REQUIRE(glm::distance(now[i], built[i]) < 1e-5);
}

TEST_CASE("a cloth lies its radius above the floor, weighs what it should, and falls asleep") {
    Lab lab{Settings{.threads = 1}};
    const BodyId floor = lab.add(ground());
    const BodyId cloth = lab.add(sheet(12, 1, {0, 0.2, 0}));
    lab.run(0.5);
    CHECK(loadOn(lab, floor) == withinPercent(2, 0.3 * kG));
    CHECK(fallsAsleep(lab, 2));
    CHECK(lab.center(cloth).y == within(0.001, 0.008));
}

TEST_CASE("a cloth on a slope obeys Coulomb's law") {
    constexpr double kSlope = 0.45;
    const double friction = GENERATE(0.0, 0.3, 0.6);
    CAPTURE(friction);
    Lab lab{Vec3{std::sin(kSlope), -std::cos(kSlope), 0} * kG};
    lab.add(ground(friction));
    BodyDef def = sheet(6, 0.5, {0, 0.008, 0});
    def.friction = friction;
    const BodyId cloth = lab.add(def);
    CHECK(lab.steadyAcceleration(cloth) ==
          within(0.05, kG * std::max(std::sin(kSlope) - friction * std::cos(kSlope), 0.0)));
    if (friction > std::tan(kSlope)) CHECK(lab.center(cloth).x < 0.002);
}

TEST_CASE("a cloth on a cloth that slowly tilts slips at the angle of friction", "[kMaxRestingDrift]") {
    constexpr double kFriction = 0.3, kSpin = 0.05;
    Lab lab;
    const BodyId plank = lab.add({.type = BodyType::Kinematic,
                                  .shape = box({3, 0.02, 3}),
                                  .position = -kY * 0.01,
                                  .angularVelocity = kZ * kSpin,
                                  .friction = 1});
    BodyDef lower = sheet(12, 1.5, kY * 0.008);
    lower.friction = 1;
    lab.add(lower);
    BodyDef upper = sheet(4, 0.3, {0.02, 0.024, 0.03});
    upper.friction = square(kFriction);
    const BodyId slider = lab.add(upper);
    const auto slip = [&] { return 0.02 - toLocal(lab.pose(plank), lab.center(slider)).x; };
    lab.run((std::atan(kFriction) - 0.05) / kSpin);
    // Friction acts on a cloth's middle, so the layers stay plumb, and do not lean with the plank.
    CHECK(slip() == within(0.002, -0.024 * std::sin(kSpin * lab.time())));
    // Even if it starts 0.04 rad late, it then gains g x 0.04 in each second.
    lab.run(0.09 / kSpin + 0.5);
    CHECK(slip() > kG * 0.04 * square(0.5) / 2);
}

TEST_CASE("marbles stay on a cloth whose weave is far wider than they are") {
    Lab lab;
    lab.add(hammock(6, 2, Vec3{0}));
    Dice dice(7);
    std::vector<BodyId> marbles;
    for (int i = 0; i < 10; ++i) {
        const Vec3 spot = dice.vector(-0.6, 0.6);
        marbles.push_back(lab.add({.shape = sphere(0.015), .position = {spot.x, 0.3 + 0.2 * i, spot.z}, .mass = 0.03}));
    }
    CHECK(lab.peak(1.5, [&] { return greatest(marbles, [&](BodyId marble) { return -lab.center(marble).y; }); }) <
          0.15);
}

TEST_CASE("a cloth catches a ball, a crate or a jelly of many times its own mass") {
    BodyDef load{.shape = sphere(0.12), .position = {0.1, 0.6, -0.05}, .mass = 8};
    SECTION("ball") {}
    SECTION("crate") {
        load.shape = box(Vec3{0.25});
        load.orientation = rotationBy({0.5, 0.2, 0.7});
    }
    SECTION("jelly") {
        load.type = BodyType::Skeleton;
        load.softness = 1;
    }
    Lab lab;
    const BodyId cloth = lab.add(hammock(16, 1.5, Vec3{0}));
    const BodyId body = lab.add(load);
    // Threads that stretch by 2% let the middle sink by a tenth of the width.
    CHECK(lab.trough(1, [&] { return lab.center(body).y; }) > -0.15);
    CHECK(strain(lab, cloth) < 0.02);
}

TEST_CASE("a taut cloth throws no marble back faster than it came") {
    Dice dice(3);
    for (int shot = 0; shot < 100; ++shot) {
        const double speed = dice.between(2, 7);
        const double mass = std::pow(10, dice.between(-2, 0));
        CAPTURE(shot, speed, mass);
        Lab lab{kWeightless};
        lab.add(hammock(6, 1.6, Vec3{0}));
        const Vec3 start = dice.vector(-0.5, 0.5) * Vec3{1, 0.1, 1} + kY * 0.15;
        const BodyId marble =
            lab.add({.shape = sphere(0.025), .position = start, .velocity = -kY * speed, .mass = mass});
        const double energy = lab.energy();
        CHECK(lab.peak(0.2, [&] { return lab.energy(); }) <= 1.001 * energy);
        CHECK(lab.velocity(marble).y > -0.2 * speed);
    }
}

TEST_CASE("a cloth that lands flat rebounds by its restitution") {
    BodyDef def = sheet(4, 0.3, kY * 0.1);
    def.restitution = GENERATE(0.0, 0.4, 1.0);
    Lab lab{kWeightless};
    lab.add(ground());
    const BodyId cloth = lab.add(def);
    lab.setVelocity(cloth, kY * -2.0);
    lab.run(0.3);
    CHECK(lab.velocity(cloth).y == within(0.01, 2 * def.restitution));
}

TEST_CASE("a crate or a jelly of any weight rests on a cloth on the floor") {
    const double mass = GENERATE(3.0, 30.0, 300.0);
    const double softness = GENERATE(0.0, 1.0);
    const double x = GENERATE(0.01, 0.04);
    CAPTURE(mass, softness, x);
    Lab lab;
    lab.addAll({ground(), sheet(6, 0.6, kY * 0.008)});
    BodyDef def = jelly(box(Vec3{0.25}), softness, {x, 0.145, 0.02});
    def.mass = mass;
    const BodyId load = lab.add(def);
    lab.run(1);
    CHECK(lab.peak(0.2, [&] { return lab.speed(load); }) < 0.001);
    CHECK(lab.bounds(load).low.y > 0.01);
}

TEST_CASE("a cloth's yarns rub, so a slow ripple dies sooner than a fast one", "[kRubbingRate]") {
    const auto energyLeft = [](double speed) {
        BodyDef def = sheet(8, 0.7, Vec3{0});
        for (std::size_t i = 0; i < def.particles.size(); ++i)
            def.particles[i].velocity.y = (i + i / 8) % 2 == 0 ? speed : -speed;
        Lab lab{Settings{.gravity = kWeightless, .rate = 1200, .sleep = false, .threads = 1}};
        lab.add(def);
        const double start = lab.energy();
        lab.run(0.01);
        return lab.energy() / start;
    };
    CHECK(energyLeft(0.002) < energyLeft(0.2) / 2);
}

TEST_CASE("a shot carries a loose cloth along, with the momentum that it had") {
    const double speed = GENERATE(5.0, 60.0);
    CAPTURE(speed);
    Lab lab{kWeightless};
    const BodyId cloth = lab.add(sheet(9, 0.8, Vec3{0}));
    const BodyId shot =
        lab.add({.shape = sphere(0.03), .position = {0.03, 0.3, 0.04}, .velocity = {0, -speed, 0}, .mass = 0.1});
    const double start = lab.energy();
    CHECK(lab.peak(1.5 / speed + 0.1, [&] { return lab.energy(); }) <= 1.001 * start);
    CHECK(glm::distance(debug::totals(lab).momentum, -kY * (0.1 * speed)) < 0.001 * speed);
    CHECK(lab.velocity(cloth).y < -0.2 * speed);
    CHECK(lab.bounds(cloth).low.y < lab.center(shot).y);
}

TEST_CASE("a cloth hangs on a rail that is far thinner than its weave") {
    Lab lab;
    lab.add(rail(0.004, Vec3{0}));
    const BodyId cloth = lab.add(sheet(10, 1.2, {0, 0.15, 0}));
    lab.run(3);
    CHECK(lab.bounds(cloth).high.y == within(0.05, 0.05));
    CHECK(lab.bounds(cloth).low.y < -0.5);
}

TEST_CASE("a cloth that falls on a spike is not pierced") {
    Lab lab;
    lab.add({.type = BodyType::Static, .shape = hull({Vec3{0}, {0.1, -1, 0}, {-0.05, -1, 0.09}, {-0.05, -1, -0.09}})});
    const BodyId cloth = lab.add(sheet(10, 1, {0.02, 0.2, -0.01}));
    CHECK(lab.trough(1.5, [&] { return lab.bounds(cloth).high.y; }) > 0);
}

TEST_CASE("no part of a thrown cloth passes a thin wall") {
    const double speed = GENERATE(8.0, 60.0);
    CAPTURE(speed);
    Lab lab{kWeightless};
    lab.add(thinWall());
    const BodyId cloth = lab.add(weave(8, 8, {-1.5, 0, 0}, {0.06, 0.08, 0}, {0, 0, 0.1}));
    lab.setVelocity(cloth, kX * speed);
    CHECK(lab.peak(0.5, [&] { return lab.bounds(cloth).high.x; }) < 0);
}

TEST_CASE("two cloths that fall on a drum keep their order") {
    Lab lab;
    lab.add(rail(0.3, Vec3{0}));
    const BodyId under = lab.add(sheet(13, 1.3, {0, 0.35, 0}));
    const BodyId over = lab.add(sheet(10, 1.1, {0.02, 0.6, 0.03}));
    for (int look = 0; look < 10; ++look) {
        lab.run(0.2);
        REQUIRE(crossings(lab, over, under) + crossings(lab, under, over) == 0);
    }
    CHECK(lab.castRay({.origin = kY, .direction = -kY}).value().body == over);
}

TEST_CASE("a cloth that falls on its edge folds in layers, never through itself, and falls asleep") {
    BodyDef def = weave(6, 26, {0, 0.05, 0}, kZ * 0.06, kY * 0.06);
    for (Particle& particle : def.particles)
        particle.position.x = 0.04 * std::sin(7 * particle.position.y + 2 * particle.position.z);
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    const BodyId cloth = lab.add(def);
    for (int look = 0; look < 15; ++look) {
        lab.run(0.1);
        REQUIRE(crossings(lab, cloth, cloth) == 0);
    }
    CHECK(fallsAsleep(lab, 6));
    CHECK(crossings(lab, cloth, cloth) == 0);
    CHECK(lab.bounds(cloth).high.y > 2 * 2 * def.radius);
}

TEST_CASE("a flap lands on the rest of its cloth, unless that does not collide with itself") {
    BodyDef def = weave(5, 17, Vec3{0}, kX * 0.05, kZ * 0.05);
    for (Particle& particle : def.particles) {
        const double beyond = particle.position.z - 0.5;
        particle.pinned = beyond < 0.01;
        if (beyond > 0) particle.position = {particle.position.x, beyond * 0.6, 0.5 - beyond * 0.8};
    }
    const bool collides = GENERATE(true, false);
    if (!collides) def.selfCollide = false;
    Lab lab;
    const BodyId cloth = lab.add(def);
    const double lowest = lab.trough(1, [&] { return lab.points(cloth).back().y; });
    CHECK((collides ? lowest > 0.008 : lowest < -0.25));
}

TEST_CASE("Peirce's cantilever test measures the bending length, on any grid") {
    constexpr double kOverhang = 0.3;
    const auto [cells, bendingLength] = GENERATE(table<std::uint32_t, double>({{8, 0.15}, {16, 0.15}, {12, 0.1}}));
    CAPTURE(cells, bendingLength);
    // Two pinned rows are a clamp whose edge is midway between them.
    const double pitch = kOverhang / (cells + 0.5);
    BodyDef def = weave(5, cells + 2, -kX * (pitch / 2), kZ * pitch, kX * pitch);
    for (std::size_t i = 0; i < 10; ++i) def.particles[i].pinned = true;
    def.bendingLength = bendingLength;
    def.radius = 0.002;
    def.damping = 8;
    Lab lab;
    const BodyId strip = lab.add(def);
    lab.run(2);
    const Vec3 tip = lab.points(strip).at(def.particles.size() - 3);
    const double angle = std::atan2(-tip.y, tip.x);
    CHECK(kOverhang * std::cbrt(std::cos(angle / 2) / (8 * std::tan(angle))) == withinPercent(6, bendingLength));
}

TEST_CASE("a long curtain swings down and keeps its length within 2%, with no gain of energy") {
    constexpr std::uint32_t kColumns = 7;
    BodyDef def = weave(kColumns, 61, kY * 2.4, kZ * 0.04, kX * 0.04);
    for (std::size_t i = 0; i < kColumns; ++i) def.particles[i].pinned = true;
    Lab lab;
    const BodyId curtain = lab.add(def);
    const double start = lab.energy();
    double most = 0;
    CHECK(lab.peak(1.5, [&] {
        most = worse(most, lab.energy());
        return lengthOf(lab.points(curtain), kColumns / 2, kColumns);
    }) == withinPercent(2, 2.4));
    CHECK(most < 1.005 * start);
}

TEST_CASE("a fine cloth that hangs by two corners keeps the length of every thread") {
    constexpr std::uint32_t kSide = 24;
    BodyDef def = weave(kSide, kSide, Vec3{0}, kX * 0.04, Vec3{0, -0.032, 0.024});
    def.particles[0].pinned = def.particles[kSide - 1].pinned = true;
    def.damping = 3;
    Lab lab;
    const BodyId cloth = lab.add(def);
    lab.run(1.5);
    CHECK(strain(lab, cloth) < 0.02);
}
