// Nothing passes through a static or kinematic body.
#include <map>

#include "laws.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// The six walls around a cube of this `side` (m).
std::vector<ShapePart> wallsAround(double side, double thickness) {
    std::vector<ShapePart> walls;
    for (const Vec3& out : {kAlongX, -kAlongX, kAlongY, -kAlongY, kAlongZ, -kAlongZ}) {
        walls.push_back({.shape = box(glm::mix(Vec3{side + 2 * thickness}, Vec3{thickness}, magnitudes(out))),
                         .position = out * ((side + thickness) / 2)});
    }
    return walls;
}

/// Fills a room of this `side` (m), which is at the origin, with 27 bodies that do not touch, and returns how many of
/// them are outside it after three seconds. `room` is the body that moves with it.
std::ptrdiff_t lostFrom(TiltedLab& lab, Trial& trial, BodyId room, double side) {
    const Pose built = toLocal(lab.localPose(room), Pose{});
    std::vector<BodyId> bodies;
    for (int i = 0; i < 27; ++i) {
        // Its own record is not kept: the seed gives it again.
        Trial own(trial.below(1U << 30U));
        const double length = side * own.between(0.05, 0.17);
        bodies.push_back(lab.place({.shape = own.anyShape(length, 1.0 / 20),
                                    .position = Vec3(glm::ivec3{i % 3, i / 3 % 3, i / 9} - 1) * (0.31 * side),
                                    .orientation = own.rotation(),
                                    .velocity = own.anyVector(0.1, 30) * std::sqrt(kG * side),
                                    .density = own.logUniform(50, 10000),
                                    .friction = own.between(0, 1),
                                    .restitution = own.oneIn(2) ? 0.8 : 0}));
    }
    lab.run(3);
    const Pose now = toWorld(lab.localPose(room), built);
    return std::ranges::count_if(
        bodies, [&](BodyId body) { return !(largest(magnitudes(toLocal(now, lab.localCenter(body)))) < side / 2); });
}

constexpr double kFloorSide = 100;  ///< In lengths of the body that is pressed on it.

/// Its top is at y = 0.
BodyDef anyThinFloor(Trial& trial, double length) {
    const double side = kFloorSide * length;
    const std::string_view kind = trial.oneOf<std::string_view>("floor", {"static", "kinematic", "mesh"});
    if (kind == "mesh") {
        Mesh sheet{.vertices = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
        for (Vec3& vertex : sheet.vertices) vertex *= side / 2;
        return {.type = BodyType::Static, .shape = mesh(sheet)};
    }
    BodyDef floor = slab(side, length * trial.logUniform("thickness / length", 0.005, 0.2));
    if (kind == "kinematic") floor.type = BodyType::Kinematic;
    return floor;
}

/// m, of the lowest centre: each after two seconds, or when it was last well within the floor's edge.
double finalHeight(TiltedLab& lab, std::vector<BodyId> bodies, double length) {
    std::map<BodyId, double> heights;
    lab.run(2, [&] {
        std::erase_if(bodies, [&](BodyId body) {
            const Vec3 at = lab.localCenter(body);
            if (std::hypot(at.x, at.z) > 0.45 * kFloorSide * length) return true;
            heights[body] = at.y;
            return false;
        });
    });
    return -greatest(heights, [](const auto& entry) { return -entry.second; });
}

}  // namespace

TEST_CASE("Nothing leaves a closed room that stands still", "[walls]") {
    const std::string_view kind = GENERATE("mesh", "slabs", "compound");
    for (const std::uint32_t seed : seeds(2)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double side = trial.logUniform("side", 0.2, 20);
        const std::vector<ShapePart> walls = wallsAround(side, side * trial.logUniform("wall / side", 0.005, 0.1));
        INFO(trial.record() << ", of " << kind);
        BodyId room;
        if (kind == "slabs") {
            for (const ShapePart& wall : walls)
                room = lab.place({.type = BodyType::Static, .shape = wall.shape, .position = wall.position});
        } else {
            room = lab.place(
                {.type = BodyType::Static, .shape = kind == "mesh" ? mesh(boxMesh(Vec3{side})) : compound(walls)});
        }
        CHECK(lostFrom(lab, trial, room, side) == 0);
    }
}

TEST_CASE("Nothing leaves a closed room that moves or turns", "[walls]") {
    const std::string_view motion = GENERATE("moving", "turning", "moving and turning");
    for (const std::uint32_t seed : seeds(2)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double side = trial.logUniform("side", 0.2, 20);
        BodyDef room{.type = BodyType::Kinematic,
                     .shape = compound(wallsAround(side, side * trial.logUniform("wall / side", 0.005, 0.1)))};
        if (motion != "turning")
            room.velocity = trial.note("velocity", trial.anyVector(0.1, 20) * std::sqrt(kG * side));
        if (motion != "moving")
            room.angularVelocity = trial.note("spin", trial.anyVector(0.1, 2) * std::sqrt(kG / side));
        INFO(trial.record() << ", " << motion);
        CHECK(lostFrom(lab, trial, lab.place(room), side) == 0);
    }
}

TEST_CASE("A heavy body does not press a light one through a thin floor", "[walls]") {
    for (const std::uint32_t seed : seeds(12)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double length = trial.logUniform(0.02, 2);
        lab.place(anyThinFloor(trial, length));
        const Shape shape = trial.anyShape(length, 1.0 / 20);
        const double bottom = lowestPoint(shape, {});
        const double top = -lowestPoint(shape, {.orientation = rotationBy(kAlongX * kPi)});
        const BodyId light = lab.place({.shape = shape, .position = {0, -bottom, 0}});
        const double ratio = trial.logUniform("mass ratio", 10, 1e6);
        const double drop = length * trial.logUniform("drop / length", 0.001, 5);
        INFO(trial.record());
        const BodyId heavy = lab.place({.shape = box(Vec3{2 * length}),
                                        .position = {0, top - bottom + drop + length, 0},
                                        .mass = ratio * lab.state(light).mass});
        CHECK(finalHeight(lab, {light, heavy}, length) > 0);
    }
}

TEST_CASE("No force presses a body through a thin wall", "[walls][kSweepFraction]") {
    for (const std::uint32_t seed : seeds(20)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame(), 0);
        const double length = trial.logUniform(0.02, 2);
        lab.place(anyThinFloor(trial, length));
        BodyDef pressed{.shape = trial.anyShape(length, 1.0 / 50),
                        .orientation = trial.rotation(),
                        .mass = trial.logUniform("mass", 0.001, 1000),
                        .friction = trial.uniform("friction", 0, 1)};
        pressed.position.y = -lowestPoint(pressed.shape, {.orientation = pressed.orientation});
        pressed.force.y = -*pressed.mass * kG * trial.logUniform("force / weight", 10, 1e4);
        INFO(trial.record());
        CHECK(finalHeight(lab, {lab.place(pressed)}, length) > 0);
    }
}
