// Demos of joints.
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/vectors.hpp>

#include "demos/groups.hpp"
#include "demos/random.hpp"
#include "demos/scene_helpers.hpp"

namespace sinew::viewer {
namespace {

/// A square, hollow tower of bricks, each course turned so that it bridges the joints of the one below.
void addBrickTower(Scene& scene, const Vec3& base, int courses) {
    constexpr Vec3 kBrick{0.8, 0.4, 0.4};
    constexpr int kRow = 3;
    const Shape brick = box(kBrick - Vec3{0.02, 0, 0.02});
    Random random;
    for (int course = 0; course < courses; ++course) {
        for (int side = 0; side < 4; ++side) {
            const Quat turn = portable::angleAxis(side * kPi / 2, kY);
            for (int i = 0; i < kRow; ++i) {
                const double along = (i - 1) * kBrick.x + (course % 2 - 0.5) * kBrick.z;
                add(scene,
                    {.shape = brick,
                     .position = base + turn * Vec3{along, (course + 0.5) * kBrick.y, kRow * kBrick.x / 2},
                     .orientation = turn,
                     .density = 500},
                    blend(rampColor(course / (courses - 1.0)), kCream, random.uniform(0, 0.22)));
            }
        }
    }
}

std::vector<Scenario> wreckingBall(const Parameters& parameters) {
    constexpr Vec3 kPivot{-1.2, 8.6, 0};
    constexpr int kLinks = 14;
    constexpr double kLink = 0.42;  // m long
    constexpr double kRadius = 0.85;
    Scene scene = floorScene({5.5, 7.8, 17}, {0.4, 3.6, 0});
    constexpr Vec3 kMast{-4.4, 0, -3.6};
    addStatic(scene, cylinder(0.9, 0.4), kMast + kY * 0.2, kIron);
    addBeam(scene, kMast, kMast + kY * 8.85, 0.17, kAmber);
    addBeam(scene, kMast + Vec3{-0.8, 8.85, -0.9}, kPivot + kY * 0.25, 0.14, kAmber);
    addBeam(scene, kMast + kY * 6.4, kPivot + Vec3{-1.28, 0.25, -1.44}, 0.09, kAmber);
    addBrickTower(scene, {1.6, 0, 0}, countOf(parameters, "Courses"));

    const Vec3 along = portable::angleAxis(-glm::radians(valueOf(parameters, "Swing (degrees)")), kZ) * -kY;
    const double mass = valueOf(parameters, "Ball (kg)");
    std::optional<std::size_t> above;
    for (int i = 0; i < kLinks; ++i) {
        const Vec3 top = kPivot + along * (i * kLink);
        BodyDef def = capsuleBetween(top + along * 0.05, top + along * (kLink - 0.05), 0.07);
        def.mass = 40;
        const std::size_t link = add(scene, def, i % 2 == 0 ? kIron : kStone);
        join(scene, {.type = JointType::Ball, .anchor = top}, link, above);
        above = link;
    }
    const Vec3 end = kPivot + along * (kLinks * kLink);
    const std::size_t ball =
        add(scene, {.shape = sphere(kRadius), .position = end + along * kRadius, .mass = mass}, kIron, "ball");
    join(scene, {.type = JointType::Ball, .anchor = end}, ball, above);
    return {{.scene = scene}};
}

std::vector<Scenario> bridge(const Parameters& parameters) {
    constexpr double kSpan = 10;
    constexpr double kHeight = 2.6;
    constexpr double kSag = 0.7;
    const int planks = countOf(parameters, "Planks");
    Scene scene = floorScene({3.2, 6.4, 13}, {0.3, 1.6, 0});
    for (const double side : {-1.0, 1.0}) {
        addStatic(scene, box({1.6, kHeight, 2.6}), {side * (kSpan / 2 + 0.85), kHeight / 2, 0});
    }
    const auto hingeAt = [planks](int i) {
        const double x = 2.0 * i / planks - 1;
        return Vec3{x * kSpan / 2, kHeight - 0.06 - kSag * (1 - x * x), 0};
    };
    std::optional<std::size_t> previous;
    for (int i = 0; i < planks; ++i) {
        const Vec3 run = hingeAt(i + 1) - hingeAt(i);
        const std::size_t plank = add(scene,
                                      {.shape = box({glm::length(run) - 0.04, 0.1, 2}),
                                       .position = hingeAt(i) + run / 2.0,
                                       .orientation = portable::angleAxis(portable::atan2(run.y, run.x), kZ),
                                       .mass = 10},
                                      blend(kWood, kCream, i % 2 * 0.3));
        join(scene, {.type = JointType::Hinge, .anchor = hingeAt(i), .axis = kZ}, plank, previous);
        previous = plank;
    }
    join(scene, {.type = JointType::Hinge, .anchor = hingeAt(planks), .axis = kZ}, *previous);
    add(scene,
        {.shape = cylinder(0.6, 1.4),
         .position = {-kSpan / 2 - 0.6, kHeight + 0.6, 0},
         .orientation = yAlong(kZ),
         .velocity = kX * 1.5,
         .angularVelocity = kZ * -2.5,
         .mass = valueOf(parameters, "Roller (kg)")},
        kCoral, "roller");
    const Shape crate = box(Vec3{0.5});
    for (int i = 0; i < 6; ++i) {
        add(scene, {.shape = crate, .position = {0.5 + 0.6 * i, kHeight + 0.6, i % 2 - 0.5}, .mass = 8},
            rampColor(i / 8.0));
    }
    return {{.scene = scene}};
}

/// A figure 1.75 m tall, whose feet are at the pose's origin and which faces along its +z.
void addRagdoll(Scene& scene, const Pose& pose, const Vec3& velocity, const Color& shirt) {
    const auto at = [&pose](const Vec3& local) { return toWorld(pose, local); };
    const auto limb = [&](const Vec3& from, const Vec3& to, double radius, const Color& color) {
        BodyDef def = capsuleBetween(at(from), at(to), radius);
        def.velocity = velocity;
        def.friction = 0.3;
        def.rollingResistance = 0.05;
        return add(scene, def, color);
    };
    const auto socket = [&](std::size_t a, std::size_t b, const Vec3& anchor, const Vec3& axis, double cone) {
        join(scene,
             {.type = JointType::Ball,
              .anchor = at(anchor),
              .axis = pose.orientation * axis,
              .cone = cone,
              .twist = Limits{-0.8, 0.8}},
             a, b);
    };
    const auto hinge = [&](std::size_t a, std::size_t b, const Vec3& anchor, const Vec3& axis, const Limits& limits) {
        join(scene, {.type = JointType::Hinge, .anchor = at(anchor), .axis = pose.orientation * axis, .limits = limits},
             a, b);
    };
    const Color skin = blend(kWood, kCream, 0.5);
    const Color trousers = blend(shirt, kIron, 0.65);
    const std::size_t hips = limb({-0.05, 0.98, 0}, {0.05, 0.98, 0}, 0.125, trousers);
    const std::size_t chest = limb({0, 1.18, 0}, {0, 1.34, 0}, 0.155, shirt);
    hinge(chest, hips, {0, 1.07, 0}, kX, {-0.4, 0.9});
    socket(limb({0, 1.61, 0}, {0, 1.65, 0}, 0.105, skin), chest, {0, 1.5, 0}, kY, 0.6);
    for (const double side : {-1.0, 1.0}) {
        const std::size_t upperArm = limb({side * 0.21, 1.4, 0}, {side * 0.42, 1.4, 0}, 0.058, shirt);
        socket(upperArm, chest, {side * 0.17, 1.4, 0}, kX * side, 1.4);
        const std::size_t forearm = limb({side * 0.5, 1.4, 0}, {side * 0.75, 1.4, 0}, 0.048, skin);
        hinge(forearm, upperArm, {side * 0.46, 1.4, 0}, kY * -side, {0, 2.3});
        const std::size_t thigh = limb({side * 0.1, 0.85, 0}, {side * 0.1, 0.55, 0}, 0.08, trousers);
        socket(thigh, hips, {side * 0.1, 0.92, 0}, -kY, 1.1);
        const std::size_t shin = limb({side * 0.1, 0.45, 0}, {side * 0.1, 0.07, 0}, 0.062, trousers);
        hinge(shin, thigh, {side * 0.1, 0.5, 0}, kX, {0, 2.3});
    }
}

std::vector<Scenario> ragdolls(const Parameters& parameters) {
    constexpr int kSteps = 10;
    constexpr double kRise = 0.3;
    constexpr double kTread = 0.36;
    Scene scene = floorScene({4.4, 4.2, 6.8}, {0, 1.8, -1});
    for (int i = 0; i < kSteps; ++i) {
        const double height = (i + 1) * kRise;
        addStatic(scene, box({6, height, kTread}), {0, height / 2, -i * kTread}, blend(kStone, kCream, i % 2 * 0.15));
    }
    Random random;
    for (int i = 0; i < countOf(parameters, "Ragdolls"); ++i) {
        const int wave = i / 3;
        const Quat lean = portable::angleAxis(random.uniform(0.2, 0.7), kX);
        const Quat heading = portable::angleAxis(random.uniform(-0.7, 0.7), kY);
        const Pose pose{{(i % 3 - 1) * 1.8, kSteps * kRise + 0.2 + 1.9 * wave, (1 - kSteps) * kTread}, heading * lean};
        addRagdoll(scene, pose, kZ * (2.0 / (1 + wave)), paletteColor(static_cast<std::size_t>(i)));
    }
    return {{.scene = scene}};
}

/// A motor turns a flywheel, whose rod drives a piston along x.
void addCrank(Scene& scene, const Vec3& axle, const Motor& motor) {
    const Vec3 pin = axle + Vec3{0, 0.6, 0.2};
    const Vec3 wrist = axle + Vec3{2.2, 0, 0.2};
    addStatic(scene, box({0.5, axle.y + 0.2, 0.3}), {axle.x, axle.y / 2 + 0.1, axle.z - 0.3});
    const std::size_t wheel =
        add(scene, {.shape = cylinder(0.85, 0.2), .position = axle, .orientation = yAlong(kZ), .mass = 40}, kCoral,
            "wheel");
    join(scene, {.type = JointType::Hinge, .anchor = axle, .axis = kZ, .motor = motor}, wheel);
    const std::size_t rod = add(scene, capsuleBetween(pin, wrist, 0.07), kIron, "rod");
    join(scene, {.type = JointType::Hinge, .anchor = pin, .axis = kZ}, rod, wheel);
    const Vec3 head = wrist + Vec3{0.25, 0, -0.2};
    const std::size_t piston =
        add(scene, {.shape = box({0.9, 0.5, 0.5}), .position = head, .mass = 15}, kAmber, "piston");
    join(scene, {.type = JointType::Ball, .anchor = wrist}, rod, piston);
    join(scene, {.type = JointType::Slider, .anchor = head, .axis = kX}, piston);
    addStatic(scene, box({1.5, axle.y - 0.27, 0.2}), {head.x, (axle.y - 0.27) / 2, head.z});

    const Vec3 pivot = head + Vec3{1.15, 2, 0};  // The piston knocks a pendulum.
    addGantry(scene, pivot - kZ * 0.7, pivot + kZ * 0.7, 0.04);
    const std::size_t bob =
        add(scene, {.shape = sphere(0.35), .position = pivot - kY * 2.0, .mass = 5, .restitution = 0.3, .damping = 0.3},
            kTeal, "bob");
    join(scene, {.type = JointType::Distance, .anchor = pivot - kY * 2.0, .anchorB = pivot}, bob);
}

std::vector<Scenario> machine(const Parameters& parameters) {
    const Motor motor{valueOf(parameters, "Speed (rad/s)"), valueOf(parameters, "Torque (N m)")};
    Scene scene = floorScene({0.6, 4.8, 9.4}, {-2.3, 0.8, -0.6});
    addCrank(scene, {-6.2, 1.2, -2.2}, motor);
    addPen(scene, 1.9, 0.45);
    const Shape blade = box({3.6, 0.3, 0.1});
    const Shape cross = compound({{.shape = blade},
                                  {.shape = blade, .orientation = portable::angleAxis(kPi / 2, kY)},
                                  {.shape = cylinder(0.25, 0.6), .position = kY * 0.15}});
    const std::size_t paddle = add(scene, {.shape = cross, .position = kY * 0.18, .mass = 30}, kIron, "paddle");
    join(scene, {.type = JointType::Hinge, .anchor = Vec3{0}, .motor = Motor{motor.speed / 2, motor.maxTorque}},
         paddle);
    const std::array shapes{sphere(0.16), box(Vec3{0.26})};
    for (std::size_t i = 0; i < 48; ++i) {
        const auto slot = static_cast<double>(i);
        add(scene,
            {.shape = shapes[i % 2], .position = aroundY(2.4 * slot, 0.6 + 0.02 * slot, 0.7 + 0.03 * slot), .mass = 1},
            paletteColor(i));
    }
    return {{.scene = scene}};
}

}  // namespace

std::vector<Demo> jointDemos() {
    return {
        {.name = "wrecking-ball",
         .description = "The ball weighs as much as 100 of the chain's links, yet the chain does not stretch.",
         .parameters = {{"Ball (kg)", 4000, 100, 8000}, {"Swing (degrees)", 65, 10, 100}, {"Courses", 14, 3, 20, true}},
         .make = wreckingBall},
        {.name = "bridge",
         .description = "Hinged planks of 10 kg carry a roller of half a tonne, and the hinges stay shut.",
         .parameters = {{"Planks", 22, 8, 40, true}, {"Roller (kg)", 500, 10, 1000}},
         .make = bridge},
        {.name = "ragdolls",
         .description =
             "Cones and twist limits hold the necks, shoulders and hips. Knees and elbows cannot bend backward.",
         .parameters = {{"Ragdolls", 9, 1, 45, true}},
         .make = ragdolls},
        {.name = "machine",
         .description =
             "Motors drive a crank, a piston and a stirrer. Lower the torque, or hold a part, and they stall.",
         .overlays = {Overlay::Joints},
         .parameters = {{"Speed (rad/s)", 2.5, -8, 8}, {"Torque (N m)", 600, 0, 2000}},
         .make = machine},
    };
}

}  // namespace sinew::viewer
