// Flush surfaces are one surface, and what is not flush still stops a body.
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

enum class Tiling : std::uint8_t { Cubes, Slabs, Hulls, Sheets, MeshCubes, Mixed, Compound, OneMesh, Count };

Mesh cubeMesh(double size, const Vec3& center = Vec3{0}) {
    Mesh cube{.triangles = {{0, 4, 6},
                            {0, 6, 2},
                            {1, 3, 7},
                            {1, 7, 5},
                            {0, 1, 5},
                            {0, 5, 4},
                            {2, 6, 7},
                            {2, 7, 3},
                            {0, 2, 3},
                            {0, 3, 1},
                            {4, 5, 7},
                            {4, 7, 6}}};
    for (int i = 0; i < 8; ++i) cube.vertices.push_back(center + (Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5) * size);
    return cube;
}

/// Frictionless square tiles of this size, with their tops at y = 0, centred on x = -3 to `last` and z = -3 to 5 sizes.
Bodies tiledFloor(Tiling tiling, double size, int last) {
    const double half = size / 2;
    const Mesh sheet{.vertices = {{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}},
                     .triangles = {{0, 1, 2}, {0, 2, 3}}};
    const std::array<ShapePart, 5> kinds{{{box(Vec3{size}), {0, -half, 0}},
                                          {box({size, size / 20, size}), {0, -half / 20, 0}},
                                          {hull(cubeMesh(size).vertices), {0, -half, 0}},
                                          {mesh(sheet)},
                                          {mesh(cubeMesh(size)), {0, -half, 0}}}};
    Dice dice(1);
    std::vector<ShapePart> parts;
    Mesh cubes;
    for (int i = -3; i <= last; ++i) {
        for (int k = -3; k <= 5; ++k) {
            const std::size_t mixed = dice.below(tiling == Tiling::Mixed ? kinds.size() : 3);
            parts.push_back(kinds[tiling < Tiling::Mixed ? static_cast<std::size_t>(tiling) : mixed]);
            parts.back().position += Vec3(i, 0, k) * size;
            const Mesh cube = cubeMesh(size, Vec3(i, -0.5, k) * size);
            const auto first = static_cast<std::uint32_t>(cubes.vertices.size());
            for (const auto& [a, b, c] : cube.triangles) cubes.triangles.push_back({first + a, first + b, first + c});
            cubes.vertices.insert(cubes.vertices.end(), cube.vertices.begin(), cube.vertices.end());
        }
    }
    if (tiling == Tiling::Compound) parts = {{compound(parts)}};
    if (tiling == Tiling::OneMesh) parts = {{mesh(cubes)}};
    Bodies tiles;
    for (const ShapePart& part : parts)
        tiles.push_back({.type = BodyType::Static, .shape = part.shape, .position = part.position, .friction = 0});
    return tiles;
}

constexpr std::uint32_t kSliderKinds = 6;

/// A frictionless box, ball, puck, capsule, hull or table about `size` wide, which rests on y = 0.
BodyDef slider(std::uint32_t kind, double size) {
    const auto resting = [&](const Shape& shape, double height, const Quat& orientation = kNoRotation) {
        return BodyDef{.shape = shape, .position = {0, height * size, 0}, .orientation = orientation, .friction = 0};
    };
    if (kind == 0) return resting(box(Vec3{size}), 0.5);
    if (kind == 1) return resting(sphere(size / 2), 0.5);
    if (kind == 2) return resting(cylinder(size / 2, size / 5), 0.1);
    if (kind == 3) return resting(capsule(size / 4, size), 0.25, rotationBy({kPi / 2, 0, 0}));
    if (kind == 4) return resting(hull(cubeMesh(size).vertices), 0.5, rotationBy({0, 0.5, 0}));
    std::vector<ShapePart> table{{box(Vec3{1, 0.1, 1} * size)}};
    for (const double x : {-0.45, 0.45})
        for (const double z : {-0.45, 0.45})
            table.push_back({box(Vec3{0.1, 0.4, 0.1} * size), Vec3{x, -0.25, z} * size});
    return resting(compound(table), 0.45);
}

BodyDef moving(BodyDef def, const Vec3& velocity) {
    def.velocity = velocity;
    return def;
}

BodyDef slipperyBox(const Vec3& size, const Vec3& position) {
    BodyDef def = fixedBox(size, position);
    def.friction = 0;
    return def;
}

