// One scene under two settings.
#pragma once

#include "demos/demo.hpp"

namespace sinew::viewer::ui {

struct Comparison {
    enum class Kind : std::uint8_t { None, Solvers, Softness };
    Kind kind = Kind::None;
    Integrator integrator = Integrator::Projected;  ///< The classic solver's.
    int iterations = 8;                             ///< Likewise.
    double softness = 1;                            ///< Of the soft side.
};

/// Two acts with captions, or `act` alone for `Kind::None`.
std::vector<Act> compared(const Act& act, const Comparison& comparison);

}  // namespace sinew::viewer::ui
