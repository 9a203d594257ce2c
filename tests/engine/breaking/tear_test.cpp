// Soft solids, ropes and cloth that tear.
#include "breaking.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// Draws the ends of a bar along x apart, at half its length a second.
std::array<JointId, 2> pullApart(Lab& lab, const BodyDef& bar, double length) {
    const BodyId body = lab.add(bar);
    std::array<JointId, 2> welds;
    for (const int way : {-1, 1}) {
        const Vec3 out = kX * (way * length);
        const BodyId hand = lab.add(
            {.type = BodyType::Kinematic, .shape = box(Vec3{0.1}), .position = out * 2.0, .velocity = out / 4.0});
        welds[way > 0 ? 1 : 0] = lab.join({.type = JointType::Fixed, .a = body, .b = hand, .anchor = out * 0.45});
    }
    return welds;
}

double areaOf(const BodyDef& cloth) {
    double area = 0;
    for (const auto& [a, b, c] : cloth.faces) {
        const Vec3 corner = cloth.particles[a].position;
        area += glm::length(glm::cross(cloth.particles[b].position - corner, cloth.particles[c].position - corner)) / 2;
    }
    return area;
}

}  // namespace

TEST_CASE("a bar that is pulled parts into closed bodies, which spring back in the hands that hold them",
          "[kMinSoftPieceVolume]") {
    const double length = GENERATE(0.2, 3.0);
    BodyDef bar = jelly(box(Vec3{1, 0.3, 0.3} * length), 1);
    bar.tearStrain = 0.4;
    bar.userValue = 5;
    Lab lab(kWeightless);
    const std::array<JointId, 2> welds = pullApart(lab, bar, length);
    const double volume = 0.09 * std::pow(length, 3);
    // The hands are 0.9 lengths apart, so the mean strain is 0.1 after 0.18 s and 0.4 after 0.72 s.
    CHECK_FALSE(firstFracture(lab, 0.18));
    const std::optional<Fracture> tear = firstFracture(lab, 0.6);
    REQUIRE(tear);
    CHECK_FALSE(tear->striker);
    lab.run(2);
    const std::vector<BodyId> pieces = movingBodies(lab);
    CHECK(massOf(lab, pieces) == withinPercent(1e-6, kDensity * volume));
    CHECK(drawnVolumeOf(lab, pieces) == withinPercent(2, volume));
    CHECK(lab.describe(welds[0]).a != lab.describe(welds[1]).a);
    for (const BodyId piece : pieces) {
        CHECK(lab.userValue(piece) == 5);
        CHECK(openness(lab.triangles(piece)) < 1e-4);
        CHECK(lab.state(piece).mass >= kDensity * volume / 200);
        CHECK(largest(extentOf(lab, piece)) < 1.1 * length);
    }
}

TEST_CASE("a notched bar tears at its notch") {
    const Shape end = box({0.4, 0.3, 0.3});
    BodyDef bar = jelly(compound({{end, -kX * 0.3}, {box({0.2, 0.1, 0.1})}, {end, kX * 0.3}}), 1);
    bar.tearStrain = 0.3;
    Lab lab(kWeightless);
    pullApart(lab, bar, 1);
    const Fracture tear = firstFracture(lab, 1).value();
    REQUIRE(tear.pieces.size() == 2);
    for (const BodyId piece : tear.pieces) CHECK(lab.state(piece).mass == within(1.5, 37));
}

TEST_CASE("a ring that spins itself apart keeps its momenta, and gains no energy") {
    BodyDef ring = jelly(mesh(torusMesh(0.5, 0.12, 16, 8)), 2);
    ring.tearStrain = 0.2;
    ring.velocity = kZ;
    ring.angularVelocity = kY * 16.0;
    Lab lab(kWeightless);
    lab.add(ring);
    const debug::Totals before = debug::totals(lab);
    REQUIRE(firstFracture(lab, 1));
    const double most = lab.peak(0.3, [&] { return lab.energy(); });
    const debug::Totals after = debug::totals(lab);
    CHECK(most < before.kineticEnergy);
    CHECK(glm::distance(after.momentum, before.momentum) < 1e-3 * glm::length(before.momentum));
    CHECK(glm::distance(after.angularMomentum, before.angularMomentum) < 0.02 * glm::length(before.angularMomentum));
}

