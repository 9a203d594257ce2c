// An impulse on a soft body acts on its rigid motion just as on any other, and also on the particles near the point,
// by their weights. The point's speed is the sum of the two, so its effective mass is lower: that is the only
// difference.
#pragma once

#include "skeleton/soft_body.hpp"

namespace sinew {

/// A soft body in a solver's slot.
struct SoftSlot {
    SoftBody* body = nullptr;
    std::uint32_t slot = 0;
    glm::mat3 rotation{1};  ///< As of the last substep.
};

/// A point in the material of a body, in world axes. For a body that is not soft it does nothing.
class MaterialPoint {
public:
    /// The particles get only the fraction `coupling` of an impulse that dents them.
    void attach(const SoftSlot* soft, const Weights& weights, float coupling = 1) {
        soft_ = soft;
        weights_ = weights;
        coupling_ = dentCoupling_ = coupling;
    }
    /// Must come before anything that reads or changes its velocity.
    void locate() {
        if (isSoft()) soft_->body->locate(weights_, modalPoint_);
    }
    /// Lowers that fraction so that `inverseMass` is at most `limit` (1/kg).
    void stiffenTo(float limit) {
        coupling_ = dentCoupling_ = std::min(limit / soft_->body->inverseMassAt(modalPoint_), dentCoupling_);
    }
    /// Material that springs back `outward` must feel all of the push that it gives, or it would do work for nothing.
    void coupleOnRecoil(const glm::vec3& outward) {
        if (dentCoupling_ < 1) coupling_ = glm::dot(velocity(), outward) > 0 ? 1 : dentCoupling_;
    }

    [[nodiscard]] bool isSoft() const { return soft_ != nullptr; }
    [[nodiscard]] const SoftSlot* soft() const { return soft_; }
    /// The fraction of an impulse that the particles get.
    [[nodiscard]] float coupling() const { return isSoft() ? coupling_ * soft_->body->compliance() : 0; }
    [[nodiscard]] float inverseMass() const {
        return isSoft() ? soft_->body->inverseMassAt(modalPoint_) * coupling() : 0;
    }
    [[nodiscard]] float maxSpeed() const { return isSoft() ? soft_->body->speed() : 0; }
    /// In the body's frame.
    [[nodiscard]] glm::vec3 offset() const { return isSoft() ? soft_->body->offsetAt(weights_) : glm::vec3{0}; }
    [[nodiscard]] glm::vec3 velocity() const {
        return isSoft() ? soft_->rotation * soft_->body->velocityAt(modalPoint_) : glm::vec3{0};
    }
    /// Until `coupleOnRecoil` has seen it, recoil counts only as far as the material feels the answer.
    [[nodiscard]] glm::vec3 velocityAgainst(const glm::vec3& outward) const {
        const glm::vec3 whole = velocity();
        return coupling_ < 1 ? whole - outward * (std::max(glm::dot(whole, outward), 0.0F) * (1 - coupling_)) : whole;
    }
    [[nodiscard]] glm::vec3 responseTo(const glm::vec3& impulse) const {
        return isSoft() ? soft_->rotation * soft_->body->responseAt(modalPoint_, inBody(impulse)) : glm::vec3{0};
    }
    void applyImpulse(const glm::vec3& impulse) const {
        if (isSoft()) soft_->body->applyImpulse(modalPoint_, inBody(impulse));
    }
    /// For the coming substep.
    void load(const glm::vec3& impulse) const {
        if (isSoft()) soft_->body->load(weights_, inBody(impulse));
    }

private:
    [[nodiscard]] glm::vec3 inBody(const glm::vec3& impulse) const { return impulse * soft_->rotation * coupling(); }

    const SoftSlot* soft_ = nullptr;
    Weights weights_{};
    float coupling_ = 1;
    float dentCoupling_ = 1;
    ModalPoint modalPoint_{};
};

}  // namespace sinew
