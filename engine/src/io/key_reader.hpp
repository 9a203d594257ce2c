// Reads a struct from a JSON object, as its table in world/scene_keys.hpp describes it.
#pragma once

#include <algorithm>

#include "io/json_value.hpp"
#include "world/scene_keys.hpp"

namespace sinew {

/// The keys of `T`'s table, after `others`.
template <HasKeys T>
std::vector<std::string_view> keyNames(std::vector<std::string_view> others = {}) {
    Keys<T>::forEach([&](std::string_view name, auto /*member*/, const KeyRule& /*rule*/) { others.push_back(name); });
    return others;
}

/// The items of a list that may be empty.
inline std::vector<JsonValue> itemsOf(const JsonValue& list, std::size_t maxItems) {
    return list.items(0, maxItems, "a list, [...], of at most " + std::to_string(maxItems) + " items");
}

/// Reads the key of one row with `read(value)`, if `object` has it. Fails if it is required and missing, or replaced.
void readKey(const JsonValue& object, std::string_view name, const KeyRule& rule, auto type, const auto& read) {
    const bool isRequired = rule.requiredBy.contains(type);
    const std::optional<JsonValue> value = isRequired && rule.replacedBy.empty() ? object[name] : object.find(name);
    if (!value && isRequired && !object.find(rule.replacedBy))
        object.fail("needs " + inQuotes(name) + " or " + inQuotes(rule.replacedBy));
    if (!value) return;
    read(*value);
    if (!rule.replacedBy.empty() && object.find(rule.replacedBy)) {
        object[rule.replacedBy].fail("give either " + inQuotes(rule.replacedBy) + " or " + inQuotes(name) +
                                     ", not both");
    }
}

/// The value of `Enum` among `choices` that `value` names.
template <class Enum>
Enum readEnum(const JsonValue& value, TypeSet choices = kAllTypes) {
    const std::vector<std::string_view> names = choices.names<Enum>();
    const std::string_view name = names[value.choice(names)];
    return static_cast<Enum>(std::ranges::find(kEnumNames<Enum>, name) - kEnumNames<Enum>.begin());
}

/// Converts one value to the type of a member, within its row's range.
class ValueReader {
public:
    explicit ValueReader(const KeyRule& rule) : rule_(rule) {}

    /// Fills `owner` from the keys of its table, and ignores any others that `object` has.
    template <HasKeys T>
    static void readKeys(const JsonValue& object, T& owner) {
        Keys<T>::forEach([&](std::string_view name, auto member, const KeyRule& rule) {
            readKey(object, name, rule, typeOf(owner),
                    [&](const JsonValue& value) { ValueReader(rule).read(value, owner.*member); });
        });
    }

    template <class T>
    void read(const JsonValue& value, T& target) const {
        if constexpr (HasKeys<T>) {
            static const std::vector<std::string_view> names = keyNames<T>();
            value.allowKeys(names);
            readKeys(value, target);
        } else if constexpr (std::is_enum_v<T>) {
            target = readEnum<T>(value);
        } else if constexpr (std::is_same_v<T, bool>) {
            target = value.flag();
        } else if constexpr (std::is_integral_v<T>) {
            target = static_cast<T>(
                value.whole(static_cast<std::uint32_t>(rule_.range.low), static_cast<std::uint32_t>(rule_.range.high)));
        } else {
            target = value.number(rule_.range);
        }
    }
    template <class T>
    void read(const JsonValue& value, std::optional<T>& target) const {
        if (rule_.takesNull && value.kind() == JsonKind::Null) return target.reset();
        read(value, target.emplace());
    }
    /// A required list cannot be empty.
    template <class T>
    void read(const JsonValue& value, std::vector<T>& target) const {
        const bool isRequired = rule_.requiredBy != TypeSet();
        for (const JsonValue& item :
             isRequired ? value.listOf(1, rule_.maxItems, value.key()) : itemsOf(value, rule_.maxItems)) {
            read(item, target.emplace_back());
        }
    }
    void read(const JsonValue& value, Vec3& target) const {
        target = value.vector(rule_.range);
        if (rule_.isDirection && glm::length(target) < 1e-9) {
            value.fail("an axis cannot be zero; give a direction such as [0, 1, 0]");
        }
    }
    void read(const JsonValue& value, std::uint64_t& target) const { target = value.longWhole(); }
    void read(const JsonValue& value, Quat& target) const { target = value.rotation(); }
    void read(const JsonValue& value, Limits& target) const {
        const std::vector<JsonValue> ends = value.items(2, 2, "[low, high]");
        target = {ends[0].number(rule_.range), ends[1].number(rule_.range)};
        if (target.low > target.high) value.fail("the low limit comes first, and cannot exceed the high one");
    }
    void read(const JsonValue& value, Aabb& target) const {
        const std::vector<JsonValue> corners = value.items(2, 2, "a box, [[x, y, z], [x, y, z]]");
        target = {corners[0].vector(rule_.range), corners[1].vector(rule_.range)};
        if (glm::min(target.low, target.high) != target.low)
            value.fail("the low corner comes first, and cannot exceed the high one");
    }

private:
    const KeyRule& rule_;
};

}  // namespace sinew
