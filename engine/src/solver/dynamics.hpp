// What a solver is given.
#pragma once

#include "collision/manifold.hpp"
#include "skeleton/soft_body.hpp"
#include "solver/grip.hpp"
#include "solver/joint.hpp"

namespace sinew {

/// Everything that moves or holds. Empty slots are kept for reuse, so indices last.
struct Dynamics {
    std::vector<Body> bodies;
    std::vector<Pose> lastPoses;  ///< Of each awake body, before the last step.
    std::vector<SoftBody> softs;
    std::vector<Joint> joints;
    std::vector<std::uint32_t> awakeBodies;  ///< In order; kinematic ones too.
    std::vector<std::uint32_t> awakeKinematics;
    std::vector<std::uint32_t> awakeJoints;
    Vec3 gravity{0};      ///< m/s²
    double stepTime = 0;  ///< s
};

/// A manifold to solve in this step.
struct Touch {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Manifold* manifold = nullptr;
    const Grip* grip = nullptr;  ///< Null unless a body is soft.
    float stress = 0;  ///< 1/s²: the acceleration that its load could give the bodies, over the smaller one's thickness
    std::uint8_t points = 0;
    std::uint8_t burden = 0;  ///< With a grip: its island's mass over the lighter body's, as far as that fits.
    bool strikes = false;     ///< It is bouncy, or closing fast.
    bool resistsRolling = false;
};

}  // namespace sinew
