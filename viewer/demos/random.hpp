// Random numbers for building scenes.
#pragma once

#include <random>
#include <sinew/math.hpp>

namespace sinew::viewer {

/// Gives the same sequence on every platform, which the standard distributions do not guarantee. Draw once in a
/// statement, or within braces: compilers differ in the order in which they evaluate arguments and operands.
class Random {
public:
    double uniform(double low, double high) {
        return glm::mix(low, high, static_cast<double>(engine_()) / std::mt19937::max());
    }
    Quat orientation() { return glm::normalize(Quat{uniform(-1, 1), uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)}); }

private:
    std::mt19937 engine_;
};

}  // namespace sinew::viewer
