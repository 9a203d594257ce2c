// Times builds of the program against each other, from outside: the WebAssembly one, say, against the native one.
#include <algorithm>
#include <cstdlib>
#include <sinew/error.hpp>
#include <sinew/files.hpp>
#include <span>

#include "reports.hpp"
#include "scenes.hpp"
#include "support/temp_folder.hpp"
#include "support/timing.hpp"
#include "table.hpp"

namespace sinew::bench {
namespace {

/// The most time that another build may take, as a multiple of the first's.
constexpr double kMaxSlowdown = 2.5;
/// WebAssembly starts in a quick, poor translation, and each function is compiled again once it has proved hot.
constexpr int kWarmUpSteps = 60;

double millisecondsToRun(const std::string& command, const std::filesystem::path& scene, int steps, int threads) {
    const std::string line = command + " run '" + scene.string() + "' --steps " + std::to_string(steps) +
                             " --threads " + std::to_string(threads) + " >/dev/null";
    return test::millisecondsFor([&] {
        if (std::system(line.c_str()) != 0) throw Error("this failed: " + line);
    });
}

/// ms per step.
struct StepTime {
    double whole = 0;  ///< From the first step.
    double warm = 0;   ///< After the warm-up.
};

/// For each build, from its best runs of three lengths. The builds take turns.
std::vector<StepTime> stepTimesOf(const Case& timed, const Options& options) {
    const test::TempFolder folder;
    const std::filesystem::path scene = folder / "scene.json";
    saveScene(timed.make(), scene);
    const int steps = options.steps.value_or(timed.steps);
    const std::array lengths{0, kWarmUpSteps, kWarmUpSteps + steps};
    std::vector<std::array<double, 3>> best(options.builds.size(), {INFINITY, INFINITY, INFINITY});
    for (int round = 0; round < options.runs; ++round) {
        for (std::size_t build = 0; build < best.size(); ++build) {
            for (std::size_t i = 0; i < lengths.size(); ++i) {
                const double time = millisecondsToRun(options.builds[build], scene, lengths[i], options.threads);
                best[build][i] = std::min(best[build][i], time);
            }
        }
    }
    std::vector<StepTime> times;
    times.reserve(best.size());
    for (const auto& [idle, warmUp, all] : best)
        times.push_back({(all - idle) / lengths.back(), (all - warmUp) / steps});
    return times;
}

}  // namespace

bool reportBuilds(const Options& options, std::ostream& out) {
    out << "Milliseconds per step on " << options.threads << " thread(s), best of " << options.runs << " run(s), after "
        << kWarmUpSteps << " steps of warm-up.\n\n";
    Row titles{"Scene", options.builds.front()};
    for (const std::string& build : std::span(options.builds).subspan(1))
        titles.insert(titles.end(), {build, "Ratio", "With the warm-up"});
    printHeading(out, titles);
    bool met = true;
    for (const Case& timed : cases()) {
        if (options.only.empty() ? !timed.headline : std::ranges::count(options.only, timed.name) == 0) continue;
        const std::vector<StepTime> times = stepTimesOf(timed, options);
        const StepTime& first = times.front();
        Row cells{std::string(timed.name), fixed(first.warm)};
        for (const StepTime& time : std::span(times).subspan(1)) {
            cells.insert(cells.end(), {fixed(time.warm), fixed(time.warm / first.warm, 2, "x"),
                                       fixed(time.whole / first.whole, 2, "x")});
            met = met && time.warm <= kMaxSlowdown * first.warm;
        }
        printRow(out, cells);
    }
    if (!met) out << "\nA ratio is over the target of " << fixed(kMaxSlowdown, 1, "x") << ".\n";
    return met;
}

}  // namespace sinew::bench