TEST_CASE("a rope holds a weight under its tear force, and parts over it", "[kLinkTearStrain]") {
    const std::uint32_t count = GENERATE(2U, 11U, 60U);
    const double strength = GENERATE(0.5, 5e4);
    for (const double share : {0.65, 1.1}) {
        CAPTURE(count, strength, share);
        const double load = share * strength / kG;
        BodyDef def = rope(count, -kY / (count - 1.0), load / 100 / count);
        def.particles.back().mass = load;
        def.tearForce = strength;
        Lab lab;
        const BodyId body = lab.add(def);
        const std::optional<Fracture> tear = firstFracture(lab, 1);
        REQUIRE(tear.has_value() == (share > 1));
        lab.run(1);
        CHECK((lab.points(body).at(count - 1).y < -3) == (share > 1));
        if (tear) CHECK((tear->body == body && tear->pieces.empty()));
    }
}

TEST_CASE("a ball tears through a cloth, which stays one body with its mass and its area") {
    BodyDef net = hammock(17, 1.6, kY);
    net.tearForce = 60;
    Lab lab;
    const std::vector<BodyId> bodies =
        lab.addAll({net, {.shape = sphere(0.15), .position = {0.03, 1.2, 0.02}, .velocity = -kY * 10.0, .mass = 10}});
    const double mass = lab.state(bodies[0]).mass;
    lab.run(1);
    CHECK(lab.center(bodies[1]).y < -2);
    const BodyDef torn = lab.describe(bodies[0]);
    CHECK(torn.particles.size() > net.particles.size());
    CHECK(lab.state(bodies[0]).mass == Approx(mass));
    CHECK(torn.faces.size() > 0.97 * static_cast<double>(net.faces.size()));
    CHECK(areaOf(torn) > 0.8 * areaOf(net));
    for (std::size_t i = 0; i < net.particles.size(); ++i) {
        if (net.particles[i].pinned) CHECK(torn.particles[i].position == net.particles[i].position);
    }
}

TEST_CASE("a tear runs on from its tip, across a cloth that would otherwise hold") {
    // A curtain of 13 threads, with a weight on each of 45% of its strength.
    constexpr std::uint32_t kSide = 13;
    for (const bool isSlit : {false, true}) {
        BodyDef curtain = weave(kSide, kSide, Vec3{0}, kX * 0.1, -kY * 0.1);
        for (std::uint32_t i = 0; i < kSide; ++i) {
            curtain.particles[i].pinned = true;
            curtain.particles[kSide * (kSide - 1) + i].mass = 1;
        }
        curtain.tearForce = kG / 0.45;
        const auto isCut = [](std::uint32_t a, std::uint32_t b) {
            return a / kSide == 5 && b / kSide == 6 && a % kSide < 5;
        };
        if (isSlit) {
            std::erase_if(curtain.links, [&](const Link& link) { return isCut(link.a, link.b); });
            std::erase_if(curtain.faces, [&](const auto& face) { return isCut(face[0], face[2]); });
        }
        Lab lab;
        const BodyId body = lab.add(curtain);
        const std::optional<Fracture> tear = firstFracture(lab, 1);
        REQUIRE(tear.has_value() == isSlit);
        lab.run(2);
        CHECK((lab.points(body).at(std::size_t{kSide} * (kSide - 1)).y < -2) == isSlit);
    }
}

TEST_CASE("tearing continues from a snapshot bit for bit on any threads", "[threads]") {
    BodyDef net = hammock(21, 1.6, kY * 2.0);
    net.tearForce = 60;
    BodyDef bar = jelly(box({1, 0.3, 0.3}), 1);
    bar.tearStrain = bar.yieldStrain = 0.1;
    const auto pointsAfter = [](Lab& lab, double seconds) {
        lab.run(seconds);
        std::vector<Vec3> points;
        for (const BodyId body : lab.bodies()) std::ranges::copy(lab.points(body), std::back_inserter(points));
        return points;
    };
    Lab first{Settings{.gravity = kWeightless, .threads = 1}};
    pullApart(first, bar, 1);
    first.addAll({net, {.shape = sphere(0.15), .position = {0.03, 2.5, 0}, .velocity = kY * -10.0, .mass = 10}});
    first.step();
    const Snapshot snapshot = first.snapshot();
    const std::vector<Vec3> end = pointsAfter(first, 0.35);
    REQUIRE(movingBodies(first).size() > 3);
    Lab lab{Settings{.threads = 3}};
    lab.restore(snapshot);
    CHECK((pointsAfter(lab, 0.35) == end));
}
