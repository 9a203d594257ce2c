#include <algorithm>
#include <numbers>
#include <sinew/internal/shapes.hpp>

#include "bench/table.hpp"
#include "engine.hpp"
#include "reports.hpp"
#include "scenes.hpp"

namespace sinew::bench {
namespace {

/// A ring of 10,000 triangles, with lumps.
Shape lumpyRing() {
    constexpr std::uint32_t kAlong = 125;
    constexpr std::uint32_t kAround = 40;
    Mesh ring;
    for (std::uint32_t i = 0; i < kAlong; ++i) {
        for (std::uint32_t k = 0; k < kAround; ++k) {
            const double u = 2 * std::numbers::pi * i / kAlong;
            const double v = 2 * std::numbers::pi * k / kAround;
            const double tube = 0.16 + 0.03 * std::sin(5 * u) * std::cos(2 * v);
            const double radius = 0.4 + tube * std::cos(v);
            ring.vertices.emplace_back(radius * std::cos(u), tube * std::sin(v), radius * std::sin(u));
            const auto at = [&](std::uint32_t di, std::uint32_t dk) {
                return (i + di) % kAlong * kAround + (k + dk) % kAround;
            };
            ring.triangles.push_back({at(0, 0), at(0, 1), at(1, 0)});
            ring.triangles.push_back({at(0, 1), at(1, 1), at(1, 0)});
        }
    }
    return mesh(ring);
}

/// ms
struct BreakCost {
    double breaking = 0;  ///< Finding the pattern, cutting the mesh and its parts, and making the bodies.
    double step = 0;      ///< The whole step in which it breaks, with the solve of its pieces.
    double surfaces = 0;  ///< Their triangles to draw, which are made on first use.
    std::size_t pieces = 0;
};

BreakCost costOfBreaking(const Shape& shape, int threads) {
    World world({.threads = threads, .maxPieces = 30});
    world.add({.type = BodyType::Static, .shape = box({20, 2, 20}), .position = {0, -1, 0}});
    world.add({.shape = shape, .position = {0, 2, 0}, .orientation = rotationBy({0.5, 0, 0}), .breakSpeed = 0.5});
    BreakCost cost;
    while (world.fractures().empty()) cost.step = timeStep(world);
    const std::vector<debug::StageTime> stages = debug::stageTimes(world);
    cost.breaking = 1000 * std::ranges::find(stages, std::string_view("breaking"), &debug::StageTime::name)->seconds;
    for (const BodyId piece : world.fractures().front().pieces) {
        const Shape part = world.describe(piece).shape;
        cost.surfaces += test::millisecondsFor([&] { surfaceOf(part); });
        ++cost.pieces;
    }
    return cost;
}

/// ms per step, with this break speed on every moving body.
double timeOfPile(const Options& options, std::optional<double> breakSpeed) {
    const std::vector<Case> all = cases();
    const Case& pile = *std::ranges::find(all, "hull_pile", &Case::name);
    Scene scene = pile.make();
    scene.settings.threads = options.threads;
    for (SceneBody& body : scene.bodies) {
        if (body.def.type == BodyType::Rigid) body.def.breakSpeed = breakSpeed;
    }
    SceneWorld running = start(scene);
    const int steps = options.steps.value_or(pile.steps);
    double time = 0;
    for (int step = 0; step < steps; ++step) time += timeStep(running.world) / steps;
    return time;
}

}  // namespace

bool reportBreaking(const Options& options, std::ostream& out) {
    const Shape ring = lumpyRing();
    double pile = kInfinity;
    double brittlePile = kInfinity;
    BreakCost best{.breaking = kInfinity};
    for (int round = 0; round < options.runs; ++round) {
        pile = std::min(pile, timeOfPile(options, std::nullopt));
        brittlePile = std::min(brittlePile, timeOfPile(options, 1000));
        if (const BreakCost cost = costOfBreaking(ring, options.threads); cost.breaking < best.breaking) best = cost;
    }
    printHeading(out, {"Breaking", "ms", "Steps of hull_pile"});
    const auto print = [&](const std::string& title, double time) {
        printRow(out, {title, fixed(time), fixed(time / pile)});
    };
    print("A step of hull_pile", pile);
    print("The same, if each hull could break and none does", brittlePile);
    print("Breaking 10,000 triangles into " + std::to_string(best.pieces) + " pieces", best.breaking);
    print("That whole step, with the impact of the pieces", best.step);
    print("The pieces' surfaces, for drawing", best.surfaces);
    return best.breaking <= pile;
}

}  // namespace sinew::bench