/// Adds the body and runs. Returns the greatest change in its velocity, over its speed.
double kickTo(Lab& lab, const BodyDef& def, double seconds) {
    const BodyId body = lab.add(def);
    return lab.peak(seconds, [&] { return glm::distance(lab.velocity(body), def.velocity); }) /
           glm::length(def.velocity);
}

}  // namespace

TEST_CASE("a frictionless floor of any flush pieces, tilted any way, leaves a slider's velocity alone") {
    const auto seed = GENERATE(range(0U, 96U));
    CAPTURE(seed);
    Dice dice(seed);
    const double size = 0.05 * std::pow(40, dice.between(0, 1));
    const double tile = size * dice.between(0.7, 3);
    // From a crawl to two tiles in a step.
    const double speed = dice.oneIn(4) ? tile * dice.between(30, 120) : std::sqrt(kG * size) * dice.between(0.3, 4);
    const Quat tilt = dice.rotation();
    Bodies bodies = tiledFloor(static_cast<Tiling>(seed / kSliderKinds % static_cast<int>(Tiling::Count)), tile, 12);
    bodies.push_back(moving(slider(seed % kSliderKinds, size), Vec3{0.96, 0, 0.28} * speed));
    for (BodyDef& def : bodies) {
        def.position = tilt * def.position;
        def.orientation = tilt * def.orientation;
        def.velocity = tilt * def.velocity;
    }
    const BodyDef body = bodies.back();
    bodies.pop_back();
    Lab lab(tilt * Vec3{0, -kG, 0});
    lab.addAll(bodies);
    CHECK(kickTo(lab, body, 8 * tile / speed) < 0.02);
}

TEST_CASE("a crate pushed from rest against a seam accelerates at F / m - mu g", "[kTouchingMarginFraction]") {
    Lab lab;
    for (BodyDef& tile : tiledFloor(Tiling::Cubes, 1, 6)) {
        tile.friction = 0.3;
        lab.add(tile);
    }
    const double start = GENERATE(0.2, 0.1999, 0.19, 0.5);
    const BodyId crate = lab.add(
        {.shape = box(Vec3{0.6}), .position = {start, 0.3, 0}, .mass = 10, .friction = 0.3, .force = {35, 0, 0}});
    lab.run(3);
    CHECK(lab.velocity(crate).x == withinPercent(2, (3.5 - 0.3 * kG) * 3));
}

TEST_CASE("a ball rolls over seams at a steady speed") {
    const double speed = GENERATE(0.05, 0.5, 5.0);
    Lab lab;
    for (BodyDef& tile : tiledFloor(Tiling::Mixed, 0.2, 12)) {
        tile.friction = 1;
        lab.add(tile);
    }
    const BodyDef ball{.shape = sphere(0.3),
                       .position = {0, 0.3, 0},
                       .velocity = {speed, 0, 0},
                       .angularVelocity = {0, 0, -speed / 0.3}};
    const BodyId id = lab.add(ball);
    lab.run(1 / speed);
    CHECK(lab.velocity(id).x == withinPercent(1, speed));
}

TEST_CASE("a ball that bounces beside a seam keeps its sideways speed") {
    const double miss = GENERATE(-0.05, -0.01, 0.0, 0.01, 0.05);
    Lab lab(kWeightless);
    lab.addAll(tiledFloor(Tiling::Cubes, 1, 3));
    BodyDef ball = moving(slider(1, 0.6), {3, -6, 0});
    ball.position += Vec3{0.5 + miss, 0, 0} - ball.velocity * 0.04;
    ball.restitution = 0.5;
    const BodyId id = lab.add(ball);
    lab.run(0.2);
    CHECK(glm::distance(lab.velocity(id), Vec3{3, 3, 0}) < 0.03);
}

TEST_CASE("a box that lands flat across a seam bounces as it would on one slab", "[kMergeNormalCosine]") {
    const double restitution = GENERATE(0.0, 0.8);
    Lab lab(kWeightless);
    for (const double x : {-1.0, 1.0}) lab.add(fixedBox(Vec3{2}, {x, -1, 0}));
    const BodyId plank = lab.add(
        {.shape = box({1, 0.1, 0.3}), .position = {0.2, 0.5, 0}, .velocity = {0, -4, 0}, .restitution = restitution});
    lab.run(0.3);
    CHECK(glm::distance(lab.velocity(plank), Vec3{0, 4 * restitution, 0}) < 0.02);
    CHECK(glm::length(lab.spin(plank)) < 0.04);
}

