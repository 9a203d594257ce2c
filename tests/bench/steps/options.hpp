#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sinew::bench {

struct Options {
    int threads = 1;
    int runs = 3;
    std::optional<int> steps{};         ///< None: each scene's own number.
    std::vector<std::string> only{};    ///< Empty: every scene.
    std::vector<std::string> builds{};  ///< Shell commands that each start a build of the program.
};

}  // namespace sinew::bench
