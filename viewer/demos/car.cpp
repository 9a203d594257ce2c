// A car with one general joint for each wheel, which is its spring, its axle and its steering.
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/vectors.hpp>

#include "demos/groups.hpp"
#include "demos/scene_helpers.hpp"
#include "models/models.hpp"

namespace sinew::viewer {
namespace {

/// m, in the chassis, whose x is forward. In the scene the wheels follow the chassis, and have its only joints.
constexpr std::array<Vec3, 4> kHubs{
    {{1.25, -0.5, -0.95}, {1.25, -0.5, 0.95}, {-1.25, -0.5, -0.95}, {-1.25, -0.5, 0.95}}};
constexpr double kWheelRadius = 0.42;   // m
constexpr double kChassisMass = 800;    // kg
constexpr double kSteeringLock = 0.55;  // rad
constexpr double kTopSpeed = 14;        // m/s
constexpr double kRingRadius = 20;      // m

struct Car {
    std::size_t chassis = 0;
    double torque = 0;  ///< N m, at each wheel
};

/// The speed that the driver wants (m/s), the torque that may be spent on it (N m), and the steering (rad, to the
/// left).
struct Drive {
    double speed = 0;
    double torque = 0;
    double steering = 0;
};

/// Circles the hollow.
Drive driveAround(const BodyState& chassis, const Car& car) {
    const Vec3 goal = aroundY(portable::atan2(-chassis.center.z, chassis.center.x) + 0.45, kRingRadius);
    const Vec3 ahead = toLocal(chassis.pose, goal);
    return {7, car.torque, std::clamp(portable::atan2(-ahead.z, ahead.x), -kSteeringLock, kSteeringLock)};
}

Drive driveByKeys(const BodyState& chassis, const Car& car, const Controls& keys) {
    // Less lock at speed, so that the car does not roll: a sideways acceleration v² δ / wheelbase of at most 7 m/s².
    const double lock = std::min(kSteeringLock, 7 * 2 * kHubs[0].x / (lengthSquared(chassis.velocity) + 1));
    if (keys.action) return {0, 3 * car.torque, -keys.right * lock};
    return {keys.forward * kTopSpeed, car.torque * (keys.forward != 0 ? 1 : 0.1), -keys.right * lock};
}

/// Lifts the whole car and sets it level, facing as it did.
void setUpright(const StepContext& context, const Car& car, const Pose& chassis) {
    const Vec3 forward = chassis.orientation * kX;
    const Pose upright{chassis.position + kY * 1.5, portable::angleAxis(portable::atan2(-forward.z, forward.x), kY)};
    for (std::size_t index = car.chassis; index <= car.chassis + kHubs.size(); ++index) {
        const std::optional<BodyId> body = movingBody(context, index);
        if (!body) continue;
        context.world.setPose(*body, toWorld(upright, toLocal(chassis, context.world.pose(*body))));
        context.world.setVelocity(*body, Vec3{0});
    }
}

void playCar(const StepContext& context, const Car& car) {
    World& world = context.world;
    const std::optional<BodyId> body = movingBody(context, car.chassis);
    if (!body) return;
    const BodyState chassis = world.state(*body);
    if ((chassis.pose.orientation * kY).y < 0.3 && glm::length(chassis.velocity) < 0.3)
        setUpright(context, car, chassis.pose);

    const Drive drive = context.controls ? driveByKeys(chassis, car, *context.controls) : driveAround(chassis, car);
    for (const JointId wheel : context.joints) {
        if (!world.contains(wheel)) continue;
        JointDef def = world.describe(wheel);
        def.angular.x = JointAxis{.motor = Motor{-drive.speed / kWheelRadius, drive.torque}};
        if (def.angular.y) {
            const double error = drive.steering - world.jointState(wheel).angles.y;
            def.angular.y->motor = Motor{std::clamp(12 * error, -2.5, 2.5), 5000};
        }
        world.change(wheel, def);
    }
}

/// The terrain, 100 m wide.
Mesh wideTerrain() {
    Mesh hills = models::terrain();
    for (Vec3& vertex : hills.vertices) vertex *= Vec3{5, 2, 5};
    return hills;
}

/// Firs outside the ring that the car drives by itself, and loose bollards along both sides of it.
void addScenery(Scene& scene, const Mesh& hills) {
    std::vector<Vec3> cone{{0, 4.5, 0}};
    for (int i = 0; i < 9; ++i) cone.push_back(aroundY(2 * kPi * i / 9, 1.2, 1));
    const Shape fir = compound({{hull(cone)}, {cylinder(0.2, 2)}});
    const Shape bollard = box({0.4, 0.7, 0.4});
    for (std::size_t i = 0; i < hills.vertices.size(); ++i) {
        const Vec3& at = hills.vertices[i];
        const double radius = portable::hypot(at.x, at.z);
        if (radius > 28 && i % 23 == 0) addStatic(scene, fir, at, blend(kGreen, kIron, 0.45));
        if (std::abs(std::abs(radius - kRingRadius) - 5) < 1 && i % 3 == 0)
            add(scene, {.shape = bollard, .position = at + kY * 0.55, .mass = 8}, kAmber);
    }
}

std::vector<Scenario> sprungCar(const Parameters& parameters) {
    static const Mesh terrain = wideTerrain();
    static const Shape hills = mesh(terrain);
    const Vec3 start{0, 1.2, 0};
    Scene scene = floorScene(start + Vec3{-8, 3.6, 4}, start + kX);
    addStatic(scene, hills, {0, 0.05, 0}, blend(kGreen, kStone, 0.45));
    const Shape shell = compound({{box({3.6, 0.45, 1.5})}, {box({1.6, 0.5, 1.3}), {-0.35, 0.475, 0}}});
    const Car car{
        add(scene, {.shape = shell, .position = start, .mass = kChassisMass, .centerOfMass = Vec3{0, -0.25, 0}}, kCoral,
            "car"),
        valueOf(parameters, "Torque (N m)")};

    // Each spring bears a quarter of the chassis, and is preloaded so that the car rides as it is built.
    const double stiffness = 1000 * valueOf(parameters, "Springs (kN/m)");
    const Spring spring{stiffness, 2 * valueOf(parameters, "Damping ratio") * std::sqrt(stiffness * kChassisMass / 4),
                        kChassisMass / 4 * scene.settings.gravity.y / stiffness};
    const Shape tyre = cylinder(kWheelRadius, 0.3);
    for (const Vec3& hub : kHubs) {
        const std::size_t wheel =
            add(scene, {.shape = tyre, .position = start + hub, .orientation = yAlong(kZ), .mass = 25, .friction = 2},
                kIron);
        JointDef joint{.type = JointType::General,
                       .anchor = start + hub,
                       .axis = kZ,
                       .linear = {.y = JointAxis{Limits{-0.2, 0.25}, spring}},
                       .angular = {.x = JointAxis{}}};
        if (hub.x > 0) joint.angular.y = JointAxis{Limits{-kSteeringLock, kSteeringLock}};
        join(scene, joint, wheel, car.chassis);
    }

    addScenery(scene, terrain);
    // Logs half sunk in the ground, which work the springs.
    for (const double x : {4.5, 6.3}) addBeam(scene, {x, 0.012 * x, -3}, {x + 0.6, 0.012 * x, 3}, 0.2, kWood);
    return {{.scene = scene,
             .hook = [car](const StepContext& context) { playCar(context, car); },
             .player = Player{.body = car.chassis, .turnsCamera = true, .keys = "The arrows drive, and Z brakes"}}};
}

}  // namespace

Demo carDemo() {
    return {.name = "car",
            .description = "Each wheel is on one general joint: a spring, a driven axle and, at the front, steering.",
            .parameters = {{"Springs (kN/m)", 14, 5, 60},
                           {"Damping ratio", 0.35, 0, 1.5},
                           {"Torque (N m)", 450, 100, 1200}},
            .make = sprungCar};
}

}  // namespace sinew::viewer
