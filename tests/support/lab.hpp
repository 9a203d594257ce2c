// A world for tests, common scenes to put in it, and ways to measure what happens.
#pragma once

#include <numbers>
#include <sinew/debug/internals.hpp>
#include <sinew/internal/vectors.hpp>
#include <sinew/world.hpp>

#include "support/catch.hpp"
#include "support/dice.hpp"

namespace sinew::test {

inline constexpr double kG = 9.81;  ///< m/s²
inline constexpr double kPi = std::numbers::pi;
inline constexpr Vec3 kWeightless{0};

using Bodies = std::vector<BodyDef>;

constexpr double square(double value) { return value * value; }
inline Approx within(double margin, double expected) { return Approx(expected).epsilon(0).margin(margin); }
inline Approx withinPercent(double percent, double expected) { return Approx(expected).epsilon(percent / 100); }

/// Unlike `std::max` it keeps a NaN, so that a world that has blown up fails its check.
inline double worse(double a, double b) { return std::isnan(a) || a > b ? a : b; }

/// The greatest `measure` of any of `items`.
template <class Items, class Measure>
double greatest(const Items& items, Measure measure) {
    double most = -kInfinity;
    for (const auto& item : items) most = worse(most, measure(item));
    return most;
}

/// A world in which nothing sleeps unless asked to, since sleep would hide creep and jitter.
class Lab : public World {
public:
    explicit Lab(const Vec3& gravity = {0, -kG, 0}) : World({.gravity = gravity, .sleep = false, .threads = 1}) {}
    explicit Lab(const Settings& settings) : World(settings) {}

    std::vector<BodyId> addAll(const Bodies& defs) {
        std::vector<BodyId> added;
        added.reserve(defs.size());
        for (const BodyDef& def : defs) added.push_back(add(def));
        return added;
    }

    [[nodiscard]] Vec3 center(BodyId body) const { return state(body).center; }
    [[nodiscard]] Vec3 velocity(BodyId body) const { return state(body).velocity; }
    [[nodiscard]] Vec3 spin(BodyId body) const { return state(body).angularVelocity; }
    [[nodiscard]] double speed(BodyId body) const { return glm::length(velocity(body)); }
    /// J, of motion, height and deformation.
    [[nodiscard]] double energy() const {
        const debug::Totals totals = debug::totals(*this);
        return totals.kineticEnergy + totals.potentialEnergy;
    }
    [[nodiscard]] std::vector<Vec3> points(BodyId body) const { return particles(body).positions; }

    template <class Observe>
    void run(double seconds, Observe afterEachStep) {
        for (auto left = std::lround(seconds * settings().rate); left > 0; --left) {
            step();
            afterEachStep();
        }
    }
    void run(double seconds) {
        run(seconds, [] {});
    }

    /// Runs, and returns the greatest value that `measure` had after any step.
    template <class Measure>
    double peak(double seconds, Measure measure) {
        double most = -kInfinity;
        run(seconds, [&] { most = worse(most, measure()); });
        return most;
    }
    template <class Measure>
    double trough(double seconds, Measure measure) {
        return -peak(seconds, [&] { return -measure(); });
    }

    /// m/s², along the body's path, over two seconds that follow one of settling.
    double steadyAcceleration(BodyId body) {
        run(1);
        const double before = speed(body);
        run(2);
        return (speed(body) - before) / 2;
    }

