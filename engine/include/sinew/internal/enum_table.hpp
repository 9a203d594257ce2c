// Lists that follow an enum, and fail to compile when an entry is missing.
//
// An enum takes part if its values run from 0 and it either ends with `Count` or has a constexpr `nameOf` in its own
// namespace. `nameOf` is a switch with no default, so -Werror=switch catches a value that is added without a name.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <sinew/internal/joint_presets.hpp>
#include <sinew/material.hpp>
#include <sinew/world.hpp>
#include <stdexcept>
#include <string_view>

namespace sinew {

// The names are those of scene files. Each is empty for a value that the enum does not have.

constexpr std::string_view nameOf(BodyType type) {
    switch (type) {
        case BodyType::Static:
            return "static";
        case BodyType::Kinematic:
            return "kinematic";
        case BodyType::Rigid:
            return "rigid";
        case BodyType::Skeleton:
            return "skeleton";
        case BodyType::Particles:
            return "particles";
    }
    return {};
}

constexpr std::string_view nameOf(JointType type) { return presetOf(type).name; }

constexpr std::string_view nameOf(Solver solver) {
    switch (solver) {
        case Solver::Default:
            return "default";
        case Solver::Classic:
            return "classic";
    }
    return {};
}

constexpr std::string_view nameOf(Integrator integrator) {
    switch (integrator) {
        case Integrator::Projected:
            return "projected";
        case Integrator::Verlet:
            return "verlet";
        case Integrator::Naive:
            return "naive";
    }
    return {};
}

constexpr std::string_view nameOf(MaterialPreset material) {
    switch (material) {
        case MaterialPreset::Glass:
            return "glass";
        case MaterialPreset::Pottery:
            return "pottery";
        case MaterialPreset::Stone:
            return "stone";
        case MaterialPreset::Wood:
            return "wood";
        case MaterialPreset::Steel:
            return "steel";
        case MaterialPreset::Rubber:
            return "rubber";
        case MaterialPreset::Clay:
            return "clay";
        case MaterialPreset::Gelatine:
            return "gelatine";
    }
    return {};
}

template <class Enum>
inline constexpr std::size_t kEnumCount = [] {
    if constexpr (requires { Enum::Count; }) {
        return static_cast<std::size_t>(Enum::Count);
    } else {
        std::size_t count = 0;
        while (!nameOf(static_cast<Enum>(count)).empty()) ++count;
        return count;
    }
}();

/// Every value, in order.
template <class Enum>
inline constexpr std::array<Enum, kEnumCount<Enum>> kEnumValues = [] {
    std::array<Enum, kEnumCount<Enum>> values{};
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Enum>(i);
    return values;
}();

/// Every value's name, in order.
template <class Enum>
inline constexpr std::array<std::string_view, kEnumCount<Enum>> kEnumNames = [] {
    std::array<std::string_view, kEnumCount<Enum>> names{};
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = nameOf(static_cast<Enum>(i));
    return names;
}();

/// One `T` for each value of `Enum`:
///
///     constexpr EnumTable<Solver, int> kPasses{{Solver::Default, 1}, {Solver::Classic, 8}};
template <class Enum, class T>
class EnumTable {
public:
    struct Entry {
        Enum key;
        T value;
    };

    /// Whether `entries` has each value of the enum once, in order.
    static constexpr bool isComplete(std::initializer_list<Entry> entries) {
        std::size_t count = 0;
        for (const Entry& entry : entries) {
            if (static_cast<std::size_t>(entry.key) != count++) return false;
        }
        return count == kEnumCount<Enum>;
    }

    consteval EnumTable(std::initializer_list<Entry> entries) {
        if (!isComplete(entries)) throw std::logic_error("an EnumTable needs each value of its enum once, in order");
        for (const Entry& entry : entries) values_[static_cast<std::size_t>(entry.key)] = entry.value;
    }

    constexpr const T& operator[](Enum key) const { return values_[static_cast<std::size_t>(key)]; }
    [[nodiscard]] constexpr const T* begin() const { return values_.data(); }
    [[nodiscard]] constexpr const T* end() const { return values_.data() + values_.size(); }
    [[nodiscard]] constexpr std::size_t size() const { return values_.size(); }

private:
    std::array<T, kEnumCount<Enum>> values_{};
};

}  // namespace sinew
