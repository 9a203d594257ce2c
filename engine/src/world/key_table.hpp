// Each key of a scene file is described once, in scene_keys.hpp or joint_keys.hpp. The reader (io/scene_reader.cpp),
// the writer (io/scene_writer.cpp) and the API's checks (world/validation.cpp) all walk these tables.
//
// To add a key, add a member to the public struct and a row to its table. The member's initializer is the default, and
// rows are written in order. A member may be a bool, number, enum, Vec3, Quat, Aabb or struct with a table of its own,
// or a std::optional or std::vector of one.
#pragma once

#include <sinew/internal/enum_table.hpp>
#include <sinew/world.hpp>
#include <string_view>

#include "world/allowed.hpp"

namespace sinew {

/// Some of the values of `BodyType`, `JointType` or `Solver`.
class TypeSet {
public:
    constexpr explicit TypeSet(auto... types) : bits_((0U | ... | bitOf(types))) {}

    [[nodiscard]] constexpr bool contains(auto type) const { return (bits_ & bitOf(type)) != 0; }
    [[nodiscard]] constexpr TypeSet with(auto type) const {
        TypeSet more = *this;
        more.bits_ |= bitOf(type);
        return more;
    }
    [[nodiscard]] constexpr TypeSet complement() const {
        TypeSet others;
        others.bits_ = ~bits_;
        return others;
    }
    constexpr bool operator==(const TypeSet&) const = default;

    /// The names of its members, in the enum's order.
    template <class Enum>
    [[nodiscard]] std::vector<std::string_view> names() const {
        std::vector<std::string_view> found;
        for (const Enum type : kEnumValues<Enum>) {
            if (contains(type)) found.push_back(nameOf(type));
        }
        return found;
    }

private:
    /// A value outside its enum gets the last bit.
    static constexpr std::uint32_t bitOf(auto type) {
        const auto index = static_cast<unsigned>(type);
        return 1U << (index < 31 ? index : 31);
    }

    std::uint32_t bits_;
};

inline constexpr TypeSet kAllTypes = TypeSet().complement();

struct KeyRule {
    NumberRange range{0, 0};        ///< Of a number, or of each component of a vector.
    TypeSet types = kAllTypes;      ///< The types of body, joint or solver that take the key.
    TypeSet requiredBy{};           ///< For these types a file must give it.
    bool alwaysWritten = false;     ///< Otherwise an optional key is left out when it has its default value.
    bool isDirection = false;       ///< A vector that cannot be zero.
    bool takesNull = false;         ///< An optional key for which `null` means none, in place of a material's value.
    std::size_t maxItems = 0;       ///< Of a list in a file.
    std::string_view replacedBy{};  ///< A key that takes its place. A file cannot give both.
    std::string_view label{};       ///< Its name in the API's errors, if not the key with spaces for underscores.
};

/// `Keys<T>::forEach(key)` calls `key(name, member, rule)` for each key of a `T`.
template <class T>
struct Keys;

template <class T>
concept HasKeys = requires { sizeof(Keys<T>); };

/// What `KeyRule::types` refers to. Any other struct has one type only.
inline Solver typeOf(const Settings& settings) { return settings.solver; }
inline BodyType typeOf(const BodyDef& def) { return def.type; }
inline JointType typeOf(const JointDef& def) { return def.type; }
inline int typeOf(const HasKeys auto& /*other*/) { return 0; }

}  // namespace sinew
