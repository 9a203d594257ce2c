// Feeds the deformation at a joint's anchors to its lane of the wide kernel, and the impulse back.
#pragma once

#include "solver/joint_kernels.hpp"
#include "solver/material_point.hpp"

namespace sinew {

class SoftJoint {
public:
    /// Either soft slot may be null.
    SoftJoint(const SoftSlot* a, const SoftSlot* b, JointBatch& batch, std::size_t lane);

    /// Mass splitting: joints on one body are solved side by side, so each sees the particles as that many times
    /// lighter.
    void splitMass(std::span<const SoftJoint> all);
    void warmStartParticles();
    void readParticles();
    void pushParticles();

private:
    MaterialPoint a_, b_;
    glm::vec3 restA_, restB_;
    JointBatch* batch_;
    std::size_t lane_;
    float splitCount_ = 1;
    glm::vec3 appliedImpulse_{0};
};

}  // namespace sinew
