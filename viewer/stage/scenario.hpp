// What a stage is started from: a scene, and optionally a script that drives it.
#pragma once

#include <functional>
#include <sinew/scene.hpp>
#include <span>

namespace sinew::viewer {

/// The arguments of a `StepHook`.
struct StepContext {
    World& world;
    /// In the scene's order. The user may have removed some since, so a hook checks `World::contains` first.
    std::span<const BodyId> bodies;
    std::span<const JointId> joints;
    std::uint64_t step = 0;        ///< Steps taken so far.
    std::optional<Ray> pointer{};  ///< The ray under the mouse, when there is one.
};

/// Called before each step. It must keep no state and add no bodies, so that a rewound world replays exactly.
using StepHook = std::function<void(const StepContext&)>;

/// A scene, with the parts that a scene file cannot hold.
struct Scenario {
    Scene scene{};
    std::string caption{};  ///< Labels it when several are shown side by side.
    StepHook hook{};
    bool followsPointer = false;  ///< Whether the hook reads `StepContext::pointer`.
};

/// A scene that holds only a floor, whose top is at y = 0.
Scene floorScene();

}  // namespace sinew::viewer
