// Times saving and loading a large scene, beside parsing its JSON alone.
#include <algorithm>
#include <iostream>
#include <sinew/files.hpp>

#include "io/json_document.hpp"
#include "support/temp_folder.hpp"
#include "support/timing.hpp"

namespace {

double bestMilliseconds(const auto& work) {
    double best = sinew::test::millisecondsFor(work);
    for (int run = 1; run < 5; ++run) best = std::min(best, sinew::test::millisecondsFor(work));
    return best;
}

}  // namespace

int main() try {
    constexpr int kBodies = 55'000;
    sinew::Scene scene;
    const sinew::Shape cube = sinew::box({1, 1, 1});
    for (int i = 0; i < kBodies; ++i) scene.bodies.push_back({{.shape = cube, .position = {i * 1.02, 0.5, i % 7}}});

    const sinew::test::TempFolder folder;
    const double save = bestMilliseconds([&] { sinew::saveScene(scene, folder / "a.json"); });
    const double load = bestMilliseconds([&] { return sinew::loadScene(folder / "a.json"); });
    const double parse = bestMilliseconds([&] { return sinew::JsonDocument("a.json", folder.read("a.json")); });
    std::cout << kBodies << " bodies: save " << save << " ms, load " << load << " ms, " << load / parse
              << " times as long as parsing alone\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
