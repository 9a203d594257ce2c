// What can be measured of one body or joint, for the panels, the plots, the trails and CSV files.
#pragma once

#include <glm/vec4.hpp>
#include <sinew/internal/enum_table.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer::ui {

/// A body or a joint, in whatever stage or run is shown.
struct Subject {
    ItemId item = ItemId::None;
    bool isJoint = false;
    BodyId body{};  ///< In place of `item`, for a shot or a piece.
    friend bool operator==(const Subject&, const Subject&) = default;

    static Subject of(const Entity& entity) {
        return entity.item != ItemId::None ? Subject{entity.item} : Subject{.body = entity.id};
    }
    /// Invalid for a joint, or if the body is not on the stage.
    [[nodiscard]] BodyId bodyOn(const Stage& stage) const;
    /// Invalid for a body, or if the joint is not on the stage.
    [[nodiscard]] JointId jointOn(const Stage& stage) const { return isJoint ? stage.jointOf(item) : JointId{}; }
};

enum class Quantity : std::uint8_t { Position, Velocity, Spin, Energy, Forces, Size, Load, Torque, Travel, Angle };

struct QuantityInfo {
    std::string_view name;
    std::string_view unit;
    std::array<std::string_view, 4> channels;  ///< Those that are not used are empty, and last.
    std::size_t chief = 0;                     ///< The channel that is plotted to compare several subjects.
    bool ofJoint = false;
};

constexpr QuantityInfo infoOf(Quantity quantity) {
    switch (quantity) {
        case Quantity::Position:
            return {"position", "m", {"x", "y", "z"}, 1};
        case Quantity::Velocity:
            return {"velocity", "m/s", {"x", "y", "z", "speed"}, 3};
        case Quantity::Spin:
            return {"spin", "rad/s", {"x", "y", "z", "total"}, 3};
        case Quantity::Energy:
            return {"energy", "J", {"kinetic", "potential", "total"}, 2};
        case Quantity::Forces:
            return {"forces", "N", {"normal", "friction", "joints", "net"}, 3};
        case Quantity::Size:
            return {"size", "m", {"x", "y", "z"}, 1};
        case Quantity::Load:
            return {"force", "N", {"x", "y", "z", "total"}, 3, true};
        case Quantity::Torque:
            return {"torque", "N m", {"x", "y", "z", "total"}, 3, true};
        case Quantity::Travel:
            return {"travel", "m", {"x", "y", "z"}, 0, true};
        case Quantity::Angle:
            return {"angle", "rad", {"x", "y", "z"}, 0, true};
    }
    return {};
}

constexpr std::string_view nameOf(Quantity quantity) { return infoOf(quantity).name; }
std::size_t channelCountOf(Quantity quantity);

/// The channels of every quantity. Those that do not apply, or whose subject is not there, are NaN.
class Reading {
public:
    Reading() { values_.fill(glm::dvec4{std::numeric_limits<double>::quiet_NaN()}); }

    [[nodiscard]] glm::dvec4& operator[](Quantity quantity) { return values_[static_cast<std::size_t>(quantity)]; }
    [[nodiscard]] const glm::dvec4& operator[](Quantity quantity) const {
        return values_[static_cast<std::size_t>(quantity)];
    }

private:
    std::array<glm::dvec4, kEnumCount<Quantity>> values_;
};

Reading readingOf(const Stage& stage, const Subject& subject);

enum class ForceKind : std::uint8_t { Weight, Normal, Friction, Joint, Applied, Count };

struct Force {
    ForceKind kind;
    Vec3 point;   ///< m, where it acts
    Vec3 vector;  ///< N
};

/// Those of the last step: one of each kind of contact force for each body that it touches, and one for each joint.
/// `Applied` is its constant force and its damping.
std::vector<Force> forcesOn(const Stage& stage, BodyId body);

}  // namespace sinew::viewer::ui
