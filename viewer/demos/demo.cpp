#include "demos/demo.hpp"

#include <algorithm>

#include "demos/kit.hpp"

namespace sinew::viewer {

Overlay overlayNamed(std::string_view name) {
    std::string names;
    for (const OverlayInfo& info : kOverlays) {
        if (info.name == name) return info.overlay;
        names += ' ' + std::string(info.name);
    }
    throw Error("there is no overlay \"" + std::string(name) + "\"; the overlays are:" + names);
}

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
        append("Joints", jointDemos());
        append("Stress", stressDemos());
        return list;
    }();
    return all;
}

const Demo* findDemo(std::string_view name) {
    const auto found = std::ranges::find(demos(), name, &Demo::name);
    return found == demos().end() ? nullptr : &*found;
}

const Demo& openingDemo() { return *findDemo("wrecking-ball"); }

}  // namespace sinew::viewer
