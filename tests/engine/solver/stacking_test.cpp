// Bodies at rest on each other: what stands, what topples, and what the contacts carry.
#include <set>

#include "support/lab.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

BodyDef meshCube(BodyType type) { return {.type = type, .shape = mesh(boxMesh(Vec3{1}))}; }

/// Four walls around a square that reaches `half` metres each way from the origin.
Bodies pen(double half) {
    Bodies walls;
    for (const double side : {-half - 0.5, half + 0.5}) {
        walls.push_back(fixedBox({1, 20, 2 * half + 2}, {side, 10, 0}));
        walls.push_back(fixedBox({2 * half + 2, 20, 1}, {0, 10, side}));
    }
    return walls;
}

/// Boxes, balls, capsules and stones, in the air in layers of 4 x 4.
Bodies rubble(std::size_t count) {
    Dice dice(7);
    std::vector<Vec3> corners(18);
    for (Vec3& corner : corners) corner = dice.vector(-0.35, 0.35);
    const std::array shapes{box({0.7, 0.4, 0.6}), sphere(0.3), capsule(0.2, 0.6), hull(corners), box(Vec3{0.5})};
    Bodies pieces;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t layer = i / 16;
        pieces.push_back({.shape = shapes.at(i % shapes.size()),
                          .position = Vec3{i % 4, layer, i / 4 % 4} * 1.2 + Vec3{-1.8, 1, -1.8},
                          .orientation = dice.rotation()});
    }
    return pieces;
}

/// Whether `body` keeps its height for some seconds, on `supports` and above the ground.
bool balances(const BodyDef& body, const Bodies& supports) {
    Lab lab;
    lab.add(ground());
    lab.addAll(supports);
    const BodyId top = lab.add(body);
    const double height = lab.center(top).y;
    return lab.trough(6, [&] { return lab.center(top).y; }) > height - 0.05;
}

}  // namespace

TEST_CASE("a tower of 10 stands still") {
    checkStands(tower(10), 20, {.drift = 0.01, .sag = 0.02, .speed = 0.001});
    checkStands(tower(10, meshCube(BodyType::Skeleton)), 20, {.drift = 0.005, .sag = 0.01, .speed = 0.001});
}

TEST_CASE("a tower of 20 skeletons stands still") {
    checkStands(tower(20, meshCube(BodyType::Skeleton)), 30, {.drift = 0.03, .sag = 0.03, .speed = 0.005});
}

TEST_CASE("a tower of 30 stands still", "[kContactFrequency][kSettlingTime]") {
    checkStands(tower(30), 30, {.drift = 0.02, .sag = 0.05, .speed = 0.02});
}

TEST_CASE("a tower of 30 falls asleep", "[kSwaySpeed][kCoarsenFraction]") {
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    const BodyId top = lab.addAll(tower(30)).back();
    lab.run(3);
    CHECK(lab.state(top).asleep);
}

TEST_CASE("a tower too slender for its soft contacts does not buckle",
          "[kFixedArmFraction][kMinSharedTurn][kFaceReuseFraction]") {
    checkStands(tower(60), 20, {.drift = 0.2, .sag = 60 * 0.003, .speed = 0.04});
}

TEST_CASE("a light tray under many heavier boxes lies still", "[kStableCoupling]") {
    Bodies blocks{{.shape = box({3, 0.2, 3}), .position = {0, 0.1, 0}, .mass = 1}};
    for (const double x : {-0.75, -0.25, 0.25, 0.75}) {
        for (const double z : {-0.75, -0.25, 0.25, 0.75})
            blocks.push_back({.shape = box(Vec3{0.4}), .position = {x, 0.4, z}, .mass = 2});
    }
    checkStands(blocks, 4, {.drift = 0.001, .sag = 0.6 * 0.003, .speed = 1e-5});
}

TEST_CASE("a tower that is built a little too tight rises to its height, and is not thrown", "[kOverlapFraction]") {
    Lab lab;
    lab.add(ground());
    Bodies blocks = tower(20);
    for (BodyDef& block : blocks) block.position.y = 0.5 + (block.position.y - 0.5) * 0.98;
    const BodyId top = lab.addAll(blocks).back();
    CHECK(lab.peak(3, [&] { return lab.center(top).y; }) < 19.5);
    CHECK(lab.center(top).y == within(20 * 0.003, 19.5));
}

