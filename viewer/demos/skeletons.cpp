// Demos of skeleton bodies, from stiff to soft.
#include <sinew/internal/portable_math.hpp>

#include "demos/groups.hpp"
#include "demos/model_shapes.hpp"
#include "demos/random.hpp"
#include "demos/scene_helpers.hpp"

namespace sinew::viewer {
namespace {

BodyDef skeleton(const Shape& shape, const Vec3& position, double softness, const Quat& orientation = kNoRotation) {
    return {.type = BodyType::Skeleton,
            .shape = shape,
            .position = position,
            .orientation = orientation,
            .softness = softness};
}

std::vector<Scenario> meshPile(const Parameters& parameters) {
    const std::array shapes{shapeOf<models::figure>(),
                            shapeOf<models::ring>(),
                            shapeOf<models::chair, models::chairProxy>(),
                            shapeOf<models::mug>(),
                            shapeOf<models::gear>(),
                            shapeOf<models::bowl>(),
                            shapeOf<models::table, models::tableProxy>()};
    Scene scene = floorScene({3.8, 4.2, 7.2}, {0, 1, 0});
    addPen(scene, 2.6, 0.4);
    Random random;
    for (int i = 0; i < countOf(parameters, "Meshes"); ++i) {
        const auto index = static_cast<std::size_t>(i);
        const Quat turn = random.orientation();
        const Vec3 middle = aroundY(2.4 * i, 1.05, 1.2 + 0.5 * i);  // The golden angle keeps neighbours apart.
        add(scene,
            skeleton(shapes[index % shapes.size()], middle - turn * kY * 0.3, valueOf(parameters, "Softness"), turn),
            paletteColor(index));
    }
    return {{.scene = scene}};
}

std::vector<Scenario> stoneToJelly(const Parameters& parameters) {
    constexpr std::size_t kCount = 5;
    const double height = valueOf(parameters, "Drop (m)");
    Scene scene = floorScene({0.4, 2 + height * 0.3, 7.8 + height * 0.5}, {0, 0.5 + height * 0.3, 0});
    const std::size_t first = scene.bodies.size();
    const auto start = [height](std::size_t i) { return Vec3{(static_cast<double>(i) - 2) * 1.4, height, 0}; };
    constexpr std::array kColors{kStone, kBlue, kTeal, kAmber, kCoral};
    for (std::size_t i = 0; i < kCount; ++i) {
        add(scene, skeleton(shapeOf<models::figure>(), start(i), static_cast<double>(i) / (kCount - 1)), kColors[i]);
    }
    const auto dropAgain = [=](const StepContext& context) {
        if (context.step == 0 || context.step % 240 != 0) return;
        for (std::size_t i = 0; i < kCount; ++i) relaunch(context, first + i, start(i), Vec3{0});
    };
    return {{.scene = scene, .hook = dropAgain}};
}

std::vector<Scenario> jellyTower(const Parameters& parameters) {
    constexpr double kTier = 0.45;  // m high
    const int tiers = countOf(parameters, "Tiers");
    const double top = tiers * (kTier + 0.25);
    Scene scene = floorScene(Vec3{0.7, 0.7, 1.15} * (top + 1.2), {0, top * 0.38, 0});
    for (int i = 0; i < tiers; ++i) {
        const double width = 0.65 + 0.13 * (tiers - 1 - i);
        add(scene,
            skeleton(box({width, kTier, width}), {0, (i + 0.6) * (kTier + 0.25), 0}, valueOf(parameters, "Softness"),
                     portable::angleAxis(0.2 * i, kY)),
            rampColor(i / (tiers - 1.0)));
    }
    add(scene, {.shape = box(Vec3{0.36}), .position = {0, top + 1, 0}, .density = 3000}, kIron, "weight");
    return {{.scene = scene}};
}

void addRingChain(Scene& scene, const Vec3& hook, double softness) {
    constexpr double kPitch = 0.7;  // m between the centres of linked rings, which leaves them a little slack
    addGantry(scene, hook - kX * 1.1, hook + kX * 1.1, 0.06);
    for (int i = 0; i < 4; ++i) {
        BodyDef ring =
            skeleton(shapeOf<models::ring>(), hook - kY * (0.28 + kPitch * i), softness, yAlong(i % 2 == 0 ? kX : kZ));
        ring.velocity = kZ * (0.5 * i);
        add(scene, ring, rampColor(i / 3.0));
    }
}

std::vector<Scenario> mugsAndRings(const Parameters& parameters) {
    const double softness = valueOf(parameters, "Softness");
    Scene scene = floorScene({1.2, 5, 8.2}, {0, 1.4, 0});
    addRingChain(scene, {0, 3.5, -1.2}, softness);
    constexpr Vec3 kPeg{2.5, 0, 0.4};
    addBeam(scene, kPeg, kPeg + kY * 1.6, 0.09, kWood);
    Random random;
    for (int i = 0; i < 5; ++i) {
        const Quat tilt = yAlong({random.uniform(-0.2, 0.2), 1, random.uniform(-0.2, 0.2)});
        add(scene, skeleton(shapeOf<models::ring>(), kPeg + kY * (2 + 0.9 * i), softness, tilt), rampColor(i / 4.0));
    }
    constexpr std::array<Vec3, 2> kMugs{{{-2.7, 0, 0.3}, {-1.1, 0, 1.5}}};
    const Shape ball = sphere(0.12);
    for (const Vec3& place : kMugs) {
        add(scene, skeleton(shapeOf<models::mug>(), place + kY * 0.02, softness), kCream);
        for (int i = 0; i < 12; ++i) {
            add(scene, {.shape = ball, .position = place + aroundY(2.4 * i, 0.14, 1.2 + 0.3 * i), .density = 500},
                paletteColor(static_cast<std::size_t>(i)));
        }
    }
    return {{.scene = scene}};
}

std::vector<Scenario> stiffAndSoft(const Parameters& parameters) {
    const auto scenario = [](double softness, const char* caption) {
        Scene scene = floorScene({0.7, 2.1, 4.6}, {0, 1, 0});
        for (const double x : {-1.1, 1.1}) addStatic(scene, box({0.4, 0.7, 1.3}), {x, 0.35, 0});
        add(scene, skeleton(box({2.8, 0.3, 1}), {0, 0.86, 0}, softness * 0.5), kAmber, "beam");
        add(scene, skeleton(shapeOf<models::figure>(), {-0.65, 1.8, 0}, softness), kTeal, "elephant");
        add(scene, skeleton(shapeOf<models::ring>(), {0.7, 2.2, 0}, softness, yAlong(kZ)), kCoral, "ring");
        return Scenario{.scene = scene, .caption = caption};
    };
    return {scenario(0, "Stiff"), scenario(valueOf(parameters, "Softness"), "Soft")};
}

std::vector<Scenario> defaultAndClassic(const Parameters& parameters) {
    const int count = countOf(parameters, "Cubes");
    const auto scenario = [count](Solver solver, const char* caption) {
        const double height = count * 0.6;
        Scene scene = floorScene(Vec3{0.45, 0.62, 1.05} * (height + 1), {0, height * 0.46, 0});
        scene.settings.solver = solver;
        const Shape cube = box(Vec3{0.6});
        Random random;
        for (int i = 0; i < count; ++i) {
            const Vec3 position{random.uniform(-0.04, 0.04), 0.32 + 0.62 * i, random.uniform(-0.04, 0.04)};
            add(scene, skeleton(cube, position, 0, portable::angleAxis(random.uniform(-0.3, 0.3), kY)),
                rampColor(i / (count - 1.0)));
        }
        return Scenario{.scene = scene, .caption = caption};
    };
    return {scenario(Solver::Default, "Default solver"), scenario(Solver::Classic, "Classic solver")};
}

}  // namespace

std::vector<Demo> skeletonDemos() {
    return {
        {.name = "mesh-pile",
         .description = "Hollow, leggy meshes tangle just as they look. Switch on the proxies to see what collides.",
         .parameters = {{"Meshes", 28, 1, 120, true}, {"Softness", 0.3, 0, 3}},
         .make = meshPile},
        {.name = "stone-to-jelly",
         .description =
             "One mesh at softness 0, 0.25, 0.5, 0.75 and 1. Switch on the links to see the strain as they land.",
         .parameters = {{"Drop (m)", 0.4, 0.1, 4}},
         .make = stoneToJelly},
        {.name = "jelly-tower",
         .description = "Jellies land on jellies, wobble, carry a rigid weight, and come to rest.",
         .parameters = {{"Tiers", 6, 2, 10, true}, {"Softness", 0.9, 0, 3}},
         .make = jellyTower},
        {.name = "mugs-and-rings",
         .description = "Proxies keep their hollows: mugs hold balls, and rings go on a peg and link into a chain.",
         .parameters = {{"Softness", 0, 0, 0.6}},
         .make = mugsAndRings},
        {.name = "stiff-and-soft",
         .description = "The same drop twice. On the soft side the beam sags, the legs give and the ring turns oval.",
         .parameters = {{"Softness", 1.8, 0, 3}},
         .make = stiffAndSoft},
        {.name = "default-and-classic",
         .description =
             "The same skeletons under both solvers. With no friction or memory, the classic one loses its tower.",
         .overlays = {Overlay::Particles},
         .parameters = {{"Cubes", 8, 2, 20, true}},
         .make = defaultAndClassic},
    };
}

}  // namespace sinew::viewer
