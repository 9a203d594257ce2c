#pragma once

#include <sinew/body.hpp>

namespace sinew {

/// What a character's last move leaves for its next.
struct CharacterMemory {
    BodyId body{};
    std::uint64_t step = 0;  ///< `WorldState::steps` at that move.
    bool walking = false;    ///< It was on the ground, and did not jump.
    double climbSpeed = 0;   ///< m/s, upward against the ground, that it took to follow a slope
    Vec3 groundVelocity{0};  ///< m/s, of what it last stood on
};

}  // namespace sinew
