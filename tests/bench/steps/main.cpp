// Times Sinew's step on large scenes, beside any other engines that were found, and prints Markdown.
#include <CLI/CLI.hpp>
#include <iostream>

#include "reports.hpp"
#include "scenes.hpp"

int main(int argc, char** argv) try {
    using namespace sinew::bench;
    std::vector<std::string> names{"scaling", "breaking", "accuracy"};
    for (const Group& group : kGroups) names.emplace_back(group.name);
    for (const Case& each : cases()) names.emplace_back(each.name);

    Options options;
    bool scaling = false;
    CLI::App app("Times Sinew's step on large scenes, beside any other engines that were found.");
    app.add_option("--threads", options.threads, "Threads for each engine")
        ->check(CLI::Range(1, 32))
        ->capture_default_str();
    app.add_option("--runs", options.runs, "Runs of each scene; the fastest counts")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("--steps", options.steps, "Steps in a run, in place of each scene's own number")
        ->check(CLI::Range(1, 1'000'000));
    app.add_option("--only", options.only, "Run only these scenes, groups of scenes or reports")
        ->check(CLI::IsMember(names));
    app.add_option("--peers", options.peers, "Run only the peers whose names start so");
    app.add_flag("--stages", options.stages, "Also print the time of each stage of Sinew's step");
    app.add_flag("--scaling", scaling, "Also measure growth with size, memory, sleep and allocations");
    app.add_option("--builds", options.builds, "Time these commands for sinew against the first of them instead")
        ->expected(2, -1);
    app.add_option("--max-ratio", options.maxRatio, "Fail if one of the builds takes more times as long as the first");
    CLI11_PARSE(app, argc, argv);
    if (!options.builds.empty()) return reportBuilds(options, std::cout) ? 0 : 1;

    bool right = reportSpeed(options, std::cout);
    if (scaling || std::ranges::count(options.only, "scaling") > 0) reportScaling(options, std::cout);
    if (options.only.empty() || std::ranges::count(options.only, "accuracy") > 0) reportAccuracy(options, std::cout);
    if (options.only.empty() || std::ranges::count(options.only, "breaking") > 0)
        right = reportBreaking(options, std::cout) && right;
    return right ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
