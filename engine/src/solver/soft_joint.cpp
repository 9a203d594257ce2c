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

void SoftJoint::shareWith(std::span<const SoftJoint> all) {
    const auto onMyBodies = [&](const MaterialPoint& other) {
        return other.isSoft() && (other.soft() == a_.soft() || other.soft() == b_.soft());
    };
    sharing_ = static_cast<float>(std::ranges::count_if(
        all, [&](const SoftJoint& other) { return onMyBodies(other.a_) || onMyBodies(other.b_); }));
}

void SoftJoint::warmStartParticles() {
    pushed_ = batch_->applied.get(lane_);
    a_.load(-pushed_);
    b_.load(pushed_);
}

void SoftJoint::readParticles() {
    batch_->anchorA.set(lane_, restA_ + a_.offset());
    batch_->anchorB.set(lane_, restB_ + b_.offset());
    batch_->flexVelocity.set(lane_, b_.velocity() - a_.velocity());
    batch_->give.lane[lane_] = (a_.give() + b_.give()) * sharing_;
}

void SoftJoint::pushParticles() {
    const glm::vec3 applied = batch_->applied.get(lane_);
    a_.push(pushed_ - applied);
    b_.push(applied - pushed_);
    pushed_ = applied;
}

}  // namespace sinew
