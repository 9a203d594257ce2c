// One point of contact on a soft skeleton, solved by the same rule as the wide kernel's.
#pragma once

#include "solver/dynamics.hpp"
#include "solver/material_point.hpp"
#include "solver/point_row.hpp"

namespace sinew {

class SoftContact {
public:
    /// Either soft slot may be null. Applies the last step's force to the rigid motions, which repeat it by themselves.
    void prepare(const Substep& substep, const Dynamics& dynamics, const Touch& touch, SlotPair slots,
                 const SoftSlot* softA, const SoftSlot* softB);
    /// The particles must be given that force again for each substep.
    void warmStartParticles() const;
    void solve(const Substep& substep);
    void relax(const Substep& substep);
    void finish(const Substep& substep, float stepRate) const;
    /// Whether it closes so fast that one pass in a substep would leave a visible overlap.
    [[nodiscard]] bool isViolent() const { return violent_; }

private:
    struct Side {
        std::uint32_t slot = kStaticSlot;
        bool onRim = false;
        glm::vec3 anchor{0};
        glm::vec3 startCore{0};  ///< m, from the centre, in world axes. So are the arms.
        glm::vec3 startArm{0};
        glm::vec3 arm{0};
        glm::vec3 weighedArm{0};
        glm::vec3 spun{0};  ///< rad/s that the present impulse has given the body
        float weighedShare = 0;
        MaterialPoint material;

        void prepare(const Substep& substep, std::uint32_t ofSlot, const SoftSlot* soft, const Hold& hold,
                     const glm::vec3& toPoint, float felt);
        [[nodiscard]] glm::vec3 core(const Substep& substep) const;
        glm::vec3 follow(const Substep& substep, const glm::vec3& impulse);
        [[nodiscard]] const Response& response(const Substep& substep) const;
        [[nodiscard]] bool hasChanged() const;
        [[nodiscard]] glm::vec3 rigidVelocity(const Substep& substep) const;
        [[nodiscard]] glm::vec3 rigidResponse(const Substep& substep, const glm::vec3& impulse) const;
        void pushRigid(const Substep& substep, const glm::vec3& impulse);
        void turn(const Substep& substep, const glm::vec3& impulse) const;
    };

    [[nodiscard]] bool isIdle() const { return impulse_.x == 0; }
    [[nodiscard]] glm::vec3 rigidVelocity(const Substep& substep) const;
    [[nodiscard]] float mostClosing(const Substep& substep, const glm::vec3& velocity) const;
    [[nodiscard]] float shiftApart(const Substep& substep) const;
    void measure(const Substep& substep);
    void weigh(const Substep& substep);
    void settle(const Substep& substep, const glm::vec3& velocity, const Spring& spring, float most);
    void resistRolling(const Substep& substep);

    Manifold* manifold_ = nullptr;
    glm::mat3 axes_{1};     ///< The normal and two tangents.
    glm::vec3 impulse_{0};  ///< On B, along those.
    float startDistance_ = 0;
    float distance_ = 0;
    float measuredShift_ = 0;  ///< The `shiftApart` when that was last measured.
    float stride_ = 0;         ///< m by which it closed in a substep, as the step began
    float allowance_ = 0;
    float partingImpulse_ = 0;
    float burden_ = 0;
    float friction_ = 0;
    float rollLever_ = 0;
    glm::vec3 rollImpulse_{0};
    float totalImpulse_ = 0;
    bool violent_ = false;
    bool far_ = false;       ///< Its arms are stale, and its distance is only an estimate.
    bool weighed_ = false;   ///< Most points never touch, so that is left until one may.
    glm::mat3 response_{0};  ///< 1/kg, along the axes: the change of speed for an impulse
    float slackness_ = 1;    ///< Of the spring, beside the usual.
    Side a_, b_;
};

}  // namespace sinew
