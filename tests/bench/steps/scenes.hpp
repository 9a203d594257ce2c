// The scenes that are timed. Nothing in them may sleep.
#pragma once

#include <sinew/scene.hpp>
#include <string_view>

namespace sinew::bench {

/// Scenes that share a mean.
struct Group {
    std::string_view name;
    /// Hz, of the peers' steps. Under heavy loads, 480 is the first doubling at which one of them is right.
    double peerRate = 60;
    bool isDefault = true;
};
inline constexpr Group kRigid{"rigid"};
inline constexpr Group kMoving{"moving"};
inline constexpr Group kLoaded{"loaded", 480};
inline constexpr Group kSkeletons{"skeletons"};
inline constexpr Group kSoft{"soft"};
/// For `--builds`, beside an engine that has deformable bodies.
inline constexpr Group kSmallSoft{"small_soft", 60, false};
inline constexpr std::array kGroups{kRigid, kMoving, kLoaded, kSkeletons, kSoft, kSmallSoft};

struct Case {
    std::string_view name;
    Group group;
    int steps;  ///< Of 1/60 s.
    Scene (*make)();
    /// Whether a moving body that was built at one point may end at the other. A wrong run's time does not count.
    bool (*mayEnd)(const Vec3& built, const Vec3& position);
    bool isAtRest = false;  ///< So any motion is drift.
    /// What the peers run instead, where they have no such bodies.
    Scene (*makeForPeers)() = nullptr;
};

std::vector<Case> cases();
/// Those that are named in `only`, or whose group is.
std::vector<Case> casesNamed(const std::vector<std::string>& only);

inline constexpr int kBoxesInPyramid = 55;
Scene pyramids(int count, BodyType type = BodyType::Rigid);
/// Of `floors` cubes of `size` (m), each up to 2% of that off its axis.
Scene towers(int count, int floors, double size);
/// 1,000 kg on 1 kg, both metre cubes.
Scene heavyLoads(int count);
/// Each has 19 links of 1 kg and a ball of 100 kg, whose centre is this far (m) from the pivot. They start level.
inline constexpr double kChainLength = 9.75;
Scene heavyChains(int count);

}  // namespace sinew::bench
