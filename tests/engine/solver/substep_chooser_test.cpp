// A body takes many substeps only while its own load needs them.
#include <sinew/debug/internals.hpp>

#include "support/lab.hpp"
#include "world/simulation.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// 1/240 s, at 60 steps a second.
constexpr int kBaseSubsteps = 4;

int substepsOf(const World& world, BodyId body) {
    for (const debug::Island& island : debug::islands(world)) {
        if (std::ranges::count(island.bodies, body) > 0) return island.substeps;
    }
    return 0;
}

}  // namespace

TEST_CASE("A body that is rid of a great load soon takes the fewest substeps again") {
    Lab lab;
    lab.add(ground());
    const BodyId light = lab.add({.shape = box(Vec3{1}), .position = {0, 0.5, 0}, .mass = 1});
    const BodyId heavy = lab.add({.shape = box(Vec3{1}), .position = {0, 1.5, 0}, .mass = 1000});
    lab.run(1);
    REQUIRE(substepsOf(lab, light) == 16 * kBaseSubsteps);
    lab.remove(heavy);
    lab.run(0.15);
    CHECK(substepsOf(lab, light) == kBaseSubsteps);
}

TEST_CASE("A great load refines its own bodies, and not the island that they touch") {
    Lab lab;
    lab.add(ground());
    for (int i = 0; i < 20; ++i) lab.add({.shape = box(Vec3{1}), .position = {i, 0.5, 0}, .mass = 1});
    const BodyId heavy = lab.add({.shape = box(Vec3{0.9}), .position = {0, 1.45, 0}, .mass = 1000});
    lab.run(2);
    REQUIRE(debug::islands(lab).size() == 1);
    CHECK(lab.center(heavy).y == within(2 * 0.003, 1.45));
    CHECK(std::ranges::count_if(lab.internals().state.bodies.all(),
                                [](const Body& body) { return body.substepRate > 60 * kBaseSubsteps; }) <= 4);
}

TEST_CASE("A swinging chain gains no energy as its substeps change", "[kJointFrequency]") {
    const double load = GENERATE(100.0, 1000.0);
    Lab lab;
    std::optional<BodyId> above;
    for (int i = 0; i < 20; ++i) {
        const BodyId link =
            lab.add({.shape = box({0.48, 0.1, 0.1}), .position = {0.25 + 0.5 * i, 0, 0}, .mass = i == 19 ? load : 1});
        lab.join({.type = JointType::Ball, .a = link, .b = above, .anchor = {0.5 * i, 0, 0}});
        above = link;
    }
    CHECK(lab.peak(10, [&] { return lab.energy(); }) < 0.03 * load * kG * 9.75);
}

TEST_CASE("Soft bodies take substeps by their speed against each other, not against the world") {
    const auto mostSubsteps = [](double shared, double closing) {
        Lab lab(kWeightless);
        BodyDef jelly{.type = BodyType::Skeleton, .shape = box(Vec3{1}), .velocity = {0, 0, shared}, .softness = 1};
        const BodyId first = lab.add(jelly);
        lab.run(0.1);
        jelly.position = lab.center(first) + Vec3{1.5 + closing / 10, 0, 0};
        jelly.velocity.x = -closing;
        lab.add(jelly);
        return lab.peak(1, [&] { return static_cast<double>(substepsOf(lab, first)); });
    };
    // Both move, since a solid that is at rest is damped more.
    CHECK(mostSubsteps(50, 1) == mostSubsteps(1, 1));
    CHECK(mostSubsteps(0, 30) > mostSubsteps(0, 1));
}
