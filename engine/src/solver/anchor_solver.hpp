// Passes what joints do to an anchor's rigid body on to its nodes, and their mean motion back.
#pragma once

#include "deformable/deformable.hpp"
#include "solver/rigid_partner.hpp"

namespace sinew {

class AnchorSolver {
public:
    AnchorSolver(Anchor& anchor, Nodes& nodes, RigidPartner& partner)
        : anchor_(&anchor), nodes_(&nodes), partner_(&partner) {}

    void warmStart(const Substep& substep) const { partner_->warmStart(substep, anchor_->force, anchor_->torque); }
    /// After the partner's `begin`.
    void begin();
    void accelerate(float time) const;
    /// Before the nodes and the partner move.
    void follow() const;
    void store(const Substep& substep) const;

private:
    /// Gives the nodes the momentum of this change in the rigid body's velocity.
    void push(const SpatialVector& change, float factor) const;
    [[nodiscard]] glm::vec3 armOf(std::uint32_t node) const {
        return nodes_->starts[node].xyz + nodes_->displacements[node].xyz - center();
    }
    [[nodiscard]] glm::vec3 center() const;

    Anchor* anchor_;
    Nodes* nodes_;
    RigidPartner* partner_;
    float mass_ = 0;               ///< kg, of the nodes
    float gyration_ = 0;           ///< m, of the rigid body; 0 if it cannot turn
    glm::mat3 inverseInertia_{0};  ///< 1/(kg m²), of the nodes
};

/// A rigid body that is jointed to a particle. The links would feel it only through that light particle, as a weak
/// spring, so while they are solved the particle also has some of the body's mass.
class HungLoad {
public:
    /// The body has `jointCount` joints, which split its mass.
    HungLoad(Nodes& nodes, std::uint32_t node, RigidPartner& body, std::size_t jointCount)
        : nodes_(&nodes), body_(&body), node_(node), share_(1 / static_cast<float>(jointCount)) {}

    void lendMass();
    /// In the opposite order. The body gets its part of what the links did.
    void returnMass() const;

private:
    void setInverseMass(float value) const { nodes_->velocities[node_].w = nodes_->displacements[node_].w = value; }

    Nodes* nodes_;
    RigidPartner* body_;
    std::uint32_t node_;
    float share_;
    float mass_ = 0;    ///< kg that it has lent
    glm::vec3 arm_{0};  ///< m
    Float4 before_;     ///< The particle's velocity and inverse mass.
};

}  // namespace sinew
