// The mouse's hold on a body.
#pragma once

#include "stage/stage.hpp"

namespace sinew::viewer::ui {

/// One point of a body.
struct Spot {
    BodyId body{};
    Vec3 local{0};                          ///< m, in the body's frame
    std::optional<std::size_t> particle{};  ///< Replaces `local` on a `Particles` body.
};

/// Where the spot is now; none if the world does not have it.
std::optional<Vec3> locate(const World& world, const Spot& spot);

struct Grab {
    std::uint64_t serial = 0;  ///< Tells one grab from the next. Never 0.
    Spot spot{};
    Vec3 target{0};  ///< m
};

/// Plain state, so that it is saved and rewound with its world.
class Hand {
public:
    /// Takes hold, pulls or lets go. Call it before each step.
    void follow(World& world, const std::optional<Grab>& grab);

private:
    std::uint64_t serial_ = 0;
    JointId joint_{};
};

}  // namespace sinew::viewer::ui
