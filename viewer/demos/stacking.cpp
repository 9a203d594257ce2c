// Demos of stacked bodies.
#include <sinew/internal/portable_math.hpp>

#include "demos/groups.hpp"
#include "demos/random.hpp"
#include "demos/scene_helpers.hpp"

namespace sinew::viewer {
namespace {

std::vector<Scenario> tower(const Parameters& parameters) {
    constexpr double kSide = 0.5;
    const int count = countOf(parameters, "Cubes");
    const double height = count * kSide;
    Scene scene = floorScene(Vec3{0.9, 0.85, 1.45} * (height + 1), {0, height * 0.48, 0});
    const Shape cube = box(Vec3{kSide});
    for (int i = 0; i < count; ++i) {
        add(scene,
            {.shape = cube,
             .position = {0, (i + 0.5) * kSide, 0},
             .orientation = portable::angleAxis(glm::radians(valueOf(parameters, "Twist (degrees)")) * i, kY)},
            rampColor(i / (count - 1.0)));
    }
    return {{.scene = scene}};
}

std::vector<Scenario> pyramid(const Parameters& parameters) {
    constexpr double kSide = 0.5;
    const int base = countOf(parameters, "Base");
    const double width = base * kSide;
    Scene scene = floorScene(Vec3{1.0, 1.0, 2.0} * (width + 0.5), {0, width * 0.36, 0});
    const Shape cube = box(Vec3{kSide});
    for (int level = 0; level < base; ++level) {
        const int row = base - level;
        const auto across = [row](int i) { return (i - (row - 1) / 2.0) * kSide * 1.04; };
        for (int x = 0; x < row; ++x) {
            for (int z = 0; z < row; ++z) {
                add(scene, {.shape = cube, .position = {across(x), (level + 0.5) * kSide, across(z)}, .density = 400},
                    rampColor(level / (base - 1.0)));
            }
        }
    }
    const Vec3 start{-width * 1.2, 0.5, 0};
    const std::size_t ball = add(
        scene, {.shape = sphere(0.5), .position = start, .density = 7800, .rollingResistance = 0.05}, kIron, "ball");
    const Vec3 aim = glm::normalize(Vec3{0, width * 0.65, 0} - start);
    return {{.scene = scene, .hook = throwAfter(180, ball, aim * valueOf(parameters, "Ball's speed (m/s)"))}};
}

std::vector<Scenario> jenga(const Parameters& parameters) {
    constexpr Vec3 kBlock{1.5, 0.3, 0.48};
    constexpr double kClearance = 0.006;  // m by which a loose block is thinner, as in the real game
    const int levels = countOf(parameters, "Levels");
    const double height = levels * kBlock.y;
    Scene scene = floorScene(Vec3{1.1, 0.9, 1.3} * (height + 1), {0, height * 0.46, 0});
    const Shape tight = box(kBlock);
    const Shape thin = box(kBlock - kY * kClearance);
    std::vector<std::pair<std::size_t, Vec3>> pulls;
    Random random;
    for (int level = 0; level < levels; ++level) {
        const Quat turn = portable::angleAxis(level % 2 * kPi / 2, kY);
        for (int slot = -1; slot <= 1; ++slot) {
            const bool loose = slot == 0 && level % 3 == 1 && level < levels - 1;
            const Vec3 position = turn * Vec3{0, (level + 0.5) * kBlock.y - (loose ? kClearance / 2 : 0), slot * 0.5};
            const std::size_t block =
                add(scene, {.shape = loose ? thin : tight, .position = position, .orientation = turn, .density = 600},
                    loose ? kCoral : blend(kWood, kCream, random.uniform(0, 0.5)));
            if (loose) pulls.emplace_back(block, turn * kX * (level % 2 == 0 ? 1.5 : -1.5));
        }
    }
    const auto pullInTurn = [pulls](const StepContext& context) {
        const std::uint64_t turn = context.step / 90;
        if (turn >= pulls.size() || context.step % 90 < 25) return;
        const auto& [index, velocity] = pulls[turn];
        if (const auto block = movingBody(context, index)) context.world.setVelocity(*block, velocity);
    };
    return {{.scene = scene, .hook = pullInTurn}};
}

std::vector<Scenario> arch(const Parameters& parameters) {
    constexpr double kRadius = 3;
    constexpr double kPier = 0.8;  // m high
    const int count = countOf(parameters, "Stones");
    const double thickness = valueOf(parameters, "Thickness / radius") * kRadius;
    const double wedge = kPi / count;
    Scene scene = floorScene({3.6, 3.2, 9}, {0, 1.9, 0});
    std::vector<Vec3> corners;
    for (const double angle : {-wedge / 2, wedge / 2}) {
        for (const double reach : {kRadius - thickness / 2, kRadius + thickness / 2}) {
            for (const double z : {-0.6, 0.6}) {
                corners.emplace_back(reach * portable::cos(angle) - kRadius, reach * portable::sin(angle), z);
            }
        }
    }
    const Shape stone = hull(corners);
    for (int i = 0; i < count; ++i) {
        const Quat turn = portable::angleAxis((i + 0.5) * wedge, kZ);
        add(scene,
            {.shape = stone,
             .position = kY * kPier + turn * kX * kRadius,
             .orientation = turn,
             .density = 2400,
             .friction = 0.8},
            2 * i + 1 == count ? kCoral : blend(kWood, kCream, i % 2 == 0 ? 0.25 : 0.7));
    }
    for (const double x : {-kRadius, kRadius}) addStatic(scene, box({1.3, kPier, 1.6}), {x, kPier / 2, 0});
    return {{.scene = scene}};
}

std::vector<Scenario> houseOfCards(const Parameters& parameters) {
    constexpr Vec3 kCard{0.012, 1, 0.7};
    constexpr double kLean = 0.36;  // rad from upright
    const int storeys = countOf(parameters, "Storeys");
    const double rise = kCard.y * portable::cos(kLean) + kCard.x * portable::sin(kLean);
    const double spread = kCard.y * portable::sin(kLean) + kCard.x * portable::cos(kLean);
    const double pitch = 2 * spread + 0.03;
    Scene scene = floorScene(Vec3{0.7, 0.7, 1.6} * (storeys + 0.6), {0, storeys * 0.44, 0});
    const auto addCard = [&scene](const Shape& shape, const Vec3& position, double lean, const Color& color) {
        add(scene,
            {.shape = shape,
             .position = position,
             .orientation = portable::angleAxis(lean, kZ),
             .density = 300,
             .friction = 0.9},
            color);
    };
    const Shape card = box(kCard);
    for (int storey = 0; storey < storeys; ++storey) {
        const int tents = storeys - storey;
        const double base = storey * (rise + kCard.x);
        const auto ridge = [&](double tent) { return (tent - (tents - 1) / 2.0) * pitch; };
        for (int tent = 0; tent < tents; ++tent) {
            addCard(card, {ridge(tent) - spread / 2, base + rise / 2, 0}, -kLean, kCoral);
            addCard(card, {ridge(tent) + spread / 2, base + rise / 2, 0}, kLean, kCream);
        }
        for (int first = 0; first + 1 < tents; first += 2) {
            const int gaps = tents - first == 3 ? 2 : 1;  // A level card lies on two ridges, or on the last three.
            addCard(box({(gaps + 0.35) * pitch, kCard.x, kCard.z}),
                    {ridge(first + gaps / 2.0), base + rise + kCard.x / 2, 0}, 0, kBlue);
        }
    }
    const Vec3 start{-storeys * pitch / 2 - 1.2, 0.18, 0};
    const std::size_t ball =
        add(scene, {.shape = sphere(0.18), .position = start, .density = 7800, .rollingResistance = 0.02}, kAmber);
    return {{.scene = scene, .hook = throwAfter(300, ball, kX * valueOf(parameters, "Ball's speed (m/s)"))}};
}

std::vector<Scenario> dominoes(const Parameters& parameters) {
    constexpr Vec3 kDomino{0.4, 0.8, 0.11};
    constexpr double kWinding = 0.95 / (2 * kPi);  // m that the spiral widens in each radian
    const int count = countOf(parameters, "Dominoes");
    const double spacing = valueOf(parameters, "Spacing / height") * kDomino.y;
    Scene scene = floorScene();
    const Shape domino = box(kDomino);
    double angle = 0;
    double radius = 1.3;
    for (int i = 0; i < count; ++i) {
        const Quat turn = portable::angleAxis(angle, kY);
        BodyDef def{.shape = domino, .position = aroundY(angle, radius, kDomino.y / 2), .orientation = turn};
        def.friction = 0.3;
        if (i == count - 1) {  // The outermost is tipping about its leading edge.
            def.angularVelocity = turn * kX * 3.0;
            def.velocity = glm::cross(def.angularVelocity, turn * Vec3{0, kDomino.y / 2, -kDomino.z / 2});
        }
        add(scene, def, rampColor(i / (count - 1.0)));
        angle += spacing / radius;
        radius += kWinding * spacing / radius;
    }
    scene.camera = {Vec3{0.6, 1.55, 2.1} * radius, {0, -0.1 * radius, 0}};
    return {{.scene = scene}};
}

std::vector<Scenario> heavyOnLight(const Parameters& parameters) {
    Scene scene = floorScene({2.6, 3.2, 8.6}, {0, 1.45, 0});
    const Shape crate = box(Vec3{0.6});
    for (int stack = 0; stack < 3; ++stack) {
        const double x = (stack - 1) * 2.6;
        const double side = 0.8 + 0.35 * stack;
        for (int i = 0; i < 3; ++i) {
            add(scene,
                {.shape = crate,
                 .position = {x, 0.3 + 0.6 * i, 0},
                 .orientation = portable::angleAxis(0.25 * i, kY),
                 .mass = 1},
                blend(kAmber, kCream, 0.25 * i));
        }
        add(scene,
            {.shape = box(Vec3{side}),
             .position = {x, 1.85 + side / 2, 0},
             .mass = portable::pow(valueOf(parameters, "Largest mass ratio"), (stack + 1) / 3.0)},
            blend(kBlue, kIron, stack / 2.0));
    }
    return {{.scene = scene}};
}

std::vector<Scenario> overhang(const Parameters& parameters) {
    constexpr Vec3 kPlank{2, 0.16, 0.8};
    constexpr double kLedge = 1.2;  // m high
    const int count = countOf(parameters, "Planks");
    Scene scene = floorScene({1.8, 3, 8}, {0.4, 1.5, 0});
    addStatic(scene, box({2.4, kLedge, 1.2}), {-1.2, kLedge / 2, 0});
    const Shape plank = box(kPlank);
    double tip = 0;
    for (int i = 0; i < count; ++i) {
        // The n planks from here up balance when this one juts out by 1/(2n) of its length.
        tip += valueOf(parameters, "Share of the limit") * kPlank.x / (2 * (count - i));
        add(scene, {.shape = plank, .position = {tip - kPlank.x / 2, kLedge + (i + 0.5) * kPlank.y, 0}},
            rampColor(i / (count - 1.0)));
    }
    return {{.scene = scene}};
}

}  // namespace

std::vector<Demo> stackingDemos() {
    return {
        {.name = "tower",
         .description =
             "It stands without a wobble and falls asleep. The contacts grow with the weight that they carry.",
         .overlays = {Overlay::Contacts},
         .parameters = {{"Cubes", 16, 2, 40, true}, {"Twist (degrees)", 6, 0, 45}},
         .make = tower},
        {.name = "pyramid",
         .description = "The pyramid rests and sleeps. After three seconds an iron ball wakes it.",
         .parameters = {{"Base", 9, 2, 20, true}, {"Ball's speed (m/s)", 20, 0, 50}},
         .make = pyramid},
        {.name = "jenga",
         .description = "The loose blocks slide out, one by one, and the tower stays. Drag out another yourself.",
         .parameters = {{"Levels", 18, 3, 30, true}},
         .make = jenga},
        {.name = "arch",
         .description =
             "Only thrust and friction hold these stones. Below a thickness of about 0.11, no such arch can stand.",
         .overlays = {Overlay::Contacts, Overlay::Normals},
         .parameters = {{"Stones", 17, 5, 41, true}, {"Thickness / radius", 0.2, 0.05, 0.35}},
         .make = arch},
        {.name = "house-of-cards",
         .description = "Thin cards stand on their edges by friction alone, until a ball rolls in after five seconds.",
         .parameters = {{"Storeys", 5, 1, 8, true}, {"Ball's speed (m/s)", 5, 0, 10}},
         .make = houseOfCards},
        {.name = "dominoes",
         .description = "A wave runs into the spiral, waking each domino as it comes. Closer dominoes carry it faster.",
         .parameters = {{"Dominoes", 110, 10, 400, true}, {"Spacing / height", 0.55, 0.3, 0.8}},
         .make = dominoes},
        {.name = "heavy-on-light",
         .description = "Blocks of 10 kg, 100 kg and a tonne land on 1 kg crates, and none sinks in.",
         .overlays = {Overlay::Contacts},
         .parameters = {{"Largest mass ratio", 1000, 1, 2000}},
         .make = heavyOnLight},
        {.name = "overhang",
         .description =
             "The top plank is wholly beyond the ledge, yet balances. Past a share of 1, the stack must fall.",
         .overlays = {Overlay::Centers},
         .parameters = {{"Planks", 10, 2, 16, true}, {"Share of the limit", 0.9, 0.5, 1.1}},
         .make = overhang},
    };
}

}  // namespace sinew::viewer
