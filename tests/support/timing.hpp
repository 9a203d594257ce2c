#pragma once

#include <chrono>

namespace sinew::test {

/// The wall-clock time that `work` takes, in ms.
double millisecondsFor(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace sinew::test
