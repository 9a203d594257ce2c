// The keys of a joint. key_table.hpp tells how to add one.
#pragma once

#include "world/key_table.hpp"

namespace sinew {

/// A drag joint belongs to the user's pointer, so files do not hold one.
inline constexpr TypeSet kSavedJoints = TypeSet(JointType::Drag).complement();

/// `type` has no row. Nor have `a` and `b`, which are names in a file and handles in the API.
template <>
struct Keys<JointDef> {
    static void forEach(const auto& key) {
        using namespace allowed;
        using enum JointType;
        key("anchor", &JointDef::anchor, {.range = kCoordinate, .requiredBy = kAllTypes});
        key("axis", &JointDef::axis,
            {.range = kCoordinate,
             .types = TypeSet(Ball, Hinge, Slider),
             .requiredBy = TypeSet(Hinge, Slider),
             .isDirection = true,
             .usedWith = "cone"});
        key("cone", &JointDef::cone, {.range = kCone, .types = TypeSet(Ball)});
        key("anchor_b", &JointDef::anchorB, {.range = kCoordinate, .types = TypeSet(Distance), .label = "anchorB"});
        key("length", &JointDef::length, {.range = kLength, .types = TypeSet(Distance)});
        key("limits", &JointDef::limits, {.range = kCoordinate, .types = TypeSet(Hinge, Slider)});
        key("motor", &JointDef::motor, {.types = TypeSet(Hinge)});
        key("collide", &JointDef::collide, {});
        key("frames", &JointDef::frames, {});
    }
};

template <>
struct Keys<Motor> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("speed", &Motor::speed, {.range = kMotion, .requiredBy = kAllTypes, .label = "a motor's speed"});
        key("max_torque", &Motor::maxTorque,
            {.range = kMotorTorque, .requiredBy = kAllTypes, .label = "a motor's maximum torque"});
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
