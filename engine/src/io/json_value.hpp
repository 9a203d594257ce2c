// Checked access to a JSON file. Each refusal is an `Error` with the file, the line, the key and what would be right.
#pragma once

#include <optional>
#include <sinew/internal/text.hpp>
#include <sinew/math.hpp>

#include "io/json_document.hpp"
#include "world/allowed.hpp"

namespace sinew {

/// JSON's numbers are exact up to this. A larger whole number is written as its digits, in quotes.
inline constexpr std::uint64_t kMaxExactWhole = (std::uint64_t{1} << 53U) - 1;

/// A view of one value, valid as long as its document.
class JsonValue {
public:
    explicit JsonValue(const JsonDocument& document, std::uint32_t node = 0) : document_(&document), node_(node) {}

    [[nodiscard]] JsonKind kind() const { return node().kind; }
    /// Its key in the object that holds it.
    [[nodiscard]] std::string_view key() const { return document_->keyOf(node_); }
    /// `message`, after the file, line and key.
    [[nodiscard]] std::string located(std::string_view message) const;
    [[noreturn]] void fail(std::string_view message) const;
    /// Fails with "must be `wanted`, not" what it is.
    [[noreturn]] void mustBe(std::string_view wanted) const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number(NumberRange range) const;
    [[nodiscard]] std::uint32_t whole(std::uint32_t low, std::uint32_t high) const;
    /// Of up to 64 bits, with or without quotes.
    [[nodiscard]] std::uint64_t longWhole() const;
    [[nodiscard]] std::string_view text() const;
    /// Which of `words` its text is.
    [[nodiscard]] std::size_t choice(Words words) const;
    /// [x, y, z], each in `range`.
    [[nodiscard]] Vec3 vector(NumberRange range) const;
    /// [x, y, z, w], of any length but zero.
    [[nodiscard]] Quat rotation() const;

    /// The values in an array or an object.
    [[nodiscard]] std::vector<JsonValue> children() const;
    /// The items of an array that has from `minCount` to `maxCount` of them. `form` shows a right one.
    [[nodiscard]] std::vector<JsonValue> items(std::size_t minCount, std::size_t maxCount, std::string_view form) const;
    /// Likewise, for a list of `things`, such as "points".
    [[nodiscard]] std::vector<JsonValue> listOf(std::size_t minCount, std::size_t maxCount,
                                                std::string_view things) const;

    /// Fails unless it is an object whose keys are all among `keys`, each at most once.
    void allowKeys(Words keys) const;
    void allowKeys(std::initializer_list<std::string_view> keys) const { allowKeys(Words(keys)); }
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
    /// A key that must be there.
    [[nodiscard]] JsonValue operator[](std::string_view key) const;

private:
    [[nodiscard]] const JsonNode& node() const { return (*document_)[node_]; }
    [[nodiscard]] std::string description() const;
    void requireObject() const;

    const JsonDocument* document_;
    std::uint32_t node_;
};

}  // namespace sinew
