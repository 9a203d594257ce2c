// Demos of particles, ropes and cloth.
#include <cmath>
#include <sinew/internal/portable_math.hpp>

#include "demos/groups.hpp"
#include "demos/scene_helpers.hpp"

namespace sinew::viewer {
namespace {

/// Equal particles from one point to another, the first of them pinned.
BodyDef strand(const Vec3& from, const Vec3& to, std::uint32_t links, double radius, double particleMass) {
    BodyDef def{.type = BodyType::Particles, .radius = radius};
    for (std::uint32_t i = 0; i <= links; ++i) {
        def.particles.push_back(
            {.position = glm::mix(from, to, static_cast<double>(i) / links), .mass = particleMass, .pinned = i == 0});
        if (i > 0) def.links.push_back({i - 1, i});
    }
    return def;
}

/// A level square of `row` x `row` particles, a row at a time. Like woven cloth, it shears but does not stretch.
SceneBody sheet(const Vec3& center, double side, std::uint32_t row, const Color& color) {
    const double pitch = side / (row - 1);
    SceneBody body{.def = {.type = BodyType::Particles, .damping = 0.5, .radius = pitch * 0.15}, .color = color};
    for (std::uint32_t z = 0; z < row; ++z) {
        for (std::uint32_t x = 0; x < row; ++x) {
            const std::uint32_t i = z * row + x;
            body.def.particles.push_back(
                {.position = center + Vec3{x * pitch - side / 2, 0, z * pitch - side / 2}, .mass = 3.0 / (row * row)});
            if (x > 0) body.def.links.push_back({i - 1, i});
            if (z > 0) body.def.links.push_back({i - row, i});
            if (x > 0 && z > 0) {
                body.def.faces.push_back({i - row - 1, i - 1, i});
                body.def.faces.push_back({i - row - 1, i, i - row});
            }
        }
    }
    return body;
}

std::vector<Scenario> fountain(const Parameters& parameters) {
    constexpr std::uint64_t kLifetime = 150;  // steps before a drop is thrown again
    constexpr Vec3 kNozzle{0, 0.75, 0};
    const auto flow = static_cast<std::uint64_t>(countOf(parameters, "Drops a step"));
    const double speed = valueOf(parameters, "Speed (m/s)");
    const auto drop = [=](std::uint64_t number) {
        const auto turn = static_cast<double>(number);
        const double spread = 0.1 + 0.09 * std::fmod(turn * std::numbers::sqrt2, 1.0);
        const double lift = 1 - 0.22 * std::fmod(turn * std::numbers::sqrt3, 1.0);
        return Particle{.position = kNozzle, .velocity = aroundY(2.39996 * turn, spread, lift) * speed, .mass = 0.05};
    };
    Scene scene = floorScene({3.6, 4, 7}, {0, 1.05, 0});
    addPen(scene, 2.7, 0.3);
    addStatic(scene, cylinder(0.14, 0.65), {0, 0.325, 0});
    for (int i = 0; i < 5; ++i) {
        add(scene, {.shape = sphere(0.28), .position = aroundY(2 * kPi * i / 5, 1.4, 0.28), .mass = 0.4},
            blend(kAmber, kCoral, i / 4.0));
    }
    BodyDef spray{.type = BodyType::Particles, .friction = 0.2, .restitution = 0.25, .radius = 0.035};
    for (std::uint64_t i = 0; i < flow * kLifetime; ++i) {  // It starts in full flow, the oldest drops first.
        Particle particle = drop(i);
        const double flight = 2 * particle.velocity.y / -scene.settings.gravity.y;
        const double age = flight * (1 - static_cast<double>(i) / static_cast<double>(flow * kLifetime));
        particle.position += (particle.velocity + scene.settings.gravity * (age / 2)) * age;
        particle.velocity += scene.settings.gravity * age;
        spray.particles.push_back(particle);
    }
    const std::size_t water = add(scene, spray, blend(kBlue, kTeal, 0.3), "water");
    const auto pump = [=](const StepContext& context) {
        const auto body = movingBody(context, water);
        if (!body) return;
        for (std::uint64_t number = context.step * flow; number < (context.step + 1) * flow; ++number) {
            context.world.setParticle(*body, number % (flow * kLifetime), drop(number));
        }
    };
    return {{.scene = scene, .hook = pump}};
}

std::vector<Scenario> rope(const Parameters& parameters) {
    constexpr double kTop = 3.8;
    constexpr int kRopes = 5;
    Scene scene = floorScene({6.6, 3.6, 6.2}, {0, 1.9, 0});
    addGantry(scene, {0, kTop + 0.12, -2.6}, {0, kTop + 0.12, 2.6}, 0.06);
    for (int i = 0; i < kRopes; ++i) {
        const Vec3 pin{0, kTop, i - 2.0};
        const Vec3 along = portable::angleAxis(-1.2, kZ) * -kY;
        const Vec3 end = pin + along * (2.0 + 0.25 * i);
        const double fraction = i / (kRopes - 1.0);
        const double radius = 0.14 + 0.18 * fraction;
        const std::size_t line = add(scene, strand(pin, end, 24, 0.028, 0.05), kWood);
        const std::size_t weight = add(scene,
                                       {.shape = sphere(radius),
                                        .position = end + along * radius,
                                        .mass = portable::pow(valueOf(parameters, "Heaviest load (kg)"), fraction)},
                                       rampColor(fraction));
        join(scene, {.type = JointType::Ball, .anchor = end}, line, weight);
    }
    return {{.scene = scene}};
}

std::vector<Scenario> cloth(const Parameters& parameters) {
    constexpr double kSide = 2.4;
    const auto row = static_cast<std::uint32_t>(countOf(parameters, "Particles a side"));
    Scene scene = floorScene({0.7, 4.8, 7.1}, {0, 0.8, 0});
    addStatic(scene, box({1.3, 0.2, 1.3}), {-1.7, 1.1, 0}, kWood, portable::angleAxis(0.3, kY));
    addStatic(scene, cylinder(0.12, 1), {-1.7, 0.5, 0}, kIron);
    addStatic(scene, sphere(0.25), {-1.7, 1.4, 0});
    scene.bodies.push_back(sheet({-1.7, 2.1, 0}, kSide, row, kCoral));

    constexpr Vec3 kHammock{1.6, 1.5, 0};
    SceneBody hammock = sheet(kHammock, kSide, row, kTeal);
    for (Link& link : hammock.def.links) link.length = 1.04 * kSide / (row - 1);
    for (const std::uint32_t corner : {0U, row - 1, row * (row - 1), row * row - 1}) {
        Particle& particle = hammock.def.particles[corner];
        particle.pinned = true;
        const Vec3 post = kHammock + (particle.position - kHammock) * 1.06;
        addBeam(scene, {post.x, 0, post.z}, post, 0.05);
    }
    scene.bodies.push_back(hammock);
    for (int i = 0; i < 4; ++i) {
        add(scene,
            {.shape = i % 2 == 0 ? sphere(0.26) : box(Vec3{0.4}),
             .position = kHammock + aroundY(2.4 * i, 0.35, 0.7 + 0.7 * i),
             .mass = 2},
            std::array{kAmber, kBlue, kPink, kCream}[static_cast<std::size_t>(i)]);
    }
    return {{.scene = scene}};
}

/// Where the pointer's ray meets the plane z = 0; without a pointer, a point that moves in and out of reach.
Vec3 armGoal(const StepContext& context) {
    const double time = timeOf(context);
    Vec3 goal{3 * portable::sin(0.7 * time + 0.6), 2 + 1.2 * portable::sin(1.3 * time), 0};
    if (context.pointer && context.pointer->origin.z * context.pointer->direction.z < 0) {
        goal = context.pointer->origin -
               context.pointer->direction * (context.pointer->origin.z / context.pointer->direction.z);
    }
    return glm::clamp(goal, Vec3{-20, 0.15, 0}, Vec3{20, 20, 0});
}

std::vector<Scenario> arm(const Parameters& parameters) {
    const auto links = static_cast<std::uint32_t>(countOf(parameters, "Links"));
    Scene scene = floorScene({0.8, 2.6, 7.4}, {0, 1.7, 0});
    scene.settings.gravity = Vec3{0};
    addStatic(scene, cylinder(0.45, 0.3), {0, 0.15, 0}, kIron);
    BodyDef chain = strand({0, 0.4, 0}, {0, 3.4, 0}, links, 0.08, 1);
    chain.damping = 2;
    const std::size_t limb = add(scene, chain, kOrange, "arm");
    // The marker floats just behind the arm's plane, so that the two never touch.
    constexpr Vec3 kBehind{0, 0, -0.22};
    const std::size_t marker =
        add(scene, {.shape = sphere(0.12), .position = Vec3{1.7, 2, 0} + kBehind}, kTeal, "target");
    const auto reach = [=](const StepContext& context) {
        const Vec3 goal = armGoal(context);
        relaunch(context, marker, goal + kBehind, Vec3{0});
        if (const auto body = movingBody(context, limb)) {
            Particle hand = context.world.describe(*body).particles.back();
            hand.target = goal;
            context.world.setParticle(*body, links, hand);
        }
    };
    return {{.scene = scene, .hook = reach, .followsPointer = true}};
}

std::vector<Scenario> integrators(const Parameters& parameters) {
    const auto scenario = [&parameters](Integrator integrator, const char* caption) {
        constexpr Vec3 kPin{0, 3, 0};
        Scene scene = floorScene({0.2, 2.1, 4.9}, {0, 1.7, 0});
        scene.settings.solver = Solver::Classic;
        scene.settings.integrator = integrator;
        scene.settings.iterations = countOf(parameters, "Iterations");
        addBeam(scene, {0, 0, -0.6}, kPin - kZ * 0.6, 0.04);
        addBeam(scene, kPin - kZ * 0.6, kPin - kZ * 0.14, 0.04);
        const auto links = static_cast<std::uint32_t>(countOf(parameters, "Links"));
        add(scene, strand(kPin, kPin + Vec3{1.9, -0.6, 0}, links, 0.06, 1),
            paletteColor(static_cast<std::size_t>(integrator) + 1), "pendulum");
        return Scenario{.scene = scene, .caption = caption};
    };
    return {scenario(Integrator::Projected, "Projected"), scenario(Integrator::Verlet, "Verlet"),
            scenario(Integrator::Naive, "Naive")};
}

}  // namespace

std::vector<Demo> particleDemos() {
    return {
        {.name = "fountain",
         .description = "Free particles fly, bounce, and push the light balls around the basin.",
         .parameters = {{"Drops a step", 6, 1, 30, true}, {"Speed (m/s)", 7, 3, 9}},
         .make = fountain},
        {.name = "rope",
         .description =
             "Ropes of 50 g particles keep their length under loads from 1 kg up. Drag one to see it go slack.",
         .parameters = {{"Heaviest load (kg)", 20, 1, 100}},
         .make = rope},
        {.name = "cloth",
         .description = "One sheet drapes over a table, and a pinned one catches what falls. Switch on the strain to "
                        "see the load.",
         .parameters = {{"Particles a side", 27, 12, 48, true}},
         .make = cloth},
        {.name = "arm",
         .description =
             "Inverse kinematics: the hand follows the mouse as far as the links allow, and they never stretch.",
         .parameters = {{"Links", 5, 2, 16, true}},
         .make = arm},
        {.name = "integrators",
         .description =
             "Projected and Verlet swing alike. The naive velocity never learns of the links, so it only pulls down.",
         .parameters = {{"Links", 3, 1, 12, true}, {"Iterations", 8, 1, 40, true}},
         .make = integrators},
    };
}

}  // namespace sinew::viewer
