#include "solver/soft_joint.hpp"

namespace sinew {
namespace {

/// The material that is at `anchor` when the body is at rest.
void attach(MaterialPoint& material, const SoftSlot* soft, const glm::vec3& anchor) {
    if (soft == nullptr) return;
    material.attach(soft, weightsAt(anchor, soft->body->skeleton().particles));
    material.locate();
}

}  // namespace

SoftJoint::SoftJoint(const SoftSlot* a, const SoftSlot* b, JointBatch& batch, std::size_t lane)
    : restA_(batch.anchorA.get(lane)), restB_(batch.anchorB.get(lane)), batch_(&batch), lane_(lane) {
    attach(a_, a, restA_);
    attach(b_, b, restB_);
}

void SoftJoint::splitMass(std::span<const SoftJoint> all) {
    const auto onMyBodies = [&](const MaterialPoint& other) {
        return other.isSoft() && (other.soft() == a_.soft() || other.soft() == b_.soft());
    };
    splitCount_ = static_cast<float>(std::ranges::count_if(
        all, [&](const SoftJoint& other) { return onMyBodies(other.a_) || onMyBodies(other.b_); }));
}

void SoftJoint::warmStartParticles() {
    appliedImpulse_ = batch_->appliedImpulse.get(lane_);
    a_.load(-appliedImpulse_);
    b_.load(appliedImpulse_);
}

void SoftJoint::readParticles() {
    batch_->anchorA.set(lane_, restA_ + a_.offset());
    batch_->anchorB.set(lane_, restB_ + b_.offset());
    batch_->softVelocity.set(lane_, b_.velocity() - a_.velocity());
    batch_->softInverseMass.lane[lane_] = (a_.inverseMass() + b_.inverseMass()) * splitCount_;
}

void SoftJoint::pushParticles() {
    const glm::vec3 appliedImpulse = batch_->appliedImpulse.get(lane_);
    a_.applyImpulse(appliedImpulse_ - appliedImpulse);
    b_.applyImpulse(appliedImpulse - appliedImpulse_);
    appliedImpulse_ = appliedImpulse;
}

}  // namespace sinew
