// Contacts and joints on soft skeletons.
//
// An impulse on a soft body acts on its rigid motion just as on any other, and also on the particles near the point,
// by their weights. The point's speed is the sum of the two, so it gives way more readily: that is the only difference.
#pragma once

#include "solver/dynamics.hpp"
#include "solver/point_row.hpp"

namespace sinew {

/// A point in the material of a body. For one that is not soft it does nothing.
struct MaterialPoint {
    SoftBody* body = nullptr;
    Weights weights{};
    glm::mat3 rotation{1};
    float give = 0;  ///< 1/kg
    float felt = 1;  ///< The share of impulses that the particles get, less than 1 in a violent impact.

    [[nodiscard]] float inverseMass() const { return body != nullptr ? give * felt * body->yield() : 0; }
    /// These are in world axes.
    [[nodiscard]] glm::vec3 offset() const {
        return body != nullptr ? rotation * blend(weights, body->offsets()) : glm::vec3{0};
    }
    [[nodiscard]] glm::vec3 velocity() const {
        return body != nullptr ? rotation * blend(weights, body->velocities()) : glm::vec3{0};
    }
    void push(const glm::vec3& impulse) const {
        if (body != nullptr) body->push(weights, impulse * rotation * (felt * body->yield()));
    }
};

/// A contact point, with the same rule as the wide kernel's.
class SoftContact {
public:
    SoftContact() = default;
    SoftContact(const Substep& substep, Dynamics& dynamics, const Touch& touch, SlotPair slots);

    /// Applies the last step's force to the rigid motions. They repeat it by themselves in each substep.
    void warmStartBodies(const Substep& substep);
    void warmStartParticles() const;
    void solve(const Substep& substep, bool relaxing);
    void finish(const Substep& substep, float stepRate) const;
    /// Whether it closes so fast that one pass in a substep would leave a visible overlap.
    [[nodiscard]] bool isViolent() const { return violent_; }

private:
    [[nodiscard]] glm::vec3 inWorld(const glm::vec3& alongRows) const;

    void resistRolling(const Substep& substep);
    void applyTorque(const Substep& substep, const glm::vec3& impulse) const;

    SlotPair slots_;
    Manifold* manifold_ = nullptr;
    MaterialPoint a_, b_;
    std::array<PointRow, 3> rows_;  ///< The normal and two tangents.
    glm::vec3 impulses_{0};
    glm::vec3 rollImpulse_{0};
    float startDistance_ = 0;  ///< m, were neither body deformed
    float distance_ = 0;
    float totalImpulse_ = 0;
    bool violent_ = false;
};

/// Feeds the deformation at a joint's anchors to its lane of the wide kernel, and the impulse back.
class SoftJoint {
public:
    SoftJoint(Dynamics& dynamics, const Joint& joint, JointBatch& batch, std::size_t lane);

    /// Joints on one body are solved side by side, so each must count on only its share of the give.
    void shareWith(std::span<const SoftJoint> all);
    void warmStartParticles();
    void readParticles(const Substep& substep);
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
