#include "solver/anchor_solver.hpp"

namespace sinew {

glm::vec3 AnchorSolver::center() const {
    return glm::vec3(partner_->body().position - nodes_->origin) + partner_->displacement();
}

void AnchorSolver::begin() {
    mass_ = 0;
    glm::mat3 inertia{0};
    for (const std::uint32_t node : anchor_->nodes) {
        const auto mass = static_cast<float>(nodes_->masses[node]);
        const glm::vec3 arm = armOf(node);
        mass_ += mass;
        inertia += (glm::mat3{glm::dot(arm, arm) * 1.000001F} - glm::outerProduct(arm, arm)) * mass;
    }
    if (anchor_->nodes.size() > 1) {
        gyration_ = 1 / partner_->body().inverseGyration.x;
        inverseInertia_ = glm::inverse(glm::dmat3(inertia));
    }
    push(partner_->kick(), 1);
}

void AnchorSolver::push(const SpatialVector& change, float factor) const {
    const float mass = factor / partner_->body().inverseMass;
    const glm::vec3 velocity = change.linear * (mass / mass_);
    const glm::vec3 spin = inverseInertia_ * (change.angular * (mass * gyration_));
    for (const std::uint32_t node : anchor_->nodes)
        nodes_->velocities[node].xyz += velocity + glm::cross(spin, armOf(node));
}

void AnchorSolver::accelerate(float time) const { push(partner_->acceleration(), time); }

void AnchorSolver::follow() const {
    glm::vec3 momentum{0};
    glm::vec3 angularMomentum{0};
    for (const std::uint32_t node : anchor_->nodes) {
        const glm::vec3 own = nodes_->velocities[node].xyz * static_cast<float>(nodes_->masses[node]);
        momentum += own;
        angularMomentum += glm::cross(armOf(node), own);
    }
    partner_->setVelocity({momentum / mass_, inverseInertia_ * angularMomentum * gyration_});
}

void AnchorSolver::store(const Substep& substep) const {
    const float massRate = substep.rate / partner_->body().inverseMass;
    anchor_->force = partner_->response().linear * massRate;
    anchor_->torque = partner_->response().angular * (massRate * gyration_);
}

// It lends the least effective mass that it has at that point, so it never ends up faster than the particle.
void HungLoad::lendMass() {
    const Body& body = body_->body();
    arm_ =
        glm::vec3(nodes_->positions[node_] - body.position) + nodes_->displacements[node_].xyz - body_->displacement();
    const auto inverseGyration = static_cast<float>(largest(Vec3(body.inverseGyration)));
    mass_ = share_ / (body_->inverseMass().linear * (1 + glm::dot(arm_, arm_) * inverseGyration * inverseGyration));
    before_ = nodes_->velocities[node_];
    setInverseMass(before_.w / (1 + before_.w * mass_));
}

void HungLoad::returnMass() const {
    const glm::vec3 impulse = (nodes_->velocities[node_].xyz - before_.xyz) * mass_;
    body_->applyImpulse(impulse, glm::cross(arm_, impulse));
    setInverseMass(before_.w);
}

}  // namespace sinew
