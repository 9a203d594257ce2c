#include "solver/soft_contact.hpp"

#include <utility>

#include "solver/scalar_contact.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// An unloaded point that needs more than this many substeps to touch is not followed.
constexpr float kFarSubsteps = 2;
constexpr float kNoLimit = std::numeric_limits<float>::infinity();

float maxDentOf(const MaterialPoint& material) {
    return material.isSoft() ? kMaxDentFraction * material.soft()->body->skeleton().spacing : kNoLimit;
}

/// m
float dentOfRound(const MaterialPoint& material, const glm::vec3& inward) {
    if (!material.isSoft() || !material.soft()->body->skeleton().isRound()) return 0;
    return std::max(glm::dot(material.soft()->rotation * material.offset(), inward), 0.0F);
}

/// A rolling body keeps bringing down material that is not yet dented. Denting that in turn would let it sink without
/// end, so the deeper it finds itself, the more of the push goes to lifting it.
float couplingWhileRolling(const Body& body, const SoftSlot* soft, float separation, double stepTime) {
    if (soft == nullptr || separation >= 0 || !soft->body->skeleton().isRound()) return 1;
    const double rolling = std::min(glm::length(body.angularVelocity) * stepTime / kRollingAngle, 1.0);
    const double sunk = rolling * separation / (kRollingDepthFraction * body.collider->roundRadius);
    return static_cast<float>(1 / (1 + sunk * sunk));
}

}  // namespace

void SoftContact::Side::prepare(const Substep& substep, std::uint32_t ofSlot, const SoftSlot* soft,
                                const MaterialAnchor& materialAnchor, const glm::vec3& toPoint, float coupling) {
    slot = ofSlot;
    onRim = materialAnchor.onRim;
    anchor = materialAnchor.restPosition;
    material.attach(soft, materialAnchor.weights, coupling);
    startCore = core(substep);
    startArm = arm = toPoint;
    appliedAngular = glm::vec3{0};
}

glm::vec3 SoftContact::Side::core(const Substep& substep) const {
    const glm::vec3 turning = onRim ? glm::vec3{0} : anchor;
    if (material.isSoft()) return material.soft()->rotation * (turning + material.offset());
    const Float4& orientation = substep.orientations[slot];
    return glm::quat(orientation.w, orientation.xyz) * turning;
}

/// Moves the arm, and the `impulse` that acts on it. Returns how far the point has come since the step began.
glm::vec3 SoftContact::Side::follow(const Substep& substep, const glm::vec3& impulse) {
    if (slot == kStaticSlot) return glm::vec3{0};
    const SpatialVector& displacement = substep.displacements[slot];
    const glm::vec3 moved = core(substep) - startCore;
    arm = startArm + moved;
    if (impulse != glm::vec3{0}) {
        const glm::vec3 now = inverseMass(substep).angularResponse(glm::cross(arm, impulse));
        substep.velocities[slot].angular += now - std::exchange(appliedAngular, now);
    }
    return displacement.linear +
           (onRim ? moved + glm::cross(inverseMass(substep).overGyration(displacement.angular), startArm) : moved);
}

/// The inertia must turn with the arm, and the arm to a rim does not turn.
const InverseMass& SoftContact::Side::inverseMass(const Substep& substep) const {
    return (onRim ? substep.inverseMasses : substep.currentInverseMasses)[slot];
}

bool SoftContact::Side::isMassStale() const {
    const glm::vec3 swing = arm - massArm;
    return material.coupling() != massCoupling || glm::dot(swing, swing) > 0.02F * glm::dot(arm, arm);
}

glm::vec3 SoftContact::Side::rigidVelocity(const Substep& substep) const {
    const SpatialVector& motion = substep.velocities[slot];
    return motion.linear + glm::cross(inverseMass(substep).overGyration(motion.angular), arm);
}

glm::vec3 SoftContact::Side::rigidResponse(const Substep& substep, const glm::vec3& impulse) const {
    if (slot == kStaticSlot) return glm::vec3{0};
    const InverseMass& mass = inverseMass(substep);
    return impulse * mass.linear + glm::cross(mass.overGyration(mass.angularResponse(glm::cross(arm, impulse))), arm);
}

void SoftContact::Side::applyRigidImpulse(const Substep& substep, const glm::vec3& impulse) {
    if (slot == kStaticSlot) return;
    const glm::vec3 added = inverseMass(substep).angularResponse(glm::cross(arm, impulse));
    substep.velocities[slot].linear += impulse * inverseMass(substep).linear;
    substep.velocities[slot].angular += added;
    appliedAngular += added;
}

void SoftContact::Side::applyAngularImpulse(const Substep& substep, const glm::vec3& impulse) const {
    if (slot != kStaticSlot) substep.velocities[slot].angular += substep.inverseMasses[slot].angularResponse(impulse);
}

