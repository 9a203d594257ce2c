// The scenes that are timed. Nothing in them may sleep.
#pragma once

#include <sinew/scene.hpp>
#include <string_view>

namespace sinew::bench {

struct Case {
    std::string_view name;
    int steps;
    Scene (*make)();
    /// Whether a moving body that was built at one point may end at the other. A wrong run's time does not count.
    bool (*mayEnd)(const Vec3& built, const Vec3& center);
    /// One of the five rigid scenes, which have a mean of their own.
    bool headline = false;
    /// What the peers run instead, where they have no such bodies.
    Scene (*makeForPeers)() = nullptr;
};

std::vector<Case> cases();

inline constexpr int kBoxesInPyramid = 55;
Scene pyramids(int count, BodyType type = BodyType::Rigid);

}  // namespace sinew::bench
