#include "demos/demo.hpp"

#include <algorithm>

#include "demos/groups.hpp"

namespace sinew::viewer {

const std::vector<Demo>& demos() {
    static const std::vector<Demo> all = [] {
        std::vector<Demo> list;
        const auto append = [&list](const char* group, std::vector<Demo> members) {
            for (Demo& demo : members) {
                demo.group = group;
                list.push_back(std::move(demo));
            }
        };
        append("Stacking", stackingDemos());
        append("Collisions", collisionDemos());
        append("Skeletons", skeletonDemos());
        append("Particles", particleDemos());
        append("Deformables", deformableDemos());
        append("Breaking", breakingDemos());
        append("Joints", jointDemos());
        append("Joints", mechanismDemos());
        append("Games", {carDemo(), obstacleCourseDemo()});
        append("Stress", stressDemos());
        return list;
    }();
    return all;
}

std::vector<std::string_view> demoNames() {
    std::vector<std::string_view> names;
    for (const Demo& demo : demos()) names.push_back(demo.name);
    return names;
}

const Demo* findDemo(std::string_view name) {
    const auto found = std::ranges::find(demos(), name, &Demo::name);
    return found == demos().end() ? nullptr : &*found;
}

const Demo& defaultDemo() { return *findDemo("wrecking-ball"); }

}  // namespace sinew::viewer
