#include "solver/soft_contact.hpp"

#include <utility>

namespace sinew {
namespace {

/// An impact may dent a surface by this share of the particles' spacing in a substep. The rest stops the rigid motion.
constexpr float kMostDent = 0.15F;
/// A grip that was found deep loses that overlap at no more than this rate (1/s) and this speed (m/s).
constexpr float kPartingRate = 15;
constexpr float kPartingSpeed = 1;
/// The spring of a contact is at most this much stiffer than usual, and not at all from this `Touch::burden` on.
constexpr float kLeastSlackness = 0.15F;
constexpr float kGreatBurden = 12;
/// A round body that turns by this much in a step (rad) is half as soft when sunk by this share of its radius.
constexpr double kRollingTurn = 0.02;
constexpr double kRollingDepth = 0.005;
/// Denting that material takes work, which is felt as rolling resistance, with this share of the dent for its lever.
constexpr float kRollingLoss = 0.4F;
/// An idle point that needs more than this many substeps to touch is not followed.
constexpr float kFarSubsteps = 2;
constexpr float kNoLimit = std::numeric_limits<float>::infinity();

float mostDentOf(const MaterialPoint& material) {
    return material.isSoft() ? kMostDent * material.soft()->body->skeleton().spacing : kNoLimit;
}

/// m
float dentOfRound(const MaterialPoint& material, const glm::vec3& inward) {
    if (!material.isSoft() || !material.soft()->body->skeleton().isRound()) return 0;
    return std::max(glm::dot(material.soft()->rotation * material.offset(), inward), 0.0F);
}

/// A rolling body keeps bringing down material that is not yet dented. Denting that in turn would let it sink without
/// end, so the deeper it finds itself, the more of the push goes to lifting it.
float feltInRolling(const Body& body, const SoftSlot* soft, float distance, double stepTime) {
    if (soft == nullptr || distance >= 0 || !soft->body->skeleton().isRound()) return 1;
    const double rolling = std::min(glm::length(body.spin) * stepTime / kRollingTurn, 1.0);
    const double sunk = rolling * distance / (kRollingDepth * body.collider->roundRadius);
    return static_cast<float>(1 / (1 + sunk * sunk));
}

/// The impulse of friction, from the last one and the speed of sliding that it leaves. See `solveSliding`.
glm::vec2 frictionFrom(const glm::vec2& before, const glm::vec2& speed, const glm::mat2& response, float limit) {
    const float scale = 1 / (std::max(response[0][0], response[1][1]) + std::abs(response[0][1]));
    const glm::vec2 stick = before - glm::inverse(response * scale) * (speed * scale);
    if (glm::dot(stick, stick) <= limit * limit) return stick;
    const glm::vec2 slip = before - speed * scale;
    return slip * std::min(limit / std::sqrt(glm::dot(slip, slip) + 1e-36F), 1.0F);
}

}  // namespace

void SoftContact::Side::prepare(const Substep& substep, std::uint32_t ofSlot, const SoftSlot* soft, const Hold& hold,
                                const glm::vec3& toPoint, float felt) {
    slot = ofSlot;
    onRim = hold.onRim;
    anchor = hold.anchor;
    material.attach(soft, hold.weights, felt);
    startCore = core(substep);
    startArm = arm = toPoint;
    spun = glm::vec3{0};
}

glm::vec3 SoftContact::Side::core(const Substep& substep) const {
    const glm::vec3 turning = onRim ? glm::vec3{0} : anchor;
    if (material.isSoft()) return material.soft()->rotation * (turning + material.offset());
    const Packed& orientation = substep.orientations[slot];
    return glm::quat(orientation.w, orientation.xyz) * turning;
}

/// Moves the arm, and the `impulse` that acts on it. Returns how far the point has come since the step began.
glm::vec3 SoftContact::Side::follow(const Substep& substep, const glm::vec3& impulse) {
    if (slot == kStaticSlot) return glm::vec3{0};
    const Motion& shift = substep.shifts[slot];
    const glm::vec3 moved = core(substep) - startCore;
    arm = startArm + moved;
    if (impulse != glm::vec3{0}) {
        const glm::vec3 now = response(substep).turnFrom(glm::cross(arm, impulse));
        substep.velocities[slot].angular.xyz += now - std::exchange(spun, now);
    }
    return shift.linear.xyz + (onRim ? moved + glm::cross(shift.angular.xyz, startArm) : moved);
}

/// The inertia must turn with the arm, and the arm to a rim does not turn.
const Response& SoftContact::Side::response(const Substep& substep) const {
    return (onRim ? substep.responses : substep.turnedResponses)[slot];
}

bool SoftContact::Side::hasChanged() const {
    const glm::vec3 swing = arm - weighedArm;
    return material.share() != weighedShare || glm::dot(swing, swing) > 0.02F * glm::dot(arm, arm);
}

glm::vec3 SoftContact::Side::rigidVelocity(const Substep& substep) const {
    const Motion& motion = substep.velocities[slot];
    return motion.linear.xyz + glm::cross(motion.angular.xyz, arm);
}

glm::vec3 SoftContact::Side::rigidResponse(const Substep& substep, const glm::vec3& impulse) const {
    if (slot == kStaticSlot) return glm::vec3{0};
    return impulse * response(substep).inverseMass() +
           glm::cross(response(substep).turnFrom(glm::cross(arm, impulse)), arm);
}

void SoftContact::Side::pushRigid(const Substep& substep, const glm::vec3& impulse) {
    if (slot == kStaticSlot) return;
    const glm::vec3 added = response(substep).turnFrom(glm::cross(arm, impulse));
    substep.velocities[slot].linear.xyz += impulse * response(substep).inverseMass();
    substep.velocities[slot].angular.xyz += added;
    spun += added;
}

void SoftContact::Side::turn(const Substep& substep, const glm::vec3& impulse) const {
    if (slot != kStaticSlot) substep.velocities[slot].angular.xyz += substep.responses[slot].turnFrom(impulse);
}

void SoftContact::prepare(const Substep& substep, const Dynamics& dynamics, const Touch& touch, SlotPair slots,
                          const SoftSlot* softA, const SoftSlot* softB) {
    manifold_ = touch.manifold;
    const glm::vec3& normal = manifold_->normal.xyz;
    const glm::vec3 tangent = perpendicular(normal);
    axes_ = {normal, tangent, glm::cross(normal, tangent)};
    // Two points that have slid or sunk apart are pushed at one place, or the pair would gain angular momentum. It is
    // the soft side's point, or else between them.
    const Grip& grip = *touch.grip;
    const Packed& point = manifold_->points[0];
    const glm::vec3 slip =
        grip.lasting ? manifold_->offset.xyz + point.xyz - grip.armA - normal * std::max(point.w, 0.0F) : glm::vec3{0};
    const float towardB = softA == nullptr ? 1 : (softB == nullptr ? 0 : 0.5F);
    a_.prepare(substep, slots.a, softA, grip.a, grip.armA + slip * towardB,
               feltInRolling(dynamics.bodies[touch.a], softA, point.w, dynamics.stepTime));
    b_.prepare(substep, slots.b, softB, grip.b, point.xyz - slip * (1 - towardB),
               feltInRolling(dynamics.bodies[touch.b], softB, point.w, dynamics.stepTime));
    startDistance_ = distance_ = point.w + grip.allowance;
    allowance_ = grip.allowance;
    partingImpulse_ = grip.partingForce * substep.time;
    friction_ = manifold_->normal.w;
    rollLever_ =
        manifold_->offset.w + kRollingLoss * (dentOfRound(a_.material, -normal) + dentOfRound(b_.material, normal));
    burden_ = touch.burden;
    totalImpulse_ = measuredShift_ = 0;
    weighed_ = far_ = false;

    const auto velocityOf = [&](std::uint32_t body, const Side& side) {
        return glm::vec3(dynamics.bodies[body].velocity) + glm::cross(glm::vec3(dynamics.bodies[body].spin), side.arm);
    };
    stride_ = substep.time * glm::dot(normal, velocityOf(touch.a, a_) - velocityOf(touch.b, b_));
    violent_ = stride_ > std::min(mostDentOf(a_.material), mostDentOf(b_.material)) / 3;

    impulse_ = rollImpulse_ = glm::vec3{0};
    if (manifold_->forces[0] <= 0) return;
    impulse_ = manifold_->friction.xyz * axes_ * substep.time;
    impulse_.x = manifold_->forces[0] * substep.time;
    weigh(substep);
    a_.pushRigid(substep, axes_ * -impulse_);
    b_.pushRigid(substep, axes_ * impulse_);
    if (rollLever_ == 0) return;
    rollImpulse_ = manifold_->rolling.xyz * substep.time;
    a_.turn(substep, -rollImpulse_);
    b_.turn(substep, rollImpulse_);
}

void SoftContact::weigh(const Substep& substep) {
    glm::mat3 response{0};
    for (int i = 0; i < 3; ++i) response[i] = a_.rigidResponse(substep, axes_[i]) + b_.rigidResponse(substep, axes_[i]);
    const float rigid = glm::dot(axes_[0], response[0]);
    for (Side* side : {&a_, &b_}) {
        if (!weighed_) {
            side->material.locate();
            const float dent = mostDentOf(side->material);
            if (stride_ > dent) side->material.stiffenTo(rigid * dent / (stride_ - dent));
        }
        for (int i = 0; i < 3; ++i) response[i] += side->material.responseTo(axes_[i]);
        side->weighedArm = side->arm;
        side->weighedShare = side->material.share();
    }
    for (int i = 0; i < 3; ++i) response_[i] = response[i] * axes_;
    // The spring goes by the particles' light mass, and so would let a corner sink. It is stiffened toward the rigid
    // bodies', but not where it may bear a great load, which one pass in a substep would then shake.
    slackness_ = std::clamp(std::max(rigid / response_[0].x, burden_ / kGreatBurden), kLeastSlackness, 1.0F);
    weighed_ = true;
}

void SoftContact::warmStartParticles() const {
    if (isIdle()) return;
    const glm::vec3 impulse = axes_ * impulse_;
    a_.material.load(-impulse);
    b_.material.load(impulse);
}

void SoftContact::solve(const Substep& substep) {
    glm::vec3 velocity = rigidVelocity(substep);
    if (isIdle()) {
        // A body that is pushed out of an overlap moves with no speed to show for it.
        const float shoved = far_ ? std::max(measuredShift_ - shiftApart(substep), 0.0F) : 0;
        const float closing = mostClosing(substep, velocity);
        if (distance_ - shoved > kFarSubsteps * closing && allowance_ == 0) {
            distance_ -= closing;
            far_ = true;
            return;
        }
        if (far_) {
            measure(substep);
            velocity = rigidVelocity(substep);
        }
        if (distance_ > mostClosing(substep, velocity)) return;
    }
    settle(substep, velocity, distance_ <= 0 ? substep.contact : Spring{.rate = substep.rate}, kNoLimit);
}

glm::vec3 SoftContact::rigidVelocity(const Substep& substep) const {
    return b_.rigidVelocity(substep) - a_.rigidVelocity(substep);
}

/// m in a substep
float SoftContact::mostClosing(const Substep& substep, const glm::vec3& velocity) const {
    const float wobble = 2 * (a_.material.mostSpeed() + b_.material.mostSpeed());
    return substep.time * std::max(wobble - glm::dot(velocity, axes_[0]), 0.0F);
}

/// m by which the centres have parted along the normal in this step.
float SoftContact::shiftApart(const Substep& substep) const {
    return glm::dot(axes_[0], substep.shifts[b_.slot].linear.xyz - substep.shifts[a_.slot].linear.xyz);
}

void SoftContact::measure(const Substep& substep) {
    measuredShift_ = shiftApart(substep);
    const glm::vec3 impulse = axes_ * impulse_;
    distance_ = startDistance_ + glm::dot(axes_[0], b_.follow(substep, impulse) - a_.follow(substep, -impulse));
    far_ = false;
}

void SoftContact::relax(const Substep& substep) {
    if (far_) return;
    measure(substep);
    const float regained = std::clamp(distance_, 0.0F, allowance_);
    allowance_ -= regained;
    startDistance_ -= regained;
    distance_ -= regained;
    if (distance_ > 0 && isIdle()) return;
    settle(substep, rigidVelocity(substep), {.rate = distance_ > 0 ? substep.rate : 0},
           distance_ > 0 ? impulse_.x : kNoLimit);
    totalImpulse_ += impulse_.x;
    a_.material.heedRecoil(axes_[0]);
    b_.material.heedRecoil(-axes_[0]);
}

/// One pass, after which the normal impulse is at most `most`.
void SoftContact::settle(const Substep& substep, const glm::vec3& velocity, const Spring& spring, float most) {
    if (!weighed_ || a_.hasChanged() || b_.hasChanged()) weigh(substep);
    glm::vec3 speed =
        (velocity + b_.material.velocityAgainst(-axes_[0]) - a_.material.velocityAgainst(axes_[0])) * axes_;
    const glm::vec3 before = impulse_;

    // The limit on the speed of pushing would otherwise limit the force that one light particle can bear.
    const float bias = distance_ * spring.rate;
    const float leak = spring.leak * slackness_ * kMostPushSpeed / std::max(-bias, kMostPushSpeed);
    const float error = speed.x + std::max(bias, -kMostPushSpeed);
    impulse_.x = std::clamp(before.x * (1 - leak) - spring.scale * error / response_[0].x, 0.0F, most);
    if (allowance_ > 0) {
        const float wanted = std::min(kPartingRate * allowance_, kPartingSpeed);
        impulse_.x = std::max(impulse_.x, std::min(before.x + (wanted - speed.x) / response_[0].x, partingImpulse_));
    }
    if (isIdle() && before.x == 0) return;

    speed += response_[0] * (impulse_.x - before.x);
    const glm::vec2 sliding =
        frictionFrom({before.y, before.z}, {speed.y, speed.z},
                     {response_[1].y, response_[1].z, response_[2].y, response_[2].z}, friction_ * impulse_.x);
    impulse_ = {impulse_.x, sliding};
    const glm::vec3 added = axes_ * (impulse_ - before);
    a_.pushRigid(substep, -added);
    b_.pushRigid(substep, added);
    a_.material.push(-added);
    b_.material.push(added);
    if (rollLever_ > 0) resistRolling(substep);
}

void SoftContact::resistRolling(const Substep& substep) {
    const glm::vec3 inverse = substep.responses[a_.slot].diagonal.xyz + substep.responses[b_.slot].diagonal.xyz;
    const glm::vec3 spin = substep.velocities[b_.slot].angular.xyz - substep.velocities[a_.slot].angular.xyz;
    glm::vec3 impulse = rollImpulse_ - spin / (inverse.x + inverse.y + inverse.z);
    const float limit = rollLever_ * impulse_.x;
    if (glm::length(impulse) > limit) impulse *= limit / glm::length(impulse);
    a_.turn(substep, rollImpulse_ - impulse);
    b_.turn(substep, impulse - rollImpulse_);
    rollImpulse_ = impulse;
}

void SoftContact::finish(const Substep& substep, float stepRate) const {
    manifold_->forces[0] = impulse_.x * substep.rate;
    manifold_->rolling.xyz = rollImpulse_ * substep.rate;
    manifold_->meanForces[0] = totalImpulse_ * stepRate;
    manifold_->friction.xyz = axes_ * glm::vec3{0, impulse_.y, impulse_.z} * substep.rate;
}

}  // namespace sinew
