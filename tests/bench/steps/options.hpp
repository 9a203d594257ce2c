#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sinew::bench {

struct Options {
    int threads = 1;
    int runs = 3;
    std::optional<int> steps{};        ///< None: each scene's own number.
    std::vector<std::string> only{};   ///< Empty: every scene.
    std::vector<std::string> peers{};  ///< Empty: every one that was found.
    bool stages = false;
    std::vector<std::string> builds{};  ///< Shell commands that each start a build of the program.
    std::optional<double> maxRatio{};   ///< Of another build's time to the first's.
};

}  // namespace sinew::bench