TEST_CASE("a body slides along a tiled floor and a tiled wall at once") {
    const auto kind = GENERATE(0U, 1U);
    const bool oneBody = GENERATE(false, true);
    Bodies tiles = tiledFloor(Tiling::Cubes, 1, 8);
    for (int i = -1; i <= 8; ++i) tiles.push_back(slipperyBox(Vec3{1}, {i, 0.5, -0.8}));
    std::vector<ShapePart> parts;
    for (const BodyDef& tile : tiles) parts.push_back({tile.shape, tile.position});
    Lab lab(Vec3{0, -0.8, -0.6} * kG);
    lab.addAll(oneBody ? Bodies{{.type = BodyType::Static, .shape = compound(parts), .friction = 0}} : tiles);
    CHECK(kickTo(lab, moving(slider(kind, 0.6), {2, 0, 0}), 3) < 0.01);
}

TEST_CASE("loose crates and moving tiles are one floor", "[kSpeculativeFraction]") {
    const auto kind = GENERATE(range(0U, kSliderKinds));
    const bool loose = GENERATE(false, true);
    CAPTURE(kind, loose);
    const Vec3 drift = loose ? Vec3{0} : Vec3{-1, 0.5, 0.3};
    Lab lab;
    if (loose) lab.add(fixedBox({40, 1, 40}, {0, -1.5, 0}));
    for (int i = 0; i < 7; ++i) {
        for (int k = 0; k < 3; ++k)
            lab.add({.type = loose ? BodyType::Rigid : BodyType::Kinematic,
                     .shape = box(Vec3{1}),
                     .position = {i, -0.5, k},
                     .velocity = drift});
    }
    CHECK(kickTo(lab, moving(slider(kind, 0.6), drift + Vec3{3, 0, 0.8}), 1.5) < 0.01);
}

TEST_CASE("a ball keeps cos(angle) of its speed at the foot of a ramp, and a box climbs it too") {
    const auto kind = GENERATE(0U, 1U);
    const bool wedge = GENERATE(false, true);
    constexpr double kAngle = 0.2;
    constexpr double kSpeed = 4;
    Lab lab;
    lab.add(slipperyBox({10, 1, 4}, {-3, -0.5, 0}));
    BodyDef ramp = slipperyBox({10, 1, 4}, Vec3{2, 0, 0} + rotationBy({0, 0, kAngle}) * Vec3{5, -0.5, 0});
    ramp.orientation = rotationBy({0, 0, kAngle});
    if (wedge) {
        const double top = 10 * std::tan(kAngle);
        ramp = slipperyBox(Vec3{1}, Vec3{0});
        ramp.shape = hull({{2, 0, -2}, {2, 0, 2}, {12, 0, -2}, {12, 0, 2}, {12, top, -2}, {12, top, 2}});
    }
    lab.add(ramp);
    const BodyId body = lab.add(moving(slider(kind, 0.4), {kSpeed, 0, 0}));
    const double climb = lab.peak(3, [&] { return lab.center(body).y - 0.2; });
    // A box meets the ramp twice, with its front and then its back, and loses no more than a ball each time.
    const double kept = square(std::cos(kAngle));
    CHECK(climb <= 1.01 * square(kSpeed) / (2 * kG));
    CHECK(climb >= 0.98 * (kind == 0 ? kept * kept : kept) * square(kSpeed) / (2 * kG));
}

TEST_CASE("a body touches only the tiles that it is over") {
    Lab lab;
    lab.add(slipperyBox(Vec3{1}, {0, -0.5, 0}));
    const BodyId next = lab.add(slipperyBox(Vec3{1}, {1, -0.5, 0}));
    BodyDef crate = slider(0, 0.6);
    crate.position.x = 0.1999;
    lab.add(crate);
    lab.run(0.5, [&] {
        for (const ContactEvent& event : lab.events()) CHECK((event.a != next && event.b != next));
    });
}

