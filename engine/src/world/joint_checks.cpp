#include "world/joint_checks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sinew/internal/joint_presets.hpp>

namespace sinew {
namespace {

/// A motor's strength must be in the unit of its axis, or it would silently do nothing.
std::optional<JointFault> motorFaultOf(const JointDef& def, const DegreesOfFreedom& freedom) {
    const bool isGeneral = def.type == JointType::General;
    for (std::size_t i = 0; i < 3; ++i) {
        if (axisAt(freedom.linear, i).value_or(kFreeAxis).motor.value_or(Motor{}).maxTorque > 0)
            return JointFault{isGeneral ? "linear" : "motor", "a motor that slides takes max_force, not max_torque"};
        if (axisAt(freedom.angular, i).value_or(kFreeAxis).motor.value_or(Motor{}).maxForce > 0)
            return JointFault{isGeneral ? "angular" : "motor", "a motor that turns takes max_torque, not max_force"};
    }
    return std::nullopt;
}

/// Whether an axis has a limit or a rest beyond half a turn.
bool passesHalfTurn(const std::optional<JointAxis>& axis) {
    const JointAxis given = axis.value_or(kFreeAxis);
    const Limits limits = given.limits.value_or(Limits{});
    const double rest = given.spring.value_or(Spring{}).rest.value_or(0);
    return std::max({-limits.low, limits.high, std::abs(rest)}) > std::numbers::pi;
}

std::optional<JointFault> generalFaultOf(const JointDef& def) {
    if (def.type != JointType::General) {
        if (freeCountOf(def.linear) + freeCountOf(def.angular) == 0) return std::nullopt;
        return JointFault{freeCountOf(def.linear) > 0 ? "linear" : "angular", "only general joints take this"};
    }
    if (def.axisY && glm::length(glm::cross(glm::normalize(def.axis), glm::normalize(*def.axisY))) < 1e-6)
        return JointFault{"axis_y", "it cannot be parallel to the axis"};
    if (freeCountOf(def.angular) > 1 && (passesHalfTurn(def.angular.y) || passesHalfTurn(def.angular.z)))
        return JointFault{"angular", "a swing, about y or z, is from -π to π; angles are in radians"};
    return std::nullopt;
}

}  // namespace

std::optional<JointFault> faultOf(const JointDef& def) {
    const DegreesOfFreedom freedom = freedomOf(def);
    if (freedom.isRadial && def.limits && def.limits->low < 0)
        return JointFault{"limits", "a length cannot be negative"};
    if (freedom.isRadial && def.spring && def.spring->rest.value_or(0) < 0)
        return JointFault{"spring", "a rest length cannot be negative"};
    if (std::optional<JointFault> fault = motorFaultOf(def, freedom)) return fault;
    return generalFaultOf(def);
}

}  // namespace sinew
