// Soft solids that yield.
#include "breaking.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

BodyDef clayCube(double size, double yieldStrain) {
    BodyDef def = jelly(box(Vec3{size}), 0.5);
    def.friction = 0;
    def.yieldStrain = yieldStrain;
    return def;
}

}  // namespace

TEST_CASE("a landing's energy goes into shortening at the yield stress, and the volume stays",
          "[kYieldDampingFraction]") {
    const double size = GENERATE(0.1, 1.0, 5.0);
    const double yieldStrain = GENERATE(0.015, 0.04);
    CAPTURE(size, yieldStrain);
    // The work per mass is the stress over the density x the logarithmic strain.
    constexpr double kStrain = 0.12;
    const double speed = std::sqrt(2 * modulusOf(0.5, size) / kDensity * yieldStrain * (kStrain + yieldStrain / 2));
    Lab lab;
    const BodyId cube = lab.addAll({ground(), landing(clayCube(size, yieldStrain), speed)})[1];
    lab.run(2.5 * std::sqrt(size));
    CHECK(-std::log(extentOf(lab, cube).y / size) == withinPercent(35, kStrain));
    CHECK(drawnVolumeOf(lab, {cube}) / std::pow(size, 3) == within(0.02, 1));
}

TEST_CASE("below its yield strain a solid springs back") {
    Lab lab;
    const BodyId cube = lab.addAll({ground(), landing(clayCube(1, 0.05), 0.5)})[1];
    lab.run(1);
    CHECK(lab.describe(cube).dents.empty());
    CHECK(extentOf(lab, cube).y == within(0.005, 1));
}

TEST_CASE("a ball leaves a dent where it struck, which a description keeps at any resolution") {
    BodyDef slab = jelly(box({1, 0.3, 1}), 0.5, kY * 0.15);
    slab.yieldStrain = 0.01;
    slab.resolution = 10;
    Lab lab;
    const std::vector<BodyId> bodies = lab.addAll(
        {ground(), slab, {.shape = sphere(0.2), .position = {0.1, 0.51, 0}, .velocity = -kY * 4.0, .mass = 10}});
    lab.run(0.4);
    lab.remove(bodies[2]);
    lab.run(0.4);
    const double depth = topAt(lab, -0.4, 0.4) - topAt(lab, 0.1, 0);
    CHECK(depth > 0.02);

    // Another lattice resamples the strain, which blunts the dent.
    BodyDef dented = lab.describe(bodies[1]);
    dented.resolution = GENERATE(10, 20);
    Lab other;
    other.addAll({ground(), dented});
    other.run(0.5);
    CHECK(topAt(other, -0.4, 0.4) - topAt(other, 0.1, 0) == withinPercent(dented.resolution == 10 ? 2 : 35, depth));
}

TEST_CASE("clay under a crushing fall stays a solid of its own volume, and sleeps", "[kPlasticHardening]") {
    Lab lab{Settings{.threads = 1}};
    const BodyId cube = lab.addAll({ground(), landing(clayCube(0.5, 0.002), 12)})[1];
    CHECK(fallsAsleep(lab, 10));
    CHECK(extentOf(lab, cube).y == within(0.1, 0.2));
    CHECK(drawnVolumeOf(lab, {cube}) == withinPercent(5, 0.125));
}

TEST_CASE("a solid that is made rigid loses its dents") {
    Lab lab;
    const BodyId cube = lab.addAll({ground(), landing(clayCube(1, 0.02), 5)})[1];
    lab.run(0.5);
    REQUIRE_FALSE(lab.describe(cube).dents.empty());
    lab.setSoftness(cube, 0);
    const BodyDef rigid = lab.describe(cube);
    CHECK((rigid.dents.empty() && !rigid.yieldStrain));
}
