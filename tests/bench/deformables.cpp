// Times cloth and soft solids against their particle counts. Fails if ten times the particles cost over 13 times as
// much.
#include <iostream>
#include <sinew/debug/internals.hpp>
#include <sinew/internal/vectors.hpp>

#include "bench/square_cloth.hpp"
#include "bench/table.hpp"
#include "support/timing.hpp"

namespace {

using namespace sinew;
using namespace sinew::bench;

constexpr double kMaxGrowth = 13;
constexpr int kSteps = 90;
constexpr int kRounds = 3;

struct Cost {
    double particles = 0;
    double time = kInfinity;  ///< ms per step
    double substeps = 0;      ///< Per step.
};

/// The best of a few runs, on one thread, of `body` as it falls on `obstacle` and a floor.
Cost measure(const BodyDef& body, const BodyDef& obstacle) {
    Cost best;
    for (int round = 0; round < kRounds; ++round) {
        World world({.sleep = false, .threads = 1});
        world.add({.type = BodyType::Static, .shape = box({40, 2, 40}), .position = {0, -1, 0}});
        world.add(obstacle);
        Cost cost{.particles = static_cast<double>(world.particles(world.add(body)).positions.size()), .time = 0};
        for (int step = 0; step < kSteps; ++step) {
            cost.time += test::millisecondsFor([&] { world.step(); }) / kSteps;
            cost.substeps += static_cast<double>(debug::islands(world).at(0).substeps) / kSteps;
        }
        if (cost.time < best.time) best = cost;
    }
    return best;
}

/// A square of `side` x `side` particles, `width` (m) across, that drapes over a ball.
Cost costOfCloth(std::uint32_t side, double width) {
    const double radius = width / 4;
    return measure(squareCloth(side, width, 2 * radius + 0.1),
                   {.type = BodyType::Static, .shape = sphere(radius), .position = {0, radius, 0}});
}

/// A block of `size` (m), with `resolution` cells along x, that falls across a low bar.
Cost costOfSolid(const Vec3& size, int resolution, double softness) {
    return measure({.type = BodyType::Skeleton,
                    .shape = box(size),
                    .position = {0, size.y / 2 + 0.2, 0},
                    .softness = softness,
                    .resolution = resolution},
                   {.type = BodyType::Static, .shape = box({0.4 * size.x, 0.2, 10})});
}

void print(const char* name, const Cost& cost, double growth = NAN) {
    printRow(std::cout,
             {name, fixed(cost.particles, 0), fixed(cost.substeps, 0), fixed(cost.time), fixed(growth, 1, "x")});
}

/// Prints a row, and returns whether the growth, scaled to ten times the particles, is within the limit.
bool compare(const char* name, const Cost& small, const Cost& large) {
    const double growth = std::pow(large.time / small.time, 1 / std::log10(large.particles / small.particles));
    print(name, large, growth);
    return growth <= kMaxGrowth;
}

}  // namespace

int main() try {
    printHeading(std::cout,
                 {"A falling body", "Particles", "Substeps", "ms per step", "Growth for ten times the particles"});
    // A larger body has the same elements, and a finer one has smaller elements, which need shorter substeps.
    const Cost cloth = costOfCloth(20, 1);
    print("A cloth, over a ball", cloth);
    bool holds = compare("The same, larger", cloth, costOfCloth(63, 62.0 / 19));
    holds &= compare("The same, finer", cloth, costOfCloth(63, 1));
    // The modulus goes with size / softness², so these are of one material.
    const Cost solid = costOfSolid(Vec3{1}, 7, 1);
    print("A soft solid, over a bar", solid);
    holds &= compare("The same, larger", solid, costOfSolid(Vec3{16.0 / 7}, 16, std::sqrt(16.0 / 7)));
    holds &= compare("The same, finer", solid, costOfSolid(Vec3{1}, 16, 1));
    return holds ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
