// Small scenes whose answers mechanics gives, on each engine at its default settings.
#include <sinew/internal/vectors.hpp>

#include "bench/table.hpp"
#include "errors.hpp"
#include "reports.hpp"
#include "scenes.hpp"

namespace sinew::bench {
namespace {

std::unique_ptr<Engine> startOnOneThread(const Contender& contender, Scene scene) {
    scene.settings.threads = 1;
    return contender.start(scene);
}

void runFor(Engine& engine, int seconds) {
    for (int step = 0; step < 60 * seconds; ++step) engine.step();
}

/// Of the last body of a stack of cubes of `size` (m).
std::string sagOf(const Contender& contender, const Scene& stack, double size, int seconds) {
    const std::unique_ptr<Engine> engine = startOnOneThread(contender, stack);
    runFor(*engine, seconds);
    const std::size_t top = stack.bodies.size() - 1;
    const double sag = stack.bodies[top].def.position.y - engine->motion(top).pose.position.y;
    return sag < size / 2 ? fixed(1000 * sag, size < 0.1 ? 2 : 1, " mm") : "falls";
}

std::string chainStretch(const Contender& contender) {
    const Scene scene = heavyChains(1);
    const std::unique_ptr<Engine> engine = startOnOneThread(contender, scene);
    double reach = 0;
    for (int step = 0; step < 600; ++step) {
        engine->step();
        reach = std::max(reach, glm::length(engine->motion(scene.bodies.size() - 1).pose.position));
    }
    return fixed(100 * (reach / kChainLength - 1), 1, "%");
}

/// It spins nearly about its middle axis, and so turns over again and again.
std::string momentumDrift(const Contender& contender) {
    const Vec3 size{0.2, 0.6, 1};
    const Scene scene{.settings = {.gravity = Vec3{0}, .sleep = false},
                      .bodies = {{{.shape = box(size), .angularVelocity = {0.5, 5, 0.5}}}}};
    const std::unique_ptr<Engine> engine = startOnOneThread(contender, scene);
    const auto momentum = [&] {
        const Vec3 inertia = lengthSquared(size) - size * size;  // But for a constant factor.
        const Motion motion = engine->motion(0);
        return motion.pose.orientation * (inertia * (glm::conjugate(motion.pose.orientation) * motion.angularVelocity));
    };
    const Vec3 before = momentum();
    runFor(*engine, 10);
    return fixed(100 * glm::distance(momentum(), before) / glm::length(before), 3, "%");
}

/// The last ball should leave with all of the first one's speed.
std::string cradleError(const Contender& contender) {
    constexpr double kSpeed = 3;
    Scene scene{.settings = {.gravity = Vec3{0}, .sleep = false}};
    for (const double x : {-0.3, 0.2, 0.4, 0.6, 0.8})
        scene.bodies.push_back({{.shape = sphere(0.1), .position = {x, 0, 0}, .friction = 0, .restitution = 1}});
    scene.bodies.front().def.velocity.x = kSpeed;
    const std::unique_ptr<Engine> engine = startOnOneThread(contender, scene);
    runFor(*engine, 1);
    return fixed(100 * std::abs(engine->motion(4).velocity.x / kSpeed - 1), 2, "%");
}

struct Trial {
    const char* scene;
    const char* measure;
    std::string (*run)(const Contender&);
};

constexpr std::array kTrials{
    Trial{"A tower of 30 metre cubes, after 30 s", "Sag",
          [](const Contender& each) { return sagOf(each, towers(1, 30, 1), 1, 30); }},
    Trial{"A tower of six 16 mm dice, after 10 s", "Sag",
          [](const Contender& each) { return sagOf(each, towers(1, 6, 0.016), 0.016, 10); }},
    Trial{"1,000 kg on 1 kg, after 10 s", "Sag",
          [](const Contender& each) { return sagOf(each, heavyLoads(1), 1, 10); }},
    Trial{"A chain of 19 1 kg links swinging 100 kg", "Greatest stretch", chainStretch},
    Trial{"A box tumbling freely for 10 s", "Drift of angular momentum", momentumDrift},
    Trial{"Newton's cradle of five balls", "Error in the last ball's speed", cradleError},
};

}  // namespace

void reportAccuracy(const Options& options, std::ostream& out) {
    const std::vector<Contender> engines = contenders(options.peers);
    Row titles{"Scene", "What is measured"};
    for (const Contender& engine : engines) titles.push_back(engine.name);
    printHeading(out, titles);
    for (const Trial& trial : kTrials) {
        Row cells{trial.scene, trial.measure};
        for (const Contender& engine : engines) cells.push_back(trial.run(engine));
        printRow(out, cells);
    }
    out << '\n';
}

}  // namespace sinew::bench
