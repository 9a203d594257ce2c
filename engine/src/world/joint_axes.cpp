#include "world/joint_axes.hpp"

#include <algorithm>
#include <sinew/internal/portable_math.hpp>

namespace sinew {
namespace {

/// The joint's own axis that is the solver's x. The other two follow in turn.
std::size_t firstAxisOf(const DegreesOfFreedom& freedom) {
    if (freeCountOf(freedom.angular) != 1 || freedom.angular.x) return 0;
    return freedom.angular.y ? 1 : 2;
}

void setMotor(Axis& axis, const Motor& motor) {
    axis.motorSpeed = static_cast<float>(motor.speed);
    axis.maxMotorForce = static_cast<float>(std::max(motor.maxForce, motor.maxTorque));
}

bool drives(const Axis& axis) { return axis.motorSpeed != 0 && axis.maxMotorForce > 0; }

Axis axisFrom(const std::optional<JointAxis>& given, double defaultRest) {
    if (!given) return {.locked = true, .low = 0, .high = 0};
    Axis axis;
    if (const std::optional<Limits>& limits = given->limits) {
        axis.low = static_cast<float>(limits->low);
        axis.high = static_cast<float>(limits->high);
    }
    if (const std::optional<Spring>& spring = given->spring) {
        axis.stiffness = static_cast<float>(spring->stiffness);
        axis.damping = static_cast<float>(spring->damping);
        axis.rest = static_cast<float>(spring->rest.value_or(defaultRest));
    }
    setMotor(axis, given->motor.value_or(Motor{}));
    return axis;
}

/// The fastest kernel that can solve these axes.
JointKind kindFor(const Joint& joint, bool isRadial) {
    if (isRadial) return joint.axes[0].locked ? JointKind::Distance : JointKind::Tether;
    unsigned unlocked = 0;
    for (unsigned i = 0; i < kJointAxes; ++i) unlocked |= joint.axes[i].locked ? 0 : 1U << i;
    if (unlocked == 0) return JointKind::Fixed;
    if (unlocked == 1) return JointKind::Slider;
    if (unlocked == 1U << kTwistAxis) return JointKind::Hinge;
    if (!joint.holdsPoint() || !joint.axes[kTwistAxis].isFree() || !joint.axes[kSwingAxis + 1].isFree())
        return JointKind::General;
    if (joint.hasCone) return JointKind::Cone;
    return joint.axes[kSwingAxis].isFree() ? JointKind::Ball : JointKind::General;
}

/// The most that the two bodies' inverse mass can be at the anchor, along or about any axis.
float maxInverseMassOf(std::span<const Body> bodies, const Joint& joint, bool isAngular) {
    const Vec3 anchor = frameInWorld(bodies, joint.b, joint.frameB).position;
    double sum = 0;
    for (const std::uint32_t index : {joint.a, joint.b}) {
        if (index == kNoIndex) continue;
        const Body& body = bodies[index];
        const double inverseSquare = largest(Vec3(body.inverseGyration * body.inverseGyration));
        sum +=
            body.inverseMass * (isAngular ? inverseSquare : 1 + inverseSquare * lengthSquared(anchor - body.position));
    }
    return static_cast<float>(sum);
}

}  // namespace

Quat solverAxesOf(const DegreesOfFreedom& freedom) {
    // A third of a turn about (1, 1, 1) takes x to y.
    constexpr Quat kThirdTurn{0.5, 0.5, 0.5, 0.5};
    return std::array{kNoRotation, kThirdTurn, glm::conjugate(kThirdTurn)}[firstAxisOf(freedom)];
}

void setAxes(std::span<const Body> bodies, Joint& joint, const DegreesOfFreedom& freedom) {
    for (std::size_t i = 0; i < kJointAxes; ++i) {
        const bool isAngular = i >= kTwistAxis;
        const JointAxes& given = isAngular ? freedom.angular : freedom.linear;
        joint.axes[i] = axisFrom(axisAt(given, (i + firstAxisOf(freedom)) % 3), isAngular ? 0 : joint.length);
        joint.axes[i].inverseMass = maxInverseMassOf(bodies, joint, isAngular);
    }
    joint.hasCone = freedom.cone.has_value();
    if (freedom.cone) joint.axes[kSwingAxis].high = static_cast<float>(*freedom.cone);
    joint.kind = kindFor(joint, freedom.isRadial);
    joint.isPowered = std::ranges::any_of(joint.axes, drives);
    joint.springRate = springRateOf(joint);
}

void setMainMotor(Joint& joint, const Motor& motor) {
    Axis& axis = joint.axes[boundedAxesOf(joint.kind).first];
    setMotor(axis, motor);
    joint.isPowered = drives(axis);
}

JointCoordinates coordinatesOf(std::span<const Body> bodies, const Joint& joint) {
    const Pose relative = relativePose(bodies, joint);
    if (joint.isRadial()) return {.travel = {glm::length(relative.position), 0, 0}};
    const Vec3 axis = relative.orientation * Vec3{1, 0, 0};
    const double sine = portable::hypot(axis.y, axis.z);
    const double scale = sine > 0 ? portable::atan2(sine, axis.x) / sine : 0;
    return {relative.position, {twistAngle(bodies, joint), -axis.z * scale, axis.y * scale}};
}

double springEnergyOf(std::span<const Body> bodies, const Joint& joint) {
    if (joint.broken || joint.springRate == 0) return 0;
    const auto [travel, angles] = coordinatesOf(bodies, joint);
    double energy = 0;
    for (int i = 0; i < static_cast<int>(kJointAxes); ++i) {
        const Axis& axis = joint.axes[static_cast<std::size_t>(i)];
        const double stretch = (i < 3 ? travel[i] : angles[i - 3]) - axis.rest;
        energy += axis.stiffness * stretch * stretch / 2;
    }
    return energy;
}

}  // namespace sinew
