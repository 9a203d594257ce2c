// Demos of springs, drives, joints that break, sensors and the options of a body.
#include <cmath>
#include <sinew/internal/portable_math.hpp>

#include "demos/groups.hpp"
#include "demos/scene_helpers.hpp"

namespace sinew::viewer {
namespace {

std::vector<Scenario> springs(const Parameters& parameters) {
    constexpr double kTop = 4;
    constexpr double kMass = 10;
    const double stiffness = valueOf(parameters, "Stiffness (N/m)");
    Scene scene = floorScene({1.2, 3.4, 10.5}, {0, 2, 0});
    addGantry(scene, {-4.8, kTop, 0}, {1.2, kTop, 0}, 0.06);
    const std::array ratios{0.0, 0.1, 1.0};
    for (std::size_t i = 0; i < ratios.size(); ++i) {
        const Vec3 hook{-4 + 1.1 * static_cast<double>(i), kTop - 0.06, 0};
        const std::size_t weight = add(scene, {.shape = box(Vec3{0.6}), .position = hook - kY * 1.2, .mass = kMass},
                                       rampColor(0.5 * static_cast<double>(i)));
        const Spring spring{stiffness, 2 * ratios[i] * std::sqrt(stiffness * kMass)};
        join(scene, {.type = JointType::Distance, .anchor = hook - kY * 0.9, .anchorB = hook, .spring = spring},
             weight);
    }

    const Vec3 hook{0, kTop - 0.06, 0};
    const Vec3 start = hook + Vec3{0.3, -0.4, 1};
    const std::size_t bob = add(scene, {.shape = sphere(0.25), .position = start, .mass = kMass}, kViolet, "tethered");
    join(scene, {.type = JointType::Distance, .anchor = start, .anchorB = hook, .limits = Limits{0, 2.4}}, bob);

    const Vec3 deck{3.4, 0.3, 0};
    const std::size_t lift = add(scene, {.shape = box({1.8, 0.2, 1.4}), .position = deck, .mass = 20}, kAmber, "lift");
    join(scene,
         {.type = JointType::Slider,
          .anchor = deck - kZ * 0.7,
          .limits = Limits{0, 2},
          .motor = Motor{.speed = 0.4, .maxForce = valueOf(parameters, "Lift (N)")}},
         lift);
    add(scene, {.shape = box(Vec3{0.7}), .position = deck + kY * 0.45, .mass = 40}, kWood, "crate");
    return {{.scene = scene}};
}

/// A deck of hinged planks, hung by stays from a tower at each end.
std::vector<Scenario> breakingBridge(const Parameters& parameters) {
    constexpr int kPlanks = 8;
    constexpr double kHalfSpan = 6;
    constexpr double kPitch = 2 * kHalfSpan / kPlanks;
    constexpr double kHeight = 3;
    constexpr double kHalfWidth = 1.2;
    constexpr double kTowerTop = 7.5;
    constexpr double kApproach = 12;
    const double strength = 1000 * valueOf(parameters, "Stay (kN)");
    Scene scene = floorScene({-2, 9, 26.5}, {-5.5, 3.4, 0});
    for (const double end : {-1.0, 1.0}) {
        addStatic(scene, box({kApproach, kHeight, 3.2}), {end * (kHalfSpan + 0.03 + kApproach / 2), kHeight / 2, 0});
        const Vec3 top{end * (kHalfSpan + 0.2), kTowerTop, 0};
        addGantry(scene, top - kZ * (kHalfWidth + 0.2), top + kZ * (kHalfWidth + 0.2), 0.14);
    }
    addStatic(scene, box({0.4, 1, 3.2}), {kHalfSpan + kApproach - 0.2, kHeight + 0.5, 0});

    const auto hingeAt = [](int i) { return Vec3{i * kPitch - kHalfSpan, kHeight - 0.08, 0}; };
    const auto hinge = [&](int i) {
        return JointDef{.type = JointType::Hinge, .anchor = hingeAt(i), .axis = kZ, .breakForce = 4 * strength};
    };
    const Shape plank = box({kPitch - 0.04, 0.16, 2 * kHalfWidth});
    std::optional<std::size_t> previous;
    for (int i = 0; i < kPlanks; ++i) {
        const std::size_t body = add(scene, {.shape = plank, .position = hingeAt(i) + kX * (kPitch / 2), .mass = 100},
                                     blend(kWood, kCream, i % 2 * 0.3));
        join(scene, hinge(i), body, previous);
        previous = body;
        for (const double end : {-1.0, 1.0}) {
            if (i == 0 || end * hingeAt(i).x < 0) continue;
            for (const double side : {-kHalfWidth, kHalfWidth}) {
                const Vec3 low = hingeAt(i) + kZ * side;
                const Vec3 high{end * (kHalfSpan + 0.2), kTowerTop, side};
                join(scene,
                     {.type = JointType::Distance,
                      .anchor = low,
                      .anchorB = high,
                      .limits = Limits{0, glm::distance(low, high)},
                      .breakForce = strength},
                     body);
            }
        }
    }
    // The far end rests on a bearing that slides, as a real deck does, so the hinges do not hang as a chain.
    join(scene,
         {.type = JointType::General,
          .anchor = hingeAt(kPlanks),
          .axis = kZ,
          .breakForce = 4 * strength,
          .linear = {.z = JointAxis{Limits{-0.3, 0.3}}},
          .angular = {.x = JointAxis{}}},
         previous.value());

    const auto roller = [&](double x, double radius, double mass, const Color& color, const char* name) {
        constexpr double kSpeed = 2.5;
        add(scene,
            {.shape = cylinder(radius, 1.6),
             .position = {x, kHeight + radius, 0},
             .orientation = yAlong(kZ),
             .velocity = kX * kSpeed,
             .angularVelocity = kZ * (-kSpeed / radius),
             .mass = mass},
            color, name);
    };
    roller(-kHalfSpan - 0.6, 0.5, 500, kTeal, "light");
    roller(-kHalfSpan - kApproach + 0.8, 0.8, valueOf(parameters, "Load (kg)"), kCoral, "heavy");
    return {{.scene = scene}};
}

/// A row of bodies, each with one option, and a gate that throws back up whatever falls through it.
std::vector<Scenario> bodyOptions(const Parameters& parameters) {
    Scene scene = floorScene({0, 3.8, 12.5}, {-0.6, 1.5, 0});
    const Quat lean = portable::angleAxis(1.2, kZ);
    add(scene,
        {.shape = capsule(0.45, 0.7),
         .position = {-5, 0.8, 0},
         .orientation = lean,
         .rollingResistance = 0.002,
         .centerOfMass = Vec3{0, -valueOf(parameters, "Ballast (m)"), 0}},
        kCoral, "tumbler");
    add(scene,
        {.shape = box({0.3, 1.6, 0.6}),
         .position = {-1.7, 2, 0},
         .orientation = portable::angleAxis(0.5, kZ),
         .restitution = 0.5,
         .lockedRotation = {true, true, true}},
        kAmber, "locked");

    const Vec3 post{0, 0.3, 0};
    const Vec3 start = post + Vec3{0.9, 0.5, 0};
    addBeam(scene, Vec3{0}, post, 0.08);
    const std::size_t balloon =
        add(scene, {.shape = sphere(0.4), .position = start, .mass = 1, .damping = 0.4, .gravityScale = -0.5}, kViolet,
            "balloon");
    join(scene, {.type = JointType::Distance, .anchor = start - kY * 0.4, .anchorB = post, .limits = Limits{0, 2.2}},
         balloon);

    const std::size_t gate =
        add(scene, {.type = BodyType::Static, .shape = box({2.4, 0.3, 1.6}), .position = {3.2, 1, 0}, .sensor = true},
            kGreen, "gate");
    for (int i = 0; i < 3; ++i) {
        add(scene, {.shape = sphere(0.22), .position = {2.5 + 0.7 * i, 3, 0}, .gravityScale = 1.0 / (1 + 2 * i)},
            rampColor(0.5 * i));
    }
    const auto throwBack = [gate](const StepContext& context) {
        World& world = context.world;
        for (const ContactEvent& event : world.events()) {
            if (!event.began || (event.a != context.bodies[gate] && event.b != context.bodies[gate])) continue;
            const BodyId visitor = event.a == context.bodies[gate] ? event.b : event.a;
            if (!world.contains(visitor)) continue;
            const BodyState state = world.state(visitor);
            world.applyImpulse(visitor, kY * (state.mass * 2 * std::max(-state.velocity.y, 0.0)));
        }
    };
    return {{.scene = scene, .hook = throwBack}};
}

}  // namespace

std::vector<Demo> mechanismDemos() {
    return {
        {.name = "springs",
         .description = "Springs with no, light and critical damping; a tether; and a lift that stalls below 589 N.",
         .parameters = {{"Stiffness (N/m)", 120, 80, 1000}, {"Lift (N)", 800, 0, 1500}},
         .make = springs},
        {.name = "breaking-bridge",
         .description = "Each joint is coloured by its load. The light roller crosses; the heavy one snaps the stays.",
         .overlays = {Overlay::Loads},
         .parameters = {{"Load (kg)", 1600, 100, 4000}, {"Stay (kN)", 10, 2, 40}},
         .make = breakingBridge},
        {.name = "body-options",
         .description = "A low centre of mass, locked rotation, reversed gravity, and a sensor that throws balls back.",
         .overlays = {Overlay::Centers},
         .parameters = {{"Ballast (m)", 0.6, 0, 0.75}},
         .make = bodyOptions},
    };
}

}  // namespace sinew::viewer
