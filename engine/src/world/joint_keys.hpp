// The keys of a joint. key_table.hpp tells how to add one.
#pragma once

#include <algorithm>

#include "world/key_table.hpp"

namespace sinew {

/// A drag joint belongs to the user's pointer, so files do not hold one.
inline constexpr TypeSet kSavedJoints = TypeSet(JointType::Drag).complement();

/// The types whose presets list `key`; with `asRequired`, only those that need an axis.
consteval TypeSet jointsTaking(std::string_view key, bool asRequired = false) {
    TypeSet types;
    for (const JointType type : kEnumValues<JointType>) {
        const JointPreset preset = presetOf(type);
        if (std::ranges::count(preset.keys, key) > 0 && (preset.needsAxis || !asRequired)) types = types.with(type);
    }
    return types;
}

/// `type` has no row. Nor have `a` and `b`, which are names in a file and handles in the API.
template <>
struct Keys<JointDef> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("anchor", &JointDef::anchor, {.range = kCoordinate, .requiredBy = kAllTypes});
        key("axis", &JointDef::axis,
            {.range = kCoordinate,
             .types = jointsTaking("axis"),
             .requiredBy = jointsTaking("axis", true),
             .isDirection = true});
        key("axis_y", &JointDef::axisY,
            {.range = kCoordinate, .types = jointsTaking("axis_y"), .isDirection = true, .label = "axisY"});
        key("cone", &JointDef::cone, {.range = kCone, .types = jointsTaking("cone")});
        key("twist", &JointDef::twist, {.range = kCoordinate, .types = jointsTaking("twist")});
        key("anchor_b", &JointDef::anchorB,
            {.range = kCoordinate, .types = jointsTaking("anchor_b"), .label = "anchorB"});
        key("length", &JointDef::length, {.range = kLength, .types = jointsTaking("length")});
        key("limits", &JointDef::limits, {.range = kCoordinate, .types = jointsTaking("limits")});
        key("motor", &JointDef::motor, {.types = jointsTaking("motor")});
        key("spring", &JointDef::spring, {.types = jointsTaking("spring")});
        key("linear", &JointDef::linear, {.types = jointsTaking("linear")});
        key("angular", &JointDef::angular, {.types = jointsTaking("angular")});
        key("break_force", &JointDef::breakForce, {.range = kStrength});
        key("break_torque", &JointDef::breakTorque, {.range = kStrength});
        key("broken", &JointDef::broken, {});
        key("collide", &JointDef::collide, {});
        key("user_value", &JointDef::userValue, {});
        key("frames", &JointDef::frames, {});
    }
};

template <>
struct Keys<Motor> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("speed", &Motor::speed, {.range = kMotion, .requiredBy = kAllTypes, .label = "a motor's speed"});
        key("max_torque", &Motor::maxTorque,
            {.range = kStrength,
             .requiredBy = kAllTypes,
             .replacedBy = "max_force",
             .label = "a motor's maximum torque"});
        key("max_force", &Motor::maxForce, {.range = kStrength, .label = "a motor's maximum force"});
    }
};

template <>
struct Keys<Spring> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("stiffness", &Spring::stiffness, {.range = kStrength, .requiredBy = kAllTypes});
        key("damping", &Spring::damping, {.range = kStrength});
        key("rest", &Spring::rest, {.range = kCoordinate});
    }
};

template <>
struct Keys<JointAxis> {
    static void forEach(const auto& key) {
        key("limits", &JointAxis::limits, {.range = allowed::kCoordinate});
        key("spring", &JointAxis::spring, {});
        key("motor", &JointAxis::motor, {});
    }
};

template <>
struct Keys<JointAxes> {
    static void forEach(const auto& key) {
        key("x", &JointAxes::x, {});
        key("y", &JointAxes::y, {});
        key("z", &JointAxes::z, {});
    }
};

template <>
struct Keys<Pose> {
    static void forEach(const auto& key) {
        key("position", &Pose::position, {.range = allowed::kCoordinate});
        key("orientation", &Pose::orientation, {});
    }
};

template <>
struct Keys<JointFrames> {
    static void forEach(const auto& key) {
        key("a", &JointFrames::a, {.requiredBy = kAllTypes});
        key("b", &JointFrames::b, {.requiredBy = kAllTypes});
        key("turn", &JointFrames::turn, {.range = allowed::kCoordinate});
    }
};

}  // namespace sinew
