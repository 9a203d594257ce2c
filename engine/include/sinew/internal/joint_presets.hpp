// The named types of joint. Each is a general joint, with some of its six axes set free.
//
// To add a type, add its value to `JointType` and its case to `presetOf`. The solver, the checks, scene files and the
// viewer all work from that.
#pragma once

#include <array>
#include <sinew/internal/vectors.hpp>
#include <sinew/joint.hpp>
#include <string_view>

namespace sinew {

/// The axes of a joint that are not locked, as in `JointDef`.
struct DegreesOfFreedom {
    JointAxes linear{};
    JointAxes angular{};
    bool isRadial = false;         ///< Linear x is the distance between the anchors, and no other axis is held.
    std::optional<double> cone{};  ///< rad, a limit on the two swings together
};

struct JointPreset {
    std::string_view name{};                 ///< In scene files.
    std::array<std::string_view, 4> keys{};  ///< That it takes, beside those of every joint.
    bool needsAxis = false;
    DegreesOfFreedom (*freedom)(const JointDef& def) = nullptr;
};

/// The one axis of a hinge, a slider or a distance joint.
inline JointAxis mainAxisOf(const JointDef& def) {
    return {.limits = def.limits, .spring = def.spring, .motor = def.motor};
}

inline constexpr JointAxis kFreeAxis{};
inline constexpr JointAxes kFreeAxes{kFreeAxis, kFreeAxis, kFreeAxis};

/// It has no name for a value that the enum does not have.
constexpr JointPreset presetOf(JointType type) {
    using Freedom = DegreesOfFreedom;
    switch (type) {
        case JointType::Ball:
            return {"ball", {"axis", "cone", "twist"}, false, [](const JointDef& def) {
                        return Freedom{.angular = {JointAxis{def.twist}, kFreeAxis, kFreeAxis}, .cone = def.cone};
                    }};
        case JointType::Distance:
            return {"distance", {"anchor_b", "length", "limits", "spring"}, false, [](const JointDef& def) {
                        Freedom freedom{.linear = {{}, kFreeAxis, kFreeAxis}, .angular = kFreeAxes, .isRadial = true};
                        if (def.limits || def.spring) freedom.linear.x = mainAxisOf(def);
                        return freedom;
                    }};
        case JointType::Hinge:
            return {"hinge", {"axis", "limits", "motor", "spring"}, true, [](const JointDef& def) {
                        return Freedom{.angular = {.x = mainAxisOf(def)}};
                    }};
        case JointType::Slider:
            return {"slider", {"axis", "limits", "motor", "spring"}, true, [](const JointDef& def) {
                        return Freedom{.linear = {.x = mainAxisOf(def)}};
                    }};
        case JointType::Fixed:
            return {"fixed", {}, false, [](const JointDef& /*def*/) { return Freedom{}; }};
        case JointType::Drag:
            return {"drag", {}, false, [](const JointDef& /*def*/) { return Freedom{.angular = kFreeAxes}; }};
        case JointType::General:
            return {"general", {"axis", "axis_y", "linear", "angular"}, true, [](const JointDef& def) {
                        return Freedom{.linear = def.linear, .angular = def.angular};
                    }};
    }
    return {};
}

inline DegreesOfFreedom freedomOf(const JointDef& def) { return presetOf(def.type).freedom(def); }

/// The joint's axes in the world, as built.
inline Quat axesOf(const JointDef& def) {
    const Vec3 x = glm::normalize(def.axis);
    Vec3 y = perpendicular(x);
    if (def.type == JointType::General) {
        const Vec3 toward = def.axisY.value_or(x.y * x.y > 0.5 ? Vec3{0, 0, 1} : Vec3{0, 1, 0});
        y = glm::normalize(toward - x * glm::dot(x, toward));
    }
    return glm::quat_cast(Mat3{x, y, glm::cross(x, y)});
}

/// x, y or z, for 0, 1 or 2.
inline const std::optional<JointAxis>& axisAt(const JointAxes& axes, std::size_t index) {
    return *std::array{&axes.x, &axes.y, &axes.z}[index];
}

inline int freeCountOf(const JointAxes& axes) { return (axes.x ? 1 : 0) + (axes.y ? 1 : 0) + (axes.z ? 1 : 0); }

}  // namespace sinew
