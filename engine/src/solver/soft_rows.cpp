#include "solver/soft_rows.hpp"

namespace sinew {
namespace {

/// An impact may dent a surface by this share of the particles' spacing in a substep. The rest stops the rigid motion.
constexpr float kMostDent = 0.15F;

SoftBody* softOf(Dynamics& dynamics, std::uint32_t body) {
    return body == kNoIndex || dynamics.bodies[body].soft == kNoIndex ? nullptr
                                                                      : &dynamics.softs[dynamics.bodies[body].soft];
}

MaterialPoint materialOf(Dynamics& dynamics, std::uint32_t body, const Weights& weights) {
    SoftBody* soft = softOf(dynamics, body);
    if (soft == nullptr) return {};
    return {.body = soft,
            .weights = weights,
            .rotation = glm::mat3_cast(glm::quat(dynamics.bodies[body].orientation)),
            .give = soft->give(weights)};
}

/// The material that is at `local` when the body is at rest.
MaterialPoint anchoredMaterial(Dynamics& dynamics, std::uint32_t body, const glm::vec3& local) {
    const SoftBody* soft = softOf(dynamics, body);
    return soft != nullptr ? materialOf(dynamics, body, weightsAt(local, soft->skeleton().particles)) : MaterialPoint{};
}

/// A round body collides in its shape at rest, so its contacts have yet to allow for its deformation.
bool collidesAtRest(const SoftBody* soft) { return soft != nullptr && soft->skeleton().cellWeights.empty(); }

/// A contact must move what collides, so it pushes the particles that its cell's vertices follow.
Weights touchedWeights(Dynamics& dynamics, std::uint32_t body, std::uint32_t cell, const glm::vec3& arm) {
    const SoftBody* soft = softOf(dynamics, body);
    if (soft == nullptr) return {};
    const glm::vec3 local = glm::conjugate(glm::quat(dynamics.bodies[body].orientation)) * arm;
    const Skeleton& skeleton = soft->skeleton();
    if (collidesAtRest(soft)) return weightsAt(local, skeleton.particles);
    const std::size_t first = skeleton.cells.firstVertex[cell];
    const std::size_t count = skeleton.cells.parts[cell].vertices.size();
    return weightsThrough(local, std::span(soft->cells().vertices).subspan(first, count),
                          std::span(skeleton.cellWeights).subspan(first, count));
}

}  // namespace

SoftContact::SoftContact(const Substep& substep, Dynamics& dynamics, const Touch& touch, SlotPair slots)
    : slots_(slots), manifold_(touch.manifold) {
    const glm::vec3& normal = manifold_->normal.xyz;
    const glm::vec3& offset = manifold_->offset.xyz;
    const Packed& point = manifold_->points[0];
    // A point of a future impact is where the bodies will then be, already touching.
    const auto now = glm::vec3(dynamics.bodies[touch.b].position - dynamics.bodies[touch.a].position);
    const float gap = point.w + glm::dot(offset - now, normal);
    MaterialGrip& grip = *touch.grip;
    if (!grip.known) {
        grip.a = touchedWeights(dynamics, touch.a, manifold_->pieces.a, point.xyz + offset - normal * gap);
        grip.b = touchedWeights(dynamics, touch.b, manifold_->pieces.b, point.xyz);
    }
    a_ = materialOf(dynamics, touch.a, grip.a);
    b_ = materialOf(dynamics, touch.b, grip.b);
    const glm::vec3 offsetA = a_.offset();
    const glm::vec3 offsetB = b_.offset();
    if (!grip.known) {
        grip.shown = (collidesAtRest(b_.body) ? 0 : glm::dot(normal, offsetB)) -
                     (collidesAtRest(a_.body) ? 0 : glm::dot(normal, offsetA));
        grip.known = true;
    }
    startDistance_ = point.w - grip.shown;
    distance_ = startDistance_ + glm::dot(normal, offsetB - offsetA);
    const glm::vec3 arm = point.xyz + (collidesAtRest(b_.body) ? offsetB : -normal * std::min(gap, 0.0F));
    const glm::vec3 tangent = perpendicular(normal);
    const std::array directions{normal, tangent, glm::cross(normal, tangent)};
    for (int i = 0; i < 3; ++i) {
        rows_[i] = PointRow(substep, slots, offset, arm, directions[i]);
        impulses_[i] =
            (i == 0 ? manifold_->forces[0] : glm::dot(manifold_->friction.xyz, directions[i])) * substep.time;
    }

    const Body& bodyA = dynamics.bodies[touch.a];
    const Body& bodyB = dynamics.bodies[touch.b];
    const float stride =
        -substep.time * rows_[0].read({{bodyA.velocity}, {bodyA.spin}}, {{bodyB.velocity}, {bodyB.spin}});
    for (MaterialPoint* material : {&a_, &b_}) {
        const float dent = material->body != nullptr ? kMostDent * material->body->skeleton().spacing : stride;
        violent_ = violent_ || (material->body != nullptr && stride > dent / 3);
        if (stride <= dent) continue;
        material->felt = std::min(rows_[0].inverseMass * dent / (stride - dent) / material->give, 1.0F);
    }
}

glm::vec3 SoftContact::inWorld(const glm::vec3& alongRows) const {
    return rows_[0].direction * alongRows[0] + rows_[1].direction * alongRows[1] + rows_[2].direction * alongRows[2];
}

void SoftContact::applyTorque(const Substep& substep, const glm::vec3& impulse) const {
    substep.velocities[slots_.a].angular.xyz -= substep.responses[slots_.a].turnFrom(impulse);
    substep.velocities[slots_.b].angular.xyz += substep.responses[slots_.b].turnFrom(impulse);
}

void SoftContact::resistRolling(const Substep& substep) {
    const glm::vec3 inverse = substep.responses[slots_.a].diagonal.xyz + substep.responses[slots_.b].diagonal.xyz;
    const glm::vec3 spin = substep.velocities[slots_.b].angular.xyz - substep.velocities[slots_.a].angular.xyz;
    glm::vec3 impulse = rollImpulse_ - spin / (inverse.x + inverse.y + inverse.z);
    const float limit = manifold_->offset.w * impulses_[0];
    if (glm::length(impulse) > limit) impulse *= limit / glm::length(impulse);
    applyTorque(substep, impulse - rollImpulse_);
    rollImpulse_ = impulse;
}

void SoftContact::warmStartBodies(const Substep& substep) {
    rollImpulse_ = manifold_->rolling.xyz * substep.time;
    if (manifold_->offset.w > 0) applyTorque(substep, rollImpulse_);
    for (int i = 0; i < 3; ++i) rows_[i].push(substep.velocities[slots_.a], substep.velocities[slots_.b], impulses_[i]);
}

void SoftContact::warmStartParticles() const {
    if (impulses_ == glm::vec3{0}) return;
    a_.push(-inWorld(impulses_));
    b_.push(inWorld(impulses_));
}

void SoftContact::solve(const Substep& substep, bool relaxing) {
    const glm::vec3& normal = rows_[0].direction;
    if (relaxing) {
        distance_ = startDistance_ + rows_[0].read(substep.shifts[slots_.a], substep.shifts[slots_.b]) +
                    glm::dot(normal, b_.offset() - a_.offset());
    }
    if (relaxing && distance_ > 0 && impulses_ == glm::vec3{0}) return;
    Motion& a = substep.velocities[slots_.a];
    Motion& b = substep.velocities[slots_.b];
    const glm::vec3 flexing = b_.velocity() - a_.velocity();
    const float give = a_.inverseMass() + b_.inverseMass();
    const glm::vec3 before = impulses_;

    Spring spring = distance_ > 0 ? Spring{.rate = substep.rate} : (relaxing ? Spring{} : substep.contact);
    // The limit on the speed of pushing would otherwise limit the force that one light particle can bear.
    spring.leak *= kMostPushSpeed / std::max(-distance_ * spring.rate, kMostPushSpeed);
    const float speed =
        rows_[0].read(a, b) + glm::dot(flexing, normal) + std::max(distance_ * spring.rate, -kMostPushSpeed);
    impulses_[0] = std::max(before[0] * (1 - spring.leak) - spring.scale * speed / (rows_[0].inverseMass + give), 0.0F);
    if (relaxing && distance_ > 0) impulses_[0] = std::min(impulses_[0], before[0]);
    if (impulses_[0] == 0 && before == glm::vec3{0}) return;
    rows_[0].push(a, b, impulses_[0] - before[0]);

    const float mass = 1 / (std::max(rows_[1].inverseMass, rows_[2].inverseMass) + give);
    for (int i = 1; i < 3; ++i) impulses_[i] -= mass * (rows_[i].read(a, b) + glm::dot(flexing, rows_[i].direction));
    const float grip = std::sqrt(impulses_[1] * impulses_[1] + impulses_[2] * impulses_[2]);
    const float limit = manifold_->normal.w * impulses_[0];
    for (int i = 1; i < 3; ++i) {
        if (grip > limit) impulses_[i] *= limit / grip;
        rows_[i].push(a, b, impulses_[i] - before[i]);
    }
    a_.push(inWorld(before - impulses_));
    b_.push(inWorld(impulses_ - before));
    if (manifold_->offset.w > 0) resistRolling(substep);
    if (relaxing) totalImpulse_ += impulses_[0];
}

void SoftContact::finish(const Substep& substep, float stepRate) const {
    manifold_->forces[0] = impulses_[0] * substep.rate;
    manifold_->rolling.xyz = rollImpulse_ * substep.rate;
    manifold_->meanForces[0] = totalImpulse_ * stepRate;
    manifold_->friction.xyz = inWorld({0, impulses_[1], impulses_[2]}) * substep.rate;
}

SoftJoint::SoftJoint(Dynamics& dynamics, const Joint& joint, JointBatch& batch, std::size_t lane)
    : a_(anchoredMaterial(dynamics, joint.a, joint.frameA.position)),
      b_(anchoredMaterial(dynamics, joint.b, joint.frameB.position)),
      restA_(batch.anchorA.get(lane)),
      restB_(batch.anchorB.get(lane)),
      batch_(&batch),
      lane_(lane) {}

void SoftJoint::shareWith(std::span<const SoftJoint> all) {
    const auto onMyBodies = [&](const MaterialPoint& other) {
        return other.body != nullptr && (other.body == a_.body || other.body == b_.body);
    };
    sharing_ = static_cast<float>(std::ranges::count_if(
        all, [&](const SoftJoint& other) { return onMyBodies(other.a_) || onMyBodies(other.b_); }));
}

void SoftJoint::warmStartParticles() {
    pushed_ = glm::vec3{0};
    pushParticles();
}

void SoftJoint::readParticles(const Substep& substep) {
    const auto follow = [&](MaterialPoint& material, std::uint32_t slot, const glm::vec3& rest, Lanes3& anchor) {
        if (material.body == nullptr) return;
        const Packed& orientation = substep.orientations[slot];
        material.rotation = glm::mat3_cast(glm::quat(orientation.w, orientation.xyz));
        anchor.set(lane_, rest + blend(material.weights, material.body->offsets()));
    };
    follow(a_, batch_->a[lane_], restA_, batch_->anchorA);
    follow(b_, batch_->b[lane_], restB_, batch_->anchorB);
    batch_->flexVelocity.set(lane_, b_.velocity() - a_.velocity());
    batch_->give.lane[lane_] = (a_.inverseMass() + b_.inverseMass()) * sharing_;
}

void SoftJoint::pushParticles() {
    const glm::vec3 applied = batch_->applied.get(lane_);
    a_.push(pushed_ - applied);
    b_.push(applied - pushed_);
    pushed_ = applied;
}

}  // namespace sinew
