#include "world/validation.hpp"

#include <sinew/internal/vectors.hpp>
#include <sstream>

namespace sinew {
namespace {

using namespace allowed;

void require(bool holds, const char* message) {
    if (!holds) throw Error(message);
}

void validateParticles(const BodyDef& def) {
    require(!def.particles.empty(), "particles must not be empty in a particles body");
    requireWithin(def.radius, kSize, "radius");
    for (const Particle& particle : def.particles) validate(particle);
    for (const Link& link : def.links) {
        if (std::max(link.a, link.b) >= def.particles.size()) {
            throw Error("links: there is no particle " + std::to_string(std::max(link.a, link.b)) + " among the " +
                        std::to_string(def.particles.size()));
        }
        require(link.a != link.b, "links: a link must join two different particles");
        if (link.length) requireWithin(*link.length, kLength, "a link's length");
    }
}

void validate(const Pose& pose, std::string_view name) {
    requireVector(pose.position, kMaxPosition, name);
    requireRotation(pose.orientation, name);
}

}  // namespace

void requireWithin(double value, double low, double high, std::string_view name) {
    if (value >= low && value <= high) return;
    std::ostringstream message;
    message << name << " must be from " << low << " to " << high << ", not " << value;
    throw Error(message.str());
}

void requireWithin(double value, NumberRange range, std::string_view name) {
    requireWithin(value, range.low, range.high, name);
}

void requireVector(const Vec3& vector, double largestSize, std::string_view name) {
    for (int axis = 0; axis < 3; ++axis) requireWithin(vector[axis], -largestSize, largestSize, name);
}

void requireMass(double mass, std::string_view name) { requireWithin(mass, kMass, name); }

Quat requireRotation(const Quat& rotation, std::string_view name) {
    const double length = glm::length(rotation);
    if (!(length > 1e-12 && length < 1e12))
        throw Error(std::string(name) + " must be a finite quaternion that is not zero");
    return rotation / length;
}

Vec3 requireDirection(const Vec3& direction, std::string_view name) {
    const double length = glm::length(direction);
    if (!(length > 0 && std::isfinite(length))) throw Error(std::string(name) + " must be finite and not zero");
    return direction / length;
}

void validate(const Settings& settings) {
    requireVector(settings.gravity, kMaxSpeed, "gravity");
    requireWithin(settings.rate, kRate, "rate");
    requireWithin(settings.threads, 0, kMostThreads, "threads");
    require(settings.solver <= Solver::Classic, "solver must be one of Solver's values");
    require(settings.integrator <= Integrator::Naive, "integrator must be one of Integrator's values");
    requireWithin(settings.iterations, 1, kMaxIterations, "iterations");
}

void validate(const Particle& particle) {
    requireVector(particle.position, kMaxPosition, "a particle's position");
    requireVector(particle.velocity, kMaxSpeed, "a particle's velocity");
    requireMass(particle.mass, "a particle's mass");
    requireVector(particle.force, kMaxForce, "a particle's force");
    if (particle.target) requireVector(*particle.target, kMaxPosition, "a particle's target");
}

void validate(const BodyDef& def) {
    require(def.type <= BodyType::Particles, "type must be one of BodyType's values");
    requireWithin(def.friction, kCoefficient, "friction");
    requireWithin(def.restitution, kFraction, "restitution");
    requireWithin(def.rollingResistance, kCoefficient, "rolling resistance");
    requireWithin(def.softness, kFraction, "softness");
    requireWithin(def.damping, kDamping, "damping");
    requireVector(def.position, kMaxPosition, "position");
    requireRotation(def.orientation, "orientation");
    requireVector(def.velocity, kMaxSpeed, "velocity");
    requireVector(def.angularVelocity, kMaxSpeed, "angular velocity");
    requireVector(def.force, kMaxForce, "force");
    requireVector(def.torque, kMaxForce, "torque");
    requireWithin(def.density, kDensity, "density");
    if (def.mass) requireMass(*def.mass, "mass");
    for (const DeformationSample& sample : def.deformation) {
        requireVector(sample.point, kMaxPosition, "a deformation's point");
        requireVector(sample.offset, kMaxPosition, "a deformation's offset");
        requireVector(sample.velocity, kMaxSpeed, "a deformation's velocity");
    }
    requireWithin(static_cast<double>(def.deformation.size()), 0, kMaxDeformationSamples,
                  "the number of deformation samples");
    if (def.type == BodyType::Particles) {
        validateParticles(def);
        return;
    }
    require(def.shape.data() != nullptr, "shape is missing: only a particles body has none");
    require(def.particles.empty() && def.links.empty(), "particles and links need a body whose type is Particles");
}

void validate(const Motor& motor) {
    requireWithin(motor.speed, kMotion, "a motor's speed");
    requireWithin(motor.maxTorque, kMotorTorque, "a motor's maximum torque");
}

void validate(const JointDef& def) {
    require(def.type <= JointType::Drag, "type must be one of JointType's values");
    require(def.b != def.a, "b must be another body than a");
    require(def.type != JointType::Drag || !def.b, "b must be left out of a drag joint");
    requireVector(def.anchor, kMaxPosition, "anchor");
    requireDirection(def.axis, "axis");
    require(def.type == JointType::Distance || (!def.anchorB && !def.length),
            "anchorB and length need a distance joint");
    require(def.type == JointType::Ball || !def.cone, "cone needs a ball joint");
    require(def.type == JointType::Hinge || !def.motor, "motor needs a hinge");
    require(def.type == JointType::Hinge || def.type == JointType::Slider || !def.limits,
            "limits need a hinge or a slider");
    if (def.anchorB) requireVector(*def.anchorB, kMaxPosition, "anchorB");
    if (def.length) requireWithin(*def.length, kLength, "length");
    if (def.cone) requireWithin(*def.cone, kCone, "cone");
    if (def.motor) validate(*def.motor);
    if (def.limits) {
        requireWithin(def.limits->low, kCoordinate, "the low end of limits");
        requireWithin(def.limits->high, def.limits->low, kMaxPosition, "the high end of limits");
    }
    if (def.frames) {
        validate(def.frames->a, "frames.a");
        validate(def.frames->b, "frames.b");
        requireWithin(def.frames->turn, kCoordinate, "frames.turn");
    }
}

}  // namespace sinew