    /// Runs, and returns the mean seconds between the falls of `measure` through zero.
    template <class Measure>
    double period(double seconds, Measure measure) {
        std::vector<double> falls;
        double before = measure();
        run(seconds, [&] {
            const double now = measure();
            if (before > 0 && now <= 0) falls.push_back(time() + now / (before - now) / settings().rate);
            before = now;
        });
        REQUIRE(falls.size() >= 2);
        return (falls.back() - falls.front()) / static_cast<double>(falls.size() - 1);
    }
};

inline BodyDef fixedBox(const Vec3& size, const Vec3& position) {
    return {.type = BodyType::Static, .shape = box(size), .position = position};
}

/// Its top is at y = 0.
inline BodyDef ground(double friction = 0.6) {
    return {.type = BodyType::Static, .shape = box({160, 2, 160}), .position = {0, -1, 0}, .friction = friction};
}

/// 2 cm thick, across the x axis.
inline BodyDef thinWall() { return fixedBox({0.02, 30, 30}, Vec3{0}); }

/// `body`, which is placed on level ground, and that ground, both tipped by `angle` (rad) to fall toward +x.
inline BodyId addOnSlope(Lab& lab, double angle, const BodyDef& body) {
    const Quat tilt = rotationBy({0, 0, -angle});
    Bodies both{ground(body.friction), body};
    for (BodyDef& def : both) {
        def.position = tilt * def.position;
        def.orientation = tilt * def.orientation;
    }
    return lab.addAll(both).back();
}

/// Copies of `block`, which is `height` tall, stacked on its position, each up to 2% off the axis.
inline Bodies tower(int count, const BodyDef& block = {.shape = box(Vec3{1})}, double height = 1) {
    Dice dice(7);
    Bodies blocks;
    for (int level = 0; level < count; ++level) {
        const Vec3 miss = dice.vector(-0.02, 0.02);
        blocks.push_back(block);
        blocks.back().position += Vec3{miss.x, level + 0.5, miss.z} * height;
    }
    return blocks;
}

/// A triangular wall of metre cubes.
inline Bodies pyramid(int base) {
    const Shape cube = box(Vec3{1});
    Bodies blocks;
    for (int row = 0; row < base; ++row)
        for (int i = row; i < base; ++i)
            blocks.push_back({.shape = cube, .position = {1.02 * (i - 0.5 * (row + base)), row + 0.5, 0}});
    return blocks;
}

/// `count` particles, `spacing` apart and linked in a line, of which the first is pinned at the origin.
inline BodyDef rope(std::uint32_t count, const Vec3& spacing, double particleMass = 1) {
    BodyDef def{.type = BodyType::Particles};
    for (std::uint32_t i = 0; i < count; ++i) {
        def.particles.push_back({.position = spacing * static_cast<double>(i), .mass = particleMass, .pinned = i == 0});
        if (i > 0) def.links.push_back({.a = i - 1, .b = i, .length = glm::length(spacing)});
    }
    return def;
}

/// The greatest relative change in the length of any of a body's links.
inline double strain(const World& world, BodyId body) {
    const ParticleCloud cloud = world.particles(body);
    REQUIRE_FALSE(cloud.links.empty());
    return greatest(cloud.links, [&](const Link& link) {
        return std::abs(glm::distance(cloud.positions[link.a], cloud.positions[link.b]) / link.length.value() - 1);
    });
}

/// How far from standing still a structure may be.
struct Stillness {
    double drift = 0;  ///< m, sideways
    double sag = 0;    ///< m
    double speed = 0;  ///< m/s
};

/// Checks that `blocks`, each centred on its position, stay as they are built.
inline void checkStands(const Bodies& blocks, double seconds, const Stillness& allowed,
                        const BodyDef& floor = ground()) {
    Lab lab;
    lab.add(floor);
    const std::vector<BodyId> bodies = lab.addAll(blocks);
    lab.run(seconds);
    Stillness found;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Vec3 move = lab.center(bodies[i]) - blocks[i].position;
        found = {.drift = worse(found.drift, std::hypot(move.x, move.z)),
                 .sag = worse(found.sag, std::abs(move.y)),
                 .speed = worse(found.speed, lab.speed(bodies[i]))};
    }
    CHECK(found.drift <= allowed.drift);
    CHECK(found.sag <= allowed.sag);
    CHECK(found.speed <= allowed.speed);
}

/// Generates the two kinds of body that obey rigid mechanics, and names the present one if a check fails.
#define EACH_STIFF_TYPE(type)                                            \
    const BodyType type = GENERATE(BodyType::Rigid, BodyType::Skeleton); \
    INFO(((type) == BodyType::Rigid ? "as a rigid body" : "as a stiff skeleton"))

}  // namespace sinew::test
