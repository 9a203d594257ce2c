// Owns the bodies, the deformables among them, and the forces on them. A body's index lasts until it is removed.
#pragma once

#include "collision/swept_collider.hpp"
#include "deformable/deformable.hpp"
#include "solver/body.hpp"
#include "world/free_list.hpp"

namespace sinew {

/// What no solver needs to know of a body.
struct BodyProperties {
    double mass = 0;  ///< kg; a pinned particle has one too
    Filter filter{};
    bool isParticle = false;
    bool isSensor = false;
    bool isBrittle = false;       ///< An impact can shatter it.
    Vec3 constantForce{0};        ///< N, in every step
    glm::vec3 constantTorque{0};  ///< N m, likewise
};

/// A body's motion in the coming step, at its present velocity. Both are in metres.
struct PredictedMotion {
    Vec3 linear;
    double angularBound;
};

class BodySet {
public:
    /// Its force and torque are taken from `properties`.
    std::uint32_t add(const Body& body, const BodyProperties& properties);
    void remove(std::uint32_t index);

    /// With the empty slots, which are static and have no collider.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bodies_.size()); }
    Body& operator[](std::uint32_t index) { return bodies_[index]; }
    const Body& operator[](std::uint32_t index) const { return bodies_[index]; }
    [[nodiscard]] const BodyProperties& properties(std::uint32_t index) const { return properties_[index]; }
    /// Before the last step in which it was awake.
    [[nodiscard]] const Pose& previousPose(std::uint32_t index) const { return previousPoses_[index]; }
    /// With no motion, and in its shape at rest.
    [[nodiscard]] SweptCollider colliderOf(std::uint32_t index) const {
        return sweptColliderAt(*bodies_[index].collider, bodies_[index].pose());
    }

    /// Null unless the body is one.
    [[nodiscard]] const Deformable* deformableOf(const Body& body) const {
        return body.isDeformable() ? &deformables_[body.deformable] : nullptr;
    }
    Deformable* deformableOf(const Body& body) {
        return body.isDeformable() ? &deformables_[body.deformable] : nullptr;
    }
    Deformable& makeDeformable(std::uint32_t index, Deformable deformable);
    [[nodiscard]] bool hasDeformables() const { return deformables_.size() > freeDeformables_.size(); }
    [[nodiscard]] bool hasBrittleBodies() const { return brittleCount_ > 0; }
    /// After a deformable body's nodes have been edited: it and its anchors take their mass and mean motion.
    void followEdit(std::uint32_t index);

    void setFilter(std::uint32_t index, const Filter& filter) { properties_[index].filter = filter; }
    /// A pinned particle is static, and keeps its mass only to report it.
    void setParticle(std::uint32_t index, const Particle& particle);
    /// N and N m, until `clearForces`.
    void applyForce(std::uint32_t index, const Vec3& force, const Vec3& torque);
    /// Leaves only the constant ones.
    void clearForces();

    /// Over `time` (s). The body keeps a copy for the narrow phase.
    PredictedMotion predictMotion(std::uint32_t index, double time);
    void moveKinematic(std::uint32_t index, double time);
    /// Whether its surface moves slower than `speed` x √(radius in m).
    [[nodiscard]] bool isSlowerThan(const Body& body, double speed) const;
    /// Whether it moves as a whole by more than rounding, with no pin to stop it.
    [[nodiscard]] bool drifts(const Body& body) const;
    /// Ends all its motion, as it falls asleep.
    void stop(std::uint32_t index);

    /// It rises whenever a slot is filled or emptied, or `markEdited`, so that what is derived from a body can be
    /// renewed.
    [[nodiscard]] std::uint32_t revision(std::uint32_t index) const { return revisions_[index]; }
    void markEdited(std::uint32_t index) { ++revisions_[index]; }

    // For the solvers.
    [[nodiscard]] std::span<const Body> all() const { return bodies_; }
    std::span<Body> all() { return bodies_; }
    std::span<Pose> previousPoses() { return previousPoses_; }
    std::span<Deformable> deformables() { return deformables_; }

    [[nodiscard]] std::size_t bytes() const;
    /// Each slot is in use or free, each deformable has one body, and exactly the dynamic bodies have an inverse mass.
    [[nodiscard]] bool isValid() const;

private:
    std::vector<Body> bodies_;
    std::vector<BodyProperties> properties_;
    std::vector<Pose> previousPoses_;
    std::vector<std::uint32_t> revisions_;
    std::vector<Deformable> deformables_;
    FreeList freeBodies_, freeDeformables_;
    std::vector<std::uint32_t> forced_;  ///< The bodies with a force for this step only.
    std::size_t brittleCount_ = 0;
};

}  // namespace sinew
