// Demos of impacts, friction and rolling.
#include <sinew/internal/portable_math.hpp>

#include "demos/groups.hpp"
#include "demos/random.hpp"
#include "demos/scene_helpers.hpp"
#include "models/models.hpp"

namespace sinew::viewer {
namespace {

std::vector<Scenario> newtonsCradle(const Parameters& parameters) {
    constexpr int kBalls = 5;
    constexpr double kRadius = 0.25;
    constexpr double kTop = 2.6;
    constexpr double kDrop = 1.9;  // m from the bars to the balls
    constexpr double kHalfDepth = 0.7;
    Scene scene = floorScene({1.8, 2.5, 6.2}, {0, 1.3, 0});
    for (const double z : {-kHalfDepth, kHalfDepth}) addGantry(scene, {-1.6, kTop, z}, {1.6, kTop, z}, 0.04);
    const Shape shape = sphere(kRadius);
    for (int i = 0; i < kBalls; ++i) {
        const Vec3 pivot{(i - (kBalls - 1) / 2.0) * 2 * kRadius, kTop, 0};
        const Quat lift = portable::angleAxis(i < countOf(parameters, "Balls lifted") ? -0.7 : 0.0, kZ);
        const Vec3 center = pivot - lift * kY * kDrop;
        const std::size_t ball = add(scene,
                                     {.shape = shape,
                                      .position = center,
                                      .density = 7800,
                                      .friction = 0,
                                      .restitution = valueOf(parameters, "Restitution")},
                                     rampColor(i / (kBalls - 1.0)));
        for (const double z : {-kHalfDepth, kHalfDepth}) {
            join(scene, {.type = JointType::Distance, .anchor = center, .anchorB = pivot + kZ * z}, ball);
        }
    }
    return {{.scene = scene}};
}

std::vector<Scenario> restitution(const Parameters& parameters) {
    constexpr std::array kRestitutions{0.0, 0.4, 0.6, 0.8, 0.9, 1.0};
    constexpr double kRadius = 0.3;
    const double height = valueOf(parameters, "Height (m)");
    Scene scene = floorScene({1.5, height * 0.75, 5 + height * 1.2}, {0, height * 0.52, 0});
    addGantry(scene, {-3.3, height + kRadius, -0.5}, {3.3, height + kRadius, -0.5}, 0.025);
    double slot = 0;
    for (const double bounce : kRestitutions) {
        add(scene, {.shape = sphere(kRadius), .position = {slot - 2.5, height + kRadius, 0}, .restitution = bounce},
            rampColor(slot / 5));
        ++slot;
    }
    return {{.scene = scene}};
}

/// A ramp that falls toward +x and meets the floor at x = 2, and a buffer beyond it.
struct Ramp {
    static constexpr double kLength = 7;
    static constexpr Vec3 kFoot{2, 0, 0};
    Quat tilt;

    Ramp(Scene& scene, double degrees, double width) : tilt(portable::angleAxis(-glm::radians(degrees), kZ)) {
        const Vec3 top = tilt * kX * -kLength;
        std::vector<Vec3> corners;
        for (const double z : {-width / 2, width / 2}) {
            corners.insert(corners.end(), {{0, 0, z}, {top.x, 0, z}, {top.x, top.y, z}});
        }
        // Pairs use the geometric mean, so with 1 here their friction is the square root of the other body's.
        add(scene, {.type = BodyType::Static, .shape = hull(corners), .position = kFoot, .friction = 1},
            blend(kStone, kCream, 0.3));
        addStatic(scene, box({0.3, 0.6, width}), kFoot + Vec3{2.8, 0.3, 0});
    }

