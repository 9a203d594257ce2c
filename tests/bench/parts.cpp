// Times a falling pile of bodies of one shape, cut into 12 convex parts and into 120. Fails if ten times the parts cost
// over 12 times as much.
#include <iostream>
#include <numbers>
#include <sinew/world.hpp>

#include "bench/table.hpp"
#include "support/dice.hpp"
#include "support/timing.hpp"

namespace {

using namespace sinew;
using namespace sinew::bench;

/// m. Its radii grow by `taper` for each metre of height.
struct Tube {
    const char* name;
    double inner, outer, height, taper;
    int fineRows;  ///< Of its 120 parts.
};

Shape shapeOf(const Tube& tube, int rows, int sectors) {
    std::vector<ShapePart> parts;
    for (int row = 0; row < rows; ++row) {
        for (int sector = 0; sector < sectors; ++sector) {
            std::vector<Vec3> corners;
            for (int corner = 0; corner < 8; ++corner) {
                const double angle = 2 * std::numbers::pi * (sector + corner % 2) / sectors;
                const int level = row + corner / 4;
                const double y = tube.height * (static_cast<double>(level) / rows - 0.5);
                const double radius = (corner % 4 < 2 ? tube.inner : tube.outer) + tube.taper * y;
                corners.emplace_back(radius * std::cos(angle), y, radius * std::sin(angle));
            }
            parts.push_back({hull(corners)});
        }
    }
    return compound(parts);
}

World pileOf(const Shape& shape) {
    test::Dice dice(1);
    World world({.sleep = false, .threads = 1});
    world.add({.type = BodyType::Static, .shape = box({40, 2, 40}), .position = {0, -1, 0}});
    for (int i = 0; i < 100; ++i) {
        const Vec3 place = Vec3(glm::ivec3{i % 3, i / 9, i / 3 % 3}) * 1.15 + Vec3{0, 0.7, 0};
        world.add({.shape = shape, .position = place + dice.vector(-0.03, 0.03), .orientation = dice.rotation()});
    }
    return world;
}

/// ms per step of each. They take turns, so that a busy spell on the machine slows both.
std::array<double, 2> timesOf(std::array<World, 2> piles) {
    constexpr int kTurns = 24;
    constexpr int kStepsPerTurn = 10;
    std::array<double, 2> times{};
    for (std::size_t turn = 0; turn < std::size_t{2} * kTurns; ++turn) {
        for (int step = 0; step < kStepsPerTurn; ++step)
            times[turn % 2] += test::millisecondsFor([&] { piles[turn % 2].step(); }) / (kTurns * kStepsPerTurn);
    }
    return times;
}

}  // namespace

int main() {
    bool holds = true;
    printHeading(std::cout, {"ms per step", "12 parts", "120 parts", "Growth"});
    for (const Tube& tube :
         {Tube{"Thick rings", 0.38, 0.5, 0.24, 0, 1}, Tube{"Thin cones", 0.33, 0.38, 0.6, 0.25, 4}}) {
        const auto [coarse, fine] =
            timesOf({pileOf(shapeOf(tube, 1, 12)), pileOf(shapeOf(tube, tube.fineRows, 120 / tube.fineRows))});
        printRow(std::cout, {tube.name, fixed(coarse), fixed(fine), fixed(fine / coarse, 1, "x")});
        holds = holds && fine <= 12 * coarse;
    }
    return holds ? 0 : 1;
}
