#include "solver/rigid_partner.hpp"

namespace sinew {
namespace {

float dotOf(const SpatialVector& a, const SpatialVector& b) {
    return glm::dot(a.linear, b.linear) + glm::dot(a.angular, b.angular);
}

}  // namespace

void RigidPartner::load(const Substep& substep) {
    orientation_ = body_->orientation;
    if (slot_ == kStaticSlot) {
        inverseMass_ = {.diagonal = glm::vec3{1}};
        velocity_ = {body_->velocity, body_->angularVelocity};
        return;
    }
    inverseMass_ = substep.currentInverseMasses[slot_];
    const Vec3 local = glm::conjugate(orientation_) * body_->angularVelocity;
    velocity_.linear = body_->velocity;
    if (body_->locks.rotation != 0) {
        velocity_.angular = body_->lockedGyration() * body_->angularVelocity;
    } else if (body_->inverseGyration.x > 0) {
        velocity_.angular = orientation_ * (local / Vec3(body_->inverseGyration));
    }
}

void RigidPartner::warmStart(const Substep& substep, const glm::vec3& force, const glm::vec3& torque) {
    if (slot_ == kStaticSlot) return;
    const SpatialVector change{inverseMass_.freePart(force) * (inverseMass_.linear * substep.time),
                               inverseMass_.angularResponse(torque) * substep.time};
    response_ = response_ + change;
    substep.velocities[slot_] = substep.velocities[slot_] + change;
}

// A steady load, which the deformables bore in the last substep too, is spread over this one, so that the body can
// rest. Anything else acts at once, as it does on any body.
void RigidPartner::begin(const Substep& substep) {
    if (slot_ == kStaticSlot) {
        orientation_ = pose().orientation;
        travel_ = {};
        return;
    }
    const Float4& orientation = substep.orientations[slot_];
    orientation_ = glm::quat(orientation.w, orientation.xyz);
    inverseMass_ = substep.currentInverseMasses[slot_];
    travel_ = {};
    unopposed_ = substep.velocities[slot_] - response_;
    const SpatialVector change = unopposed_ - velocity_;
    const float steady = std::clamp(-dotOf(change, response_) / (dotOf(change, change) + 1e-30F), 0.0F, 1.0F);
    kick_ = scaled(change, 1 - steady);
    acceleration_ = scaled(change, steady * substep.rate);
    velocity_ = velocity_ + kick_;
}

void RigidPartner::move(float time) {
    travel_ = travel_ + scaled(velocity_, time);
    displacement_ += velocity_.linear * time;
    turn_ += spin() * time;
}

Pose RigidPartner::pose() const {
    return {body_->position + Vec3(displacement_),
            glm::normalize(rotationBy(inverseMass_.overGyration(travel_.angular)) * orientation_)};
}

void RigidPartner::end(const Substep& substep) {
    if (slot_ == kStaticSlot) return;
    response_ = velocity_ - unopposed_;
    substep.velocities[slot_] = scaled(travel_, substep.rate);
}

void RigidPartner::finish(const Substep& substep) const {
    if (slot_ != kStaticSlot)
        substep.velocities[slot_] = substep.velocities[slot_] + (velocity_ - scaled(travel_, substep.rate));
}

}  // namespace sinew
