// What a solver is given.
#pragma once

#include "collision/manifold.hpp"
#include "skeleton/soft_body.hpp"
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

/// The material that a manifold's point holds on soft bodies. It is found once, and kept as long as the manifold.
struct MaterialGrip {
    Weights a{};
    Weights b{};
    float shown = 0;  ///< m, the deformation along the normal that the manifold's distance includes
    bool known = false;
};

/// A manifold to solve in this step.
struct Touch {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Manifold* manifold = nullptr;
    MaterialGrip* grip = nullptr;  ///< Null unless a body is soft.
    float stress = 0;  ///< 1/s²: the acceleration that its load could give the bodies, over the smaller one's thickness
    std::uint8_t points = 0;
    bool strikes = false;  ///< It is bouncy, or closing fast.
    bool resistsRolling = false;
};

}  // namespace sinew