    /// A starting position near the top, `height` above the slope.
    [[nodiscard]] Vec3 start(double height, double z) const { return kFoot + tilt * Vec3{0.7 - kLength, height, z}; }
};

std::vector<Scenario> frictionRamp(const Parameters& parameters) {
    Scene scene = floorScene({6.4, 6, 10}, {0.2, 0.6, 0});
    const Ramp ramp(scene, valueOf(parameters, "Slope (degrees)"), 5.6);
    const Shape block = box({0.7, 0.4, 0.6});
    for (int i = 0; i < 6; ++i) {
        const double friction = 0.1 * (i + 1);
        add(scene,
            {.shape = block,
             .position = ramp.start(0.2, (2.5 - i) * 0.9),
             .orientation = ramp.tilt,
             .friction = friction * friction},
            rampColor(i / 5.0));
    }
    return {{.scene = scene}};
}

std::vector<Scenario> rollingRace(const Parameters& parameters) {
    constexpr double kRadius = 0.4;
    Scene scene = floorScene({4.2, 6.6, 9}, {0.2, 0, 0});
    const Ramp ramp(scene, valueOf(parameters, "Slope (degrees)"), 4.4);
    const Quat sideways = yAlong(kZ);
    add(scene,
        {.shape = box(Vec3{2 * kRadius}),
         .position = ramp.start(kRadius, 1.6),
         .orientation = ramp.tilt,
         .friction = 0},
        kBlue, "ice");
    add(scene, {.shape = sphere(kRadius), .position = ramp.start(kRadius, 0.5)}, kTeal, "ball");
    add(scene, {.shape = cylinder(kRadius, 0.6), .position = ramp.start(kRadius, -0.5), .orientation = sideways},
        kAmber, "cylinder");
    add(scene, {.shape = sphere(kRadius), .position = ramp.start(kRadius, -1.6), .rollingResistance = 0.08}, kCoral,
        "ball with rolling resistance");
    return {{.scene = scene}};
}

std::vector<Scenario> bullets(const Parameters& parameters) {
    constexpr std::size_t kBullets = 24;
    constexpr double kRadius = 0.06;
    constexpr double kMuzzleX = -3;
    constexpr double kMuzzleY = 1.2;
    constexpr std::array kLanes{-1.7, 0.0, 1.7};
    const double thickness = valueOf(parameters, "Walls (mm)") / 1000;
    const double speed = valueOf(parameters, "Speed (m/s)");
    Scene scene = floorScene({-3.6, 4.4, 8.8}, {-0.3, 0.5, 0});
    addStatic(scene, box({thickness, 2, 1.3}), {2, 1, kLanes[0]}, kBlue);
    addGantry(scene, {2, 2.1, -0.75}, {2, 2.1, 0.75}, 0.03);
    const std::size_t flap =
        add(scene, {.shape = box({thickness, 1.4, 1.1}), .position = {2, 1.3, 0}, .mass = 4, .damping = 0.3}, kTeal);
    join(scene, {.type = JointType::Hinge, .anchor = {2, 2.1, 0}, .axis = kZ}, flap);
    addBeam(scene, {2, 0, kLanes[2]}, {2, 0.6, kLanes[2]}, 0.03);
    const std::size_t vane = add(
        scene, {.shape = box({thickness, 1, 1.3}), .position = {2, 1.2, kLanes[2]}, .mass = 4, .damping = 0.3}, kAmber);
    join(scene, {.type = JointType::Hinge, .anchor = {2, 0.7, kLanes[2]}}, vane);
    addStatic(scene, box({thickness, 2.4, 6}), {4, 1.2, 0});
    for (const double z : kLanes) {
        addStatic(scene, cylinder(0.1, 0.9), {kMuzzleX - 0.6, kMuzzleY, z}, kIron, yAlong(kX));
        addBeam(scene, {kMuzzleX - 0.8, 0, z}, {kMuzzleX - 0.8, kMuzzleY, z}, 0.05);
    }
    const std::size_t first = scene.bodies.size();
    const Shape shot = sphere(kRadius);
    for (std::size_t i = 0; i < kBullets; ++i) {
        const Vec3 rack{kMuzzleX - 1.3, kRadius, 0.15 * static_cast<double>(i) - 1.7};
        add(scene, {.shape = shot, .position = rack, .mass = 0.01, .rollingResistance = 0.2}, kCoral);
    }
    const auto fire = [=](const StepContext& context) {
        if (context.step % 12 != 0) return;
        const std::uint64_t round = context.step / 12;
        const auto scatter = static_cast<double>(round);
        const Vec3 aim{1, 0.05 * portable::sin(2.4 * scatter), 0.04 + 0.03 * portable::cos(1.7 * scatter)};
        relaunch(context, first + round % kBullets, {kMuzzleX, kMuzzleY, kLanes[round % kLanes.size()]},
                 glm::normalize(aim) * speed);
    };
    return {{.scene = scene, .hook = fire}};
}

std::vector<Scenario> tumblingHandle(const Parameters& parameters) {
    Scene scene = floorScene({1.35, 2.55, 5.9}, {0, 1.2, 0});
    scene.settings.gravity = Vec3{0};
    const Shape handle =
        compound({{.shape = cylinder(0.11, 1.3), .position = {-0.13, 0, 0}},
                  {.shape = cylinder(0.1, 0.66), .position = {0.27, 0, 0}, .orientation = yAlong(kX)}});
    // Its inertia is least about the bar (y), greatest about z, and between the two about the stem (x).
    constexpr std::array kAxes{kY, kX, kZ};
    double slot = -1;
    for (const Vec3& axis : kAxes) {
        add(scene,
            {.shape = handle,
             .position = {1.9 * slot, 1.3, 0},
             .angularVelocity = (axis + Vec3{0.01}) * valueOf(parameters, "Spin (rad/s)")},
            axis == kX ? kCoral : kTeal);
        ++slot;
    }
    return {{.scene = scene}};
}

/// One of each kind of convex shape, and a compound, all about half a metre across.
std::vector<Shape> assortedShapes() {
    Random random;
    std::vector<Vec3> rock(16);
    for (Vec3& point : rock) point = random.orientation() * kX * 0.32;
    const Shape bar = box({0.64, 0.16, 0.16});
    return {box(Vec3{0.42}),
            sphere(0.25),
            capsule(0.15, 0.36),
            cylinder(0.24, 0.3),
            hull(rock),
            box({0.6, 0.2, 0.34}),
            compound({{.shape = bar},
                      {.shape = bar, .orientation = portable::angleAxis(kPi / 2, kY)},
                      {.shape = bar, .orientation = portable::angleAxis(kPi / 2, kZ)}})};
}

/// Fills a column above `base`, a square layer of `row` x `row` bodies at a time.
void addShower(Scene& scene, int count, int row, double pitch, const Vec3& base) {
    const std::vector<Shape> shapes = assortedShapes();
    Random random;
    for (int i = 0; i < count; ++i) {
        const glm::ivec3 cell{i % row, i / (row * row), i / row % row};
        const Vec3 jitter{random.uniform(-0.04, 0.04), 0, random.uniform(-0.04, 0.04)};
        const auto kind = static_cast<std::size_t>(random.uniform(0, 1000)) % shapes.size();
        add(scene,
            {.shape = shapes[kind],
             .position = base + (Vec3(cell) - Vec3{row - 1, 0, row - 1} / 2.0) * pitch + jitter,
             .orientation = random.orientation(),
             .rollingResistance = 0.03},
            paletteColor(kind));
    }
}

std::vector<Scenario> mixedPile(const Parameters& parameters) {
    Scene scene = floorScene({4.6, 5.8, 8.6}, {0, 0.8, 0});
    addPen(scene, 3.2, 0.7);
    addShower(scene, countOf(parameters, "Bodies"), 4, 0.82, {0, 1.5, 0});
    return {{.scene = scene}};
}

std::vector<Scenario> terrain(const Parameters& parameters) {
    static const Shape hills = mesh(models::terrain());
    Scene scene = floorScene({5, 10, 14.5}, {0, 0.6, 0});
    addStatic(scene, hills, {0, 0.05, 0}, blend(kGreen, kStone, 0.45));
    addShower(scene, countOf(parameters, "Bodies"), 10, 1.4, {0, 4, 0});
    return {{.scene = scene}};
}

}  // namespace

std::vector<Demo> collisionDemos() {
    return {
        {.name = "newtons-cradle",
         .description = "The impact passes along the row: as many balls leave as arrived.",
         .parameters = {{"Balls lifted", 1, 1, 4, true}, {"Restitution", 1, 0, 1}},
         .make = newtonsCradle},
        {.name = "restitution",
         .description = "Restitutions of 0, 0.4, 0.6, 0.8, 0.9 and 1. The last ball returns to the bar for ever.",
         .parameters = {{"Height (m)", 3, 1, 8}},
         .make = restitution},
        {.name = "friction-ramp",
         .description =
             "Frictions from 0.1 (blue) to 0.6 (red). A block holds when its own exceeds the slope's tangent.",
         .overlays = {Overlay::Contacts},
         .parameters = {{"Slope (degrees)", 24, 3, 40}},
         .make = frictionRamp},
        {.name = "rolling-race",
         .description =
             "Ice beats the ball, which beats the cylinder: spin takes its share of the energy. The red ball drags.",
         .overlays = {Overlay::Velocities},
         .parameters = {{"Slope (degrees)", 12, 3, 30}},
         .make = rollingRace},
        {.name = "bullets",
         .description = "Each bullet moves metres in a step, yet none passes through a wall, fixed or swinging.",
         .parameters = {{"Speed (m/s)", 200, 20, 800}, {"Walls (mm)", 10, 2, 50}},
         .make = bullets},
        {.name = "tumbling-handle",
         .description =
             "Spin about the axes of least and greatest inertia is steady. About the middle one, it keeps flipping.",
         .overlays = {Overlay::Velocities},
         .parameters = {{"Spin (rad/s)", 8, 1, 20}},
         .make = tumblingHandle},
        {.name = "mixed-pile",
         .description =
             "Boxes, balls, capsules, cylinders, hulls and compounds settle and sleep. Try the tree and the islands.",
         .parameters = {{"Bodies", 240, 10, 1000, true}},
         .make = mixedPile},
        {.name = "terrain",
         .description = "Bodies roll down a triangle mesh into the hollow, with no bumps at the seams.",
         .parameters = {{"Bodies", 200, 10, 1000, true}},
         .make = terrain},
    };
}

}  // namespace sinew::viewer