TEST_CASE("a crowd at one place parts, and gains almost no speed by it") {
    Lab lab(kWeightless);
    const std::vector<BodyId> cubes = lab.addAll(Bodies(20, {.shape = box(Vec3{1})}));
    CHECK(lab.peak(4, [&] { return greatest(cubes, [&](BodyId cube) { return lab.speed(cube); }); }) < 0.5);
    CHECK(debug::totals(lab).deepestOverlap < 0.005);
}

TEST_CASE("a die rests on a deck of cards") {
    Lab lab{Settings{.threads = 1}};
    lab.add(ground());
    Dice dice(7);
    for (int i = 0; i < 52; ++i) {
        lab.add({.shape = box({0.063, 0.0003, 0.088}),
                 .position = {0, 0.0003 * (i + 0.5), 0},
                 .orientation = rotationBy({0, dice.between(-0.05, 0.05), 0}),
                 .mass = 0.0017});
    }
    const Vec3 rest{0.01, 52 * 0.0003 + 0.008, 0.02};
    const BodyId die = lab.add({.shape = box(Vec3{0.016}), .position = rest + Vec3{0, 0.002, 0}, .mass = 0.005});
    lab.run(2);
    CHECK(glm::distance(lab.center(die), rest) < 0.001);
    CHECK(lab.state(die).asleep);
}

TEST_CASE("a tower of drums stands still") {
    checkStands(tower(5, {.shape = cylinder(0.45, 1)}), 10, {.drift = 0.01, .sag = 0.02, .speed = 0.002});
}

TEST_CASE("a tower of dice stands still") {
    // Each face gives by at most 0.3% of a die.
    checkStands(tower(6, {.shape = box(Vec3{0.015})}, 0.015), 10,
                {.drift = 0.0001, .sag = 6 * 0.003 * 0.015, .speed = 0.001});
}

TEST_CASE("a tower stands as still 10 km from the origin") {
    const Vec3 site{-8000, 0, 6000};
    checkStands(tower(8, {.shape = box(Vec3{1}), .position = site}), 10, {.drift = 0.02, .sag = 0.02, .speed = 0.005},
                fixedBox({100, 2, 100}, site - Vec3{0, 1, 0}));
}

TEST_CASE("a pyramid of 30 rows stands still") {
    checkStands(pyramid(30), 10, {.drift = 0.02, .sag = 0.05, .speed = 0.002});
}

TEST_CASE("a pyramid of rigid bodies and skeletons stands still") {
    Bodies blocks = pyramid(10);
    for (std::size_t i = 0; i < blocks.size(); i += 2) blocks[i].type = BodyType::Skeleton;
    checkStands(blocks, 10, {.drift = 0.005, .sag = 0.01, .speed = 0.001});
}

TEST_CASE("crossed layers of planks stand still") {
    const Shape plank = box({1.8, 0.35, 0.58});
    Bodies planks;
    for (int layer = 0; layer < 18; ++layer) {
        const Quat turn = rotationBy({0, layer * kPi / 2, 0});
        for (const double z : {-0.6, 0.0, 0.6})
            planks.push_back(
                {.shape = plank, .position = turn * Vec3{0, 0.35 * (layer + 0.5), z}, .orientation = turn});
    }
    checkStands(planks, 15, {.drift = 0.01, .sag = 0.03, .speed = 0.002});
}

TEST_CASE("a block carries one of 100 or 1000 times its mass", "[kStrainTolerance]") {
    EACH_STIFF_TYPE(type);
    const BodyDef light{.type = type, .shape = box(Vec3{1}), .position = {0, 0.5, 0}, .mass = 2};
    BodyDef heavy{.type = type, .shape = light.shape, .position = {0.05, 1.5, -0.1}, .mass = 200};
    checkStands({light, heavy}, 10, {.drift = 0.003, .sag = 0.004, .speed = 0.002});
    heavy.mass = 2000;
    checkStands({light, heavy}, 10, {.drift = 0.003, .sag = 0.004, .speed = 0.002});
}

TEST_CASE("a board stays on a table only while its centre is over it") {
    const double overhang = GENERATE(-0.02, 0.02);
    CHECK(balances({.shape = box({0.6, 0.1, 1.2}), .position = {0, 1.05, overhang}},
                   {fixedBox({2, 1, 2}, {0, 0.5, -1})}) == (overhang < 0));
}

