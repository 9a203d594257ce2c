// Demos: small functions from a few parameters to scenes.
#pragma once

#include <functional>
#include <sinew/scene.hpp>
#include <span>

#include "demos/overlay.hpp"

namespace sinew::viewer {

/// What a hook sees before each step.
struct Cue {
    World& world;
    /// In the scene's order. The user may have removed some since, so a hook asks `World::contains` first.
    std::span<const BodyId> bodies;
    std::span<const JointId> joints;
    std::uint64_t step = 0;        ///< Steps taken so far.
    std::optional<Ray> pointer{};  ///< The ray under the mouse, when there is one.
};

/// Keeps no state and adds no bodies, so that a world which is rewound plays the same way again.
using StepHook = std::function<void(const Cue&)>;

/// A scene, with what a scene file cannot hold.
struct Act {
    Scene scene{};
    std::string caption{};  ///< Tells it from the acts beside it.
    StepHook hook{};
    bool followsPointer = false;  ///< Whether the hook reads `Cue::pointer`.
};

/// A slider.
struct Parameter {
    std::string name;
    double value = 0;
    double low = 0;
    double high = 1;
    bool whole = false;  ///< A count.
};

using Parameters = std::vector<Parameter>;

struct Demo {
    std::string name;  ///< As on the command line.
    std::string group{};
    std::string watch;        ///< A sentence on what to look for.
    Overlays overlays{};      ///< Those that suit it.
    Parameters parameters{};  ///< At their defaults.
    /// Takes `parameters`, or a copy with other values. Several acts are shown side by side, under the first's camera.
    std::function<std::vector<Act>(const Parameters&)> make{};
};

/// A floor whose top is at y = 0, and nothing else.
Scene floorScene();

/// Every demo, a group at a time.
const std::vector<Demo>& demos();
/// Null if there is none of that name.
const Demo* findDemo(std::string_view name);
/// The one that the viewer opens on.
const Demo& openingDemo();

}  // namespace sinew::viewer
