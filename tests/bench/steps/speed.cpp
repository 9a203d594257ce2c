#include <algorithm>
#include <numeric>

#include "bench/table.hpp"
#include "errors.hpp"
#include "reports.hpp"
#include "scenes.hpp"

namespace sinew::bench {
namespace {

/// The engines take turns of this many steps, so that a busy spell on the machine slows them all. Errors are sampled
/// after each turn.
constexpr int kStepsPerTurn = 30;

/// m, over all the samples of a run. NaN where the scene has no such error.
struct Errors {
    double deepestOverlap = NAN;
    double overlapSum = 0;
    double overlapCount = 0;
    double drift = NAN;
    double jointGap = NAN;

    [[nodiscard]] std::array<double, 4> all() const {
        return {deepestOverlap, overlapSum / overlapCount, drift, jointGap};
    }
};

/// Times are in ms for 1/60 s.
struct Result {
    double time = 0;
    std::vector<double> stages{};
    Errors errors{};
    bool right = true;
};

/// One engine on one scene.
class Run {
public:
    Run(const Contender& contender, const Case& timed, const Scene& scene, int steps)
        : timed_(timed), scene_(scene), steps_(steps), engine_(contender.start(scene)) {
        result_.stages.resize(engine_->stageTimes().size());
    }

    void advance(int steps) {
        for (int step = 0; step < steps * static_cast<int>(scene_.settings.rate / 60); ++step) {
            result_.time += timeStep(*engine_) / steps_;
            const std::vector<debug::StageTime> stages = engine_->stageTimes();
            for (std::size_t i = 0; i < stages.size(); ++i) result_.stages[i] += stages[i].seconds * 1000 / steps_;
        }
    }
    /// Poses tell nothing of how deformable bodies overlap.
    void sampleErrors() {
        const auto isDeformable = [](const SceneBody& body) {
            return body.def.softness > 0 || !body.def.particles.empty();
        };
        if (std::ranges::any_of(scene_.bodies, isDeformable)) return;
        const std::vector<Pose> poses = posesOf(*engine_, scene_);
        Errors& errors = result_.errors;
        for (const double overlap : overlapsOf(scene_, poses)) {
            errors.deepestOverlap = std::fmax(errors.deepestOverlap, overlap);
            errors.overlapSum += overlap;
            ++errors.overlapCount;
        }
        if (timed_.isAtRest) errors.drift = std::fmax(errors.drift, driftOf(scene_, poses));
        if (!scene_.joints.empty()) errors.jointGap = std::fmax(errors.jointGap, jointGapOf(scene_, poses));
    }
    Result finish() {
        for (std::size_t i = 0; i < scene_.bodies.size(); ++i) {
            const BodyDef& def = scene_.bodies[i].def;
            if (def.type != BodyType::Static && !timed_.mayEnd(def.position, engine_->motion(i).pose.position))
                result_.right = false;
        }
        return result_;
    }

private:
    const Case& timed_;
    const Scene& scene_;
    int steps_;
    std::unique_ptr<Engine> engine_;
    Result result_;
};

/// Each engine's fastest run.
std::vector<Result> bestResults(const std::vector<Contender>& engines, const Case& timed, const Options& options) {
    Scene own = timed.make();
    Scene forPeers = timed.makeForPeers != nullptr ? timed.makeForPeers() : own;
    own.settings.threads = forPeers.settings.threads = options.threads;
    forPeers.settings.rate = timed.group.peerRate;
    const int steps = options.steps.value_or(timed.steps);
    std::vector<Result> best(engines.size(), {.time = kInfinity});
    for (int round = 0; round < options.runs; ++round) {
        std::vector<Run> runs;
        runs.reserve(engines.size());
        for (const Contender& engine : engines) runs.emplace_back(engine, timed, runs.empty() ? own : forPeers, steps);
        for (int done = 0; done < steps; done += kStepsPerTurn) {
            for (Run& run : runs) {
                run.advance(std::min(kStepsPerTurn, steps - done));
                run.sampleErrors();
            }
        }
        for (std::size_t i = 0; i < runs.size(); ++i)
            best[i] = std::ranges::min(best[i], runs[i].finish(), {}, &Result::time);
    }
    return best;
}

/// The fastest peer that was right. Null if there is none, or if Sinew was wrong.
const Result* rivalOf(const std::vector<Result>& results) {
    const Result* rival = nullptr;
    for (const Result& result : std::span(results).subspan(1)) {
        if (result.right && (rival == nullptr || result.time < rival->time)) rival = &result;
    }
    return results.front().right ? rival : nullptr;
}

/// An error of Sinew's that is worse than its rival's is in bold.
void printRows(std::ostream& out, const Case& timed, const std::vector<Contender>& engines,
               const std::vector<Result>& results) {
    const Result* rival = rivalOf(results);
    for (std::size_t i = 0; i < results.size(); ++i) {
        const Result& result = results[i];
        const bool isCompared = i == 0 && rival != nullptr;
        Row cells{i == 0 ? std::string(timed.name) : "", engines[i].name,
                  fixed(result.time, 2, result.right ? "" : " (wrong)"),
                  isCompared ? fixed(rival->time / result.time, 2, "x") : ""};
        const std::array errors = result.errors.all();
        for (std::size_t k = 0; k < errors.size(); ++k) {
            const std::string millimetres = fixed(1000 * errors[k], 1);
            cells.push_back(isCompared && errors[k] > rival->errors.all()[k] ? "**" + millimetres + "**" : millimetres);
        }
        printRow(out, cells);
    }
}

void printStages(std::ostream& out, const std::vector<Case>& chosen, const std::vector<Result>& own) {
    Row titles{"Sinew's stages, ms"};
    for (const debug::StageTime& stage : debug::stageTimes(World({.threads = 1}))) titles.emplace_back(stage.name);
    out << '\n';
    printHeading(out, titles);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        Row cells{std::string(chosen[i].name)};
        for (const double stage : own[i].stages) cells.push_back(fixed(stage));
        printRow(out, cells);
    }
}

void printMeans(std::ostream& out, const std::vector<Case>& chosen, const std::vector<double>& speedUps) {
    for (const Group& group : kGroups) {
        std::vector<double> logs;
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            if (chosen[i].group.name == group.name) logs.push_back(std::log(speedUps[i]));
        }
        if (logs.size() < 2) continue;
        const double mean = std::exp(std::accumulate(logs.begin(), logs.end(), 0.0) / static_cast<double>(logs.size()));
        printRow(out, {"Mean of " + std::string(group.name), "", "", fixed(mean, 2, "x"), "", "", "", ""});
    }
}

}  // namespace

bool reportSpeed(const Options& options, std::ostream& out) {
    std::vector<Case> chosen = options.only.empty() ? cases() : casesNamed(options.only);
    std::erase_if(chosen, [&](const Case& each) { return options.only.empty() && !each.group.isDefault; });
    if (chosen.empty()) return true;

    const std::vector<Contender> engines = contenders(options.peers);
    printHeading(out, {"Scene", "Engine", "ms per step", "Speed-up", "Deepest overlap", "Mean overlap", "Drift",
                       "Joint stretch"});
    std::vector<Result> own;
    std::vector<double> speedUps;
    for (const Case& timed : chosen) {
        const std::vector<Result> results = bestResults(engines, timed, options);
        printRows(out, timed, engines, results);
        const Result* rival = rivalOf(results);
        own.push_back(results.front());
        speedUps.push_back(rival != nullptr ? rival->time / results.front().time : NAN);
    }
    if (engines.size() > 1) printMeans(out, chosen, speedUps);
    if (options.stages) printStages(out, chosen, own);
    out << '\n';
    return std::ranges::all_of(own, &Result::right);
}

}  // namespace sinew::bench