TEST_CASE("a staircase of cubes stands only while all but the lowest have their centre over it") {
    EACH_STIFF_TYPE(type);
    const double shift = GENERATE(0.22, 0.27);
    Bodies cubes;
    for (int level = 0; level < 3; ++level)
        cubes.push_back({.type = type, .shape = box(Vec3{1}), .position = {0, level + 0.5, level * shift}});
    const double centerAbove = (1 + 2 + 3) * shift / 3;
    CHECK(balances({.type = type, .shape = box(Vec3{1}), .position = {0, 3.5, 3 * shift}}, cubes) ==
          (centerAbove < 0.5));
}

TEST_CASE("a taller staircase stands on a margin of 5 cm") {
    Bodies cubes;
    for (int level = 0; level < 4; ++level)
        cubes.push_back({.shape = box(Vec3{1}), .position = {0, level + 0.5, level * 0.18}});
    CHECK(balances({.shape = box(Vec3{1}), .position = {0, 4.5, 4 * 0.18}}, cubes));
}

TEST_CASE("a compound balances on its centre of mass, not on its origin") {
    const BodyDef mallet{
        .shape = compound({{.shape = box({1.6, 0.1, 0.1})}, {.shape = box({0.3, 0.1, 0.8}), .position = {0.95, 0, 0}}}),
        .position = {0, 1.05, 0}};
    const double center = 0.95 * 0.024 / (0.016 + 0.024);
    Lab lab;
    CHECK(lab.center(lab.add(mallet)).x == within(1e-4, center));
    CHECK(balances(mallet, {fixedBox({0.25, 1, 1}, {center, 0.5, 0})}));
    CHECK_FALSE(balances(mallet, {fixedBox({0.25, 1, 1}, {0, 0.5, 0})}));
}

TEST_CASE("the contacts under a resting box are at its corners and carry its weight") {
    Lab lab;
    lab.add(ground());
    const BodyId crate = lab.add({.shape = box({2, 1, 2}), .position = {0, 0.5, 0}, .mass = 7});
    lab.run(2);
    double force = 0;
    std::set<std::pair<long, long>> corners;
    for (const Contact& contact : lab.contacts()) {
        force += contact.normalForce;
        corners.emplace(std::lround(contact.point.x), std::lround(contact.point.z));
        CHECK(contact.normal.y == within(0.001, contact.b == crate ? 1 : -1));
    }
    CHECK(force == withinPercent(1, 7 * kG));
    CHECK(corners == decltype(corners){{-1, -1}, {-1, 1}, {1, -1}, {1, 1}});
    CHECK(glm::distance(lab.bounds(crate).low, Vec3{-1, 0, -1}) < 0.01);
    CHECK(glm::distance(lab.bounds(crate).high, Vec3{1, 1, 1}) < 0.01);
}

TEST_CASE("a sleeping block falls when the one under it is knocked away") {
    Lab lab{Settings{}};
    lab.add(ground(0));
    const BodyId upper = lab.addAll(tower(2, {.shape = box(Vec3{1}), .friction = 0})).back();
    lab.add({.shape = box(Vec3{0.8}), .position = {0, 0.4, -37}, .velocity = {0, 0, 12}, .mass = 40000});
    lab.run(2.5);
    CHECK(lab.state(upper).asleep);
    lab.run(3);
    CHECK(lab.center(upper).y < 0.8);
}

TEST_CASE("rubble poured into a pen stays in it, and comes to rest") {
    Lab lab;
    lab.add(ground());
    lab.addAll(pen(2.5));
    Bodies defs = rubble(160);
    // A ball that nothing wedges would otherwise roll for ever.
    for (BodyDef& def : defs) def.rollingResistance = 0.02;
    const std::vector<BodyId> pieces = lab.addAll(defs);
    lab.run(20);
    CHECK(greatest(pieces, [&](BodyId piece) { return largest(glm::abs(lab.center(piece) * Vec3{1, 0, 1})); }) < 2.5);
    CHECK(greatest(pieces, [&](BodyId piece) { return -lab.center(piece).y; }) < 0);
    CHECK(greatest(pieces, [&](BodyId piece) { return lab.speed(piece); }) < 0.005);
}

TEST_CASE("a wide pyramid that is laid a little unevenly comes to rest") {
    Bodies blocks = pyramid(30);
    Dice dice(7);
    for (BodyDef& block : blocks) block.position += dice.vector(-0.003, 0.003) * Vec3{1, 0, 1};
    checkStands(blocks, 10, {.drift = 0.02, .sag = 0.05, .speed = 0.001});
}
