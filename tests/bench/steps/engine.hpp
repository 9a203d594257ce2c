// One interface to Sinew and the engines that it is timed against.
#pragma once

#include <sinew/debug/internals.hpp>
#include <sinew/scene.hpp>

#include "support/timing.hpp"

namespace sinew::bench {

struct Motion {
    Pose pose{};              ///< Of the shape's origin.
    Vec3 velocity{0};         ///< m/s
    Vec3 angularVelocity{0};  ///< rad/s
};

/// A scene, running on some engine.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    virtual void step() = 0;
    /// Of the scene's body of that index.
    [[nodiscard]] virtual Motion motion(std::size_t body) const = 0;
    /// Of the last step. Empty for a peer.
    [[nodiscard]] virtual std::vector<debug::StageTime> stageTimes() const { return {}; }
};

/// How long one step takes, in ms.
double timeStep(auto& engine) {
    return test::millisecondsFor([&] { engine.step(); });
}

struct Contender {
    std::string name;
    std::unique_ptr<Engine> (*start)(const Scene& scene);
};

template <class Kind>
std::unique_ptr<Engine> startAs(const Scene& scene) {
    return std::make_unique<Kind>(scene);
}

/// Sinew, then each peer that was found and whose name starts with one of `peers`. With none named, all of them.
std::vector<Contender> contenders(const std::vector<std::string>& peers);

// Peers offer what the scenes use: static and rigid bodies of a given density, and ball joints between two bodies.
Contender box3dContender();
Contender joltContender();
Contender bulletContender();

}  // namespace sinew::bench
