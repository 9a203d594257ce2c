// Times programs that have the `run` command against each other, from outside: the WebAssembly build, say, against the
// native one.
#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sinew/error.hpp>
#include <sinew/files.hpp>
#include <span>

#include "bench/table.hpp"
#include "reports.hpp"
#include "scenes.hpp"
#include "support/temp_folder.hpp"
#include "support/timing.hpp"

namespace sinew::bench {
namespace {

/// WebAssembly starts in a quick, poor translation, and each function is compiled again once it has proved hot.
constexpr int kWarmUpSteps = 30;

/// Of scene.json in the `folder`. It prints to out.json there.
double millisecondsToRun(const std::string& command, const test::TempFolder& folder, int steps, int threads) {
    const std::string line = command + " run '" + (folder / "scene.json").string() + "' --steps " +
                             std::to_string(steps) + " --threads " + std::to_string(threads) + " >'" +
                             (folder / "out.json").string() + "'";
    return test::millisecondsFor([&] {
        if (std::system(line.c_str()) != 0) throw Error("this failed: " + line);
    });
}

Vec3 pointOf(const nlohmann::json& array) {
    return {array.at(0).get<double>(), array.at(1).get<double>(), array.at(2).get<double>()};
}

/// What is wrong with the state that a run printed, in brackets, or nothing.
std::string faultsOf(const Case& timed, const Scene& scene, const std::string& printed) {
    constexpr double kMaxStretch = 0.02;
    const nlohmann::json bodies = nlohmann::json::parse(printed).at("bodies");
    double stretch = 0;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const BodyDef& def = scene.bodies[i].def;
        if (def.type != BodyType::Static && !timed.mayEnd(def.position, pointOf(bodies.at(i).at("center"))))
            return " (wrong)";
        for (const Link& link : def.links) {
            const nlohmann::json& particles = bodies.at(i).at("particles");
            const double rest = glm::distance(def.particles[link.a].position, def.particles[link.b].position);
            stretch = std::max(stretch,
                               glm::distance(pointOf(particles.at(link.a)), pointOf(particles.at(link.b))) / rest - 1);
        }
    }
    return stretch > kMaxStretch ? " (stretched " + fixed(100 * stretch, 0, "%") + ")" : "";
}

/// ms per step.
struct StepTime {
    double whole = 0;  ///< From the first step.
    double warm = 0;   ///< After the warm-up.
    std::string faults{};
};

/// For each program, from its best runs of three lengths. The programs take turns.
std::vector<StepTime> stepTimesOf(const Case& timed, const Options& options) {
    const test::TempFolder folder;
    const Scene scene = timed.make();
    saveScene(scene, folder / "scene.json");
    const int steps = options.steps.value_or(timed.steps);
    const std::array lengths{0, kWarmUpSteps, kWarmUpSteps + steps};
    std::vector<std::array<double, 3>> best(options.builds.size(), {INFINITY, INFINITY, INFINITY});
    std::vector<StepTime> times(best.size());
    for (int round = 0; round < options.runs; ++round) {
        for (std::size_t build = 0; build < best.size(); ++build) {
            for (std::size_t i = 0; i < lengths.size(); ++i) {
                const double time = millisecondsToRun(options.builds[build], folder, lengths[i], options.threads);
                best[build][i] = std::min(best[build][i], time);
            }
            const auto [idle, warmUp, all] = best[build];
            times[build] = {(all - idle) / lengths.back(), (all - warmUp) / steps,
                            faultsOf(timed, scene, folder.read("out.json"))};
        }
    }
    return times;
}

/// The last word of a command, without its folders.
std::string nameOf(const std::string& command) { return command.substr(command.find_last_of(" /") + 1); }

}  // namespace

bool reportBuilds(const Options& options, std::ostream& out) {
    Row titles{"ms per step", nameOf(options.builds.front())};
    for (const std::string& build : std::span(options.builds).subspan(1))
        titles.insert(titles.end(), {nameOf(build), "Ratio", "With the warm-up"});
    printHeading(out, titles);
    bool met = true;
    for (const Case& timed : casesNamed(options.only.empty() ? std::vector<std::string>{"rigid"} : options.only)) {
        const std::vector<StepTime> times = stepTimesOf(timed, options);
        const StepTime& first = times.front();
        Row cells{std::string(timed.name), fixed(first.warm, 2, first.faults)};
        for (const StepTime& time : std::span(times).subspan(1)) {
            cells.insert(cells.end(), {fixed(time.warm, 2, time.faults), fixed(time.warm / first.warm, 2, "x"),
                                       fixed(time.whole / first.whole, 2, "x")});
            met = met && (!options.maxRatio || time.warm <= *options.maxRatio * first.warm);
        }
        printRow(out, cells);
    }
    return met;
}

}  // namespace sinew::bench
