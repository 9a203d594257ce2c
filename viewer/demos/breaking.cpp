// Demos of bodies that shatter, dent and tear.
#include <sinew/cloth.hpp>
#include <sinew/internal/portable_math.hpp>
#include <sinew/material.hpp>

#include "demos/groups.hpp"
#include "demos/model_shapes.hpp"
#include "demos/scene_helpers.hpp"

namespace sinew::viewer {
namespace {

constexpr Color kGlass{150, 208, 226};
constexpr Color kTerracotta{204, 116, 78};

std::vector<Scenario> shootingGallery(const Parameters& parameters) {
    constexpr double kShelf = 0.8;  // m high
    constexpr double kRange = 2.5;  // m
    constexpr std::uint64_t kStepsPerShot = 70;
    Scene scene = floorScene({1.6, 3.2, 9.4}, {0, 0.6, 0});
    addStatic(scene, box({7, kShelf, 1.3}), kY * (kShelf / 2), kWood);
    addStatic(scene, box({7.6, 3, 0.2}), {0, 1.5, -2.2});
    std::vector<Vec3> aims;
    const auto addTarget = [&](const BodyDef& def, MaterialPreset material, const Color& color, const char* name,
                               const Vec3& aim) {
        add(scene, withMaterial(def, material), color, name);
        aims.push_back(def.position + aim);
    };
    addTarget({.shape = box({1.3, 1.3, 0.04}), .position = {0, kShelf + 0.65, 0}}, MaterialPreset::Glass, kGlass,
              "pane", {0.1, 0.1, 0});
    addTarget({.shape = shapeOf<models::mug>(), .position = {-1.5, kShelf, 0}}, MaterialPreset::Pottery, kTerracotta,
              "mug", kY * 0.55);
    addTarget({.shape = sphere(0.35), .position = {1.35, kShelf + 0.35, 0}}, MaterialPreset::Glass, kGreen, "globe",
              kY * 0.05);
    addTarget({.shape = shapeOf<models::figure>(), .position = {-2.8, kShelf, 0}}, MaterialPreset::Pottery, kCream,
              "elephant", kY * 0.45);
    addTarget({.shape = shapeOf<models::bowl>(), .position = {2.6, kShelf, 0}}, MaterialPreset::Pottery, kBlue, "bowl",
              kY * 0.25);

    // The balls wait in a row on the floor, and are fired in turn.
    const std::size_t firstBall = scene.bodies.size();
    for (const Vec3& aim : aims)
        add(scene,
            withMaterial({.shape = sphere(0.07), .position = {aim.x, 0.07, kRange}, .rollingResistance = 0.1},
                         MaterialPreset::Steel),
            kIron);
    const double speed = valueOf(parameters, "Shot (m/s)");
    const auto fire = [=](const StepContext& context) {
        const std::size_t shot = context.step / kStepsPerShot;
        if (context.step % kStepsPerShot != kStepsPerShot / 2 || shot >= aims.size()) return;
        const Vec3 lift = context.world.settings().gravity * (-kRange / speed / 2);
        relaunch(context, firstBall + shot, aims[shot] + kZ * kRange, lift - kZ * speed);
    };
    return {{.scene = scene, .hook = fire}};
}

std::vector<Scenario> clayFigure(const Parameters& parameters) {
    Scene scene = floorScene({0.6, 2.3, 5.8}, {0, 1.25, 0});
    const auto addFigure = [&](double x, MaterialPreset material, const Color& color, const char* name) {
        BodyDef def = withMaterial({.shape = shapeOf<models::figure>(),
                                    .position = {x, valueOf(parameters, "Height (m)"), 0},
                                    .orientation = portable::angleAxis(-0.5, kZ)},
                                   material);
        if (def.yieldStrain) def.yieldStrain = valueOf(parameters, "Yield strain");
        add(scene, def, color, name);
    };
    addFigure(-1.7, MaterialPreset::Pottery, kCream, "pottery");
    addFigure(0, MaterialPreset::Clay, kTerracotta, "clay");
    addFigure(1.7, MaterialPreset::Rubber, kTeal, "rubber");
    return {{.scene = scene}};
}

std::vector<Scenario> cannonball(const Parameters& parameters) {
    constexpr double kWidth = 3;
    constexpr double kHeight = 2.4;
    constexpr double kFoot = 0.8;   // m over the floor
    constexpr double kRange = 2.5;  // m
    Scene scene = floorScene({4.6, 3.1, 7}, {0, 1.4, 0.5});
    for (const double y : {kFoot - 0.08, kFoot + kHeight + 0.08})
        addBeam(scene, {-kWidth / 2 - 0.2, y, 0}, {kWidth / 2 + 0.2, y, 0}, 0.05, kWood);
    for (const double x : {-kWidth / 2 - 0.2, kWidth / 2 + 0.2})
        addBeam(scene, {x, 0, 0}, {x, kFoot + kHeight + 0.3, 0}, 0.07, kWood);

    // It bellies away from the gun, between its two yards.
    constexpr std::uint32_t kColumns = 30;
    constexpr std::uint32_t kRows = 24;
    const Vec3 corner{-kWidth / 2, kFoot, 0};
    BodyDef sail = clothFromMesh(gridShape(kX * (kWidth / kColumns), kY * (kHeight / kRows), kColumns, kRows),
                                 {.position = corner, .arealDensity = 0.6, .maxEdgeLength = 1});
    for (Particle& particle : sail.particles) {
        const double height = (particle.position.y - kFoot) / kHeight;
        particle.position.z = -height * (1 - height);
        particle.pinned = height < 0.01 || height > 0.99;
    }
    for (Link& link : sail.links) link.length.reset();
    sail.radius = 0.008;
    sail.damping = 1;
    sail.tearForce = valueOf(parameters, "Strength (N)");
    add(scene, sail, kCream, "sail");
    const std::size_t ball =
        add(scene,
            withMaterial({.shape = sphere(0.16), .position = {0.13, 0.16, kRange}, .rollingResistance = 0.1},
                         MaterialPreset::Steel),
            kIron, "ball");
    const double speed = valueOf(parameters, "Shot (m/s)");
    const auto fire = [=](const StepContext& context) {
        if (context.step == 30)
            relaunch(context, ball, {0.13, 2.1, kRange},
                     context.world.settings().gravity * (-kRange / speed / 2) - kZ * speed);
    };
    return {{.scene = scene, .hook = fire}};
}

std::vector<Scenario> demolition(const Parameters& parameters) {
    constexpr Vec3 kPivot{-0.6, 7.6, 0};
    constexpr double kCable = 5.6;
    Scene scene = floorScene({9, 5.5, 11}, {0.4, 2.6, 0});
    addGantry(scene, kPivot - kZ * 4.4, kPivot + kZ * 4.4, 0.14);
    const double breakSpeed = valueOf(parameters, "Break speed (m/s)");
    for (const double z : {-1.0, 0.0, 1.0}) {
        const bool isMiddle = z == 0;
        BodyDef slab = withMaterial({.shape = box({0.3, 3.6, isMiddle ? 4 : 1.2}), .position = {0.8, 1.8, 2.6 * z}},
                                    MaterialPreset::Stone);
        slab.breakSpeed = breakSpeed;
        add(scene, slab, isMiddle ? kTerracotta : kStone, isMiddle ? "wall" : "");
    }
    const Vec3 center =
        kPivot + portable::angleAxis(-glm::radians(valueOf(parameters, "Swing (degrees)")), kZ) * (-kY * kCable);
    const std::size_t ball =
        add(scene, withMaterial({.shape = sphere(0.6), .position = center, .damping = 0.05}, MaterialPreset::Steel),
            kIron, "ball");
    join(scene, {.type = JointType::Distance, .anchor = center, .anchorB = kPivot, .limits = Limits{0, kCable}}, ball);
    return {{.scene = scene}};
}

}  // namespace

std::vector<Demo> breakingDemos() {
    return {
        {.name = "shooting-gallery",
         .description =
             "Steel balls go through glass and pottery. The pieces are finest where each is hit. Shoot them again.",
         .parameters = {{"Shot (m/s)", 25, 8, 80}},
         .make = shootingGallery},
        {.name = "clay-figure",
         .description =
             "One mesh is dropped in three materials: pottery shatters, clay keeps its dents, and rubber bounces.",
         .parameters = {{"Height (m)", 2, 0.4, 5}, {"Yield strain", 0.006, 0.002, 0.05}},
         .make = clayFigure},
        {.name = "cannonball",
         .description =
             "A cannonball tears through a sail, unless it is strong enough. Pull at the hole to rip it further.",
         .parameters = {{"Shot (m/s)", 20, 8, 60}, {"Strength (N)", 150, 30, 20000}},
         .make = cannonball},
        {.name = "demolition",
         .description =
             "A wrecking ball breaks a wall that is one solid slab, and its pieces break again as they land.",
         .parameters = {{"Swing (degrees)", 75, 10, 90}, {"Break speed (m/s)", 1.5, 0.5, 8}},
         .make = demolition},
    };
}

}  // namespace sinew::viewer
