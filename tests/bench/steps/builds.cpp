// Times builds of the program against each other, from outside: the WebAssembly one, say, against the native one.
#include <algorithm>
#include <cstdlib>
#include <sinew/error.hpp>
#include <sinew/files.hpp>

#include "reports.hpp"
#include "scenes.hpp"
#include "support/temp_folder.hpp"
#include "support/timing.hpp"
#include "table.hpp"

namespace sinew::bench {
namespace {

/// The most time that another build may take, as a multiple of the first's.
constexpr double kMaxSlowdown = 2.5;

double millisecondsToRun(const std::string& command, const std::filesystem::path& scene, int steps, int threads) {
    const std::string line = command + " run '" + scene.string() + "' --steps " + std::to_string(steps) +
                             " --threads " + std::to_string(threads) + " >/dev/null";
    return test::millisecondsFor([&] {
        if (std::system(line.c_str()) != 0) throw Error("this failed: " + line);
    });
}

/// ms per step for each command: its best run, less its best run of no steps. They take turns.
std::vector<double> stepTimesOf(const Case& timed, const Options& options) {
    const test::TempFolder folder;
    const std::filesystem::path scene = folder / "scene.json";
    saveScene(timed.make(), scene);
    const int steps = options.steps.value_or(timed.steps);
    const std::size_t count = options.builds.size();
    std::vector<double> idle(count, INFINITY);
    std::vector<double> times(count, INFINITY);
    for (int round = 0; round < options.runs; ++round) {
        for (std::size_t i = 0; i < count; ++i) {
            idle[i] = std::min(idle[i], millisecondsToRun(options.builds[i], scene, 0, options.threads));
            times[i] = std::min(times[i], millisecondsToRun(options.builds[i], scene, steps, options.threads));
        }
    }
    for (std::size_t i = 0; i < count; ++i) times[i] = (times[i] - idle[i]) / steps;
    return times;
}

}  // namespace

bool reportBuilds(const Options& options, std::ostream& out) {
    out << "Milliseconds per step on " << options.threads << " thread(s), best of " << options.runs << " run(s).\n\n";
    Row titles{"Scene", options.builds.front()};
    for (std::size_t i = 1; i < options.builds.size(); ++i) titles.insert(titles.end(), {options.builds[i], "Ratio"});
    printHeading(out, titles);
    bool met = true;
    for (const Case& timed : cases()) {
        if (options.only.empty() ? !timed.headline : std::ranges::count(options.only, timed.name) == 0) continue;
        const std::vector<double> times = stepTimesOf(timed, options);
        Row cells{std::string(timed.name), fixed(times.front())};
        for (std::size_t i = 1; i < times.size(); ++i) {
            cells.insert(cells.end(), {fixed(times[i]), fixed(times[i] / times.front(), 2, "x")});
            met = met && times[i] <= kMaxSlowdown * times.front();
        }
        printRow(out, cells);
    }
    if (!met) out << "\nA ratio is over the target of " << fixed(kMaxSlowdown, 1, "x") << ".\n";
    return met;
}

}  // namespace sinew::bench
