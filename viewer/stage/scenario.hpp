// What a stage is started from: a scene, and optionally a script that drives it.
#pragma once

#include <functional>
#include <sinew/scene.hpp>
#include <span>

#include "stage/identity.hpp"

namespace sinew::viewer {

/// The keys that the user holds down to play a demo.
struct Controls {
    int forward = 0;          ///< 1 for Up, and -1 for Down.
    int right = 0;            ///< 1 for Right, and -1 for Left.
    bool action = false;      ///< Z, which jumps or brakes.
    Vec3 viewRight{1, 0, 0};  ///< The level direction that is to the right on the screen.
};

/// The arguments of a `StepHook`.
struct StepContext {
    World& world;
    /// In the scene's order. The user may have removed some since, so a hook checks `World::contains` first.
    std::span<const BodyId> bodies;
    std::span<const JointId> joints;
    std::uint64_t step = 0;              ///< Steps taken so far.
    std::optional<Ray> pointer{};        ///< The ray under the mouse, when there is one.
    std::optional<Controls> controls{};  ///< None until the user first presses one, so that a demo can play itself.
};

/// Called before each step. It must keep no state and add no bodies, so that a rewound world replays exactly.
using StepHook = std::function<void(const StepContext&)>;

/// The body that a hook drives by `StepContext::controls`, and that the camera follows.
struct Player {
    std::size_t body = 0;      ///< Its index in the scene.
    bool turnsCamera = false;  ///< Whether the camera also keeps its bearing against the body's x axis.
    std::string keys{};        ///< What the keys do, shown over the picture.
};

/// A scene, with the parts that a scene file cannot hold.
struct Scenario {
    Scene scene{};
    std::string caption{};  ///< Labels it when several are shown side by side.
    StepHook hook{};
    bool followsPointer = false;  ///< Whether the hook reads `StepContext::pointer`.
    std::optional<Player> player{};
    std::uint64_t firstStep = 0;  ///< Where the hook's count of steps begins.
    /// Of a scene that has been edited, whose order is no longer that which the hook and the player go by.
    std::optional<Identities> identities{};
};

/// A scene that holds only a floor, whose top is at y = 0.
Scene floorScene();

}  // namespace sinew::viewer
