// One point of contact on a soft skeleton, solved by the laws of solver/scalar_contact.hpp.
#pragma once

#include "solver/material_point.hpp"
#include "solver/step_context.hpp"
#include "solver/substep.hpp"

namespace sinew {

class SoftContact {
public:
    /// Either soft slot may be null. Applies the last step's force to the rigid motions, which repeat it by themselves.
    void prepare(const Substep& substep, const StepContext& context, const ContactConstraint& contact, SlotPair slots,
                 const SoftSlot* softA, const SoftSlot* softB);
    /// The particles must be given that force again for each substep.
    void warmStartParticles() const;
    void solve(const Substep& substep);
    void relax(const Substep& substep);
    void store(const Substep& substep, float stepRate) const;
    /// Whether it closes so fast that one pass in a substep would leave a visible overlap.
    [[nodiscard]] bool isFast() const { return fast_; }

private:
    struct Side {
        std::uint32_t slot = kStaticSlot;
        bool onRim = false;
        glm::vec3 anchor{0};
        glm::vec3 startCore{0};  ///< m, from the centre, in world axes. So are the arms.
        glm::vec3 startArm{0};
        glm::vec3 arm{0};
        glm::vec3 massArm{0};
        glm::vec3 appliedAngular{0};  ///< The scaled spin that the present impulse has given the body.
        float massCoupling = 0;
        MaterialPoint material;

        void prepare(const Substep& substep, std::uint32_t ofSlot, const SoftSlot* soft,
                     const MaterialAnchor& materialAnchor, const glm::vec3& toPoint, float coupling);
        [[nodiscard]] glm::vec3 core(const Substep& substep) const;
        glm::vec3 follow(const Substep& substep, const glm::vec3& impulse);
        [[nodiscard]] const InverseMass& inverseMass(const Substep& substep) const;
        [[nodiscard]] bool isMassStale() const;
        [[nodiscard]] glm::vec3 rigidVelocity(const Substep& substep) const;
        [[nodiscard]] glm::vec3 rigidResponse(const Substep& substep, const glm::vec3& impulse) const;
        void applyRigidImpulse(const Substep& substep, const glm::vec3& impulse);
        void applyAngularImpulse(const Substep& substep, const glm::vec3& impulse) const;
    };

    [[nodiscard]] bool isUnloaded() const { return impulse_.x == 0; }
    [[nodiscard]] glm::vec3 rigidVelocity(const Substep& substep) const;
    [[nodiscard]] float maxApproach(const Substep& substep, const glm::vec3& velocity) const;
    [[nodiscard]] float normalDisplacement(const Substep& substep) const;
    void measure(const Substep& substep);
    void updateEffectiveMass(const Substep& substep);
    void solveRows(const Substep& substep, const glm::vec3& velocity, const Softness& softness, float limit);
    void resistRolling(const Substep& substep);

    Manifold* manifold_ = nullptr;
    glm::mat3 axes_{1};     ///< The normal and two tangents.
    glm::vec3 impulse_{0};  ///< On B, along those.
    float initialSeparation_ = 0;
    float separation_ = 0;
    float measuredDisplacement_ = 0;  ///< The `normalDisplacement` when that was last measured.
    float initialApproach_ = 0;       ///< m by which it closed in a substep, as the step began
    float initialOverlap_ = 0;
    float depenetrationImpulse_ = 0;
    float massRatio_ = 0;
    float friction_ = 0;
    float rollingArm_ = 0;
    glm::vec3 rollingImpulse_{0};
    float totalImpulse_ = 0;
    bool fast_ = false;
    bool far_ = false;               ///< Its arms are stale, and its distance is only an estimate.
    bool hasEffectiveMass_ = false;  ///< Most points never touch, so that is left until one may.
    glm::mat3 response_{0};          ///< 1/kg, along the axes: K = J M⁻¹ Jᵀ
    float impulseScaleFactor_ = 1;   ///< On the softness's `impulseScale`.
    Side a_, b_;
};

}  // namespace sinew
