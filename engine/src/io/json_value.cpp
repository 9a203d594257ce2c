#include "io/json_value.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sinew/error.hpp>

namespace sinew {

std::string JsonValue::located(std::string_view message) const { return document_->prefixFor(node_).append(message); }

void JsonValue::fail(std::string_view message) const { throw Error(located(message)); }

void JsonValue::mustBe(std::string_view wanted) const {
    fail(std::string("must be ").append(wanted).append(", not ").append(description()));
}

std::string JsonValue::description() const {
    switch (kind()) {
        case JsonKind::Null:
            return "null";
        case JsonKind::Flag:
            return flag() ? "true" : "false";
        case JsonKind::Number:
            return numberText(node().number);
        case JsonKind::Text:
            return "the text " + inQuotes(text());
        case JsonKind::Array:
            return "a list of " + std::to_string(static_cast<std::size_t>(node().number));
        case JsonKind::Object:
            break;
    }
    return "an object";
}

bool JsonValue::flag() const {
    if (kind() != JsonKind::Flag) mustBe("true or false");
    return node().number != 0;
}

double JsonValue::number(NumberRange range) const {
    const double value = node().number;
    if (kind() != JsonKind::Number || value < range.low || value > range.high) {
        mustBe("a number from " + numberText(range.low) + " to " + numberText(range.high));
    }
    return value;
}

std::uint32_t JsonValue::whole(std::uint32_t low, std::uint32_t high) const {
    const double value = node().number;
    if (kind() != JsonKind::Number || value < low || value > high || value != std::floor(value)) {
        mustBe("a whole number from " + std::to_string(low) + " to " + std::to_string(high));
    }
    return static_cast<std::uint32_t>(value);
}

std::uint64_t JsonValue::longWhole() const {
    if (kind() == JsonKind::Text) {
        const std::string_view digits = text();
        std::uint64_t value = 0;
        const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (stop == digits.data() + digits.size() && error == std::errc{}) return value;
    } else if (const double value = node().number; kind() == JsonKind::Number && value >= 0 &&
                                                   value <= double{kMaxExactWhole} && value == std::floor(value)) {
        return static_cast<std::uint64_t>(value);
    }
    mustBe("a whole number from 0 to " + std::to_string(~std::uint64_t{0}) + ", in quotes if it is over " +
           std::to_string(kMaxExactWhole));
}

std::string_view JsonValue::text() const {
    if (kind() != JsonKind::Text) mustBe("text in quotes");
    return document_->textOf(node_);
}

std::size_t JsonValue::choice(Words words) const {
    if (kind() != JsonKind::Text) mustBe("one of " + listed(words) + ", in quotes");
    const auto found = std::ranges::find(words, text());
    if (found == words.end()) fail("unknown value " + inQuotes(text()) + "; " + suggestion(text(), words));
    return static_cast<std::size_t>(found - words.begin());
}

Vec3 JsonValue::vector(NumberRange range) const {
    const std::vector<JsonValue> parts = items(3, 3, "[x, y, z]");
    return {parts[0].number(range), parts[1].number(range), parts[2].number(range)};
}

Quat JsonValue::rotation() const {
    constexpr NumberRange kPart{-1e9, 1e9};
    const std::vector<JsonValue> parts = items(4, 4, "a quaternion, [x, y, z, w]");
    const Quat given{parts[3].number(kPart), parts[0].number(kPart), parts[1].number(kPart), parts[2].number(kPart)};
    const double length = glm::length(given);
    if (length < 1e-9) fail("a quaternion cannot be zero; [0, 0, 0, 1] is no rotation");
    // Dividing a saved rotation by its length of nearly 1 would change its last digits.
    return std::abs(length - 1) < 1e-14 ? given : given / length;
}

std::vector<JsonValue> JsonValue::children() const {
    std::vector<JsonValue> values;
    if (kind() == JsonKind::Array) values.reserve(static_cast<std::size_t>(node().number));
    for (std::uint32_t child = node_ + 1; child < node().next; child = (*document_)[child].next) {
        values.emplace_back(*document_, child);
    }
    return values;
}

std::vector<JsonValue> JsonValue::items(std::size_t minCount, std::size_t maxCount, std::string_view form) const {
    if (kind() != JsonKind::Array) mustBe(form);
    const auto count = static_cast<std::size_t>(node().number);
    if (count < minCount || count > maxCount) mustBe(form);
    return children();
}

std::vector<JsonValue> JsonValue::listOf(std::size_t minCount, std::size_t maxCount, std::string_view things) const {
    return items(
        minCount, maxCount,
        "a list of " + std::to_string(minCount) + " to " + std::to_string(maxCount) + ' ' + std::string(things));
}

void JsonValue::requireObject() const {
    if (kind() != JsonKind::Object) mustBe("an object, {...}");
}

void JsonValue::allowKeys(Words keys) const {
    requireObject();
    for (std::uint32_t child = node_ + 1; child < node().next; child = (*document_)[child].next) {
        const JsonValue member(*document_, child);
        if (std::ranges::find(keys, member.key()) == keys.end()) {
            member.fail("unknown key; " + suggestion(member.key(), keys));
        }
        if (find(member.key())->node_ != child) member.fail("this key is given twice; keep one");
    }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    requireObject();
    for (std::uint32_t child = node_ + 1; child < node().next; child = (*document_)[child].next) {
        if (document_->keyOf(child) == key) return JsonValue(*document_, child);
    }
    return std::nullopt;
}

JsonValue JsonValue::operator[](std::string_view key) const {
    const std::optional<JsonValue> member = find(key);
    if (!member) fail("needs the key " + inQuotes(key));
    return *member;
}

}  // namespace sinew
