#include "world/body_set.hpp"

#include <cassert>

#include "solver/step_context.hpp"

namespace sinew {

std::uint32_t BodySet::add(const Body& body, const BodyProperties& properties) {
    assert(body.collider != nullptr && !body.isDeformable());
    const std::uint32_t index = freeBodies_.allocate(bodies_);
    properties_.resize(bodies_.size());
    previousPoses_.resize(bodies_.size());
    revisions_.resize(bodies_.size());
    bodies_[index] = body;
    bodies_[index].force = properties.constantForce;
    bodies_[index].torque = properties.constantTorque;
    properties_[index] = properties;
    brittleCount_ += properties.isBrittle ? 1 : 0;
    markEdited(index);
    return index;
}

void BodySet::remove(std::uint32_t index) {
    assert(bodies_[index].collider != nullptr);
    if (Deformable* deformable = deformableOf(bodies_[index])) {
        *deformable = {};
        freeDeformables_.release(bodies_[index].deformable);
    }
    brittleCount_ -= properties_[index].isBrittle ? 1 : 0;
    bodies_[index] = {};
    properties_[index] = {};
    markEdited(index);
    freeBodies_.release(index);
}

Deformable& BodySet::makeDeformable(std::uint32_t index, Deformable deformable) {
    Body& body = bodies_[index];
    assert(body.isDynamic() && !body.isDeformable());
    body.deformable = freeDeformables_.allocate(deformables_);
    deformables_[body.deformable] = std::move(deformable);
    followEdit(index);
    return deformables_[body.deformable];
}

void BodySet::followEdit(std::uint32_t index) {
    Body& body = bodies_[index];
    const Deformable& deformable = deformables_[body.deformable];
    if (deformable.embedding() == nullptr) {
        properties_[index].mass = deformable.mass();
        body.inverseMass = static_cast<float>(1 / deformable.mass());
    }
    followNodes(deformable, body, bodies_);
}

void BodySet::setParticle(std::uint32_t index, const Particle& particle) {
    Body& body = bodies_[index];
    BodyProperties& properties = properties_[index];
    assert(properties.isParticle);
    body.motionType = particle.pinned ? MotionType::Static : MotionType::Dynamic;
    body.position = particle.position;
    body.velocity = particle.pinned ? Vec3{0} : particle.velocity;
    body.inverseMass = particle.pinned ? 0 : static_cast<float>(1 / particle.mass);
    // What has been applied for this step stays.
    body.force = particle.force + Vec3(body.force - glm::vec3(properties.constantForce));
    properties.constantForce = particle.force;
    properties.mass = particle.mass;
}

void BodySet::applyForce(std::uint32_t index, const Vec3& force, const Vec3& torque) {
    bodies_[index].force += glm::vec3(force);
    bodies_[index].torque += glm::vec3(torque);
    forced_.push_back(index);
}

void BodySet::clearForces() {
    for (const std::uint32_t index : forced_) {
        bodies_[index].force = properties_[index].constantForce;
        bodies_[index].torque = properties_[index].constantTorque;
        if (Deformable* deformable = deformableOf(bodies_[index])) deformable->clearForces();
    }
    forced_.clear();
}

PredictedMotion BodySet::predictMotion(std::uint32_t index, double time) {
    Body& body = bodies_[index];
    const double surfaceSpeed = glm::length(body.surfaceSpin()) * body.collider->angularMotionRadius;
    const PredictedMotion motion{.linear = body.velocity * time, .angularBound = surfaceSpeed * time};
    body.linearMotion = motion.linear;
    body.angularMotionBound = static_cast<float>(motion.angularBound);
    return motion;
}

void BodySet::moveKinematic(std::uint32_t index, double time) {
    Body& body = bodies_[index];
    assert(body.motionType == MotionType::Kinematic);
    previousPoses_[index] = body.pose();
    body.position += body.velocity * time;
    body.orientation = glm::normalize(rotationBy(body.angularVelocity * time) * body.orientation);
}

bool BodySet::isSlowerThan(const Body& body, double speed) const {
    // A cube's outer radius squared over its moment of inertia per unit mass: (3/4) / (1/6).
    constexpr double kCubeCornerRatio = 4.5;
    if (body.isAnchor()) return true;
    if (const Deformable* deformable = deformableOf(body)) {
        // It goes by its energy, as a rigid body does, but its weight must not hide a small part that moves.
        return std::max(deformable->meanSpeed(), deformable->topSpeed() / kLocalSleepFactor) <
               speed * std::sqrt(glm::length(sizeOf(deformable->bounds())) / 2);
    }
    const double radius = body.collider->outerRadius;
    const double leftForRotation = speed * speed * radius - lengthSquared(body.velocity);
    if (lengthSquared(body.angularVelocity) * radius * radius < leftForRotation) return true;
    // A rod's spin about its length moves its surface far less than its outer radius suggests, so go by its energy.
    const Vec3 omega = glm::conjugate(body.orientation) * body.angularVelocity;
    return kCubeCornerRatio * glm::dot(omega * omega, body.collider->unitInertia) < leftForRotation;
}

bool BodySet::drifts(const Body& body) const {
    const double squared = lengthSquared(body.velocity) + lengthSquared(body.angularVelocity);
    const Deformable* deformable = deformableOf(body);
    // Its nodes are in single precision.
    return deformable != nullptr ? squared > 1e-10 && !deformable->isPinned() : squared >= 1e-12;
}

void BodySet::stop(std::uint32_t index) {
    Body& body = bodies_[index];
    body.velocity = body.angularVelocity = Vec3{0};
    body.linearMotion = glm::vec3{0};
    body.angularMotionBound = 0;
    if (Deformable* deformable = deformableOf(body)) deformable->stop();
}

std::size_t BodySet::bytes() const {
    std::size_t bytes = bodies_.size() * (sizeof(Body) + sizeof(BodyProperties) + sizeof(Pose) + sizeof(std::uint32_t));
    for (const Deformable& deformable : deformables_) bytes += deformable.bytes();
    return bytes;
}

bool BodySet::isValid() const {
    std::size_t used = 0;
    std::size_t deformable = 0;
    for (const Body& body : bodies_) {
        used += body.collider != nullptr ? 1 : 0;
        deformable += body.isDeformable() ? 1 : 0;
        if (body.isDynamic() != (body.inverseMass > 0) || (body.isDeformable() && !body.isDynamic())) return false;
    }
    return used + freeBodies_.size() == bodies_.size() && deformable + freeDeformables_.size() == deformables_.size();
}

}  // namespace sinew
