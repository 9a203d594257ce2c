#include "solver/scalar_contact.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/vectors.hpp>
#include <utility>

#include "tuning.hpp"

namespace sinew {

// Sticking needs Cdot = 0, which the impulse λ - K⁻¹ Cdot gives. If that lies outside the friction cone, the contact
// slips. Clamping it would give a force that does not oppose the sliding, unless K is a multiple of the identity. So
// a step is taken straight against Cdot, with the largest mass that cannot overshoot, and that is clamped instead. It
// converges to the impulse of maximum dissipation, which is the same in every direction.
glm::vec2 solveCoulombFriction(const glm::vec2& impulse, const glm::vec2& velocity, const glm::mat2& response,
                               float limit) {
    // 1 / a bound on K's largest eigenvalue. It also scales K, whose determinant could leave single precision's range.
    const float bound = std::max(response[0][0], response[1][1]) + std::abs(response[0][1]);
    if (bound <= 0) return glm::vec2{0};
    const float slipMass = 1 / bound;
    // Locked axes can make K singular. The step against Cdot then finds the sticking impulse too.
    if (glm::determinant(response * slipMass) > kMinMobility) {
        const glm::vec2 stick = impulse - glm::inverse(response * slipMass) * (velocity * slipMass);
        if (glm::dot(stick, stick) <= limit * limit) return stick;
    }
    const glm::vec2 slip = impulse - velocity * slipMass;
    return slip * std::min(limit / std::sqrt(glm::dot(slip, slip) + 1e-36F), 1.0F);
}

// Cdot = ωB - ωA, so K = IA⁻¹ + IB⁻¹. Its trace bounds its eigenvalues, so one mass serves about every axis.
glm::vec3 solveRollingResistance(const glm::vec3& impulse, const SpatialVector& velocityA,
                                 const SpatialVector& velocityB, const InverseMass& a, const InverseMass& b,
                                 float limit) {
    const glm::vec3 velocity = b.overGyration(velocityB.angular) - a.overGyration(velocityA.angular);
    const float trace = a.inverseInertiaTrace() + b.inverseInertiaTrace();
    const glm::vec3 stop = trace > 0 ? impulse - velocity / trace : impulse;
    return glm::length(stop) > limit ? stop * (limit / glm::length(stop)) : stop;
}

FrictionRows::FrictionRows(const InverseMass& a, const InverseMass& b, const Manifold& manifold, const glm::vec3& armB,
                           float massFraction) {
    const glm::vec3& n = manifold.normal;
    const glm::vec3 u = glm::normalize(std::abs(n.x) > 0.6F ? glm::vec3{n.y, -n.x, 0} : glm::vec3{0, n.z, -n.y});
    u_ = JacobianRow::atPoint(a, b, armB + manifold.offset, armB, u);
    v_ = JacobianRow::atPoint(a, b, armB + manifold.offset, armB, glm::cross(n, u));
    const float coupling = u_.coupling(v_);
    response_ = glm::mat2{u_.inverseEffectiveMass, coupling, coupling, v_.inverseEffectiveMass} / massFraction;
}

glm::vec2 FrictionRows::solve(SpatialVector& a, SpatialVector& b, const glm::vec2& impulse, float limit) const {
    const glm::vec2 solved = solveCoulombFriction(impulse, {u_.evaluate(a, b), v_.evaluate(a, b)}, response_, limit);
    applyImpulse(a, b, solved - impulse);
    return solved;
}

void FrictionRows::applyImpulse(SpatialVector& a, SpatialVector& b, const glm::vec2& impulse) const {
    u_.applyImpulse(a, b, impulse.x);
    v_.applyImpulse(a, b, impulse.y);
}

void FrictionRows::rotate(const glm::mat3& rotation) {
    u_.rotate(rotation);
    v_.rotate(rotation);
}

glm::vec2 FrictionRows::toTangents(const glm::vec3& vector) const {
    return {glm::dot(vector, u_.linear), glm::dot(vector, v_.linear)};
}

glm::vec3 FrictionRows::toWorld(const glm::vec2& vector) const { return u_.linear * vector.x + v_.linear * vector.y; }

ScalarContact::ScalarContact(const Substep& substep, SlotPair slots, const ContactConstraint& contact,
                             const glm::vec3& spin)
    : slots_(slots),
      manifold_(contact.manifold),
      massFraction_(contact.massFraction),
      elasticDepth_(contact.elasticDepth),
      inverseMassA_(substep.inverseMasses[slots.a]),
      inverseMassB_(substep.inverseMasses[slots.b]),
      twist_(JacobianRow::aboutAxis(inverseMassA_, inverseMassB_, manifold_->normal)),
      twistImpulse_(manifold_->count > 1 ? manifold_->twistTorque * substep.time : 0),
      rollingImpulse_(manifold_->rollingArm > 0 ? manifold_->rollingTorque * substep.time : glm::vec3{0}) {
    const Manifold& manifold = *manifold_;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const auto& [armB, separation] = manifold.points[i];
        points_[i] = {
            .normal = JacobianRow::atPoint(inverseMassA_, inverseMassB_, armB + manifold.offset, armB, manifold.normal),
            .separation = separation,
            .impulse = manifold.normalForces[i] * substep.time};
        if (points_[i].normal.effectiveMass() == 0) points_[i].impulse = 0;
    }
    const glm::vec3 center = centerOfPressure();
    for (std::size_t i = 0; i < manifold.count; ++i)
        points_[i].twistArm = glm::length(glm::cross(manifold.points[i].armB - center, manifold.normal));
    friction_ = FrictionRows(inverseMassA_, inverseMassB_, manifold, center, massFraction_);
    frictionImpulse_ = friction_.toTangents(manifold.frictionForce) * substep.time;
    if (spin == glm::vec3{0}) return;
    turn_ = glm::mat3_cast(rotationBy(Vec3(spin * substep.time)));
    // Each substep's rows are those of its middle, so that a point that sticks moves along the chord of its arc.
    rotateRows(glm::mat3_cast(rotationBy(Vec3(spin * (-substep.time / 2)))));
}

