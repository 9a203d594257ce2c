// Runs one scene side by side under two settings.
#pragma once

#include "ui/document/document.hpp"

namespace sinew::viewer::ui {

struct Comparison {
    enum class Kind : std::uint8_t { None, Solvers, Softness };
    Kind kind = Kind::None;
    Integrator integrator = Integrator::Projected;  ///< For the classic solver.
    int iterations = 8;                             ///< For the classic solver.
    double softness = 1;                            ///< Of the soft side.
};

constexpr std::string_view nameOf(Comparison::Kind kind) {
    switch (kind) {
        case Comparison::Kind::None:
            return "Off";
        case Comparison::Kind::Solvers:
            return "Default against classic";
        case Comparison::Kind::Softness:
            return "Stiff against soft";
    }
    return {};
}

/// Two, with captions; none for `Kind::None`.
std::vector<Side> sidesOf(const Comparison& comparison);

}  // namespace sinew::viewer::ui
