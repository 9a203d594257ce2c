// Times saving and loading a large scene, beside nlohmann-json parsing the same file into its own tree.
#include <chrono>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sinew/files.hpp>

#include "support/temp_folder.hpp"

namespace {

double bestMilliseconds(const auto& work) {
    std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
    for (int run = 0; run < 5; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count();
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
    const double parse = bestMilliseconds([&] { return nlohmann::json::parse(folder.read("a.json")); });
    std::cout << kBodies << " bodies: save " << save << " ms, load " << load << " ms, " << load / parse
              << " times as long as parsing alone\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
