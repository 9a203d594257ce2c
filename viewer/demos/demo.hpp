// Demos: small functions from a few parameters to scenes.
#pragma once

#include <functional>

#include "stage/overlay.hpp"
#include "stage/scenario.hpp"

namespace sinew::viewer {

/// A numeric setting of a demo, shown as a slider.
struct Parameter {
    std::string name;
    double value = 0;
    double low = 0;
    double high = 1;
    bool integer = false;  ///< Rounded to a whole number.
};

using Parameters = std::vector<Parameter>;

/// A named scene generator, as listed in the viewer.
struct Demo {
    std::string name;  ///< As on the command line.
    std::string group{};
    std::string description;  ///< A sentence on what to look for.
    Overlays overlays{};      ///< Switched on when the demo opens.
    Parameters parameters{};  ///< At their defaults.
    /// Takes `parameters`, or a copy with other values. Several scenarios are shown side by side, with the first's
    /// camera.
    std::function<std::vector<Scenario>(const Parameters&)> make{};
};

/// Every demo, a group at a time.
const std::vector<Demo>& demos();
std::vector<std::string_view> demoNames();
/// Null if no demo has that name.
const Demo* findDemo(std::string_view name);
/// The demo shown when the viewer starts without arguments.
const Demo& defaultDemo();

}  // namespace sinew::viewer
