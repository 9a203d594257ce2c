// A character on an obstacle course. It runs by itself until a key is pressed.
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/vectors.hpp>

#include "demos/groups.hpp"
#include "demos/scene_helpers.hpp"

namespace sinew::viewer {
namespace {

/// The course runs along x, and its deck is this high (m).
constexpr double kDeckHeight = 1.2;

struct Course {
    std::size_t runner = 0;
    std::size_t ferry = 0;
    std::size_t goal = 0;
    double speed = 0;  ///< m/s
    CharacterMove move{};
};

/// m: it shuttles across the gap from x = 17 to 23, and waits at each side.
Vec3 ferryPosition(double time) {
    return {20 + std::clamp(2.4 * portable::cos(2 * kPi * time / 7.5), -1.98, 1.98), kDeckHeight - 0.15, 0};
}

/// Keeps to the middle of the course. At a brink it jumps if there is a landing ahead, and otherwise waits.
void runCourse(const World& world, BodyId runner, CharacterMove& move, double speed) {
    const BodyState now = world.state(runner);
    const auto groundAhead = [&](double distance) {
        return world.castRay(
            {.origin = now.center + kX * distance + kY, .direction = -kY, .length = 2.7, .ignore = runner});
    };
    const bool onDeck = now.center.y > kDeckHeight + 0.8 && std::abs(now.velocity.y) < 0.01;
    move.velocity = {speed, 0, std::clamp(-3 * now.center.z, -speed, speed)};
    if (!onDeck || groundAhead(0.5) || groundAhead(0.6)) return;
    if (const std::optional<Hit> landing = groundAhead(2.2);
        landing && world.state(landing->body).velocity == Vec3{0}) {
        move.jumpSpeed = 4.5;
    } else {
        move.velocity.x = 0;
    }
}

void playCourse(const StepContext& context, const Course& course) {
    World& world = context.world;
    if (const auto ferry = kinematicBody(context, course.ferry))
        world.moveTo(*ferry, {ferryPosition(timeOf(context) + 1 / world.settings().rate)});

    // The user may have made it a body of another kind.
    const std::optional<BodyId> runner = movingBody(context, course.runner);
    if (!runner || world.describe(*runner).type != BodyType::Rigid || world.settings().solver != Solver::Default)
        return;
    const auto arrives = [&, goal = context.bodies[course.goal]](const ContactEvent& event) {
        return event.began && std::minmax(event.a, event.b) == std::minmax(goal, *runner);
    };
    if (std::ranges::any_of(world.events(), arrives) || world.pose(*runner).position.y < -20)
        relaunch(context, course.runner, {0, 2, 0}, Vec3{0});

    CharacterMove move = course.move;
    if (const std::optional<Controls>& keys = context.controls) {
        const Vec3 way =
            glm::cross(kY, keys->viewRight) * (1.0 * keys->forward) + keys->viewRight * (1.0 * keys->right);
        move.velocity = unitOr(way, Vec3{0}) * course.speed;
        move.jumpSpeed = keys->action ? 5 : 0;
    } else {
        runCourse(world, *runner, move, course.speed);
    }
    world.moveCharacter(*runner, move);
}

/// A solid block of the course, from x = `from` to `to`.
void addDeck(Scene& scene, double from, double to, double height = kDeckHeight, const Color& color = kStone) {
    addStatic(scene, box({to - from, height, 3}), {(from + to) / 2, height / 2, 0}, color);
}

/// A wedge 3 m wide, whose top rises from `foot` on the floor to the level edge through `top`.
void addRamp(Scene& scene, const Vec3& foot, const Vec3& top, const Color& color) {
    const Vec3 half = glm::normalize(glm::cross(top - foot, kY)) * 1.5;
    const Vec3 under{top.x, 0, top.z};
    addStatic(scene, hull({foot - half, foot + half, top - half, top + half, under - half, under + half}), Vec3{0},
              color);
}

void addSwingDoor(Scene& scene, double x) {
    addGantry(scene, {x, 2.2, -0.9}, {x, 2.2, 0.9}, 0.06);
    const std::size_t door = add(scene, {.shape = box({0.06, 1.8, 1.5}), .position = {x, 1.1, 0}, .mass = 15}, kGreen);
    join(scene, {.type = JointType::Hinge, .anchor = {x, 1.1, -0.75}, .spring = Spring{40, 8}}, door);
}

std::vector<Scenario> obstacleCourse(const Parameters& parameters) {
    Scene scene = floorScene({-3.5, 5, 9}, {1.5, 1, 0});
    Course course{.runner = add(scene, characterBody(Vec3{0}), kCoral, "runner"),
                  .speed = valueOf(parameters, "Speed (m/s)"),
                  .move = {.stepHeight = valueOf(parameters, "Step height (m)"),
                           .maxSlope = glm::radians(valueOf(parameters, "Slope limit (degrees)")),
                           .maxPushForce = valueOf(parameters, "Push (N)")}};
    addSwingDoor(scene, 2.5);
    for (int step = 0; step < 5; ++step) addDeck(scene, 6 + 0.35 * step, 6.35 + 0.35 * step, 0.2 * (step + 1), kWood);
    addDeck(scene, 7.75, 10.5);
    addDeck(scene, 11.8, 17);
    course.ferry = add(scene, {.type = BodyType::Kinematic, .shape = box({2, 0.3, 2.4}), .position = ferryPosition(0)},
                       kAmber, "ferry");
    addDeck(scene, 23, 26);
    const Shape turntable = compound({{cylinder(2, 0.3)}, {box({0.3, 0.3, 0.3}), {1.7, 0.02, 0}}});
    add(scene,
        {.type = BodyType::Kinematic,
         .shape = turntable,
         .position = {28.02, kDeckHeight - 0.15, 0},
         .angularVelocity = kY * 0.7},
        kTeal, "turntable");
    addDeck(scene, 30.04, 31.5);
    addRamp(scene, {34.5, 0, 0}, {31.5, kDeckHeight, 0}, kStone);
    // Two ways back up from the floor, of which the red is too steep.
    addRamp(scene, {15.3, 0, 4}, {15.3, kDeckHeight, 1.5}, kGreen);
    addRamp(scene, {24.5, 0, 2.25}, {24.5, kDeckHeight, 1.5}, kCoral);

    const std::size_t seesaw = add(scene,
                                   {.shape = box({4, 0.08, 1.6}),
                                    .position = {38, 0.4, 0},
                                    .orientation = portable::angleAxis(0.17, kZ),
                                    .mass = 40},
                                   kBlue);
    join(scene, {.type = JointType::Hinge, .anchor = {38.1, 0.417, 0}, .axis = kZ}, seesaw);
    addBeam(scene, {38.1, 0.15, -0.7}, {38.1, 0.15, 0.7}, 0.15);
    const Shape crate = box(Vec3{0.6});
    for (int row = 0; row < 3; ++row) {
        for (int i = row; i < 3; ++i)
            add(scene, {.shape = crate, .position = {42.5, 0.3 + 0.6 * row, 0.62 * (i - 1 - 0.5 * row)}, .mass = 8},
                kWood);
    }
    addGantry(scene, {46, 2.6, -1.5}, {46, 2.6, 1.5}, 0.08);
    course.goal =
        add(scene, {.type = BodyType::Static, .shape = box({0.1, 2.5, 2.8}), .position = {46, 1.25, 0}, .sensor = true},
            kViolet, "goal");
    return {{.scene = scene,
             .hook = [course](const StepContext& context) { playCourse(context, course); },
             .player = Player{.body = course.runner, .keys = "The arrows walk, and Z jumps"}}};
}

}  // namespace

Demo obstacleCourseDemo() {
    return {.name = "obstacle-course",
            .description =
                "A character pushes through a door, climbs stairs, jumps a gap, and rides a ferry and a turntable.",
            .parameters = {{"Speed (m/s)", 3.5, 1, 8},
                           {"Step height (m)", 0.35, 0, 0.8},
                           {"Slope limit (degrees)", 45, 10, 70},
                           {"Push (N)", 500, 0, 2000}},
            .make = obstacleCourse};
}

}  // namespace sinew::viewer