/// From B's centre: the mean of the points, weighted by their forces. A new manifold has none, so each point also has a
/// far smaller weight, which is greatest for those that are nearest to touching.
glm::vec3 ScalarContact::centerOfPressure() const {
    glm::vec3 moment{0};
    float total = 0;
    for (std::size_t i = 0; i < manifold_->count; ++i) {
        const float gap = std::max(points_[i].separation, 0.0F) + 1e-3F;
        const float weight = manifold_->normalForces[i] + points_[i].normal.effectiveMass() * 1e-7F / (gap * gap);
        moment += manifold_->points[i].armB * weight;
        total += weight;
    }
    return total > 0 ? moment / total : manifold_->points[0].armB;
}

void ScalarContact::rotateRows(const glm::mat3& rotation) {
    for (Point& point : std::span(points_).first(manifold_->count)) point.normal.rotate(rotation);
    friction_.rotate(rotation);
    twist_.rotate(rotation);
}

/// Applies the accumulated impulses of the rows, times `sign`.
void ScalarContact::applyImpulses(SpatialVector& a, SpatialVector& b, float sign) const {
    for (const Point& point : std::span(points_).first(manifold_->count))
        point.normal.applyImpulse(a, b, point.impulse * sign);
    friction_.applyImpulse(a, b, frictionImpulse_ * sign);
    twist_.applyImpulse(a, b, twistImpulse_ * sign);
}

void ScalarContact::warmStart(const Substep& substep) const {
    SpatialVector a = substep.velocities[slots_.a];
    SpatialVector b = substep.velocities[slots_.b];
    applyImpulses(a, b, 1);
    applyRollingImpulse(a, b, rollingImpulse_);
    writeVelocities(substep, a, b);
}

void ScalarContact::solve(const Substep& substep) {
    if (turn_) {
        // The bodies' warm start has repeated the impulses along the old rows.
        SpatialVector a;
        SpatialVector b;
        applyImpulses(a, b, -1);
        rotateRows(*turn_);
        applyImpulses(a, b, 1);
        writeVelocities(substep, a + substep.velocities[slots_.a], b + substep.velocities[slots_.b]);
    }
    iterate(substep, Pass::Solve);
}

void ScalarContact::relax(const Substep& substep) {
    const SpatialVector movedA =
        substep.displacements[slots_.a] - std::exchange(displacementA_, substep.displacements[slots_.a]);
    const SpatialVector movedB =
        substep.displacements[slots_.b] - std::exchange(displacementB_, substep.displacements[slots_.b]);
    const std::span points = std::span(points_).first(manifold_->count);
    // ΔC ≈ J Δx, with no new collision detection.
    for (Point& point : points) point.separation += point.normal.evaluate(movedA, movedB);
    iterate(substep, Pass::Relax);
    for (Point& point : points) point.totalImpulse += point.impulse;
}

