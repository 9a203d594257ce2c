// A rigid body that touches or holds a deformable one, followed through that one's shorter substeps.
#pragma once

#include "solver/solver_bodies.hpp"

namespace sinew {

/// Each of its own substeps goes like this. Gravity, its contacts and its joints change its velocity as usual, with the
/// deformables' last impulse in the warm start. `begin` takes that impulse back. The deformables then find the true
/// one, and `end` hands the body back to be moved by its mean velocity.
class RigidPartner {
public:
    /// One that is not dynamic has the static slot, and moves at its own velocity.
    RigidPartner(const Body& body, std::uint32_t index, std::uint32_t slot)
        : body_(&body), index_(index), slot_(slot) {}

    [[nodiscard]] const Body& body() const { return *body_; }
    [[nodiscard]] std::uint32_t index() const { return index_; }

    /// Once the bodies are in their slots.
    void load(const Substep& substep);
    /// Before the first substep: a force (N) and torque (N m) that it is expected to get.
    void warmStart(const Substep& substep, const glm::vec3& force, const glm::vec3& torque);
    void begin(const Substep& substep);
    void accelerate(float time) { velocity_ = velocity_ + scaled(acceleration_, time); }
    void move(float time);
    /// Leaves the mean velocity in its slot.
    void end(const Substep& substep);
    /// Once it has been moved, leaves the last velocity there.
    void finish(const Substep& substep) const;

    [[nodiscard]] glm::vec3 velocity() const { return velocity_.linear; }
    [[nodiscard]] glm::vec3 spin() const { return inverseMass_.overGyration(velocity_.angular); }
    /// m and rad, since the step began.
    [[nodiscard]] const glm::vec3& displacement() const { return displacement_; }
    [[nodiscard]] const glm::vec3& turn() const { return turn_; }
    [[nodiscard]] Pose pose() const;
    [[nodiscard]] const InverseMass& inverseMass() const { return inverseMass_; }
    /// N s, and N m s about its centre.
    void applyImpulse(const glm::vec3& linear, const glm::vec3& angular) {
        velocity_.linear += inverseMass_.freePart(linear) * inverseMass_.linear;
        velocity_.angular += inverseMass_.angularResponse(angular);
    }

    // For an anchor, which passes what its joints do to its nodes, and takes its velocity from them.
    /// What `begin` added to its velocity at once, and what it adds in each second.
    [[nodiscard]] const SpatialVector& kick() const { return kick_; }
    [[nodiscard]] const SpatialVector& acceleration() const { return acceleration_; }
    void setVelocity(const SpatialVector& velocity) { velocity_ = velocity; }
    /// What the deformables did to its velocity in its last substep.
    [[nodiscard]] const SpatialVector& response() const { return response_; }

private:
    static SpatialVector scaled(const SpatialVector& vector, float factor) {
        return {vector.linear * factor, vector.angular * factor};
    }

    SpatialVector velocity_;
    SpatialVector kick_;
    SpatialVector acceleration_;
    SpatialVector response_;
    SpatialVector unopposed_;  ///< The velocity at the end of the substep, but for the deformables.
    SpatialVector travel_;     ///< The velocity's integral over the substep.
    InverseMass inverseMass_;
    glm::vec3 displacement_{0};
    glm::vec3 turn_{0};
    Quat orientation_ = kNoRotation;  ///< As the substep began.
    const Body* body_;
    std::uint32_t index_;
    std::uint32_t slot_;
};

}  // namespace sinew
