#include "stage/key_control.hpp"

#include <algorithm>
#include <sinew/internal/key_bindings.hpp>
#include <utility>

namespace sinew::viewer {

bool KeyControl::apply(const HeldKeys& held, JointDef& present) const {
    JointDef base = released;
    const bool isLength = present.type == JointType::Distance;
    const double defaultRest = isLength ? present.length.value_or(0) : 0;
    bool changed = false;
    for (int axis = 0; axis < kGeneralAxes; ++axis) {
        KeyBinding sum;
        bool isBound = false;
        for (const KeyBinding& binding : keys) {
            isBound |= binding.axis == axis;
            if (binding.axis != axis || !held.contains(binding.key)) continue;
            sum.speed += binding.speed;
            sum.rest += binding.rest;
        }
        if (!isBound) continue;
        const Actuator from = actuatorOf(base, axis);
        const Actuator to = actuatorOf(present, axis);
        if (from.motor != nullptr && to.motor != nullptr) {
            const double speed = from.motor->speed + sum.speed;
            changed |= std::exchange(to.motor->speed, speed) != speed;
        }
        if (from.spring != nullptr && to.spring != nullptr) {
            double rest = from.spring->rest.value_or(defaultRest) + sum.rest;
            if (isLength) rest = std::max(rest, 0.0);
            changed |= std::exchange(to.spring->rest, rest).value_or(defaultRest) != rest;
        }
    }
    return changed;
}

}  // namespace sinew::viewer