TEST_CASE("a real step of 3 mm stops a crate, until a lift makes it flush") {
    Lab lab;
    const BodyId lift =
        lab.add({.type = BodyType::Kinematic, .shape = box({2, 1, 2}), .position = {0, -0.503, 0}, .friction = 0});
    lab.add(slipperyBox({8, 1, 2}, {5, -0.5, 0}));
    const BodyId crate =
        lab.add({.shape = box(Vec3{0.6}), .position = {0.6, 0.297, 0}, .mass = 10, .friction = 0, .force = {5, 0, 0}});
    lab.run(2);
    CHECK(lab.center(crate).x == within(0.002, 0.7));
    lab.setVelocity(lift, {0, 0.003, 0});
    lab.run(1);
    lab.setVelocity(lift, Vec3{0});
    lab.run(2);
    CHECK(lab.center(crate).x > 1);
}

TEST_CASE("a wall that rises from a tiled floor stops what meets it, even at floor level", "[kToiMarginFraction]") {
    const auto kind = GENERATE(range(0U, kSliderKinds + 1));
    const double speed = GENERATE(1.0, 40.0);
    const double yaw = GENERATE(0.0, 0.2);
    CAPTURE(kind, speed, yaw);
    Lab lab;
    lab.addAll(tiledFloor(Tiling::Cubes, 1, 6));
    BodyDef wall = slipperyBox({0.05, 8, 40}, {2.525, 4, 0});
    wall.orientation = rotationBy({0, yaw, 0});
    lab.add(wall);
    BodyDef body = slider(kind, 0.6);
    if (kind == kSliderKinds) {
        body = {.shape = hull({{0.5, 0, 0}, {-0.3, 0, 0.3}, {-0.3, 0, -0.3}, {-0.3, 0.3, 0}}), .friction = 0};
    }
    const BodyId id = lab.add(moving(body, {speed, 0, 0}));
    const Vec3 into = wall.orientation * Vec3{1, 0, 0};
    // The face is at -0.025, and however a body turns, its centre is at least 0.06 from its own surface.
    CHECK(lab.peak(3.5 / speed, [&] { return glm::dot(lab.center(id) - wall.position, into); }) < -0.085);
}

TEST_CASE("a real gap holds a ball at the depth of its chord, and a real edge lets it fall") {
    Lab lab;
    lab.add(slipperyBox({2, 1, 2}, {-1.1, -0.5, 0}));
    lab.add(slipperyBox({2, 1, 2}, {1.1, -0.5, 0}));
    BodyDef ball = slider(1, 0.6);
    ball.damping = 1;
    ball.position.x = -0.09;
    const BodyId caught = lab.add(ball);
    ball.position.x = 2.11;
    const BodyId fallen = lab.add(ball);
    lab.run(4);
    CHECK(lab.center(caught).y == within(0.001, std::sqrt(square(0.3) - square(0.1))));
    CHECK(lab.center(fallen).y < -1);
}

TEST_CASE("a light card in the air does not hide the wall behind it") {
    const auto kind = GENERATE(0U, 1U);
    Lab lab(kWeightless);
    lab.add(thinWall());
    lab.add({.shape = box({0.002, 1, 1}),
             .position = {-0.2, 0.3, 0},
             .orientation = rotationBy({0, 0, 0.02}),
             .mass = 0.01});
    BodyDef body = moving(slider(kind, 0.6), {60, 0, 0});
    body.position.x = -0.6;
    const BodyId id = lab.add(body);
    CHECK(lab.peak(0.2, [&] { return lab.center(id).x; }) < -0.25);
}

TEST_CASE("seams are corrected alike on any number of threads", "[threads]") {
    const auto ends = [](int threads) {
        Lab lab(Settings{.sleep = false, .threads = threads});
        lab.addAll(tiledFloor(Tiling::Mixed, 2, 12));
        Bodies sliders;
        for (std::uint32_t i = 0; i < 300; ++i) {
            sliders.push_back(moving(slider(i % kSliderKinds, 0.6), {6, 0, 1}));
            sliders.back().position += Vec3(i % 20, 0, (i - i % 20) / 20.0) - Vec3{5, 0, 5};
        }
        const std::vector<BodyId> bodies = lab.addAll(sliders);
        lab.run(0.5);
        std::vector<Vec3> centers;
        centers.reserve(bodies.size());
        for (const BodyId body : bodies) centers.push_back(lab.center(body));
        return centers;
    };
    CHECK(ends(1) == ends(3));
}