void SoftContact::prepare(const Substep& substep, const StepContext& context, const ContactConstraint& contact,
                          SlotPair slots, const SoftSlot* softA, const SoftSlot* softB) {
    manifold_ = contact.manifold;
    const glm::vec3& normal = manifold_->normal;
    const glm::vec3 tangent = perpendicular(normal);
    axes_ = {normal, tangent, glm::cross(normal, tangent)};
    // Two points that have slid or sunk apart are pushed at one place, or the pair would gain angular momentum. It is
    // the soft side's point, or else between them.
    const PersistentContact& persistent = *contact.soft;
    const ManifoldPoint& point = manifold_->points[0];
    const glm::vec3 slip = persistent.persists ? manifold_->offset + point.armB - persistent.armA -
                                                     normal * std::max(point.separation, 0.0F)
                                               : glm::vec3{0};
    const float towardB = softA == nullptr ? 1 : (softB == nullptr ? 0 : 0.5F);
    a_.prepare(substep, slots.a, softA, persistent.a, persistent.armA + slip * towardB,
               couplingWhileRolling(context.bodies[contact.a], softA, point.separation, context.stepTime));
    b_.prepare(substep, slots.b, softB, persistent.b, point.armB - slip * (1 - towardB),
               couplingWhileRolling(context.bodies[contact.b], softB, point.separation, context.stepTime));
    initialSeparation_ = separation_ = point.separation + persistent.initialOverlap;
    initialOverlap_ = persistent.initialOverlap;
    depenetrationImpulse_ = persistent.depenetrationForce * substep.time;
    friction_ = manifold_->friction;
    rollingArm_ = manifold_->rollingArm +
                  kRollingLossFraction * (dentOfRound(a_.material, -normal) + dentOfRound(b_.material, normal));
    massRatio_ = contact.massRatio;
    totalImpulse_ = measuredDisplacement_ = 0;
    hasEffectiveMass_ = far_ = false;

    const auto velocityOf = [&](std::uint32_t body, const Side& side) {
        return glm::vec3(context.bodies[body].velocity) +
               glm::cross(glm::vec3(context.bodies[body].angularVelocity), side.arm);
    };
    initialApproach_ = substep.time * glm::dot(normal, velocityOf(contact.a, a_) - velocityOf(contact.b, b_));
    fast_ = initialApproach_ > std::min(maxDentOf(a_.material), maxDentOf(b_.material)) / 3;

    impulse_ = rollingImpulse_ = glm::vec3{0};
    if (manifold_->normalForces[0] <= 0) return;
    impulse_ = manifold_->frictionForce * axes_ * substep.time;
    impulse_.x = manifold_->normalForces[0] * substep.time;
    updateEffectiveMass(substep);
    a_.applyRigidImpulse(substep, axes_ * -impulse_);
    b_.applyRigidImpulse(substep, axes_ * impulse_);
    if (rollingArm_ == 0) return;
    rollingImpulse_ = manifold_->rollingTorque * substep.time;
    a_.applyAngularImpulse(substep, -rollingImpulse_);
    b_.applyAngularImpulse(substep, rollingImpulse_);
}

void SoftContact::updateEffectiveMass(const Substep& substep) {
    glm::mat3 response{0};
    for (int i = 0; i < 3; ++i) response[i] = a_.rigidResponse(substep, axes_[i]) + b_.rigidResponse(substep, axes_[i]);
    const float rigid = glm::dot(axes_[0], response[0]);
    for (Side* side : {&a_, &b_}) {
        if (!hasEffectiveMass_) {
            side->material.locate();
            const float dent = maxDentOf(side->material);
            if (initialApproach_ > dent) side->material.stiffenTo(rigid * dent / (initialApproach_ - dent));
        }
        for (int i = 0; i < 3; ++i) response[i] += side->material.responseTo(axes_[i]);
        side->massArm = side->arm;
        side->massCoupling = side->material.coupling();
    }
    for (int i = 0; i < 3; ++i) response_[i] = response[i] * axes_;
    // The contact's stiffness goes by the particles' light mass, and so would let a corner sink. It is stiffened toward
    // the rigid bodies', but not where it may bear a great load, which one pass in a substep would then shake.
    impulseScaleFactor_ =
        std::clamp(std::max(rigid / response_[0].x, massRatio_ / kHighMassRatio), kMinImpulseScaleFactor, 1.0F);
    hasEffectiveMass_ = true;
}

void SoftContact::warmStartParticles() const {
    if (isUnloaded()) return;
    const glm::vec3 impulse = axes_ * impulse_;
    a_.material.load(-impulse);
    b_.material.load(impulse);
}

void SoftContact::solve(const Substep& substep) {
    glm::vec3 velocity = rigidVelocity(substep);
    if (isUnloaded()) {
        // A body that is pushed out of an overlap moves with no speed to show for it.
        const float pushedCloser = far_ ? std::max(measuredDisplacement_ - normalDisplacement(substep), 0.0F) : 0;
        const float approach = maxApproach(substep, velocity);
        if (separation_ - pushedCloser > kFarSubsteps * approach && initialOverlap_ == 0) {
            separation_ -= approach;
            far_ = true;
            return;
        }
        if (far_) {
            measure(substep);
            velocity = rigidVelocity(substep);
        }
        if (separation_ > maxApproach(substep, velocity)) return;
    }
    solveRows(substep, velocity, separation_ <= 0 ? substep.contactSoftness : Softness{.biasRate = substep.rate},
              kNoLimit);
}

