#include <algorithm>

#include "bench/table.hpp"
#include "engine.hpp"
#include "heap.hpp"
#include "reports.hpp"
#include "scenes.hpp"

namespace sinew::bench {
namespace {

constexpr std::array kPyramidCounts{100, 1000};
constexpr int kSteps = 60;
constexpr int kMaxStepsToSleep = 600;

struct Cost {
    double time = 0;         ///< ms per step
    double memory = 0;       ///< MB, the most that was held after any step
    double allocations = 0;  ///< Per step.
};

/// Measures `steps` steps, after as many for the scene to settle.
Cost costAwake(const Contender& contender, const Scene& scene, int steps) {
    const double heapBefore = heapMegabytes();
    const std::unique_ptr<Engine> engine = contender.start(scene);
    Cost cost{.memory = heapMegabytes() - heapBefore};
    for (int step = -steps; step < steps; ++step) {
        const std::size_t allocationsBefore = allocationCount();
        const double time = timeStep(*engine);
        cost.memory = std::fmax(cost.memory, heapMegabytes() - heapBefore);
        if (step < 0) continue;
        cost.time += time / steps;
        cost.allocations += static_cast<double>(allocationCount() - allocationsBefore) / steps;
    }
    return cost;
}

/// ms per step of Sinew, once every body sleeps.
double timeAsleep(Scene scene, int steps) {
    scene.settings.sleep = true;
    SceneWorld running = start(scene);
    for (int step = 0; debug::totals(running.world).awakeBodies > 0; ++step) {
        if (step == kMaxStepsToSleep) throw Error("the pyramids did not fall asleep");
        running.world.step();
    }
    double time = 0;
    for (int step = 0; step < steps; ++step) time += timeStep(running.world) / steps;
    return time;
}

/// Of each size of the scene.
using Costs = std::array<Cost, kPyramidCounts.size()>;

void printGrowth(std::ostream& out, const std::string& title, const Costs& costs, double Cost::* measure) {
    const double small = costs.front().*measure;
    const double large = costs.back().*measure;
    printRow(out, {title, fixed(small), fixed(large), fixed(large / small, 1, "x")});
}

}  // namespace

void reportScaling(const Options& options, std::ostream& out) {
    const int steps = options.steps.value_or(kSteps);
    // Jolt's memory is whatever its user reserves, and Bullet would take minutes.
    const std::vector<Contender> engines = contenders({"Box3D"});

    Row titles{"Pyramids"};
    Row asleep{"Sinew, asleep against awake"};
    Row allocations{"Sinew, allocations per steady step"};
    std::vector<Costs> best(engines.size());
    for (std::size_t size = 0; size < kPyramidCounts.size(); ++size) {
        Scene scene = pyramids(kPyramidCounts[size]);
        scene.settings.threads = options.threads;
        for (int round = 0; round < options.runs; ++round) {
            for (std::size_t i = 0; i < engines.size(); ++i) {
                const Cost cost = costAwake(engines[i], scene, steps);
                if (round == 0 || cost.time < best[i][size].time) best[i][size] = cost;
            }
        }
        const Cost& own = best.front()[size];
        titles.push_back(std::to_string(kPyramidCounts[size] * kBoxesInPyramid) + " boxes");
        asleep.push_back(fixed(100 * timeAsleep(scene, steps) / own.time, 2, "%"));
        allocations.push_back(fixed(own.allocations));
    }
    titles.emplace_back("Growth");
    asleep.emplace_back();
    allocations.emplace_back();

    printHeading(out, titles);
    for (std::size_t i = 0; i < engines.size(); ++i) {
        printGrowth(out, engines[i].name + ", ms per step", best[i], &Cost::time);
        printGrowth(out, engines[i].name + ", MB", best[i], &Cost::memory);
    }
    printRow(out, asleep);
    printRow(out, allocations);
}

}  // namespace sinew::bench
