// What a solver is given for one step.
#pragma once

#include "collision/manifold.hpp"
#include "skeleton/soft_body.hpp"
#include "solver/joint.hpp"
#include "solver/persistent_contact.hpp"

namespace sinew {

/// A manifold to solve in this step.
struct ContactConstraint {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Manifold* manifold = nullptr;
    const PersistentContact* soft = nullptr;  ///< Null unless a body is soft.
    float stress = 0;                         ///< 1/s²: see `contactStress`
    std::uint8_t pointCount = 0;
    std::uint8_t massRatio = 0;     ///< If a body is soft: its island's mass over the lighter body's, up to 255.
    bool needsImpactSolve = false;  ///< It has restitution, or is closing fast.
    bool resistsRolling = false;
};

/// Views of the world's storage. A solver changes motion and forces, and never adds, removes or wakes anything.
struct StepContext {
    std::span<Body> bodies;
    std::span<Pose> previousPoses;  ///< For each body. The solver records where those that it moves began.
    std::span<SoftBody> softBodies;
    std::span<Joint> joints;
    std::span<const std::uint32_t> awakeBodies;  ///< Rising; moving kinematic ones too.
    std::span<const std::uint32_t> awakeKinematics;
    std::span<const std::uint32_t> awakeJoints;
    std::span<const ContactConstraint> contacts;
    Vec3 gravity{0};            ///< m/s²
    double stepTime = 0;        ///< s
    double maxSubstepRate = 0;  ///< Hz
};

}  // namespace sinew