/// One Gauss-Seidel pass. The normal rows come first, since they set the limits of the others.
void ScalarContact::iterate(const Substep& substep, Pass pass) {
    SpatialVector a = substep.velocities[slots_.a];
    SpatialVector b = substep.velocities[slots_.b];
    float normalImpulse = 0;
    float twistMoment = 0;
    for (Point& point : std::span(points_).first(manifold_->count)) {
        solveNormal(substep, pass, point, a, b);
        normalImpulse += point.impulse;
        twistMoment += point.impulse * point.twistArm;
    }
    solveTwist(a, b, manifold_->friction * twistMoment);
    if (manifold_->rollingArm > 0) solveRolling(a, b, manifold_->rollingArm * normalImpulse);
    frictionImpulse_ = friction_.solve(a, b, frictionImpulse_, manifold_->friction * normalImpulse);
    writeVelocities(substep, a, b);
}

/// Non-penetration: C = separation ≥ 0, with λ ≥ 0.
void ScalarContact::solveNormal(const Substep& substep, Pass pass, Point& point, SpatialVector& a,
                                SpatialVector& b) const {
    const bool speculative = point.separation > 0;
    Softness softness;
    float bias = 0;
    if (speculative) {
        // It may close its gap in this substep, and no more: Cdot + C / h ≥ 0.
        bias = point.separation * substep.rate;
    } else if (pass == Pass::Solve) {
        softness = substep.contactSoftness;
        // Beyond both limits the force grows no more, so a hard blow is not thrown back.
        const float maxPush = std::max(elasticDepth_ * softness.biasRate, kMaxContactPushSpeed);
        bias = std::max(point.separation * softness.biasRate, -maxPush);
    }
    const float mass = point.normal.effectiveMass() * massFraction_ * softness.massScale;
    const float change = -mass * (point.normal.evaluate(a, b) + bias) - softness.impulseScale * point.impulse;
    float impulse = std::max(point.impulse + change, 0.0F);
    // Braking for a gap is left to the next substep, whose impact solve may need the speed for a bounce.
    if (speculative && pass == Pass::Relax) impulse = std::min(impulse, point.impulse);
    point.normal.applyImpulse(a, b, impulse - point.impulse);
    point.impulse = impulse;
}

/// Torsional friction: Cdot = n · (ωB - ωA) = 0, with |λ| ≤ μ Σ λn r over the points' distances r from the centre.
void ScalarContact::solveTwist(SpatialVector& a, SpatialVector& b, float limit) {
    const float impulse =
        std::clamp(twistImpulse_ - twist_.effectiveMass() * massFraction_ * twist_.evaluate(a, b), -limit, limit);
    twist_.applyImpulse(a, b, impulse - twistImpulse_);
    twistImpulse_ = impulse;
}

void ScalarContact::solveRolling(SpatialVector& a, SpatialVector& b, float limit) {
    const glm::vec3 impulse = solveRollingResistance(rollingImpulse_, a, b, inverseMassA_, inverseMassB_, limit);
    applyRollingImpulse(a, b, impulse - rollingImpulse_);
    rollingImpulse_ = impulse;
}

void ScalarContact::applyRollingImpulse(SpatialVector& a, SpatialVector& b, const glm::vec3& impulse) const {
    a.angular -= inverseMassA_.angularResponse(impulse);
    b.angular += inverseMassB_.angularResponse(impulse);
}

void ScalarContact::writeVelocities(const Substep& substep, const SpatialVector& a, const SpatialVector& b) const {
    if (slots_.a != kStaticSlot) substep.velocities[slots_.a] = a;
    if (slots_.b != kStaticSlot) substep.velocities[slots_.b] = b;
}

void ScalarContact::store(const Substep& substep, float stepRate) const {
    for (std::size_t i = 0; i < Manifold::kMaxPoints; ++i) {
        manifold_->normalForces[i] = points_[i].impulse * substep.rate;
        manifold_->meanNormalForces[i] = points_[i].totalImpulse * stepRate;
    }
    manifold_->frictionForce = friction_.toWorld(frictionImpulse_) * substep.rate;
    manifold_->twistTorque = twistImpulse_ * substep.rate;
    manifold_->rollingTorque = rollingImpulse_ * substep.rate;
}

}  // namespace sinew
