// Feeds the deformation at a joint's anchors to its lane of the wide kernel, and the impulse back.
#pragma once

#include "solver/batches.hpp"
#include "solver/material_point.hpp"

namespace sinew {

class SoftJoint {
public:
    /// Either soft slot may be null.
    SoftJoint(const SoftSlot* a, const SoftSlot* b, JointBatch& batch, std::size_t lane);

    /// Joints on one body are solved side by side, so each must count on only its share of the give.
    void shareWith(std::span<const SoftJoint> all);
    void warmStartParticles();
    void readParticles();
    void pushParticles();

private:
    MaterialPoint a_, b_;
    glm::vec3 restA_, restB_;
    JointBatch* batch_;
    std::size_t lane_;
    float sharing_ = 1;
    glm::vec3 pushed_{0};
};

}  // namespace sinew
