#include <algorithm>

#include "engine.hpp"
#include "reports.hpp"
#include "scenes.hpp"
#include "table.hpp"

namespace sinew::bench {
namespace {

/// Times are in ms per step.
struct Run {
    double total = 0;
    std::vector<double> stages{};
    bool right = true;
};

Run runOnce(const Contender& contender, const Case& timed, const Scene& scene, int steps) {
    const std::unique_ptr<Engine> engine = contender.start(scene);
    Run run{.stages = std::vector<double>(engine->stageTimes().size())};
    for (int step = 0; step < steps; ++step) {
        run.total += timeStep(*engine) / steps;
        const std::vector<debug::StageTime> stages = engine->stageTimes();
        for (std::size_t i = 0; i < stages.size(); ++i) run.stages[i] += stages[i].seconds * 1000 / steps;
    }
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const BodyDef& def = scene.bodies[i].def;
        if (def.type != BodyType::Static && !timed.mayEnd(def.position, engine->center(i))) run.right = false;
    }
    return run;
}

/// Each engine's fastest run. They take turns, so that a busy spell on the machine slows them all.
std::vector<Run> bestRuns(const std::vector<Contender>& engines, const Case& timed, const Options& options) {
    Scene own = timed.make();
    Scene forPeers = timed.makeForPeers != nullptr ? timed.makeForPeers() : own;
    own.settings.threads = forPeers.settings.threads = options.threads;
    std::vector<Run> best(engines.size());
    for (int round = 0; round < options.runs; ++round) {
        for (std::size_t i = 0; i < engines.size(); ++i) {
            Run run = runOnce(engines[i], timed, i == 0 ? own : forPeers, options.steps.value_or(timed.steps));
            if (round == 0 || run.total < best[i].total) best[i] = std::move(run);
        }
    }
    return best;
}

/// The fastest right peer's time over Sinew's. NaN if there is none, or if Sinew's run was wrong.
double speedUp(const std::vector<Run>& runs) {
    double fastest = NAN;
    for (std::size_t i = 1; i < runs.size(); ++i) {
        if (runs[i].right) fastest = std::fmin(fastest, runs[i].total);
    }
    return runs.front().right ? fastest / runs.front().total : NAN;
}

Row heading(const std::vector<Contender>& engines) {
    Row titles{"Scene"};
    for (const Contender& engine : engines) titles.push_back(engine.name);
    if (engines.size() > 1) titles.emplace_back("Speed-up");
    for (const debug::StageTime& stage : debug::stageTimes(World({.threads = 1}))) titles.emplace_back(stage.name);
    return titles;
}

Row rowOf(const Case& timed, const std::vector<Run>& runs) {
    Row cells{std::string(timed.name)};
    for (const Run& run : runs) cells.push_back(fixed(run.total, 2, run.right ? "" : " (wrong outcome)"));
    if (runs.size() > 1) cells.push_back(fixed(speedUp(runs), 2, "x"));
    for (const double stage : runs.front().stages) cells.push_back(fixed(stage));
    return cells;
}

void printMean(std::ostream& out, std::string_view scenes, const std::vector<double>& ratios) {
    double logs = 0;
    for (const double ratio : ratios) logs += std::log(ratio);
    out << "Geometric mean of the speed-up over the fastest peer, " << scenes << ": "
        << fixed(std::exp(logs / static_cast<double>(ratios.size())), 2, "x") << "\n\n";
}

}  // namespace

bool reportSpeed(const Options& options, std::ostream& out) {
    std::vector<Case> chosen = cases();
    const auto headlineCount = std::ranges::count(chosen, true, &Case::headline);
    if (!options.only.empty())
        std::erase_if(chosen, [&](const Case& each) { return std::ranges::count(options.only, each.name) == 0; });
    if (chosen.empty()) return true;

    const std::vector<Contender> engines = contenders();
    out << "Milliseconds per step on " << options.threads << " thread(s), best of " << options.runs
        << " run(s). The stages are Sinew's.\n\n";
    printHeading(out, heading(engines));
    bool right = true;
    std::vector<double> all;
    std::vector<double> headline;
    for (const Case& timed : chosen) {
        const std::vector<Run> runs = bestRuns(engines, timed, options);
        printRow(out, rowOf(timed, runs));
        right = right && runs.front().right;
        all.push_back(speedUp(runs));
        if (timed.headline) headline.push_back(all.back());
    }
    out << '\n';
    if (engines.size() > 1) {
        if (std::ssize(headline) == headlineCount) printMean(out, "first five scenes", headline);
        printMean(out, "all scenes above", all);
    }
    return right;
}

}  // namespace sinew::bench
