// An impulse on a soft body acts on its rigid motion just as on any other, and also on the particles near the point,
// by their weights. The point's speed is the sum of the two, so it gives way more readily: that is the only difference.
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
    /// The particles get only the share `felt` of an impulse that dents them.
    void attach(const SoftSlot* soft, const Weights& weights, float felt = 1) {
        soft_ = soft;
        weights_ = weights;
        felt_ = feltInDenting_ = felt;
    }
    /// Must come before anything that reads or changes its velocity.
    void locate() {
        if (isSoft()) soft_->body->locate(weights_, spot_);
    }
    /// Lowers that share so that `give` is at most `most` (1/kg).
    void stiffenTo(float most) { felt_ = feltInDenting_ = std::min(most / soft_->body->give(spot_), feltInDenting_); }
    /// Material that springs back `outward` must feel all of the push that it gives, or it would do work for nothing.
    void heedRecoil(const glm::vec3& outward) {
        if (feltInDenting_ < 1) felt_ = glm::dot(velocity(), outward) > 0 ? 1 : feltInDenting_;
    }

    [[nodiscard]] bool isSoft() const { return soft_ != nullptr; }
    [[nodiscard]] const SoftSlot* soft() const { return soft_; }
    /// The share of an impulse that the particles get.
    [[nodiscard]] float share() const { return isSoft() ? felt_ * soft_->body->yield() : 0; }
    [[nodiscard]] float give() const { return isSoft() ? soft_->body->give(spot_) * share() : 0; }
    [[nodiscard]] float mostSpeed() const { return isSoft() ? soft_->body->speed() : 0; }
    /// In the body's frame.
    [[nodiscard]] glm::vec3 offset() const { return isSoft() ? soft_->body->offsetAt(weights_) : glm::vec3{0}; }
    [[nodiscard]] glm::vec3 velocity() const {
        return isSoft() ? soft_->rotation * soft_->body->velocityAt(spot_) : glm::vec3{0};
    }
    /// Until `heedRecoil` has seen it, recoil counts only as far as the material feels the answer.
    [[nodiscard]] glm::vec3 velocityAgainst(const glm::vec3& outward) const {
        const glm::vec3 whole = velocity();
        return felt_ < 1 ? whole - outward * (std::max(glm::dot(whole, outward), 0.0F) * (1 - felt_)) : whole;
    }
    [[nodiscard]] glm::vec3 responseTo(const glm::vec3& impulse) const {
        return isSoft() ? soft_->rotation * soft_->body->responseAt(spot_, inBody(impulse)) : glm::vec3{0};
    }
    void push(const glm::vec3& impulse) const {
        if (isSoft()) soft_->body->push(spot_, inBody(impulse));
    }
    /// For the coming substep.
    void load(const glm::vec3& impulse) const {
        if (isSoft()) soft_->body->load(weights_, inBody(impulse));
    }

private:
    [[nodiscard]] glm::vec3 inBody(const glm::vec3& impulse) const { return impulse * soft_->rotation * share(); }

    const SoftSlot* soft_ = nullptr;
    Weights weights_{};
    float felt_ = 1;
    float feltInDenting_ = 1;
    Spot spot_{};
};

}  // namespace sinew
