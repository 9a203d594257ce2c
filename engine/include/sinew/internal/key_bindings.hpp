// The keys that drive a joint's motors and springs.
#pragma once

#include <array>
#include <sinew/scene.hpp>
#include <string_view>

namespace sinew {

inline constexpr std::array<std::string_view, 40> kBindableKeys{
    "Up", "Down", "Left", "Right", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
    "Q",  "R",    "S",    "T",     "U", "V", "W", "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};

/// A general joint's axes: linear x, y and z, and then angular x, y and z.
inline constexpr int kGeneralAxes = 6;

/// `Def` is `JointDef`, const or not.
template <class Def>
auto& generalAxisOf(Def& def, int axis) {
    auto& axes = axis < 3 ? def.linear : def.angular;
    return axis % 3 == 0 ? axes.x : axis % 3 == 1 ? axes.y : axes.z;
}

/// The motor and the spring that a binding acts on. Each is null if the joint has none there.
struct Actuator {
    Motor* motor = nullptr;
    Spring* spring = nullptr;
};

inline Actuator actuatorOf(JointDef& def, int axis) {
    const auto of = [](auto& owner) {
        return Actuator{owner.motor ? &*owner.motor : nullptr, owner.spring ? &*owner.spring : nullptr};
    };
    if (def.type != JointType::General) return axis == 0 ? of(def) : Actuator{};
    return axis >= 0 && axis < kGeneralAxes && generalAxisOf(def, axis) ? of(*generalAxisOf(def, axis)) : Actuator{};
}

}  // namespace sinew