glm::vec3 SoftContact::rigidVelocity(const Substep& substep) const {
    return b_.rigidVelocity(substep) - a_.rigidVelocity(substep);
}

/// m in a substep
float SoftContact::maxApproach(const Substep& substep, const glm::vec3& velocity) const {
    const float deformationSpeed = 2 * (a_.material.maxSpeed() + b_.material.maxSpeed());
    return substep.time * std::max(deformationSpeed - glm::dot(velocity, axes_[0]), 0.0F);
}

/// m by which the centres have parted along the normal in this step.
float SoftContact::normalDisplacement(const Substep& substep) const {
    return glm::dot(axes_[0], substep.displacements[b_.slot].linear - substep.displacements[a_.slot].linear);
}

void SoftContact::measure(const Substep& substep) {
    measuredDisplacement_ = normalDisplacement(substep);
    const glm::vec3 impulse = axes_ * impulse_;
    separation_ = initialSeparation_ + glm::dot(axes_[0], b_.follow(substep, impulse) - a_.follow(substep, -impulse));
    far_ = false;
}

void SoftContact::relax(const Substep& substep) {
    if (far_) return;
    measure(substep);
    const float regained = std::clamp(separation_, 0.0F, initialOverlap_);
    initialOverlap_ -= regained;
    initialSeparation_ -= regained;
    separation_ -= regained;
    if (separation_ > 0 && isUnloaded()) return;
    solveRows(substep, rigidVelocity(substep), {.biasRate = separation_ > 0 ? substep.rate : 0},
              separation_ > 0 ? impulse_.x : kNoLimit);
    totalImpulse_ += impulse_.x;
    a_.material.coupleOnRecoil(axes_[0]);
    b_.material.coupleOnRecoil(-axes_[0]);
}

/// One pass, after which the normal impulse is at most `limit`.
void SoftContact::solveRows(const Substep& substep, const glm::vec3& velocity, const Softness& softness, float limit) {
    if (!hasEffectiveMass_ || a_.isMassStale() || b_.isMassStale()) updateEffectiveMass(substep);
    glm::vec3 speed =
        (velocity + b_.material.velocityAgainst(-axes_[0]) - a_.material.velocityAgainst(axes_[0])) * axes_;
    const glm::vec3 before = impulse_;

    // The limit on the speed of pushing would otherwise limit the force that one light particle can bear.
    const float bias = separation_ * softness.biasRate;
    const float impulseScale =
        softness.impulseScale * impulseScaleFactor_ * kMaxContactPushSpeed / std::max(-bias, kMaxContactPushSpeed);
    const float error = speed.x + std::max(bias, -kMaxContactPushSpeed);
    impulse_.x = std::clamp(before.x * (1 - impulseScale) - softness.massScale * error / response_[0].x, 0.0F, limit);
    if (initialOverlap_ > 0) {
        const float wanted = std::min(kDepenetrationRate * initialOverlap_, kDepenetrationSpeed);
        impulse_.x =
            std::max(impulse_.x, std::min(before.x + (wanted - speed.x) / response_[0].x, depenetrationImpulse_));
    }
    if (isUnloaded() && before.x == 0) return;

    speed += response_[0] * (impulse_.x - before.x);
    const glm::vec2 sliding =
        solveCoulombFriction({before.y, before.z}, {speed.y, speed.z},
                             {response_[1].y, response_[1].z, response_[2].y, response_[2].z}, friction_ * impulse_.x);
    impulse_ = {impulse_.x, sliding};
    const glm::vec3 added = axes_ * (impulse_ - before);
    a_.applyRigidImpulse(substep, -added);
    b_.applyRigidImpulse(substep, added);
    a_.material.applyImpulse(-added);
    b_.material.applyImpulse(added);
    if (rollingArm_ > 0) resistRolling(substep);
}

void SoftContact::resistRolling(const Substep& substep) {
    const glm::vec3 impulse = solveRollingResistance(rollingImpulse_, substep.velocities[a_.slot],
                                                     substep.velocities[b_.slot], substep.inverseMasses[a_.slot],
                                                     substep.inverseMasses[b_.slot], rollingArm_ * impulse_.x);
    a_.applyAngularImpulse(substep, rollingImpulse_ - impulse);
    b_.applyAngularImpulse(substep, impulse - rollingImpulse_);
    rollingImpulse_ = impulse;
}

void SoftContact::store(const Substep& substep, float stepRate) const {
    manifold_->normalForces[0] = impulse_.x * substep.rate;
    manifold_->rollingTorque = rollingImpulse_ * substep.rate;
    manifold_->meanNormalForces[0] = totalImpulse_ * stepRate;
    manifold_->frictionForce = axes_ * glm::vec3{0, impulse_.y, impulse_.z} * substep.rate;
}

}  // namespace sinew
