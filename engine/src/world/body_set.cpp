#include "world/body_set.hpp"

#include <cassert>

namespace sinew {

std::uint32_t BodySet::add(const Body& body, const BodyProperties& properties) {
    assert(body.collider != nullptr && !body.isSoft());
    const std::uint32_t index = freeBodies_.allocate(bodies_);
    properties_.resize(bodies_.size());
    previousPoses_.resize(bodies_.size());
    revisions_.resize(bodies_.size());
    bodies_[index] = body;
    bodies_[index].force = properties.constantForce;
    bodies_[index].torque = properties.constantTorque;
    properties_[index] = properties;
    markEdited(index);
    return index;
}

void BodySet::remove(std::uint32_t index) {
    assert(bodies_[index].collider != nullptr);
    makeRigid(index);
    bodies_[index] = {};
    properties_[index] = {};
    markEdited(index);
    freeBodies_.release(index);
}

void BodySet::makeSoft(std::uint32_t index, SoftBody soft) {
    Body& body = bodies_[index];
    assert(body.isDynamic() && !body.isSoft());
    body.soft = freeSofts_.allocate(softs_);
    softs_[body.soft] = std::move(soft);
}

void BodySet::makeRigid(std::uint32_t index) {
    Body& body = bodies_[index];
    if (!body.isSoft()) return;
    softs_[body.soft] = {};
    freeSofts_.release(body.soft);
    body.soft = kNoIndex;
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
    }
    forced_.clear();
}

PredictedMotion BodySet::predictMotion(std::uint32_t index, double time) {
    Body& body = bodies_[index];
    const double surfaceSpeed = glm::length(body.surfaceSpin()) * body.collider->angularMotionRadius +
                                (body.isSoft() ? softs_[body.soft].cells().speed : 0);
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

void BodySet::stop(std::uint32_t index) {
    Body& body = bodies_[index];
    body.velocity = body.angularVelocity = Vec3{0};
    body.linearMotion = glm::vec3{0};
    body.angularMotionBound = 0;
    if (body.isSoft()) softs_[body.soft].stop();
}

std::size_t BodySet::bytes() const {
    std::size_t bytes = bodies_.size() * (sizeof(Body) + sizeof(BodyProperties) + sizeof(Pose) + sizeof(std::uint32_t));
    for (const SoftBody& soft : softs_) bytes += soft.bytes();
    return bytes;
}

bool BodySet::isValid() const {
    std::size_t used = 0;
    std::size_t soft = 0;
    for (const Body& body : bodies_) {
        used += body.collider != nullptr ? 1 : 0;
        soft += body.isSoft() ? 1 : 0;
        if (body.isDynamic() != (body.inverseMass > 0) || (body.isSoft() && !body.isDynamic())) return false;
    }
    return used + freeBodies_.size() == bodies_.size() && soft + freeSofts_.size() == softs_.size();
}

}  // namespace sinew
